"""The bus of one server, in its SQLite file. Any process may publish; only one consumes."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import closing, suppress

from veedor.bus import Deliver, Marks, Message, Subscription, window
from veedor.bus.window import MOST_TRACES, PAGE, Positions, Progress, Record
from veedor.errors import OutsideFailure
from veedor.store.database import Database

_POLL_SECONDS = 0.25
_PAGE_BYTES = 8_000_000
_PARTITION = 0
_NO_END = 2**63 - 1
_COMMITTED = "coalesce((SELECT position FROM offsets WHERE topic = ?1 AND consumer = ?2), 0)"
_UNFINISHED = f"FROM messages WHERE topic = ?1 AND position >= {_COMMITTED}"


class SqliteBus:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._erased = False
        self._bells: defaultdict[str, set[asyncio.Event]] = defaultdict(set)

    async def publish(self, messages: Sequence[Message]) -> None:
        if not messages:
            return
        rows = [(m.topic, m.key, m.body, " ".join(m.traces[:MOST_TRACES])) for m in messages]
        insert = "INSERT INTO messages (topic, key, body, traces) VALUES (?, ?, ?, ?)"
        await self._db.write(lambda db: db.executemany(insert, rows).close())
        for topic in {message.topic for message in messages}:
            for bell in self._bells[topic]:
                bell.set()

    async def consume(self, subscription: Subscription, deliver: Deliver) -> None:
        topic = subscription.topic
        [(start,)] = await self._db.rows(f"SELECT {_COMMITTED}", topic, subscription.group)
        source = _Source(self._db, subscription, start)
        self._bells[topic].add(source.bell)
        try:
            await window.consume(source, Progress(), subscription, deliver)
        finally:
            self._bells[topic].remove(source.bell)

    async def marks(self, topic: str) -> Marks:
        return {str(_PARTITION): await self._end()}

    async def passed(self, topic: str, group: str, marks: Marks) -> bool:
        end = marks.get(str(_PARTITION), 0)
        query = f"SELECT 1 {_UNFINISHED} AND position < ?3 LIMIT 1"
        return not await self._db.rows(query, topic, group, end)

    async def backlog(self, subscription: Subscription) -> int:
        return await self.lag(subscription.topic, subscription.group)

    async def lag(self, topic: str, group: str) -> int:
        [(count,)] = await self._db.rows(f"SELECT count(*) {_UNFINISHED}", topic, group)
        return int(count)

    async def read(self, topic: str) -> AsyncIterator[list[Message]]:
        start, end = 0, await self._end()
        while records := await _page(self._db, topic, start, end, PAGE):
            start = records[-1].offset + 1
            yield [record.message for record in records]

    async def trim(self, topic: str, group: str) -> None:
        delete = (
            "DELETE FROM messages WHERE position IN (SELECT position FROM messages"
            f" WHERE topic = ?1 AND position < {_COMMITTED} LIMIT {PAGE})"
        )
        # A page at a time, so that publishers get their turn at the file.
        while await self._db.write(lambda db: db.execute(delete, (topic, group)).rowcount):
            self._erased = True
        if self._erased:
            self._erased = not await self._db.cut_log(wait=False)

    async def ping(self) -> None:
        await self._end()

    async def _end(self) -> int:
        """All topics share one sequence of positions, which trimming never takes back."""
        rows = await self._db.rows("SELECT seq FROM sqlite_sequence WHERE name = 'messages'")
        return int(rows[0][0]) + 1 if rows else 0


class _Source:
    def __init__(self, db: Database, subscription: Subscription, start: int) -> None:
        self.bell = asyncio.Event()
        self._db = db
        self._topic, self._group = subscription.topic, subscription.group
        self._next = start

    async def take(self, most: int) -> Sequence[Record]:
        while True:
            self.bell.clear()
            if records := await _page(self._db, self._topic, self._next, _NO_END, most):
                self._next = records[-1].offset + 1
                return records
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self.bell.wait()

    async def commit(self, positions: Positions) -> bool:
        row = (self._topic, self._group, positions[_PARTITION])
        replace = "INSERT OR REPLACE INTO offsets VALUES (?, ?, ?)"
        try:
            await self._db.write(lambda db: db.execute(replace, row).close())
        except OutsideFailure:
            return False
        return True


async def _page(database: Database, topic: str, start: int, end: int, most: int) -> list[Record]:
    query = (
        "SELECT position, key, body, traces FROM messages"
        " WHERE topic = ? AND position >= ? AND position < ? ORDER BY position LIMIT ?"
    )

    def select(db: sqlite3.Connection) -> list[Record]:
        records, size = [], 0
        with closing(db.execute(query, (topic, start, end, most))) as rows:
            for position, key, body, traces in rows:
                message = Message(topic, key, body, tuple(traces.split()))
                records.append(Record(_PARTITION, position, message))
                size += len(body)
                if size >= _PAGE_BYTES:
                    break
        return records

    return await database.run(select)
