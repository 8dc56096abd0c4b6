"""Outside auditors: their ties, the draw of their dossiers, quality review and suspension."""

from collections.abc import Iterator
from typing import Literal

from veedor import people
from veedor.conversation import Instant
from veedor.engagement.state import EngagementState
from veedor.events import Author, Proposal
from veedor.model import Model
from veedor.people import PracticeState
from veedor.ports import Ports
from veedor.practice import acts
from veedor.practice.records import Accreditation, Entry
from veedor.practice.refusals import Declined
from veedor.roles import Role
from veedor.vault import Vault
from veedor_practice.member import Member, Prose, audits_of, need, text_of

_REVIEWERS: tuple[Role, ...] = (
    "technical_reviewer",
    "technical_lead",
    "method_owner",
    "external_auditor",
)


class Accredit(Model):
    person: str


class Reinstate(Accredit):
    reason: Prose


class Declare(Model):
    client: str
    ties: Prose | None
    """Null declares that there are none."""


class Review(Model):
    person: str
    audit: str
    passed: bool
    reason: Prose


class Ties(Model):
    client: str
    client_name: str
    at: Instant
    ties: str | None
    """Null if there are none, unless `erased`."""
    erased: bool
    """There were ties, and the client's purge erased the words."""


class Drawn(Model):
    audit: str
    client_name: str
    version: int
    signed_at: Instant
    result: Literal["awaited", "passed", "failed"]
    due_at: Instant
    late: bool
    """It is awaited past that time, or was given after it."""
    reviewer: str | None
    own_team: bool
    """Its reviewer was on the audit's team."""
    reason: str | None
    """Null until it is reviewed, once it is purged, and until you have opened the results."""


class Suspended(Model):
    at: Instant
    reinstated_at: Instant | None
    reinstated_by: str | None
    reason: str | None
    """For reinstating."""


class Outsider(Model):
    person: str
    name: str
    accredited_at: Instant
    accredited_by: str
    suspended: bool
    suspensions: tuple[Suspended, ...]
    dossiers: int
    """Those of the first year that have entered the draw."""
    drawn: int | None
    awaiting: int | None
    late: int | None
    """Of those awaited. The auditor is told none of the three."""
    ties: tuple[Ties, ...]
    reviews: tuple[Drawn, ...]
    """These two are of the clients for which you hold a role."""


async def accredit(member: Member, said: Accredit) -> None:
    """Accredit an outside auditor, who must from then on qualify and declare their ties."""
    need(member.steward, "not_steward")
    await member.act(acts.AuditorAccredited(by=member.id, person=said.person))


async def declare_ties(member: Member, said: Declare) -> None:
    """Declare your prior ties to a client, or that you have none."""
    need(said.client in member.serves(), "not_for_client")
    declared = acts.TiesDeclared(by=member.id, client=said.client)
    await member.act(declared, await member.vault_on(said.client), ties=said.ties or "")


async def review(member: Member, said: Review) -> None:
    """Pass or fail a dossier that was drawn. Failing it suspends its signer."""
    # Before anything else, so that asking does not tell an auditor what was drawn.
    need(said.person != member.id, "own_case")
    outsider = member.book.accredited.get(said.person)
    entry = outsider.dossiers.get(said.audit) if outsider else None
    if entry is None or entry.client not in member.serves(_REVIEWERS):
        raise Declined("not_awaiting_review")
    client = entry.client
    if bar := member.book.bar_for(member.id, member.now, client, member.clients[client]):
        raise Declined(bar)
    state = await EngagementState.load(member.store, said.audit)
    need(state.purged or member.id in state.shown, "dossier_unread")
    contents = member.store.contents
    vault = await (member.vault_on(client) if state.purged else Vault.open(contents, said.audit))
    reviewed = acts.QualityReviewed(
        by=member.id, with_audit=not state.purged, **said.model_dump(exclude={"reason"})
    )
    await member.act(reviewed, vault, reason=said.reason)


async def reinstate(member: Member, said: Reinstate) -> None:
    """End a suspension. The dossiers that it marked stay marked."""
    need(member.steward, "not_steward")
    await member.act(acts.AuditorReinstated(by=member.id, person=said.person), reason=said.reason)


async def enter_dossiers(ports: Ports) -> list[Proposal]:
    """A chore, so that nobody chooses when a draw is made, or whether."""
    author = Author(client=people.OWNER, chain=people.CHAIN, actor=acts.DossierEntered.ACTOR)
    entered: list[acts.DossierEntered] = []
    for person, outsider in (await PracticeState.load(ports.store)).book.accredited.items():
        # They can sign for no client to which they have not declared their ties.
        for client in outsider.ties:
            for audit, state in (await audits_of(ports.store, client)).items():
                entered += _entering(person, outsider, client, audit, state, ports)
    return [author.propose(each) for each in sorted(entered, key=lambda each: each.signed_at)]


def _entering(
    person: str,
    outsider: Accreditation,
    client: str,
    audit: str,
    state: EngagementState,
    ports: Ports,
) -> Iterator[acts.DossierEntered]:
    """An audit enters once, so that reissuing it neither dilutes the draw nor repeats it."""
    for version, signed in enumerate(() if audit in outsider.dossiers else state.issued, 1):
        if signed.by.person == person and outsider.in_first_year(signed.at):
            yield acts.DossierEntered(
                person=person,
                client=client,
                audit=audit,
                version=version,
                signed_at=signed.at,
                seed=ports.entropy(32).hex(),
            )
            return


async def outsiders(member: Member) -> tuple[Outsider, ...]:
    """An outside auditor sees only themselves, and those whose dossiers they can review."""
    found = [await _outsider(member, *each) for each in sorted(member.book.accredited.items())]
    inside = member.id not in member.book.accredited
    return tuple(each for each in found if inside or each.person == member.id or each.reviews)


def late_reviews(member: Member) -> int:
    """Those that the person could give, and all of them for whoever runs the practice."""
    served = member.serves(_REVIEWERS)
    return sum(
        entry.review is None and entry.is_late(member.now)
        for person, outsider in member.book.accredited.items()
        for entry in outsider.dossiers.values()
        if person != member.id and (member.steward or entry.client in served)
    )


async def _outsider(member: Member, person: str, record: Accreditation) -> Outsider:
    own, served = person == member.id, member.serves(_REVIEWERS)
    drawn = {audit: each for audit, each in record.dossiers.items() if each.drawn}
    shown = {k: x for k, x in drawn.items() if x.client in served and (x.review or not own)}
    awaited = [each for each in drawn.values() if each.review is None]
    return Outsider(
        person=person,
        name=member.name_of(person),
        accredited_at=record.at,
        accredited_by=member.name_of(record.by),
        suspended=record.suspended,
        suspensions=await _suspensions(member, record, own or member.steward),
        dossiers=len(record.dossiers),
        drawn=None if own else len(drawn),
        awaiting=None if own else len(awaited),
        late=None if own else sum(each.is_late(member.now) for each in awaited),
        ties=await _ties(member, record),
        reviews=tuple([await _drawn(member, *each) for each in shown.items()]),
    )


async def _suspensions(member: Member, record: Accreditation, told: bool) -> tuple[Suspended, ...]:
    found = []
    for each in record.suspensions:
        lifted = each.lifted
        reason = await text_of(member.store, lifted.texts["reason"]) if lifted and told else None
        at, by = (lifted.at, member.name_of(lifted.by)) if lifted else (None, None)
        found.append(Suspended(at=each.at, reinstated_at=at, reinstated_by=by, reason=reason))
    return tuple(found)


async def _ties(member: Member, record: Accreditation) -> tuple[Ties, ...]:
    found = []
    for client in member.serves():
        name = member.clients[client].name or client
        for said in record.ties.get(client, ()):
            ties = await member.said_on(client, said, "ties") if said.texts else None
            erased = bool(said.texts) and ties is None
            found.append(
                Ties(client=client, client_name=name, at=said.at, ties=ties, erased=erased)
            )
    return tuple(found)


async def _drawn(member: Member, audit: str, entry: Entry) -> Drawn:
    state, verdict = await EngagementState.load(member.store, audit), entry.review
    joined = state.independent.get(verdict.by) if verdict else None
    return Drawn(
        audit=audit,
        client_name=member.clients[entry.client].name or entry.client,
        version=entry.version,
        signed_at=entry.signed_at,
        result="awaited" if verdict is None else "passed" if verdict.passed else "failed",
        due_at=entry.due_at,
        late=entry.is_late(member.now),
        reviewer=member.name_of(verdict.by) if verdict else None,
        own_team=joined is not None and joined.at <= entry.signed_at,
        reason=await _reason(member, audit, state, entry),
    )


async def _reason(member: Member, audit: str, state: EngagementState, entry: Entry) -> str | None:
    """It may name a finding, and the reader may yet have to calibrate."""
    verdict = entry.review
    if verdict is None or member.id not in (verdict.by, *state.shown):
        return None
    if not verdict.with_audit:
        return await member.said_on(entry.client, verdict, "reason")
    return None if state.purged else await text_of(member.store, verdict.texts["reason"], audit)
