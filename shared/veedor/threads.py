"""A conversation that is still coming turn by turn. Redaction keeps it; closing waits for it."""

from typing import Literal, NamedTuple

from pydantic import Field

from veedor.model import Model
from veedor.store import Pending, Slip

OPEN = "thread"


class Version(NamedTuple):
    """Of one turn. The greatest is the one that counts."""

    received: int
    fingerprint: str
    size: int


class Thread(Model):
    format: Literal[1] = 1
    opened: int
    last_seen: int
    """Both in microseconds since 1970."""
    turns: dict[int, Version] = Field(default_factory=dict)
    signalled: bool = False
    expected: int | None = None
    agent: str | None = None
    channel: str | None = None
    started: int | None = None
    """In seconds. This and the two labels are None until a turn gives them."""


async def open_threads(pending: Pending, client: str | None = None) -> list[tuple[Slip, Thread]]:
    slips = await pending.slips(OPEN, client)
    return [(slip, Thread.model_validate_json(slip.body)) for slip in slips]
