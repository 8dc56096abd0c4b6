"""What a bus must do. One contract suite holds every implementation to it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Message:
    topic: str
    key: str
    body: bytes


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
    async def publish(self, messages: Sequence[Message]) -> None: ...

    async def consume(self, subscription: Subscription, deliver: Deliver) -> None:
        """Deliver until cancelled or until `deliver` raises. What it did not finish comes again."""
