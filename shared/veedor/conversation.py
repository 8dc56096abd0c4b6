"""The canonical conversation, the one form that every service reads."""

import re
from datetime import UTC, datetime
from typing import Annotated, Literal

import orjson
from pydantic import AfterValidator, AwareDatetime, Field

from veedor.canonical import canonical
from veedor.model import Model

Role = Literal["customer", "agent", "human_agent", "flow", "system", "tool_call", "tool_result"]

LONGEST_LABEL = 1000
"""Characters of an id or a name. They are copied into indexes and events."""

MARKER = re.compile(r"\[[A-Z][A-Z_]*_[0-9]+\]")
"""What stands in for a hidden value, such as [NAME_1]."""


def _in_utc(moment: datetime) -> datetime:
    # Held as instants, or a zone could carry it over a limit and it would not be read back.
    if not datetime(1900, 1, 1, tzinfo=UTC) <= moment < datetime(3000, 1, 1, tzinfo=UTC):
        raise ValueError("the year is absurd")
    return moment.astimezone(UTC)


def microseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1_000_000)


Instant = Annotated[AwareDatetime, AfterValidator(_in_utc)]


class Turn(Model):
    role: Role
    text: str
    """For a tool call: the tool's name, a space, and its arguments as JSON."""
    at: Instant | None = None
    tool: str | None = None
    """The tool's name, on a call and, where known, on its result."""
    caller: Literal["customer", "human_agent", "flow"] | None = None
    """Who called the tool, when it was not the AI agent."""
    message: int | None = Field(default=None, ge=0, lt=2**31)
    """Turns that were sent as one message share this number. None where the source is silent."""

    @property
    def by_agent(self) -> bool:
        """Whether the AI agent answers for this turn: its words and its own tool calls."""
        return self.role == "agent" or (self.role == "tool_call" and self.caller is None)


class Conversation(Model):
    id: str
    """Empty only before redaction, for a source that gives no id."""
    agent: str | None = None
    agent_version: str | None = None
    channel: str | None = None
    started_at: Instant | None = None
    flagged: bool = False
    metadata: dict[str, str] = Field(default_factory=dict)
    """Whatever else the client sent, flattened: nested keys are joined by dots."""
    turns: tuple[Turn, ...]

    @property
    def has_agent_turn(self) -> bool:
        return any(turn.by_agent and turn.text.strip() for turn in self.turns)

    def to_bytes(self) -> bytes:
        """The RFC 8785 form, with absent fields left out, so that a new field changes no digest."""
        fields = self.model_dump(mode="json", exclude_none=True)
        if not self.metadata:
            del fields["metadata"]
        if all(key.isascii() for key in self.metadata):
            # With no floats and ASCII keys, sorted orjson is RFC 8785, and far quicker.
            return orjson.dumps(fields, option=orjson.OPT_SORT_KEYS)
        return canonical(fields)
