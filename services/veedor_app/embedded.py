"""The embedded runner: every service's handlers in one process."""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence
from typing import TypeVar
from weakref import WeakValueDictionary

from veedor.bus import Bus, Deliver, Message
from veedor.bus.memory import MemoryBus
from veedor.model import Model
from veedor.ports import Ports
from veedor.tasks import alongside
from veedor_app.wiring import Route, messages_of

T = TypeVar("T")


def delivery(route: Route, ports: Ports, bus: Bus) -> Deliver:
    """Parse, handle, and publish what follows."""
    busy: WeakValueDictionary[bytes, asyncio.Lock] = WeakValueDictionary()

    async def deliver(messages: Sequence[Message]) -> None:
        events = [route.takes.model_validate_json(message.body) for message in messages]
        # A copy of a request waits for the original, whose stored reply then serves both.
        async with busy.setdefault(messages[0].body, asyncio.Lock()):
            results = await route.handler(events, ports)
        await bus.publish(messages_of(results))

    return deliver


class Embedded:
    def __init__(self, routes: Sequence[Route], ports: Ports) -> None:
        self._routes, self._ports = routes, ports
        self._bus = MemoryBus(route.subscription for route in routes)

    async def publish(self, events: Iterable[Model]) -> None:
        await self._bus.publish(messages_of(events))

    async def run(self, feed: Awaitable[T]) -> T:
        """Handle all that `feed` publishes, and all that follows from it."""

        async def until_idle() -> T:
            result = await feed
            await self._bus.idle()
            return result

        consumers = [
            self._bus.consume(route.subscription, delivery(route, self._ports, self._bus))
            for route in self._routes
        ]
        return await alongside(until_idle(), *consumers)
