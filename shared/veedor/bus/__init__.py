"""What a bus must do. One contract suite holds every implementation to it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True)
class Message:
    topic: str
    key: str
    body: bytes
    traces: tuple[str, ...] = field(default=(), compare=False)
    """W3C traceparent values: one for each trace that the message carries on."""


@dataclass(frozen=True)
class Subscription:
    topic: str
    group: str
    """Every group gets every message of the topic."""
    batch: int = 500
    """The most messages in one delivery."""
    window: int = 1
    """Deliveries in flight at once. With one, the messages of a key arrive in order."""


Deliver = Callable[[Sequence[Message]], Awaitable[None]]


class Bus(Protocol):
    async def publish(self, messages: Sequence[Message]) -> None:
        """On a lasting bus, they are durable when this returns; otherwise OutsideFailure, soon."""

    async def consume(self, subscription: Subscription, deliver: Deliver) -> None:
        """Deliver until cancelled or until `deliver` raises. What it did not finish comes again."""


Marks = dict[str, int]
"""The end of each of a topic's partitions, at one moment."""


class Offsets(Protocol):
    async def marks(self, topic: str) -> Marks: ...

    async def passed(self, topic: str, group: str, marks: Marks) -> bool:
        """Whether the group has finished with every message that came before the marks."""


class LastingBus(Bus, Offsets, Protocol):
    """It outlives its process, and no message ever expires. Outages raise OutsideFailure."""

    async def backlog(self, subscription: Subscription) -> int:
        """Messages not yet finished, of those that are this process's to consume."""

    async def lag(self, topic: str, group: str) -> int:
        """Messages that the whole group has not finished, whether or not it is running."""

    def read(self, topic: str) -> AsyncIterator[list[Message]]:
        """All that the topic holds now, in bounded pages, outside any group."""

    async def trim(self, topic: str, group: str) -> None:
        """Delete the messages that the group has finished with."""

    async def ping(self) -> None: ...
