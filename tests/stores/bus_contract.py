"""What every bus must do. A test module subclasses this and gives it `bus` and `topic` fixtures."""

import asyncio
from contextlib import asynccontextmanager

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


async def until(condition):
    """Wait for a function, plain or not, to return something true."""
    async with asyncio.timeout(60):
        while True:
            answer = condition()
            if await answer if asyncio.iscoroutine(answer) else answer:
                return
            await asyncio.sleep(0.03)


async def lag_falls_to(bus, subscription, count):
    async def fallen():
        return await bus.lag(subscription.topic, subscription.group) == count

    await until(fallen)


async def held(bus, topic):
    return [message async for page in bus.read(topic) for message in page]


@asynccontextmanager
async def consuming(bus, subscription, on_delivery=None):
    """Consume in the background, into the list that this gives."""
    taken = []

    async def deliver(messages):
        if on_delivery:
            await on_delivery(messages)
        taken.extend(messages)

    task = asyncio.create_task(bus.consume(subscription, deliver))
    try:
        yield taken
    finally:
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task


def stall_on(body, release=None):
    async def stall(messages):
        if messages[0].body == body:
            await (release or asyncio.Event()).wait()

    return stall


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


class LastingBusContract(BusContract):
    """It needs an `other_topic` too, and `other_bus`: the same log as another process sees it."""

    async def test_a_waiting_consumer_gets_what_anyone_publishes(self, bus, other_bus, topic):
        sent = numbered(topic, 3)
        async with consuming(bus, Subscription(topic, "first")) as taken:
            for publisher, message in zip((bus, other_bus, bus), sent, strict=True):
                await publisher.publish([message])
                await until(lambda message=message: message in taken)
        assert taken == sent

    async def test_a_slow_delivery_holds_up_the_offset_and_nothing_else(self, bus, topic):
        subscription, release = Subscription(topic, "first", batch=1, window=2), asyncio.Event()
        await bus.publish(numbered(topic, 20))
        marks = await bus.marks(topic)
        async with consuming(bus, subscription, stall_on(b"3", release)) as taken:
            await until(lambda: len(taken) == 19)
            await lag_falls_to(bus, subscription, 17)
            assert await bus.backlog(subscription) == 17
            assert not await bus.passed(topic, "first", marks)
            release.set()
            await until(lambda: bus.passed(topic, "first", marks))
            assert await bus.backlog(subscription) == 0

    async def test_cancelling_commits_what_had_finished(self, bus, other_bus, topic):
        sent, subscription = numbered(topic, 9), Subscription(topic, "first", batch=1)
        await bus.publish(sent)
        await take(bus, subscription, 6, stall_on(b"6"))
        assert await other_bus.lag(topic, "first") == 3
        assert await take(other_bus, subscription, 3) == sent[6:]

    async def test_cancelling_again_and_again_still_commits(self, bus, topic):
        reached = asyncio.Event()

        async def deliver(messages):
            if messages[0].body == b"6":
                reached.set()
                await asyncio.Event().wait()

        await bus.publish(numbered(topic, 9))
        task = asyncio.create_task(bus.consume(Subscription(topic, "first", batch=1), deliver))
        await reached.wait()
        while task.cancel():  # noqa: ASYNC110
            await asyncio.sleep(0)
        assert task.cancelled()
        assert await bus.lag(topic, "first") == 3

    async def test_a_failure_in_a_window_is_raised_as_itself_and_loses_nothing(self, bus, topic):
        fault = TimeoutError("the handler's own")

        async def stall_then_fail(messages):
            await stall_on(b"2")(messages)
            if messages[0].body == b"5":
                raise fault

        sent = numbered(topic, 8)
        await bus.publish(sent)
        with pytest.raises(TimeoutError) as raised:
            await take(bus, Subscription(topic, "first", batch=1, window=2), 8, stall_then_fail)
        assert raised.value is fault
        assert await take(bus, Subscription(topic, "first"), 6) == sent[2:]

    async def test_one_process_consumes_several_topics(self, bus, topic, other_topic):
        some, others = numbered(topic, 4), numbered(other_topic, 3)
        await bus.publish([*some[:2], *others, *some[2:]])
        assert await together(
            take(bus, Subscription(topic, "first"), 4),
            take(bus, Subscription(other_topic, "first"), 3),
        ) == [some, others]
        assert [await bus.lag(name, "first") for name in (topic, other_topic)] == [0, 0]

    async def test_an_empty_topic_is_passed_by_any_group(self, bus, topic, other_topic):
        await bus.publish([])
        await bus.publish(numbered(other_topic, 2))
        await bus.trim(topic, "unknown")
        await bus.ping()
        assert await bus.passed(topic, "unknown", await bus.marks(topic))
        assert await bus.lag(topic, "unknown") == 0
        assert [page async for page in bus.read(topic)] == []

    async def test_marks_hold_only_what_came_before_them(self, bus, topic):
        await bus.publish(numbered(topic, 4))
        marks = await bus.marks(topic)
        assert not await bus.passed(topic, "first", marks)
        assert await bus.lag(topic, "first") == 4
        await take(bus, Subscription(topic, "first"), 4)
        await bus.publish(numbered(topic, 7, keys=7))
        assert await bus.passed(topic, "first", marks)
        assert not await bus.passed(topic, "first", await bus.marks(topic))
        assert not await bus.passed(topic, "second", marks)
        assert [await bus.lag(topic, group) for group in ("first", "second")] == [7, 11]

    async def test_trimming_deletes_only_what_the_group_finished(self, bus, topic, other_topic):
        sent, others = numbered(topic, 610), numbered(other_topic, 2)
        await bus.publish([*others, *sent[:600]])
        marks = await bus.marks(topic)
        await take(bus, Subscription(topic, "first"), 600)
        await bus.publish(sent[600:])
        await bus.trim(topic, "unknown")
        assert await held(bus, topic) == sent
        await bus.trim(topic, "first")
        assert await held(bus, topic) == sent[600:]
        assert await held(bus, other_topic) == others
        assert await bus.passed(topic, "second", marks)
        assert await bus.lag(topic, "second") == 10
        assert await take(bus, Subscription(topic, "second"), 10) == sent[600:]

    async def test_a_topic_trimmed_to_nothing_goes_on(self, bus, topic):
        subscription, later = Subscription(topic, "first"), [Message(topic, "key-0", b"later")]
        await bus.publish(numbered(topic, 5))
        await take(bus, Subscription(topic, "second"), 5)
        await bus.publish(numbered(topic, 5))
        await take(bus, subscription, 10)
        marks = await bus.marks(topic)
        await bus.trim(topic, "first")
        await bus.trim(topic, "second")
        assert await held(bus, topic) == []
        assert await bus.marks(topic) == marks
        for group in ("first", "second", "unknown"):
            assert await bus.passed(topic, group, marks)
            assert await bus.lag(topic, group) == 0
        await bus.publish(later)
        assert await take(bus, subscription, 1) == later
        assert await take(bus, Subscription(topic, "second"), 1) == later

    async def test_reading_gives_what_was_there_in_pages_and_moves_no_group(self, bus, topic):
        sent, pages = numbered(topic, 1300, keys=9), []
        await bus.publish(sent)
        async for page in bus.read(topic):
            pages.append(page)
            await bus.publish(numbered(topic, 9, keys=9))
        assert all(1 <= len(page) <= 500 for page in pages)
        read = [message for page in pages for message in page]
        assert sorted(read, key=lambda m: m.key) == sorted(sent, key=lambda m: m.key)
        assert await bus.lag(topic, "first") == 1300 + 9 * len(pages)

    async def test_the_largest_and_smallest_messages_travel_with_their_traces(self, bus, topic):
        traces = tuple(f"00-{n:032x}-{n:016x}-01" for n in range(1, 251))
        largest = bytes(range(250)) * 4000
        sent = [
            Message(topic, "año", b""),
            Message(topic, "año", largest, traces),
            Message(topic, "año", b'{"a": 1}', traces[:1]),
            Message(topic, "año", largest, traces[:2]),
        ]
        await bus.publish(sent)
        for got in (await take(bus, Subscription(topic, "first"), 4), await held(bus, topic)):
            assert got == sent
            assert [m.traces for m in got] == [(), traces[:200], traces[:1], traces[:2]]
