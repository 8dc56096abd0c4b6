"""The chains of a decision and of a client's register: their events, state and gate.

All that a client states is a content. A chain says only what kind of thing was stated, and when.
"""

from datetime import date
from typing import Literal, Self

from pydantic import Field

from veedor.canonical import canonical
from veedor.events import Event, Fact, Proposal
from veedor.facts import ContentsPurged
from veedor.roles import Role
from veedor.state import ChainState
from veedor.store import Store

DECISION = "decision-"
REGISTER = "register-"
READS = "reads-"
"""Who read something whose own chain takes no reads: the register, or an act of an audit."""
MOST_EVENTS = 500
"""Of one decision, reads apart."""

Purpose = Literal["reconstruct", "view", "list", "object", "export"]


class ChainBegun(Fact):
    """It comes before any content is kept, so that a purge can find them all."""

    TYPE = "evidence.begun"


class Stated(Fact):
    """Contents: `statement`, which is masked."""

    kind: str
    key: str
    """A keyed digest of what makes two statements the same one."""
    fingerprint: str
    """A keyed digest of the whole statement before masking."""

    def identity(self) -> tuple[str | int, ...]:
        # With the key alone, the recorder would drop a conflicting repeat in silence.
        return self.key, self.fingerprint


class EntryRegistered(Stated):
    TYPE = "register.entered"


class EvidenceStated(Stated):
    TYPE = "decision.stated"
    register_length: int
    """Of the client's register at the time. What is entered later does not govern the decision."""
    keep_until: date | None
    """On the opening: the last day, in UTC, on which the contents may be kept."""


class DecisionRead(Fact):
    TYPE = "decision.read"
    purpose: Purpose
    roles: tuple[Role, ...]
    withheld: bool
    """Whether the classified fields were kept from the reader."""
    nonce: str

    def identity(self) -> tuple[str | int, ...]:
        return (self.nonce,)


OWN: tuple[type[Fact], ...] = (ChainBegun, EntryRegistered, EvidenceStated, DecisionRead)
_TAKEN: dict[str, tuple[type[Fact], ...]] = {
    DECISION: (EvidenceStated, DecisionRead),
    REGISTER: (EntryRegistered,),
    READS: (DecisionRead,),
}


class EvidenceState(ChainState):
    fingerprints: dict[str, str] = Field(default_factory=dict)
    """By key."""
    keep_until: date | None = None
    purged: bool = False

    @classmethod
    async def load(cls, store: Store, chain: str) -> Self:
        head = await store.ledger.head(chain)
        return cls.from_bytes(head.state if head else None)

    def expired(self, today: date) -> bool:
        return self.keep_until is not None and self.keep_until < today

    def fold(self, event: Event) -> None:
        super().fold(event)
        self.purged = event.states(ContentsPurged)
        if event.states(EvidenceStated):
            self.keep_until = self.keep_until or event.fact(EvidenceStated).keep_until
        if event.states(EvidenceStated, EntryRegistered):
            self.fingerprints[str(event.data["key"])] = str(event.data["fingerprint"])


def is_evidence(chain: str) -> bool:
    return chain.startswith(tuple(_TAKEN))


def about_evidence(state: EvidenceState, proposal: Proposal) -> str | None:
    """The reason to refuse `proposal`, or None. Misconduct is no reason: it is evidence."""
    own = _TAKEN[proposal.chain.partition("-")[0] + "-"]
    known: tuple[type[Fact], ...] = (ChainBegun, *own, ContentsPurged)
    kind = next(filter(proposal.states, known), None)
    if kind is None or proposal.version != kind.VERSION:
        return f"its type, in version {proposal.version}, is not a known event of this chain"
    try:
        fact = proposal.fact(kind)
        canonical(proposal)
    except ValueError:
        return f"its data is not that of {proposal.type}"
    if state.purged:
        return "the contents were erased"
    if isinstance(fact, ChainBegun) != (state.length == 0):
        return "a chain is begun once, before all else"
    return _about_statement(state, proposal, fact) if isinstance(fact, Stated) else None


def _about_statement(state: EvidenceState, proposal: Proposal, fact: Stated) -> str | None:
    if set(proposal.contents) != {"statement"}:
        return "it comes without its statement"
    if fact.key in state.fingerprints:
        return "the same event is on record, and says something else"
    if isinstance(fact, EvidenceStated) and len(state.fingerprints) >= MOST_EVENTS:
        return f"a decision has at most {MOST_EVENTS} events"
    return None
