"""Publishing: keyed, idempotent, acknowledged by every replica in sync, and bounded in time."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from faststream.kafka import KafkaBroker

from veedor.bus import Message
from veedor.bus.kafka.access import OUTAGES, PATIENCE_SECONDS, Access
from veedor.bus.kafka.link import Link, persist, stopping
from veedor.bus.kafka.records import FILLER, headers_of
from veedor.bus.window import wind_up
from veedor.errors import BadInput

MOST_BYTES = 1_000_000
_MOST_KEY_BYTES = 30_000
"""With the largest body and every trace, still under a broker's default limit of 1 MiB."""
_BETWEEN_PAUSES = 250


class Publisher:
    def __init__(self, access: Access, prefix: str) -> None:
        self._access = access
        self._prefix = prefix
        self.link = Link(self._connect)

    async def publish(self, messages: Sequence[Message]) -> None:
        receipts: list[asyncio.Future[Any]] = []
        async with self._sending() as (broker, deadline):
            try:
                for count, message in enumerate(messages, 1):
                    receipts.append(await self._send(broker, message))
                    _extend(deadline)
                    if count % _BETWEEN_PAUSES == 0:
                        await asyncio.sleep(0)
                for receipt in receipts:
                    if not receipt.done():
                        _extend(deadline)
                    await receipt
            finally:
                _abandon(receipts)

    async def fill(self, topic: str, partition: int) -> int:
        """Write a filler, and give its offset."""
        async with self._sending() as (broker, _):
            receipt = await broker.publish(
                b"", self._prefix + topic, partition=partition, headers={FILLER: ""}
            )
            return int(receipt.offset)

    async def _send(self, broker: KafkaBroker, message: Message) -> "asyncio.Future[Any]":
        return await broker.publish(
            message.body,
            self._prefix + message.topic,
            key=message.key.encode("utf-8"),
            headers=headers_of(message),
            no_confirm=True,
        )

    @asynccontextmanager
    async def _sending(self) -> AsyncIterator[tuple[KafkaBroker, asyncio.Timeout]]:
        broker = None
        with self._access.explaining("publish"):
            try:
                async with asyncio.timeout(PATIENCE_SECONDS) as deadline:
                    broker = await persist(self.link.get)
                    yield broker, deadline
            except OUTAGES:
                # A failed batch leaves a gap in an idempotent producer's sequence, for good.
                if broker:
                    self.link.drop(broker)
                raise

    @asynccontextmanager
    async def _connect(self) -> AsyncIterator[KafkaBroker]:
        await self._access.knock()
        broker = self._access.broker(acks="all", enable_idempotence=True, max_batch_size=512 * 1024)
        async with stopping(lambda: _stop(broker)):
            await broker.connect()
            yield broker


def check_size(message: Message) -> None:
    if len(message.body) > MOST_BYTES or len(message.key.encode("utf-8")) > _MOST_KEY_BYTES:
        raise BadInput(
            f"a message for {message.topic} is too large: its body may have {MOST_BYTES:,} bytes"
            f" and its key {_MOST_KEY_BYTES:,}"
        )


def _extend(deadline: asyncio.Timeout) -> None:
    """The limit is on time without progress, so that a long list is not taken for an outage."""
    if not deadline.expired():
        deadline.reschedule(asyncio.get_running_loop().time() + PATIENCE_SECONDS)


def _abandon(receipts: "Sequence[asyncio.Future[Any]]") -> None:
    """Otherwise asyncio logs each failure that nobody looked at."""
    for receipt in receipts:
        if not receipt.cancel() and not receipt.cancelled():
            receipt.exception()


async def _stop(broker: KafkaBroker) -> None:
    """An idempotent producer flushes for ever in an outage, and has no public way to give up."""
    wrapper: Any = broker.config.producer
    if wrapper:
        producer = wrapper._producer.producer
        await wind_up(asyncio.wait_for(producer._sender.close(), 1))
        producer._closed = True
        await producer.client.close()
    await broker.stop()
