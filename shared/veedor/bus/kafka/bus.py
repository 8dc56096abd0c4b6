"""The lasting bus that a cluster's services share."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from typing import TypeVar

from aiokafka import AIOKafkaConsumer, TopicPartition

from veedor.bus import Deliver, Marks, Message, Subscription, window
from veedor.bus.kafka.access import PATIENCE_SECONDS, Access
from veedor.bus.kafka.admin import Admin
from veedor.bus.kafka.consuming import Member
from veedor.bus.kafka.link import Link, persist, stopping
from veedor.bus.kafka.publishing import Publisher, check_size
from veedor.bus.kafka.records import records_of
from veedor.bus.window import PAGE, Positions, wind_up
from veedor.errors import BadInput, OutsideFailure
from veedor.settings import Settings

T = TypeVar("T")
_log = logging.getLogger(__name__)

SEGMENT_SECONDS = 600.0
"""For a topic that is trimmed: Kafka frees the disk a closed segment at a time."""


@asynccontextmanager
async def open_kafka(settings: Settings, topics: Collection[str]) -> AsyncIterator["KafkaBus"]:
    """Create the topics that are missing, and refuse any that would let a message expire."""
    _silence_payloads()
    access = Access.of(settings)
    with access.explaining(f"connect with {settings.kafka_protocol}"):
        await access.knock()
    bus = KafkaBus(access, settings.kafka_prefix)
    try:
        for topic in topics:
            await bus.create(topic, settings.kafka_partitions, settings.kafka_replication)
        yield bus
    finally:
        await wind_up(bus.close())


def _silence_payloads() -> None:
    """At its debug level aiokafka logs keys, bodies and whole requests."""
    logger = logging.getLogger("aiokafka")
    logger.setLevel(max(logger.level, logging.WARNING))


class KafkaBus:
    def __init__(self, access: Access, prefix: str) -> None:
        self._access = access
        self._prefix = prefix
        self._admin = Link(lambda: Admin.connect(access))
        self._publisher = Publisher(access, prefix)
        self._members: list[Member] = []
        self._existing: set[str] = set()
        self._shortened: set[str] = set()
        self._emptied: dict[tuple[str, int], tuple[int, float | None]] = {}
        """Where each partition was last seen empty, and since when; None once it is swept."""

    async def create(self, topic: str, partitions: int, replicas: int | None) -> None:
        names = [self._prefix + topic]
        await self._ask("create a topic", lambda admin: admin.create(names, partitions, replicas))
        await self._ask("read a topic's settings", lambda admin: admin.refuse_expiry(names))
        self._existing.add(topic)

    async def close(self) -> None:
        await asyncio.gather(self._admin.close(), self._publisher.link.close())

    async def publish(self, messages: Sequence[Message]) -> None:
        for message in messages:
            check_size(message)
        for topic in {message.topic for message in messages}:
            await self._require(topic)
        if messages:
            await self._publisher.publish(messages)

    async def consume(self, subscription: Subscription, deliver: Deliver) -> None:
        await self._require(subscription.topic)
        member = Member(self._access, self._prefix, subscription)
        self._members.append(member)
        try:
            await window.consume(member, member.progress, subscription, deliver)
        finally:
            self._members.remove(member)
            await member.link.close()

    async def marks(self, topic: str) -> Marks:
        ends = await self._ends(topic, await self._partitions(topic))
        return {str(number): end for number, end in sorted(ends.items())}

    async def passed(self, topic: str, group: str, marks: Marks) -> bool:
        await self._require(topic)
        finished = await self._finished(topic, group, [int(number) for number in marks])
        return all(finished[int(number)] >= end for number, end in marks.items())

    async def backlog(self, subscription: Subscription) -> int:
        """Until the group has given this process its share, the whole lag."""
        shares = [m.partitions for m in self._members if m.subscription == subscription]
        if not shares or None in shares:
            return await self.lag(subscription.topic, subscription.group)
        ours = {number for share in shares for number in share or ()}
        return await self._lag(subscription.topic, subscription.group, ours)

    async def lag(self, topic: str, group: str) -> int:
        return await self._lag(topic, group, await self._partitions(topic))

    async def read(self, topic: str) -> AsyncIterator[list[Message]]:
        partitions = await self._partitions(topic)
        starts, ends = await self._starts(topic, partitions), await self._ends(topic, partitions)
        reader = AIOKafkaConsumer(
            **self._access.options, auto_offset_reset="earliest", fetch_max_wait_ms=50
        )
        async with stopping(reader.stop):
            async with self._bounded(f"read {topic}"):
                await reader.start()
            for number in (n for n in partitions if starts[n] < ends[n]):
                partition = TopicPartition(self._prefix + topic, number)
                reader.assign([partition])
                while page := await self._next_page(reader, topic, partition, ends[number]):
                    yield page

    async def trim(self, topic: str, group: str) -> None:
        """Called now and then, it also gets what was deleted off the disk."""
        name, partitions = self._prefix + topic, await self._partitions(topic)
        finished = await self._finished(topic, group, partitions)
        await self._ask(f"trim {topic}", lambda admin: admin.delete_before(name, finished))
        await self._shorten_segments(topic)
        for number, end in (await self._ends(topic, partitions)).items():
            if 0 < end == finished[number]:
                await self._sweep(topic, number, end)

    async def ping(self) -> None:
        await self._ask("reach the brokers", Admin.ping)

    async def _shorten_segments(self, topic: str) -> None:
        if topic in self._shortened:
            return
        name = self._prefix + topic
        try:
            await self._ask(f"alter {topic}", lambda a: a.shorten_segments(name, SEGMENT_SECONDS))
        except BadInput as refusal:
            _log.warning("Trimmed messages will stay longer on Kafka's disk: %s", refusal)
        self._shortened.add(topic)

    async def _sweep(self, topic: str, number: int, end: int) -> None:
        """Only a write closes a segment, so a quiet partition would keep its last one for ever."""
        seen, since = self._emptied.get((topic, number), (None, None))
        if seen != end:
            self._emptied[topic, number] = end, time.monotonic()
            return
        due = since is not None and time.monotonic() - since > SEGMENT_SECONDS
        if due and await self._publisher.fill(topic, number) == end:
            name, after = self._prefix + topic, {number: end + 1}
            await self._ask(f"trim {topic}", lambda admin: admin.delete_before(name, after))
            self._emptied[topic, number] = end + 1, None

    async def _next_page(
        self, reader: AIOKafkaConsumer, topic: str, partition: TopicPartition, end: int
    ) -> list[Message]:
        async with self._bounded(f"read {topic}"):
            while await reader.position(partition) < end:
                fetched = await reader.getmany(timeout_ms=200, max_records=PAGE)
                if page := [r.message for r in records_of(topic, fetched) if r.offset < end]:
                    return page
        return []

    async def _lag(self, topic: str, group: str, partitions: Collection[int]) -> int:
        finished = await self._finished(topic, group, partitions)
        ends = await self._ends(topic, partitions)
        return sum(max(0, ends[number] - finished[number]) for number in partitions)

    async def _require(self, topic: str) -> None:
        """Using a missing topic would make the broker create one that expires."""
        if topic not in self._existing:
            await self._partitions(topic)

    async def _partitions(self, topic: str) -> list[int]:
        name = self._prefix + topic
        partitions = (await self._ask("list the topics", Admin.partitions)).get(name)
        if partitions:
            self._existing.add(topic)
            return partitions
        if topic in self._existing:
            raise OutsideFailure(f"Kafka no longer lists the topic {name}")
        raise BadInput(
            f"Kafka has no topic {name}: start the services first, and check VEEDOR_KAFKA_PREFIX"
        )

    async def _starts(self, topic: str, partitions: Collection[int]) -> Positions:
        return await self._ask("read offsets", lambda a: a.starts(self._prefix + topic, partitions))

    async def _ends(self, topic: str, partitions: Collection[int]) -> Positions:
        return await self._ask("read offsets", lambda a: a.ends(self._prefix + topic, partitions))

    async def _finished(self, topic: str, group: str, partitions: Collection[int]) -> Positions:
        names = self._prefix + topic, self._prefix + group
        return await self._ask("read a group's offsets", lambda a: a.finished(*names, partitions))

    async def _ask(self, doing: str, question: Callable[[Admin], Awaitable[T]]) -> T:
        admin = None

        async def attempt() -> T:
            nonlocal admin
            admin = await self._admin.get()
            return await question(admin)

        try:
            async with self._bounded(doing):
                return await persist(attempt)
        except OutsideFailure:
            # The brokers may come back at other addresses.
            if admin:
                self._admin.drop(admin)
            raise

    @asynccontextmanager
    async def _bounded(self, doing: str) -> AsyncIterator[None]:
        with self._access.explaining(doing):
            async with asyncio.timeout(PATIENCE_SECONDS):
                yield
