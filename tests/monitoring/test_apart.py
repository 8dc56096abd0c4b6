"""What goes wrong in monitoring holds up no other client, and not the service that hosts it."""

import ssl
from datetime import date
from functools import partial

import pytest
from prometheus_client import REGISTRY

from tests.monitoring.watching import Hook
from tests.support.people import new_client
from veedor_governance import rubrics
from veedor_monitoring import api, desk
from veedor_monitoring.board import Observation, Place
from veedor_monitoring.plan import Watched
from veedor_monitoring.webhook import failure_to_deliver, webhook_at

TODAY = date(2026, 1, 5)


async def with_work_in_hand(post, client):
    """A pass that waits, and an alert that is yet to be recorded."""
    rubric = rubrics.load(post.folder / "watched.yaml")
    await desk.turn_on(post.front, client, desk.Wanted(rubric, "kind", 1, 10**6, None))
    watched = await Watched.load(post.ports.store, client)

    async def shift(board):
        for number in range(2030):
            drawn = None if number else ("gone", 0)
            faults = {"retries": number >= 2000}
            board.observe(Observation(Place("", "", ""), TODAY, faults, drawn=drawn), TODAY)

    await watched.keeper.begin()
    await watched.keeper.change(shift)
    return watched


@pytest.mark.parametrize("broken", ["board", "day", "contents"])
async def test_one_clients_broken_record_holds_up_nobody_else(post, broken):
    await post.turn_on()
    await new_client(post.front, "abeto")
    store, _ = post.ports.store, await with_work_in_hand(post, "abeto")
    await with_work_in_hand(post, "acme")
    if broken == "contents":
        await store.contents.purge("client:abeto")
    else:
        (slip,) = await store.pending.slips(kind := f"monitoring-{broken}", "abeto")
        assert await store.pending.swap(kind, "abeto", slip.name, slip.body, b"junk")
    faults = partial(REGISTRY.get_sample_value, "veedor_monitoring_faults_total")
    before = faults({"client": "abeto"}) or 0
    await post.announce()
    await api.ask_model(None, post.ports)
    found = await post.report()
    assert (len(found.alerts), found.segments[0].passes) == (1, {"drawn": 1, "not_asked": 1})
    assert faults({"client": "abeto"}) > before


async def test_many_alerts_do_not_each_read_the_trusted_certificates(monkeypatch):
    read, create = [], ssl.create_default_context
    monkeypatch.setattr(ssl, "create_default_context", lambda **k: read.append(k) or create(**k))
    with Hook(204) as hook:
        causes = [
            await failure_to_deliver(webhook_at(hook.url, b"k"), "a", 0, b"{}") for _ in range(3)
        ]
    assert causes == [None] * 3 and len(read) <= 1
