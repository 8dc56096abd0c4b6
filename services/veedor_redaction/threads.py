"""Conversations that come turn by turn. Turns wait sealed, and are redacted together at the end.

Every step can be repeated, so a crash anywhere is mended by the message's coming again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from veedor.canonical import keyed
from veedor.conversation import Conversation, microseconds
from veedor.errors import OutsideFailure
from veedor.events import ConversationsRedacted
from veedor.model import Model
from veedor.ports import Ports
from veedor.roster import Batch, read_conversations, read_roster
from veedor.sealing import Label, Piece, Sealed
from veedor.store import Slip
from veedor.telemetry import metrics
from veedor.threads import OPEN, Thread, Version, open_threads
from veedor.vault import Vault
from veedor_redaction.handlers import Transcript, redact_batch
from veedor_redaction.identifiers import redact_label

_TURN, _CLOSED = "turn", "closed thread"


class _Closed(Model):
    """What is left of a thread: enough to know a turn that comes again from one that comes late."""

    format: Literal[1] = 1
    roster: str
    turns: dict[int, Version]
    signalled: bool


def opened(message: Sealed, ports: Ports) -> tuple[str, list[bytes]]:
    assert ports.stream and ports.stream.private_key, "redaction does not start without its key"
    return message.open(ports.stream.private_key)


async def notice_idle(ports: Ports) -> list[Sealed]:
    """The notice goes by the thread's own partition, so that one replica alone acts on it."""
    now = microseconds(ports.clock())
    return [
        Sealed.empty(
            Label(client=slip.client, kind="idle", records=0, received=now, thread=slip.name)
        )
        for slip, thread in await open_threads(ports.intake.pending)
        if _is_idle(thread, now, ports)
    ]


def _is_idle(thread: Thread, now: int, ports: Ports) -> bool:
    return ports.stream is not None and now - thread.last_seen >= ports.stream.idle_seconds * 1e6


@dataclass(frozen=True)
class ThreadKeeper:
    client: str
    key: str
    vault: Vault
    ports: Ports

    async def take(self, messages: Sequence[Sealed]) -> ConversationsRedacted | None:
        pending = self.ports.intake.pending
        saved = await pending.get(OPEN, self.client, self.key)
        thread = Thread.model_validate_json(saved) if saved else None
        for message in messages:
            if message.label.kind == "piece":
                thread = await self._with_piece(thread, message)
        earlier = await pending.get(_CLOSED, self.client, self.key)
        closed = _Closed.model_validate_json(earlier) if earlier else None
        if thread:
            # By the notice's time, since turns sent before it have all been seen by now.
            noticed = max((m.label.received for m in messages if m.label.kind == "idle"), default=0)
            current = thread.model_dump_json().encode()
            await self._swap(saved, current)
            if _is_over(thread, closed) or _is_idle(thread, noticed, self.ports):
                closed = await self._close(thread, closed)
                await self._forget(current)
        # Also when it closed before: a crash may have come between that and saying so.
        return ConversationsRedacted(client=self.client, roster=closed.roster) if closed else None

    async def _with_piece(self, thread: Thread | None, message: Sealed) -> Thread:
        piece, received = self._piece(message), message.label.received
        thread, sent = thread or Thread(opened=received, last_seen=received), piece.conversation
        turns = dict(thread.turns)
        if piece.index is not None:
            version = Version(received, keyed(self.vault.salt, sent.to_bytes())[:32])
            slip = Slip(self.client, self._name(piece.index, version), message.message)
            await self.ports.intake.pending.put(_TURN, slip)
            turns[piece.index] = max(version, turns.get(piece.index, version))
        starts = [thread.started, int(sent.started_at.timestamp()) if sent.started_at else None]
        return Thread(
            opened=min(thread.opened, received),
            last_seen=max(thread.last_seen, received),
            turns=turns,
            signalled=thread.signalled or piece.closes,
            expected=piece.turns or thread.expected,
            agent=thread.agent or redact_label(sent.agent),
            channel=thread.channel or redact_label(sent.channel),
            started=min((start for start in starts if start is not None), default=None),
        )

    async def _close(self, thread: Thread, closed: _Closed | None) -> _Closed | None:
        if not (fresh := _fresh(thread, closed)):
            return closed
        slips = await self.ports.intake.pending.slips(_TURN, self.client, f"{self.key}/")
        waiting = {slip.name: Sealed.parse(slip.body) for slip in slips}
        if any(self._name(*turn) not in waiting for turn in fresh.items()):
            raise OutsideFailure("another replica is closing the same conversation")
        messages = {index: waiting[self._name(index, fresh[index])] for index in sorted(fresh)}
        pieces = {index: self._piece(message).conversation for index, message in messages.items()}
        turns = (closed.turns if closed else {}) | fresh
        whole = _joined(await self._earlier(closed), pieces, thread.opened)
        # Later than any turn of it, and than the version before, even if turns were overtaken.
        received = max(version.received for version in turns.values()) + len(turns)
        place = next(iter(messages.values())).label.trace or ""
        transcript = Transcript(whole.to_bytes(), place, received)
        batch: Batch = await self.ports.cpu(redact_batch, [transcript], self.vault.salt)
        batch.members[0] = batch.members[0]._replace(key=self.key)
        roster = (await batch.save(self.vault, self.client)).roster
        signalled = thread.signalled or bool(closed and closed.signalled)
        closed = _Closed(roster=roster, turns=turns, signalled=signalled)
        slip = Slip(self.client, self.key, closed.model_dump_json().encode())
        await self.ports.intake.pending.put(_CLOSED, slip)
        metrics.REDACTED.labels(self.client).inc()
        return closed

    async def _earlier(self, closed: _Closed | None) -> dict[int, Conversation]:
        """The turns that were redacted before, each as a conversation of its own."""
        if closed is None:
            return {}
        members = await read_roster(self.vault, closed.roster)
        (body,) = (await read_conversations(self.vault, members)).values()
        whole = Conversation.model_validate_json(body)
        turns = zip(sorted(closed.turns), whole.turns, strict=True)
        return {index: whole.model_copy(update={"turns": (turn,)}) for index, turn in turns}

    async def _forget(self, current: bytes) -> None:
        """Only the turns of this very thread: another replica may have just added one."""
        pending = self.ports.intake.pending
        turns = Thread.model_validate_json(current).turns
        for slip in await pending.slips(_TURN, self.client, f"{self.key}/"):
            latest = turns.get(int(slip.name.split("/")[1]))
            if latest and Sealed.parse(slip.body).label.received <= latest.received:
                await pending.swap(_TURN, *slip, None)
        await self._swap(current, None)

    async def _swap(self, old: bytes | None, new: bytes | None) -> None:
        if not await self.ports.intake.pending.swap(OPEN, self.client, self.key, old, new):
            raise OutsideFailure("another replica has the same conversation in hand")

    def _name(self, index: int, version: Version) -> str:
        return f"{self.key}/{index}/{version.fingerprint}"

    def _piece(self, message: Sealed) -> Piece:
        _, (line,) = opened(message, self.ports)
        return Piece.model_validate_json(line)


def _fresh(thread: Thread, closed: _Closed | None) -> dict[int, Version]:
    """The turns that the stored conversation does not have yet."""
    stored = closed.turns if closed else {}
    return {
        index: version
        for index, version in thread.turns.items()
        if index not in stored
        or (version > stored[index] and version.fingerprint != stored[index].fingerprint)
    }


def _is_over(thread: Thread, closed: _Closed | None) -> bool:
    """Its end was signalled and no turn is missing; or all that came had been stored before."""
    known = {*thread.turns, *(closed.turns if closed else ())}
    if not known or (thread.expected or 0) > max(known) + 1:
        return False
    if closed and not _fresh(thread, closed):
        return True
    signalled = thread.signalled or bool(closed and closed.signalled)
    return signalled and len(known) == max(known) + 1


def _joined(
    earlier: dict[int, Conversation], pieces: dict[int, Conversation], first_received: int
) -> Conversation:
    every = earlier | pieces
    parts = [every[index] for index in sorted(every)]
    raw_id = next(iter(pieces.values())).id
    arrival = datetime.fromtimestamp(first_received // 1_000_000, UTC)
    return Conversation(
        # An id that was hidden stays hidden, though the turn that gave it away is a marker now.
        id=raw_id if all(part.id == raw_id for part in earlier.values()) else "",
        agent=next((part.agent for part in parts if part.agent), None),
        agent_version=next((part.agent_version for part in parts if part.agent_version), None),
        channel=next((part.channel for part in parts if part.channel), None),
        started_at=min((part.started_at for part in parts if part.started_at), default=arrival),
        flagged=any(part.flagged for part in parts),
        metadata={key: value for part in parts for key, value in part.metadata.items()},
        turns=tuple(part.turns[0] for part in parts),
    )
