"""One SQLite file, used from one thread of its own so that the event loop never waits on disk."""

import asyncio
import os
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, Literal, TypeVar

from veedor.errors import BadInput, OutsideFailure

T = TypeVar("T")
Keeping = Literal["promised", "lasting", "scratch"]
"""A write survives a power cut; a killed process; or nothing."""

FORMAT = 1
_WAIT_SECONDS = 60
_TABLES = """
CREATE TABLE heads (chain TEXT PRIMARY KEY, client TEXT, length INTEGER, hash TEXT, state BLOB);
CREATE TABLE events (
    chain TEXT, seq INTEGER, id TEXT, type TEXT, item INTEGER, line BLOB,
    PRIMARY KEY (chain, seq), UNIQUE (chain, id)
);
CREATE INDEX events_by_type ON events (chain, type);
CREATE INDEX events_by_item ON events (chain, item);
CREATE TABLE contents (owner TEXT, name TEXT, body BLOB, PRIMARY KEY (owner, name));
CREATE TABLE rosters (client TEXT, roster TEXT, PRIMARY KEY (client, roster));
CREATE TABLE members (
    client TEXT, key TEXT, fingerprint TEXT, digest TEXT, id TEXT, agent TEXT, channel TEXT,
    agent_version TEXT, started INTEGER, flagged INTEGER, has_agent_turn INTEGER,
    batch TEXT, position INTEGER, place TEXT, received INTEGER
);
CREATE INDEX members_by_group ON members (client, agent, channel);
CREATE INDEX members_by_key ON members (key);
CREATE TABLE pending (
    kind TEXT, client TEXT, name TEXT, body BLOB, PRIMARY KEY (kind, client, name)
);
CREATE TABLE messages (
    position INTEGER PRIMARY KEY AUTOINCREMENT, topic TEXT, key TEXT, body BLOB, traces TEXT
);
CREATE INDEX messages_by_topic ON messages (topic, position);
CREATE TABLE offsets (topic TEXT, consumer TEXT, position INTEGER, PRIMARY KEY (topic, consumer))
"""


class Database:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._connection: sqlite3.Connection

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path | None, keeping: Keeping) -> AsyncIterator["Database"]:
        """With no path, the database lives in memory."""
        database = cls(path)
        with database._thread:
            await database._call(database._connect)
            try:
                await database.run(lambda db: database._prepare(db, keeping))
                yield database
            finally:
                await database.run(sqlite3.Connection.close)

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return await self._call(lambda: work(self._connection))

    async def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def in_transaction(db: sqlite3.Connection) -> T:
            with _transaction(db):
                return work(db)

        return await self.run(in_transaction)

    async def rows(self, sql: str, *values: object) -> Sequence[Any]:
        return await self.run(lambda db: db.execute(sql, values).fetchall())

    async def cut_log(self, wait: bool) -> bool:
        """Deleted pages stay in the write-ahead log until it is cut. False if a reader is in it."""

        def work(db: sqlite3.Connection) -> bool:
            db.execute(f"PRAGMA busy_timeout = {wait * _WAIT_SECONDS * 1000}")
            try:
                return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_LOCKED:
                    raise
                return False
            finally:
                db.execute(f"PRAGMA busy_timeout = {_WAIT_SECONDS * 1000}")

        return await self.run(work)

    async def _call(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except (sqlite3.DatabaseError, OSError) as error:
            raise OutsideFailure(f"cannot use the store {self._path}: {error}") from error

    def _connect(self) -> None:
        if self._path:
            # SQLite gives its side files the mode of the main one.
            os.close(os.open(self._path, os.O_CREAT | os.O_RDWR, 0o600))
        self._connection = sqlite3.connect(
            self._path or ":memory:", timeout=_WAIT_SECONDS, isolation_level=None
        )

    def _prepare(self, db: sqlite3.Connection, keeping: Keeping) -> None:
        if keeping == "scratch":
            db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
        else:
            _switch_to_wal(db)
            synchronous = "FULL" if keeping == "promised" else "NORMAL"
            db.executescript(f"PRAGMA synchronous = {synchronous}; PRAGMA secure_delete = ON")
        db.execute("PRAGMA cache_size = -32000")
        with _transaction(db):
            (found,) = db.execute("PRAGMA user_version").fetchone()
            if found > FORMAT:
                raise BadInput(f"{self._path} was written by a later Veedor (format {found})")
            if found == 0:
                for statement in _TABLES.split(";"):
                    db.execute(statement)
                db.execute(f"PRAGMA user_version = {FORMAT}")


def _switch_to_wal(db: sqlite3.Connection) -> None:
    """Two processes that open a new file at once can collide here, and SQLite does not wait."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


@contextmanager
def _transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")
