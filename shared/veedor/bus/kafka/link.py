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
        self._opening: asyncio.Task[tuple[T, AsyncExitStack]] | None = None
        self._closing: set[asyncio.Task[None]] = set()

    async def get(self) -> T:
        """Callers share one attempt, which outlasts their deadlines: a cut one would leak."""
        if not self._opening or _failed(self._opening):
            self._opening = asyncio.create_task(self._open())
            self._opening.add_done_callback(_failed)
        client, _ = await asyncio.shield(self._opening)
        return client

    def drop(self, client: T) -> None:
        opening = self._opening
        if opening and opening.done() and not _failed(opening) and opening.result()[0] is client:
            self._retire()

    async def close(self) -> None:
        self._retire()
        await wind_up(asyncio.gather(*self._closing))

    async def _open(self) -> tuple[T, AsyncExitStack]:
        stack = AsyncExitStack()
        return await stack.enter_async_context(self._connect()), stack

    def _retire(self) -> None:
        opening, self._opening = self._opening, None
        if opening:
            opening.cancel()
            task = asyncio.create_task(_close(opening))
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)


def _failed(task: asyncio.Task[Any]) -> bool:
    return task.done() and (task.cancelled() or task.exception() is not None)


async def _close(opening: asyncio.Task[tuple[T, AsyncExitStack]]) -> None:
    await asyncio.wait([opening])
    if not _failed(opening):
        await opening.result()[1].aclose()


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
