"""Where pure functions run: a thread for a little work, a process on every core for a lot."""

import asyncio
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from veedor.errors import OutsideFailure
from veedor.ports import Arguments, T

_MOST_WORKERS = 16


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: int

    async def __call__(self, work: Callable[[*Arguments], T], /, *arguments: *Arguments) -> T:
        try:
            return await asyncio.wrap_future(self.executor.submit(work, *arguments))
        except BrokenExecutor:
            raise OutsideFailure("a worker process was killed; is memory short?") from None


@contextmanager
def one_thread() -> Iterator[Workers]:
    with ThreadPoolExecutor(1, thread_name_prefix="cpu") as executor:
        yield Workers(executor, 1)


@contextmanager
def every_core(count: int | None = None) -> Iterator[Workers]:
    # Unlike the standard pool, loky neither forks threads nor runs the caller's script again.
    import loky

    count = count or min(loky.cpu_count(), _MOST_WORKERS)
    executor = loky.ProcessPoolExecutor(count, initializer=_serve, initargs=(os.getpid(),))
    try:
        yield Workers(executor, count)
    finally:
        executor.shutdown()


def _serve(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def follow() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
