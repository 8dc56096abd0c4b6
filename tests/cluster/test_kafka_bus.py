import asyncio
import gc
import logging
import os
import sys
import uuid
from collections import Counter

import pytest
from aiokafka import AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.record.default_records import _DefaultRecordBatchBuilderPy, _DefaultRecordBatchPy

from tests.stores.bus_contract import (
    LastingBusContract,
    consuming,
    held,
    lag_falls_to,
    numbered,
    stall_on,
    take,
    until,
)
from veedor.bus import Message, Subscription
from veedor.bus.kafka import open_kafka
from veedor.bus.kafka.consuming import SESSION_SECONDS
from veedor.errors import BadInput, OutsideFailure
from veedor.settings import Settings
from veedor.tasks import together

TOPIC, OTHER_TOPIC = "things", "others"
FIRST = Subscription(TOPIC, "first")
TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"

STUCK_REPLICA = """
import asyncio
from veedor.bus import Subscription
from veedor.bus.kafka import open_kafka
from veedor.settings import Settings

async def deliver(messages):
    if messages[0].body == b"4":
        await asyncio.Event().wait()

async def main():
    async with open_kafka(Settings(), []) as bus:
        await bus.consume(Subscription("things", "first", batch=1), deliver)

asyncio.run(main())
"""


@pytest.fixture
def settings(kafka):
    prefix = f"{uuid.uuid4().hex}."
    return Settings(kafka_brokers=kafka.brokers, kafka_prefix=prefix, kafka_partitions=3)


@pytest.fixture
def name(settings):
    return settings.kafka_prefix + TOPIC


@pytest.fixture
async def bus(settings):
    async with open_kafka(settings, [TOPIC, OTHER_TOPIC]) as opened:
        yield opened


@pytest.fixture
async def other_bus(settings, bus):
    async with open_kafka(settings, []) as opened:
        yield opened


@pytest.fixture
async def admin(kafka):
    client = AIOKafkaAdminClient(bootstrap_servers=kafka.brokers)
    await client.start()
    yield client
    await client.close()


async def configs_of(admin, name):
    [response] = await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, name)])
    return {entry[0]: entry[1] for entry in response.resources[0][4]}


async def shared_between(*buses):
    await until(lambda: all(each._members and each._members[0].partitions for each in buses))


class TestKafkaBus(LastingBusContract):
    @pytest.fixture
    def topic(self):
        return TOPIC

    @pytest.fixture
    def other_topic(self):
        return OTHER_TOPIC


async def test_services_that_start_at_once_create_topics_that_never_expire(settings, admin, name):
    async def start():
        async with open_kafka(settings, [TOPIC, OTHER_TOPIC]) as bus:
            return await bus.marks(TOPIC)

    assert await together(*(start() for _ in range(5))) == [{"0": 0, "1": 0, "2": 0}] * 5
    configs = await configs_of(admin, name)
    assert (configs["retention.ms"], configs["retention.bytes"]) == ("-1", "-1")


@pytest.mark.parametrize(
    ("configs", "fault"),
    [
        ({}, "retention.ms=604800000"),
        ({"retention.ms": "-1", "retention.bytes": "9000"}, "retention.bytes=9000"),
        ({"retention.ms": "-1", "cleanup.policy": "compact"}, "cleanup.policy=compact"),
    ],
)
async def test_a_topic_that_would_lose_messages_is_refused(settings, admin, name, configs, fault):
    await admin.create_topics([NewTopic(name, 1, 1, topic_configs=configs)])
    with pytest.raises(BadInput, match=f"{name}.*{fault}"):
        async with open_kafka(settings, [TOPIC]):
            pass


async def test_a_topic_that_cannot_be_created_is_an_error(settings):
    with pytest.raises(BadInput, match=r"will not create.*replicat"):
        async with open_kafka(settings.model_copy(update={"kafka_replication": 3}), [TOPIC]):
            pass


async def test_using_a_missing_topic_does_not_create_it(settings, admin, name):
    async with open_kafka(settings, []) as bus:
        for use in (
            bus.publish(numbered(TOPIC, 1)),
            take(bus, FIRST, 1),
            held(bus, TOPIC),
            bus.lag(TOPIC, "first"),
            bus.passed(TOPIC, "first", {"0": 1}),
            bus.trim(TOPIC, "first"),
        ):
            with pytest.raises(BadInput, match=f"no topic {name}"):
                await use
    assert name not in await admin.list_topics()


async def test_thousands_go_in_one_call_and_each_key_keeps_its_order(bus, admin, settings):
    sent = [Message(TOPIC, f"key-{n % 50}", b"%01000d" % n) for n in range(5000)]
    await bus.publish(sent)
    marks = await bus.marks(TOPIC)
    assert sum(marks.values()) == 5000
    assert all(marks.values())
    taken = await take(bus, FIRST, 5000)
    assert sorted(taken, key=lambda m: m.key) == sorted(sent, key=lambda m: m.key)
    assert settings.kafka_prefix + "first" in dict(await admin.list_consumer_groups())


async def test_a_message_too_large_is_refused_with_all_its_company(bus):
    with pytest.raises(BadInput, match="too large"):
        await bus.publish([*numbered(TOPIC, 2), Message(TOPIC, "key", bytes(1_000_001))])
    await bus.publish([Message(TOPIC, "k" * 30_000, bytes(1_000_000), (TRACE,) * 200)])
    assert await bus.lag(TOPIC, "first") == 1


async def test_publishing_goes_on_after_the_broker_rejects_a_batch(settings, admin, name):
    configs = {"retention.ms": "-1", "max.message.bytes": "2000"}
    await admin.create_topics([NewTopic(name, 1, 1, topic_configs=configs)])
    sent = numbered(TOPIC, 2)
    async with open_kafka(settings, [TOPIC]) as bus:
        await bus.publish(sent[:1])
        with pytest.raises(OutsideFailure, match="MessageSizeTooLarge"):
            await bus.publish([Message(TOPIC, "key-0", bytes(3000))])
        await bus.publish(sent[1:])
        assert await held(bus, TOPIC) == sent


async def test_whatever_another_producer_writes_is_delivered(bus, kafka, name):
    async with AIOKafkaProducer(bootstrap_servers=kafka.brokers, compression_type="gzip") as other:
        for value, key, headers in [
            (b"1", None, [("traceparent", None), ("reply_to", None)]),
            (b"2", b"\xff", [("traceparent", b"\xff\xfe"), ("content-type", b"\x80")]),
            (None, b"key", [("traceparent", TRACE.encode())]),
            (b"{", b"key", [("content-type", b"application/json"), ("veedor-filler", b"")]),
        ]:
            await other.send_and_wait(name, value, key, partition=0, headers=headers)
    expected = [("", b"1", ()), ("\ufffd", b"2", ()), ("key", b"", (TRACE,)), ("key", b"{", ())]
    for got in (await take(bus, FIRST, 4), await held(bus, TOPIC)):
        assert [(m.key, m.body, m.traces) for m in got] == expected


async def test_a_record_that_breaks_the_format_stops_the_consumer_unskipped(bus, kafka, name):
    class BrokenName(str):
        def encode(self, encoding):
            return b"\xff"

    async with AIOKafkaProducer(bootstrap_servers=kafka.brokers) as other:
        batch = other.create_batch()
        batch._builder = _DefaultRecordBatchBuilderPy(2, 0, 0, -1, -1, -1, 1000)
        batch.append(key=None, value=b"1", timestamp=None, headers=[(BrokenName(), b"")])
        await (await other.send_batch(batch, name, partition=0))
    for use in (take(bus, FIRST, 1), held(bus, TOPIC)):
        with pytest.raises(OutsideFailure, match="UnicodeDecodeError"):
            await use
    assert await bus.lag(TOPIC, "first") == 1


async def test_the_producer_is_idempotent(bus, kafka):
    body = uuid.uuid4().hex.encode()
    await bus.publish([Message(TOPIC, "key", body)])
    [segment] = [file for file in kafka.data() if body in file]
    assert _DefaultRecordBatchPy(segment).producer_id >= 0


async def test_a_consumer_whose_fetcher_dies_joins_again(bus):
    sent = numbered(TOPIC, 6, keys=6)
    async with consuming(bus, FIRST) as taken:
        await bus.publish(sent[:3])
        await until(lambda: len(taken) == 3)
        (await bus._members[0].link.get())._fetcher.error_future.cancel()
        await bus.publish(sent[3:])
        await lag_falls_to(bus, FIRST, 0)
    assert Counter(taken) == Counter(sent)


async def test_the_marker_of_a_transaction_does_not_hold_a_group_back(bus, kafka, name):
    other = AIOKafkaProducer(bootstrap_servers=kafka.brokers, transactional_id=name)
    async with other, other.transaction():
        await other.send(name, b"1", b"key", partition=0)

    async def marked():
        return (await bus.marks(TOPIC))["0"] == 2

    await until(marked)
    async with consuming(bus, FIRST) as taken:
        await lag_falls_to(bus, FIRST, 0)
    assert taken == await held(bus, TOPIC) == [Message(TOPIC, "key", b"1")]


async def test_no_log_holds_a_body_or_a_key(settings, caplog, capfd):
    async def fail(messages):
        raise LookupError

    logging.getLogger("aiokafka").setLevel(logging.NOTSET)
    with caplog.at_level(logging.DEBUG):
        async with open_kafka(settings, [TOPIC]) as bus:
            await bus.publish([Message(TOPIC, "Quintanilla", b"Quintanilla")])
            with pytest.raises(LookupError):
                await take(bus, FIRST, 1, fail)
            assert await take(bus, FIRST, 1) == await held(bus, TOPIC)
    assert "Quintanilla" not in caplog.text + "".join(capfd.readouterr())


async def test_trimmed_messages_leave_the_disk(bus, kafka, admin, name, monkeypatch):
    monkeypatch.setattr("veedor.bus.kafka.bus.SEGMENT_SECONDS", 0.5)
    secret, before = uuid.uuid4().hex.encode(), await configs_of(admin, name)

    async def gone():
        await bus.trim(TOPIC, "first")
        await asyncio.sleep(0.3)
        return not any(secret in file for file in kafka.data())

    await bus.publish([Message(TOPIC, f"key-{n}", secret) for n in range(9)])
    assert not await gone()
    async with consuming(bus, FIRST) as taken:
        await until(gone)
        await bus.publish(numbered(TOPIC, 1))
        await lag_falls_to(bus, FIRST, 0)
    assert [message.body for message in taken] == [secret] * 9 + [b"0"]
    assert await configs_of(admin, name) == before | {"segment.ms": "500"}


async def test_two_replicas_share_the_work_and_hand_it_over(bus, other_bus):
    sent = numbered(TOPIC, 400, keys=40)
    async with consuming(bus, FIRST) as ours:
        await bus.publish(sent[:100])
        async with consuming(other_bus, FIRST) as theirs:
            await shared_between(bus, other_bus)
            await bus.publish(sent[100:300])
            await lag_falls_to(bus, FIRST, 0)
            assert set(sent[100:300]) & set(ours)
            assert set(sent[100:300]) & set(theirs)
        await bus.publish(sent[300:])
        await lag_falls_to(bus, FIRST, 0)
    assert Counter(ours + theirs) == Counter(sent)


async def test_long_deliveries_keep_their_partitions_through_a_rebalance(bus, other_bus):
    subscription = Subscription(TOPIC, "first", batch=1, window=12)
    sent, release, begun = numbered(TOPIC, 12, keys=12), asyncio.Event(), []

    async def slowly(messages):
        begun.extend(messages)
        await release.wait()

    await bus.publish(sent)
    async with consuming(bus, subscription, slowly) as ours:
        await until(lambda: len(begun) == 12)
        async with consuming(other_bus, subscription) as theirs:
            await shared_between(bus, other_bus)
            await asyncio.sleep(SESSION_SECONDS + 1)
            assert 0 < len(theirs) < 12
            assert await other_bus.backlog(subscription) == 0
            assert await bus.backlog(subscription) == 12 - len(theirs)
            release.set()
            await lag_falls_to(bus, subscription, 0)
            await bus.publish(sent)
            await lag_falls_to(bus, subscription, 0)
    assert len(ours) + len(theirs) == 24 + len(set(theirs))


async def test_a_new_replica_takes_over_from_one_that_was_killed(bus, settings):
    sent = numbered(TOPIC, 9)
    await bus.publish(sent)
    env = os.environ | {
        "VEEDOR_KAFKA_BROKERS": settings.kafka_brokers,
        "VEEDOR_KAFKA_PREFIX": settings.kafka_prefix,
    }
    replica = await asyncio.create_subprocess_exec(sys.executable, "-c", STUCK_REPLICA, env=env)
    try:
        await lag_falls_to(bus, FIRST, 5)
    finally:
        replica.kill()
        await replica.wait()
    assert await take(bus, FIRST, 5) == sent[4:]


async def test_an_outage_fails_calls_and_stops_no_consumer(bus, kafka, settings, caplog):
    subscription = Subscription(TOPIC, "first", batch=1, window=2)
    sent, release = numbered(TOPIC, 60, keys=6), asyncio.Event()
    stopped = asyncio.Event()

    async def fails(call):
        with pytest.raises(OutsideFailure, match=kafka.brokers):
            await call

    async def leave_in_the_outage():
        async with open_kafka(settings, [OTHER_TOPIC]) as leaver:
            await leaver.publish(numbered(OTHER_TOPIC, 1))
            async with consuming(leaver, Subscription(OTHER_TOPIC, "first")):
                await stopped.wait()

    await bus.publish(sent[:30])
    leaving = asyncio.create_task(leave_in_the_outage())
    async with consuming(bus, subscription, stall_on(b"3", release)) as taken:
        await until(lambda: len(taken) == 29)
        await lag_falls_to(bus, Subscription(OTHER_TOPIC, "first"), 0)
        await asyncio.to_thread(kafka.stop)
        try:
            stopped.set()
            release.set()
            calls = bus.publish(sent[30:]), bus.ping(), bus.lag(TOPIC, "first"), held(bus, TOPIC)
            async with asyncio.timeout(60):
                await together(leaving, *map(fails, calls))
        finally:
            await asyncio.to_thread(kafka.start)
        await bus.publish(sent[30:])
        await lag_falls_to(bus, subscription, 0)
    assert Counter(taken) == Counter(sent)
    await bus.close()
    await until(lambda: len(asyncio.all_tasks()) == 1)
    gc.collect()
    assert "".join(record.message for record in caplog.records if record.name == "asyncio") == ""
