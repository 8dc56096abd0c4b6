"""Connections that are made when needed, and replaced whole after a failure."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import Any, Generic, TypeVar

from veedor.bus.kafka.access import FORBIDDEN, OUTAGES, RETRY_SECONDS
from veedor.bus.window import wind_up

T = TypeVar("T")
_CLOSE_SECONDS = 3


class Link(Generic[T]):
    def __init__(self, connect: Callable[[], AbstractAsyncContextManager[T]]) -> None:
        self._connect = connect
        self._lock = asyncio.Lock()
        self._current: tuple[T, AsyncExitStack] | None = None
        self._closing: set[asyncio.Task[Any]] = set()

    async def get(self) -> T:
        async with self._lock:
            if not self._current:
                stack = AsyncExitStack()
                self._current = await stack.enter_async_context(self._connect()), stack
            return self._current[0]

    def drop(self, client: T) -> None:
        if self._current and self._current[0] is client:
            task = asyncio.create_task(wind_up(self._current[1].aclose()))
            self._current = None
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)

    async def close(self) -> None:
        if self._current:
            self.drop(self._current[0])
        await wind_up(asyncio.gather(*self._closing))


async def persist(attempt: Callable[[], Awaitable[T]]) -> T:
    """Try until it works. The caller sets the deadline."""
    while True:
        try:
            return await attempt()
        except FORBIDDEN:
            raise
        except OUTAGES:
            await asyncio.sleep(RETRY_SECONDS)


@asynccontextmanager
async def stopping(stop: Callable[[], Awaitable[object]]) -> AsyncIterator[None]:
    """Stop a client on the way out, whether or not it started and whether or not Kafka answers."""
    try:
        yield
    finally:
        await wind_up(asyncio.wait_for(stop(), _CLOSE_SECONDS))
