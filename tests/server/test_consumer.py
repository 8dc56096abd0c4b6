"""What a running service does when a handler fails or hangs, on the real embedded store and bus."""

import asyncio
import json

import pytest

from veedor import dead_letters
from veedor.bus import Message, Subscription
from veedor.errors import CheckFailed, OutsideFailure
from veedor.tasks import alongside
from veedor_app.home import Home
from veedor_app.serving.backend import open_embedded
from veedor_app.serving.consumer import Consumer
from veedor_app.serving.health import Health
from veedor_app.wiring import Route, ports_for

THINGS = Subscription("things", "tester")


@pytest.fixture
async def backend(tmp_path):
    async with open_embedded(Home.open(tmp_path / "home")) as opened:
        yield opened


async def consumer_of(backend, handler, bodies):
    await backend.bus.publish([Message("things", "key", body) for body in bodies])
    ports = ports_for(backend.store, backend.store, None, None)
    return Consumer(Route(THINGS, json.loads, handler), ports, backend.bus)


async def until(check):
    async with asyncio.timeout(30):
        while not await check():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def caught_up(backend):
    async def no_lag():
        return await backend.bus.lag("things", "tester") == 0

    await until(no_lag)


async def test_bad_messages_are_set_aside_and_hold_up_none_of_their_batch(backend):
    handled = []

    async def handler(events, ports):
        if {"client": "acme"} in events:
            raise CheckFailed("no good")
        handled.extend(events)
        return []

    bodies = [b"1", b"I am Zuleika", b"2", b'{"client": "acme"}', b"3"]
    await alongside(caught_up(backend), (await consumer_of(backend, handler, bodies)).run())
    letters = await dead_letters.letters(backend.store)
    assert handled == [1, 2, 3]
    assert [(letter.client, letter.cause[:7]) for letter in letters] == [
        (None, "it is n"),
        ("acme", "no good"),
    ]
    assert "Zuleika" not in repr(letters)
    assert (await dead_letters.message_of(backend.store, letters[0])).body == b"I am Zuleika"


async def test_an_outage_is_tried_again_and_shows_as_not_ready_but_alive(backend):
    health, tries = Health(stuck_seconds=0.2), []

    async def handler(events, ports):
        tries.append(events)
        if "keeps failing" not in str(health.unready):
            raise OutsideFailure("away")
        assert health.stuck == []
        return []

    consumer = await consumer_of(backend, handler, [b"1"])
    await alongside(caught_up(backend), consumer.run(), health.watch(backend, [consumer], []))
    assert len(tries) > 1 and await dead_letters.letters(backend.store) == []


async def test_a_broken_invariant_stops_the_service_and_loses_nothing(backend):
    async def handler(events, ports):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await (await consumer_of(backend, handler, [b"1"])).run()
    assert await backend.bus.lag("things", "tester") == 1


@pytest.mark.parametrize("how", ["the handler hangs", "nothing is taken"])
async def test_a_stuck_consumer_fails_liveness_until_it_moves(backend, how):
    health, released = Health(stuck_seconds=0.2), asyncio.Event()

    async def handler(events, ports):
        await released.wait()
        return []

    async def consume():
        if how == "nothing is taken":
            await released.wait()
        await consumer.run()

    async def answers(status):
        return (await health.routes()[0].endpoint(None)).status_code == status

    async def watch():
        await until(lambda: answers(503))
        assert health.stuck == health.unready == ["the consumer of things is stuck"]
        released.set()
        await until(lambda: answers(200))

    consumer = await consumer_of(backend, handler, [b"1"])
    await alongside(watch(), consume(), health.watch(backend, [consumer], []))
