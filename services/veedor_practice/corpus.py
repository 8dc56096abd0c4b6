"""The aggregate corpus. It is never stored, so a withdrawal or a purge leaves nothing behind."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from veedor.clients import AgreementEnded, chain_of
from veedor.conversation import Instant
from veedor.engagement.state import EngagementState
from veedor.model import Model
from veedor.practice import acts
from veedor.practice.keeping_apart import fingerprints, sampled_any
from veedor.practice.records import Consent
from veedor.store import read_events
from veedor_dossier import api as dossiers
from veedor_practice.member import Member, Prose, audits_of, need
from veedor_practice.recurring import frozen_rubric

LEAST_CLIENTS = 5

Kind = tuple[str, str]
"""A criterion's code in the library, and one of its mechanisms there."""


class Withdraw(Model):
    client: str


class Agree(Withdraw):
    sector: acts.Sector
    basis: Prose
    """Where the contract allows it."""


class Consenting(Model):
    client: str
    client_name: str
    sector: acts.Sector | None
    """Null with no consent in force."""
    by: str | None
    at: Instant | None
    basis: str | None


class Cell(Model):
    criterion: str
    mechanism: str
    clients: int
    patterns: int
    conversations: int
    """In the representative samples, after review."""


class OfSector(Model):
    sector: acts.Sector
    clients: int
    dossiers: int
    cells: tuple[Cell, ...]


class Corpus(Model):
    least_clients: int = LEAST_CLIENTS
    sectors: tuple[OfSector, ...]


@dataclass
class Tally:
    """One client's."""

    dossiers: int = 0
    patterns: Counter[Kind] = field(default_factory=Counter)
    conversations: Counter[Kind] = field(default_factory=Counter)


def _answers_for(member: Member) -> list[str]:
    keeps = member.administrator and member.steward
    return list(member.clients) if keeps else member.serves(["client_approver"])


async def consent(member: Member, said: Agree) -> None:
    """Record that a client's contract lets its counts join the corpus, and its sector."""
    need(said.client in _answers_for(member), "not_for_client")
    account = member.clients[said.client]
    need(account.agreement, "consent_needs_agreement")
    recorded = acts.ConsentRecorded(
        by=member.id, client=said.client, sector=said.sector, purges=len(account.purges)
    )
    await member.act(recorded, await member.vault_on(said.client), basis=said.basis)


async def withdraw(member: Member, said: Withdraw) -> None:
    """Take a client's counts out of the corpus."""
    need(said.client in _answers_for(member), "not_for_client")
    await member.act(acts.ConsentWithdrawn(by=member.id, client=said.client))


async def _in_force(member: Member, client: str) -> Consent | None:
    """It rests on a contract, so it ends with the agreement, and a later one does not revive it."""
    given, account = member.book.consents.get(client), member.clients[client]
    if given is None or account.agreement is None or len(account.purges) != given.purges:
        return None
    endings = await read_events(member.store.ledger, chain_of(client), types=[AgreementEnded.TYPE])
    return None if any(given.at <= each.at for each in endings) else given


async def consents(member: Member) -> tuple[Consenting, ...]:
    return tuple([await _consenting(member, client) for client in _answers_for(member)])


async def _consenting(member: Member, client: str) -> Consenting:
    given = await _in_force(member, client)
    return Consenting(
        client=client,
        client_name=member.clients[client].name or client,
        sector=given.sector if given else None,
        by=member.name_of(given.by) if given else None,
        at=given.at if given else None,
        basis=await member.said_on(client, given, "basis") if given else None,
    )


async def corpus(member: Member) -> Corpus:
    need(member.serves(), "not_of_practice")
    sectors: dict[acts.Sector, list[str]] = defaultdict(list)
    for client in member.clients:
        if given := await _in_force(member, client):
            sectors[given.sector].append(client)
    large = {name: each for name, each in sorted(sectors.items()) if len(each) >= LEAST_CLIENTS}
    known = await fingerprints(member.store, member.book, member.library) if large else set()
    found = [
        pooled(sector, [await _tally(member, client, known) for client in clients])
        for sector, clients in large.items()
    ]
    return Corpus(sectors=tuple(each for each in found if each.clients >= LEAST_CLIENTS))


def pooled(sector: acts.Sector, tallies: list[Tally]) -> OfSector:
    clients = Counter(kind for each in tallies for kind in each.patterns)
    cells = (
        Cell(
            criterion=kind[0],
            mechanism=kind[1],
            clients=count,
            patterns=sum(each.patterns[kind] for each in tallies),
            conversations=sum(each.conversations[kind] for each in tallies),
        )
        for kind, count in sorted(clients.items())
        if count >= LEAST_CLIENTS
    )
    return OfSector(
        sector=sector,
        clients=sum(each.dossiers > 0 for each in tallies),
        dossiers=sum(each.dossiers for each in tallies),
        cells=tuple(cells),
    )


async def _tally(member: Member, client: str, known: set[str]) -> Tally:
    tally = Tally()
    for audit, state in (await audits_of(member.store, client)).items():
        if not _stands(member, audit, state) or await sampled_any(
            member.store, audit, state, known
        ):
            continue
        body = await dossiers.issued_dossier(member.store, audit, len(state.issued))
        _add(tally, dossiers.read_dossier(body), await _kinds(member, audit, state))
    return tally


def _stands(member: Member, audit: str, state: EngagementState) -> bool:
    sound = state.is_issued and not state.over and not state.issued[-1].flags
    return sound and not member.book.to_reissue(audit, state)


async def _kinds(member: Member, audit: str, state: EngagementState) -> dict[Kind, Kind]:
    """The library's names for what the dossier calls by the rubric's. Nothing else is counted."""
    rubric = await frozen_rubric(member.store, audit, state)
    return {
        (criterion.code, mechanism): (code, mechanism)
        for criterion in (rubric.criteria if rubric else ())
        if (code := member.library.code_of(criterion))
        for mechanism in criterion.mechanisms
    }


def _add(tally: Tally, dossier: dossiers.AnyDossier, kinds: Mapping[Kind, Kind]) -> None:
    content, pairs = dossier.content, set()
    tally.dossiers += 1
    for pattern in content.patterns:
        findings = (content.findings[at] for at in pattern.findings)
        met = {
            (kind, each.conversation)
            for each in findings
            if (kind := kinds.get((each.criterion, each.mechanism)))
        }
        tally.patterns.update({kind for kind, _ in met})
        pairs |= met
    tally.conversations.update(kind for kind, _ in pairs)
