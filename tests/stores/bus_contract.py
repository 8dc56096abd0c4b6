"""What every bus must do. A test module subclasses this and gives it `bus` and `topic` fixtures."""

import asyncio

import pytest

from veedor.bus import Message, Subscription
from veedor.tasks import alongside, together


async def take(bus, subscription, count, on_delivery=None):
    """Consume until `count` messages have been handled."""
    taken, enough = [], asyncio.Event()

    async def deliver(messages):
        if on_delivery:
            await on_delivery(messages)
        taken.extend(messages)
        if len(taken) >= count:
            enough.set()

    async with asyncio.timeout(60):
        await alongside(enough.wait(), bus.consume(subscription, deliver))
    return taken


def numbered(topic, count, keys=1):
    return [Message(topic, f"key-{n % keys}", b"%d" % n) for n in range(count)]


class BusContract:
    async def test_the_messages_of_a_key_arrive_in_order_in_bounded_batches(self, bus, topic):
        async def bounded(messages):
            assert 1 <= len(messages) <= 7

        sent = numbered(topic, 60, keys=3)
        await bus.publish(sent)
        taken = await take(bus, Subscription(topic, "first", batch=7), 60, bounded)
        assert sorted(taken, key=lambda m: m.key) == sorted(sent, key=lambda m: m.key)

    async def test_every_group_gets_every_message(self, bus, topic):
        sent = numbered(topic, 5)
        await bus.publish(sent)
        groups = [take(bus, Subscription(topic, group), 5) for group in ("first", "second")]
        assert await together(*groups) == [sent, sent]

    async def test_a_failed_delivery_stops_the_consumer_and_comes_again(self, bus, topic):
        async def fail_on_two(messages):
            if messages[0].body == b"2":
                raise LookupError

        sent, subscription = numbered(topic, 5), Subscription(topic, "first", batch=1)
        await bus.publish(sent)
        with pytest.raises(LookupError):
            await take(bus, subscription, 5, fail_on_two)
        assert await take(bus, subscription, 3) == sent[2:]

    async def test_a_window_keeps_that_many_deliveries_in_flight(self, bus, topic):
        everyone, in_flight = asyncio.Barrier(4), []

        async def meet(messages):
            in_flight.append(messages)
            assert len(in_flight) <= 4
            await everyone.wait()
            in_flight.remove(messages)

        await bus.publish(numbered(topic, 12))
        taken = await take(bus, Subscription(topic, "first", batch=1, window=4), 12, meet)
        assert len(set(taken)) == 12
