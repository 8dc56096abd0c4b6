"""The runner of one command: every service's handlers, until there is nothing left to do."""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence
from typing import TypeVar
from weakref import WeakValueDictionary

from veedor.bus import Deliver, Message
from veedor.bus.memory import MemoryBus
from veedor.ports import Ports
from veedor.tasks import alongside
from veedor_app.wiring import Route, all_messages

T = TypeVar("T")


class OneAtATime:
    """A copy of a request waits for the original, whose stored reply then serves both."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[bytes, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, messages: Sequence[Message]) -> asyncio.Lock:
        return self._locks.setdefault(messages[0].body, asyncio.Lock())


class Embedded:
    def __init__(self, routes: Sequence[Route], ports: Ports) -> None:
        self._routes, self._ports = routes, ports
        self._bus = MemoryBus(route.subscription for route in routes)

    async def publish(self, events: Iterable[object]) -> None:
        await self._bus.publish(all_messages(events))

    async def run(self, feed: Awaitable[T]) -> T:
        """Handle all that `feed` publishes, and all that follows from it. Any failure stops it."""

        async def until_idle() -> T:
            result = await feed
            await self._bus.idle()
            return result

        consumers = [self._bus.consume(r.subscription, self._delivery(r)) for r in self._routes]
        return await alongside(until_idle(), *consumers)

    def _delivery(self, route: Route) -> Deliver:
        turn = OneAtATime()

        async def deliver(messages: Sequence[Message]) -> None:
            async with turn(messages):
                results = await route.handler([route.parse(m.body) for m in messages], self._ports)
            await self.publish(results)

        return deliver
