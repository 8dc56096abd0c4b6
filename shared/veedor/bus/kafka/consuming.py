"""One member of a group, through rebalances and outages.

FastStream subscribes, but the records are taken from its consumer directly: its handlers run one
at a time, and its parser drops a record whose header it cannot decode.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from aiokafka import AIOKafkaConsumer, ConsumerRebalanceListener, TopicPartition, errors
from faststream import AckPolicy
from faststream.kafka.subscriber.usecase import LogicSubscriber

from veedor.bus import Subscription
from veedor.bus.kafka.access import FORBIDDEN, OUTAGES, UNREADABLE, Access
from veedor.bus.kafka.link import Link, stopping
from veedor.bus.kafka.records import records_of
from veedor.bus.window import Positions, Progress, Record

_log = logging.getLogger(__name__)

SESSION_SECONDS = 7
"""How long a killed replica keeps its partitions. Brokers refuse less than 6 by default."""
_JOIN_SECONDS = 45
_HANDOVER_SECONDS = 2
_COMMIT_SECONDS = 10
_QUIET_SECONDS = 1
_NEVER_MS = 2**31 - 1


class Member(ConsumerRebalanceListener):  # type: ignore[misc]
    def __init__(self, access: Access, prefix: str, subscription: Subscription) -> None:
        self.subscription = subscription
        self.progress = Progress()
        self.link = Link(self._join)
        self.partitions: set[int] | None = None
        """None while the group has not said which are ours."""
        self._access = access
        self._topic, self._group = prefix + subscription.topic, prefix + subscription.group
        self._subscriber: LogicSubscriber[Any] | None = None

    async def take(self, most: int) -> Sequence[Record]:
        while True:
            try:
                if records := await self._fetch(most):
                    return records
            except (*FORBIDDEN, *UNREADABLE):
                with self._access.explaining(f"consume {self._topic} as {self._group}"):
                    raise
            except OUTAGES as error:
                _log.warning("Joining %s again after %s", self._group, type(error).__name__)
                await self.link.close()
                await asyncio.sleep(1)

    async def commit(self, positions: Positions) -> bool:
        # A commit queued behind a request to join is refused, and costs the member its place.
        if self.partitions is None or not (consumer := self._consumer):
            return False
        offsets = {TopicPartition(self._topic, number): end for number, end in positions.items()}
        try:
            async with asyncio.timeout(_COMMIT_SECONDS):
                await consumer.commit(offsets)
        except OUTAGES:
            return False
        return True

    async def on_partitions_revoked(self, revoked: Collection[TopicPartition]) -> None:
        """Give short deliveries time to finish, so that the next owner does not repeat them."""
        if revoked:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.progress.settled(), _HANDOVER_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.progress.commit(self), _HANDOVER_SECONDS)
        self.partitions = None

    def on_partitions_assigned(self, assigned: Collection[TopicPartition]) -> None:
        """A partition that stays ours goes on after what is in flight, not from the last commit."""
        self.partitions = {each.partition for each in assigned}
        self.progress.keep(self.partitions)
        if consumer := self._consumer:
            for number, position in self.progress.taken.items():
                consumer.seek(TopicPartition(self._topic, number), position)

    @property
    def _consumer(self) -> AIOKafkaConsumer | None:
        return self._subscriber.consumer if self._subscriber else None

    async def _fetch(self, most: int) -> list[Record]:
        consumer = await self.link.get()
        # A consumer that waits for a rebalance does not notice that its coordinator has failed.
        async with asyncio.timeout(_JOIN_SECONDS):
            fetched = await consumer.getmany(timeout_ms=_QUIET_SECONDS * 1000, max_records=most)
            if not fetched:
                # A fetcher that has died looks just like a quiet topic.
                if consumer._fetcher.error_future.done():
                    raise errors.KafkaError
                await self._pass_gaps(consumer)
        return records_of(self.subscription.topic, fetched)

    async def _pass_gaps(self, consumer: AIOKafkaConsumer) -> None:
        """Fillers and the markers of transactions have offsets, but are never delivered."""
        with suppress(TimeoutError, errors.IllegalStateError):
            async with asyncio.timeout(0.01):
                for each in consumer.assignment():
                    self.progress.skip_to(each.partition, await consumer.position(each))

    @asynccontextmanager
    async def _join(self) -> AsyncIterator[AIOKafkaConsumer]:
        await self._access.knock()
        broker = self._access.broker(consumer_only=True)
        self._subscriber = subscriber = broker.subscriber(
            self._topic,
            group_id=self._group,
            listener=self,
            ack_policy=AckPolicy.MANUAL,
            auto_offset_reset="earliest",
            session_timeout_ms=SESSION_SECONDS * 1000,
            heartbeat_interval_ms=1000,
            rebalance_timeout_ms=15_000,
            # A delivery may take any time. Heartbeats alone show that the member is alive.
            max_poll_interval_ms=_NEVER_MS,
        )
        async with stopping(self._leave):
            async with asyncio.timeout(_JOIN_SECONDS):
                await broker.start()
            yield subscriber.consumer

    async def _leave(self) -> None:
        subscriber, self._subscriber, self.partitions = self._subscriber, None, None
        if not subscriber or not (consumer := subscriber.consumer):
            return
        try:
            await subscriber.stop()
        except BaseException:
            await _abort(consumer)
            raise


async def _abort(consumer: AIOKafkaConsumer) -> None:
    """A stop cut short leaves tasks with no public handle, and heartbeats would hold our share."""
    steps = [consumer._client.close]
    if coordinator := consumer._coordinator:
        tasks = [coordinator._stop_heartbeat_task, coordinator._stop_commit_offsets_refresh_task]
        steps = [*tasks, consumer._fetcher.close, *steps]
    for step in steps:
        with suppress(Exception, asyncio.CancelledError):
            await step()
