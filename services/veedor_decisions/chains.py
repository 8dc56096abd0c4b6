"""A chain of evidence read back, with its links and its contents checked."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from veedor.canonical import sha256
from veedor.decisions import OWN, EntryRegistered, EvidenceState, EvidenceStated
from veedor.errors import CheckFailed
from veedor.events import GENESIS, Event, Fact
from veedor.facts import ContentsPurged
from veedor.store import Head, Store
from veedor.vault import Vault
from veedor_decisions.events import KINDS, Statement
from veedor_decisions.masking import Masked
from veedor_decisions.values import STORED

_FACTS: tuple[type[Fact], ...] = (*OWN, ContentsPurged)


@dataclass(frozen=True)
class Recorded:
    statement: Statement
    reference: str
    """A keyed digest of it."""
    seq: int
    at: datetime
    by: str
    """When it was recorded, and who sent it."""
    action: str | None = None
    """A keyed digest of its action before masking."""
    register_length: int = 0


@dataclass(frozen=True)
class Chain:
    name: str
    head: str
    state: EvidenceState
    events: Sequence[Event]
    statements: Sequence[Recorded]
    fault: str | None
    """The first thing found wrong with the links or the contents."""

    @classmethod
    async def load(cls, store: Store, name: str, head: Head, *, contents: bool = True) -> Self:
        read, fault = await linked(store, name, head)
        state, events = EvidenceState(), list(filter(_is_readable, read))
        for event in events:
            state.fold(event)
        if state != EvidenceState.from_bytes(head.state):
            fault = fault or "the head does not sum up the events"
        stated = [each for each in events if each.states(EvidenceStated, EntryRegistered)]
        statements: list[Recorded] = []
        if stated and contents and not state.purged:
            statements, lost = await _statements(store, name, stated)
            fault = fault or lost
        return cls(name, head.hash, state, events, statements, fault)


def _is_readable(event: Event) -> bool:
    with suppress(ValueError):
        return any(event.fact(kind) for kind in _FACTS if event.states(kind))
    return False


async def _statements(
    store: Store, name: str, stated: Sequence[Event]
) -> tuple[list[Recorded], str | None]:
    """Those that are sound, and what is wrong with the first of the rest."""
    references = [each.contents.get("statement", "") for each in stated]
    try:
        bodies = await _bodies(await Vault.open(store.contents, name), references)
    except CheckFailed as error:
        return [], str(error)
    sound, lost = [], []
    for event, reference in zip(stated, references, strict=True):
        # One that cannot be read must not stop a list of all the client's decisions.
        try:
            sound.append(_recorded(event, bodies[reference]))
        except (KeyError, ValueError):
            lost.append(f"the content of event {event.seq} is missing or damaged")
    return sound, next(iter(lost), None)


async def linked(store: Store, name: str, head: Head) -> tuple[list[Event], str | None]:
    """The events that can be read as far as `head`, and the first fault in their links."""
    events, faults, before = [], [], GENESIS
    lines = (await store.ledger.lines(name))[: head.length]
    for seq, line in enumerate(lines):
        try:
            events.append(event := Event.from_line(line))
            if (event.seq, event.prev, event.chain) != (seq, before, name):
                faults.append(f"event {seq} does not follow from the one before it")
        except ValueError:
            faults.append(f"event {seq} cannot be read")
        before = sha256(line)
    if (len(lines), before) != (head.length, head.hash):
        faults.append("the last event is not the one that the head names")
    return events, next(iter(faults), None)


async def _bodies(vault: Vault, references: Sequence[str]) -> dict[str, bytes]:
    """Those that are there and sound."""
    with suppress(CheckFailed):
        return await vault.get_all(references)
    found = {}
    for reference in references:
        with suppress(CheckFailed):
            found[reference] = await vault.get(reference)
    return found


def statement_in(masked: Masked) -> Statement:
    return KINDS[masked.statement["event"]].model_validate(masked.statement, context=STORED)


def _recorded(event: Event, body: bytes) -> Recorded:
    masked = Masked.model_validate_json(body)
    statement = statement_in(masked)
    length = event.fact(EvidenceStated).register_length if event.states(EvidenceStated) else 0
    reference = event.contents["statement"]
    return Recorded(statement, reference, event.seq, event.at, event.actor, masked.action, length)
