"""VEEDOR_HOME: the store, and the locks by which several runs share it."""

import asyncio
import os
import shutil
import stat
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from veedor.errors import BadInput, require
from veedor.store import Store
from veedor.store.sqlite import open_store
from veedor_app.disk import refusal
from veedor_app.progress import Progress


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def open(cls, path: Path) -> Self:
        path = path.expanduser()
        try:
            path.mkdir(0o700, parents=True, exist_ok=True)
            _make_private(path)
            for folder in ("locks", "scratch"):
                (path / folder).mkdir(0o700, exist_ok=True)
        except OSError as error:
            raise refusal(f"VEEDOR_HOME ({path})", error) from None
        return cls(path)

    @property
    def database(self) -> Path:
        return self.path / "veedor.db"

    def store(self) -> AbstractAsyncContextManager[Store]:
        return open_store(self.database)

    @contextmanager
    def exclusively(self, name: str, otherwise: str) -> Iterator[None]:
        require(_taken(lock := _lock(self.path / "locks" / name)), otherwise)
        try:
            yield
        finally:
            lock.release()

    @asynccontextmanager
    async def lock(self, name: str, progress: Progress) -> AsyncIterator[None]:
        """The system lets go of it when a process dies, so none is ever left stuck."""
        lock, told = _lock(self.path / "locks" / name), False
        while not _taken(lock):
            if not told:
                progress.note("Waiting for another run that is doing the same work...")
            told = True
            await asyncio.sleep(0.1)
        try:
            yield
        finally:
            lock.release()

    @asynccontextmanager
    async def scratch(self) -> AsyncIterator[Store]:
        """A store for one run's redacted population, gone when the run ends."""
        async with self.lock("scratch", Progress()):
            self._sweep()
            folder = Path(tempfile.mkdtemp(dir=self.path / "scratch"))
            in_use = _lock(folder / "lock")
            in_use.acquire()
        try:
            async with open_store(folder / "intake.db", "scratch") as store:
                yield store
        finally:
            in_use.release()
            shutil.rmtree(folder, ignore_errors=True)

    def _sweep(self) -> None:
        """Remove what killed runs left behind."""
        for folder in (self.path / "scratch").iterdir():
            with suppress(OSError):
                if _taken(lock := _lock(folder / "lock")):
                    lock.release()
                    shutil.rmtree(folder)


def _lock(path: Path) -> FileLock:
    return FileLock(path, mode=0o600, thread_local=False)


def _taken(lock: FileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    return True


def _make_private(path: Path) -> None:
    status = path.stat()
    if os.name != "posix" or not status.st_mode & 0o077:
        return
    if status.st_mode & stat.S_ISVTX or status.st_uid != os.geteuid():
        raise BadInput(f"VEEDOR_HOME ({path}) is a shared folder; name one of your own inside it")
    path.chmod(0o700)
