"""Events in. All are checked and masked before any is kept, and keeping them again is harmless."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from veedor.canonical import canonical
from veedor.clients import LOCAL, ClientState, RedactionRules
from veedor.conversation import MARKER
from veedor.decisions import MOST_EVENTS, EntryRegistered, EvidenceState, EvidenceStated
from veedor.errors import CheckFailed, require
from veedor.events import Author, Fact
from veedor.front import Front
from veedor.model import Model
from veedor.tasks import together
from veedor.vault import Vault
from veedor_decisions import expiry
from veedor_decisions.books import CHAIN, Books, begun, register_of
from veedor_decisions.chains import statement_in
from veedor_decisions.events import Change, Opened, Proposed, Step, Terms, identity_of
from veedor_decisions.masking import Masked, mask_all
from veedor_decisions.reading import BadEvent, Line, spelt
from veedor_decisions.register import Register
from veedor_decisions.values import last_day

_AT_ONCE = 25


class Conflict(CheckFailed):
    def __init__(self, line: Line, other: str) -> None:
        advice = "a change of state or a further version"
        if isinstance(line.statement, Step):
            advice = "a decision that supersedes this one"
            if not (line.statement.event_id or isinstance(line.statement, Opened | Proposed)):
                advice += ". If it is another event of the same instant, give it an event_id"
        super().__init__(
            f"{line.place}: this {line.statement.event} event is {other} with other values. "
            f"Nothing was recorded. A record is never changed: correct it with {advice}"
        )
        self.place = line.place


class Appended(Model):
    recorded: int
    repeated: int
    """Those that were on record already."""
    expired: int
    """Those left out, because their decision's retention has ended."""
    decisions: tuple[str, ...]
    """The ids, as masked."""


@dataclass
class _Batch:
    """The lines for one chain, each with its masked form."""

    author: Author
    lines: list[tuple[Line, bytes]] = field(default_factory=list)
    expired: int = 0


async def append(front: Front, client: str, actor: str, lines: Sequence[Line]) -> Appended:
    """The register's entries go first, wherever they stand among the lines."""
    rules = await _rules_of(front, client)
    distinct = _distinct(lines)
    own = Author(client=client, chain=await register_of(front.ports.store, client), actor=actor)
    books = Books(await begun(front, own))
    masked = await front.ports.cpu(mask_all, distinct, books.vault.salt, rules)
    batches, ids = {own.chain: _Batch(own)}, {}
    for line, body in zip(distinct, masked, strict=True):
        chain = own.chain
        if isinstance(line.statement, Step):
            chain = await books.named(line.statement.decision_id)
            ids[chain] = Masked.model_validate_json(body).statement["decision_id"]
        author = Author(client=client, chain=chain, actor=actor)
        batches.setdefault(chain, _Batch(author)).lines.append((line, body))
    for batch in batches.values():
        await _drop_known(front, batch)
    await _require_versions(front, batches[own.chain])
    await _keep_all(front, books, *batches.values())
    recorded = sum(len(batch.lines) for batch in batches.values())
    expired = sum(batch.expired for batch in batches.values())
    repeated = len(lines) - recorded - expired
    return Appended(
        recorded=recorded, repeated=repeated, expired=expired, decisions=tuple(ids.values())
    )


async def _rules_of(front: Front, client: str) -> RedactionRules | None:
    if client == LOCAL:
        return None
    state = await ClientState.load(front.ports.store, client)
    require(state.name, f"there is no client {client[:40]!r}")
    if state.agreement is None:
        raise CheckFailed("the client has no data agreement in force")
    return state.redaction


def _distinct(lines: Sequence[Line]) -> list[Line]:
    first: dict[bytes, Line] = {}
    for line in lines:
        decision = line.statement.decision_id if isinstance(line.statement, Step) else None
        if decision and CHAIN.fullmatch(decision):
            raise BadEvent(line.place, "decision_id", "it has the form of a chain's name")
        seen = first.setdefault(canonical([decision, *identity_of(line.statement)]), line)
        if seen is not line and spelt(seen.statement) != spelt(line.statement):
            raise Conflict(line, f"also at {seen.place},")
    return list(first.values())


async def _drop_known(front: Front, batch: _Batch) -> None:
    store, chain, today = front.ports.store, batch.author.chain, front.ports.clock().date()
    state = await EvidenceState.load(store, chain)
    if state.purged or state.expired(today):
        batch.lines, batch.expired = [], len(batch.lines)
    elif state.fingerprints:
        vault = await Vault.open(store.contents, chain)
        batch.lines = [each for each in batch.lines if _is_new(each[0], vault, state)]
    for number, (line, _) in enumerate(batch.lines, len(state.fingerprints)):
        # A mistyped year would otherwise have the evidence erased within the minute.
        if (day := _keep_until(line)) and day < today:
            raise BadEvent(line.place, "retention", "its last day has passed")
        if isinstance(line.statement, Step) and number >= MOST_EVENTS:
            raise BadEvent(line.place, None, f"a decision has at most {MOST_EVENTS} events")


async def _require_versions(front: Front, entries: _Batch) -> None:
    """A suspension of a mistyped version would be kept, shown nowhere, and suspend nothing."""
    stated = [(line, statement_in(Masked.model_validate_json(x))) for line, x in entries.lines]
    if not any(isinstance(each, Change) for _, each in stated):
        return
    register = await Register.load(front.ports.store, entries.author.client)
    every = [*(each.statement for each in register.entries), *(each for _, each in stated)]
    known = {each.subject for each in every if isinstance(each, Terms)}
    for line, each in stated:
        if isinstance(each, Change) and each.subject not in known:
            raise BadEvent(line.place, None, "the register has no such version; enter it first")


def _is_new(line: Line, vault: Vault, state: EvidenceState) -> bool:
    key, fingerprint = _marks(line, vault)
    if state.fingerprints.get(key, fingerprint) != fingerprint:
        raise Conflict(line, "on record")
    return key not in state.fingerprints


def _marks(line: Line, vault: Vault) -> tuple[str, str]:
    key = vault.reference(canonical(identity_of(line.statement)))
    return key[:32], vault.reference(b"unmasked " + spelt(line.statement))[:32]


def _keep_until(line: Line) -> date | None:
    opened = line.statement
    if isinstance(opened, Opened) and opened.retention:
        return last_day(opened.retention, opened.at.date())
    return None


async def _keep_all(front: Front, books: Books, entries: _Batch, *decisions: _Batch) -> None:
    await _keep(front, entries, 0)
    length = (await EvidenceState.load(front.ports.store, entries.author.chain)).length
    await books.note([name for batch in decisions for name in await _index(books, batch)])
    for start in range(0, len(decisions), _AT_ONCE):
        if (await EvidenceState.load(front.ports.store, entries.author.chain)).purged:
            raise CheckFailed("the client was purged meanwhile")
        await together(
            *(_keep(front, each, length) for each in decisions[start : start + _AT_ONCE])
        )


async def _index(books: Books, batch: _Batch) -> list[str]:
    chain, names = batch.author.chain, []
    for line, body in batch.lines:
        shown = Masked.model_validate_json(body).statement
        if MARKER.search(shown["decision_id"]):
            names.append(books.masked(shown["decision_id"], chain))
        if not isinstance(opened := line.statement, Opened):
            continue
        names.append(books.opened(chain, opened.at))
        if opened.object_ref:
            names += books.about(opened.object_ref, chain), books.about(shown["object_ref"], chain)
        if opened.supersedes:
            earlier = await books.named(opened.supersedes)
            names += books.superseding(earlier, chain), books.superseded(chain, earlier)
    return names


async def _keep(front: Front, batch: _Batch, register_length: int) -> None:
    if not batch.lines:
        return
    author, vault = batch.author, await begun(front, batch.author)
    references = await vault.put_all([body for _, body in batch.lines])
    proposals = []
    for (line, _), reference in zip(batch.lines, references, strict=True):
        if day := _keep_until(line):
            await expiry.note(front.ports.store, author.client, author.chain, day)
        fact = _fact(line, vault, register_length)
        proposals.append(author.propose(fact, contents={"statement": reference}))
    await front.submit(proposals)


def _fact(line: Line, vault: Vault, register_length: int) -> Fact:
    kind, (key, fingerprint) = line.statement.event, _marks(line, vault)
    if not isinstance(line.statement, Step):
        return EntryRegistered(kind=kind, key=key, fingerprint=fingerprint)
    return EvidenceStated(
        kind=kind,
        key=key,
        fingerprint=fingerprint,
        register_length=register_length,
        keep_until=_keep_until(line),
    )
