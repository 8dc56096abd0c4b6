"""Coroutines side by side, where a failure surfaces as itself and nothing is left running."""

import asyncio
from collections.abc import Awaitable
from typing import Any, TypeVar

T = TypeVar("T")


async def together(*work: Awaitable[T]) -> list[T]:
    """All the results; the first failure cancels the rest."""
    tasks = [asyncio.ensure_future(each) for each in work]
    try:
        return await asyncio.gather(*tasks)
    finally:
        await _stop(tasks)


async def alongside(main: Awaitable[T], *background: Awaitable[Any]) -> T:
    """The result of `main`, with `background` running until then. Any failure stops them all."""
    first = asyncio.ensure_future(main)
    tasks = [first, *map(asyncio.ensure_future, background)]
    try:
        while not first.done():
            running = [task for task in tasks if not task.done()]
            done, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        return first.result()
    finally:
        await _stop(tasks)


async def _stop(tasks: list[asyncio.Future[Any]] | list[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
