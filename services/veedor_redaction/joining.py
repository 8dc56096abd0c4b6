"""Turns that came one by one, made into a conversation."""

from collections.abc import Mapping
from datetime import UTC, datetime

from veedor.conversation import Conversation, Turn

MISSING = Turn(role="system", text="(missing turn)")
"""It keeps the place of a turn that never arrived, where the judge and the reader can see it."""


def joined(
    earlier: Conversation | None,
    pieces: Mapping[int, Conversation],
    length: int | None,
    first_received: int,
) -> Conversation:
    """`earlier` is what was redacted before, and `length` the sender's count, if any."""
    turns = dict(enumerate(earlier.turns if earlier else ()))
    turns |= {index: piece.turns[0] for index, piece in pieces.items()}
    parts = [*([earlier] if earlier else []), *(pieces[index] for index in sorted(pieces))]
    arrival = datetime.fromtimestamp(first_received // 1_000_000, UTC)
    return Conversation(
        # An id that was hidden stays hidden, though the turn that gave it away is a marker now.
        id="" if earlier and earlier.id.startswith("anon-") else parts[0].id,
        agent=next((part.agent for part in parts if part.agent), None),
        agent_version=next((part.agent_version for part in parts if part.agent_version), None),
        channel=next((part.channel for part in parts if part.channel), None),
        started_at=min((part.started_at for part in parts if part.started_at), default=arrival),
        flagged=any(part.flagged for part in parts),
        metadata={key: value for part in parts for key, value in part.metadata.items()},
        turns=tuple(turns.get(index, MISSING) for index in range(_length(turns, pieces, length))),
    )


def _length(turns: Mapping[int, Turn], pieces: Mapping[int, Conversation], said: int | None) -> int:
    """A count can cut off turns that were stored before, and never one that has just come."""
    return max(said or max(turns) + 1, max(pieces) + 1)


def apart(conversation: Conversation) -> Conversation:
    """Named by its start, as the pieces of a thread are, so that it replaces nothing."""
    name = f"{conversation.id}~{conversation.started_at:%Y-%m-%dT%H:%M:%SZ}"
    return conversation.model_copy(update={"id": name})
