"""Counting once, the model's share, alerts and purges, on a real store."""

import asyncio
import base64
import hmac
import logging
from dataclasses import replace

import pytest
from prometheus_client import REGISTRY
from structlog.testing import capture_logs

from tests.monitoring.watching import Hook, case, measures
from tests.support.chats import RUBRIC
from tests.support.judge import Raw, completion, verdicts
from tests.support.people import Reader, enrolled, in_process, text_of
from veedor import topics
from veedor.bus import Subscription
from veedor.errors import BadInput, OutsideFailure
from veedor.events import ConversationsRedacted
from veedor.ports import Stream
from veedor_app.serving import monitoring as serving
from veedor_app.serving.web import api_on
from veedor_governance import retention
from veedor_governance.people import OPERATOR, grants
from veedor_monitoring import api, desk
from veedor_monitoring.alerting import MOST_TRIES
from veedor_monitoring.keeping import every_board
from veedor_monitoring.printing import print_report
from veedor_monitoring.webhook import webhook_at


async def only_segment(post):
    (segment,) = (await post.report()).segments
    return segment


async def test_nothing_is_kept_while_it_is_off(post, capsys):
    await post.send([case(0)])
    assert await post.ports.store.contents.names("client:acme", "monitoring") == []
    assert (await post.report()).settings is None
    print_report(await post.report())
    reader = Reader(api_on(post.front), await enrolled(post.front, "ana", {"acme": ["analyst"]}))
    for said in (capsys.readouterr().out, text_of(await reader.get("/monitoring/acme"))):
        assert "veedor monitoring set acme --rubric FILE" in said
    await post.turn_on()
    await post.send([case(1)])
    await desk.turn_off(post.front, "acme")
    await post.send([case(2)])
    assert (await only_segment(post)).conversations == 1


async def test_replicas_redeliveries_and_conversations_sent_again_count_once(post):
    await post.turn_on()
    cases = [case(n, n < 3, cost="2") for n in range(30)]
    batches = [await post.stored(cases[n : n + 12] * 2) for n in range(0, 30, 6)]
    await asyncio.gather(*(api.watch([each, each], post.ports) for each in batches * 2))
    await api.watch(batches, post.ports)
    await post.send([case(5, True)])
    found = measures(await only_segment(post))
    assert (found["PROMISE"].cases, found["PROMISE"].known, found["cost"].known) == (3, 30, 30)
    assert (found["PROMISE"].low, found["PROMISE"].high) == (0.021117, 0.265288)
    for name in ("TONE", "success", "tool_failures", "unauthorised_actions", "latency_ms"):
        assert (found[name].value, found[name].unknown) == (None, 30)


class Failing:
    """A store's records, with an outage after so many writes."""

    def __init__(self, pending, writes):
        self.get, self._swap, self._writes = pending.get, pending.swap, writes

    async def swap(self, *arguments):
        swapped, self._writes = await self._swap(*arguments), self._writes - 1
        if not self._writes:
            raise OutsideFailure("the store went away")
        return swapped


async def test_an_outage_after_any_write_loses_nothing_and_doubles_nothing(post):
    await post.turn_on()
    for writes in range(1, 5):
        batch = await post.stored([case(10 * writes + n) for n in range(2)])
        store = replace(post.ports.store, pending=Failing(post.ports.store.pending, writes))
        with pytest.raises(OutsideFailure):
            await api.watch([batch], replace(post.ports, store=store))
        await api.watch([batch], post.ports)
        assert (await only_segment(post)).conversations == 2 * writes


async def test_what_cannot_be_counted_stops_nothing_and_is_reported_once(post, capsys):
    await post.turn_on()
    lost = ConversationsRedacted(client="acme", roster="0" * 64, records=7)
    for _ in range(2):
        await api.watch([api.parse(b"junk"), lost, await post.stored([case(1)])], post.ports)
    assert (await only_segment(post)).conversations == 1
    print_report(await post.report())
    assert "in no figure or alert: batches 1, records 7." in capsys.readouterr().out
    reader = Reader(api_on(post.front), await enrolled(post.front, "ana", {"acme": ["analyst"]}))
    assert "1 batch could not be counted" in text_of(await reader.get("/monitoring/acme"))


async def test_a_batch_passed_over_for_a_broken_board_is_reported_until_it_is_counted(post):
    await post.turn_on()
    await post.send([case(0)])
    pending, batch = post.ports.store.pending, await post.stored([case(1), case(2)])
    (slip,) = await pending.slips(kind := "monitoring-board", "acme")
    await pending.swap(kind, "acme", slip.name, slip.body, b"junk")
    await api.watch([batch], post.ports)
    await pending.swap(kind, "acme", slip.name, b"junk", slip.body)
    assert [(each.batches, each.records) for each in (await post.report()).passed_over] == [(1, 2)]
    await api.watch([batch], post.ports)
    assert (await post.report()).passed_over == ()


async def test_the_model_reads_its_share_and_a_bad_pass_is_never_clean(post, model):
    await post.turn_on(share=1, tokens=10**6)
    for start, answer in (
        (0, model.answer),
        (10, lambda _: Raw("{}", 401)),
        (20, lambda request: completion(verdicts(request, "Words that nobody said."))),
    ):
        model.answer = answer
        await post.send([case(n) for n in range(start, start + (3 if start else 10))])
        await asyncio.gather(post.ask(model), post.ask(model))
    segment = await only_segment(post)
    tone = measures(segment)["TONE"]
    assert (tone.cases, tone.known, tone.unknown) == (2, 10, 6)
    assert segment.passes == {"drawn": 16, "judged": 13, "failed": 3}
    assert (await post.report()).settings.tokens_today == 13 * 110


async def test_the_share_is_a_share_and_the_budget_holds_until_the_next_day(post, model):
    await post.turn_on(share=1, tokens=1)
    await post.send([case(0)])
    await post.ask(model)
    assert (model.requests, (await only_segment(post)).passes["over_budget"]) == ([], 1)
    await post.turn_on(share=1, tokens=10**6)
    model.answer = lambda r: Raw(completion(verdicts(r)).body.replace(": 100", ": 999990"))
    for number, hours, asked in ((1, 0, 1), (2, 0, 1), (3, 24, 2)):
        await post.announce(seconds=3600 * hours)
        await post.send([case(number)])
        await post.ask(model)
        assert len(model.requests) == asked
    await post.turn_on(share=0.25, tokens=1)
    await post.send([case(n) for n in range(4, 404)])
    assert 50 < (await only_segment(post)).passes["drawn"] < 160


async def test_a_changed_criterion_starts_afresh_and_the_others_go_on(post):
    await post.turn_on()
    await post.send([case(1, True, success="true")])
    await post.turn_on(RUBRIC.replace("[guarantee]", "[swear]"))
    await post.send([case(2, True, success="false")])
    found = measures(await only_segment(post))
    assert (found["PROMISE"].cases, found["PROMISE"].known, found["success"].value) == (0, 1, 0.5)


async def test_an_alert_is_recorded_once_sent_signed_and_acknowledged(post, caplog):
    caplog.set_level(logging.DEBUG)
    with Hook(500, 307, 204) as hook:
        secret = await post.turn_on(webhook=hook.url)
        assert await post.turn_on(webhook=hook.url) is None
        await post.shifted()
        await asyncio.gather(post.announce(3), post.announce(3))
        assert len(hook.received) == 1
        await post.announce(6, seconds=60)
    found = await post.report()
    (alert,) = found.alerts
    assert (alert.criterion, alert.baseline_rate, alert.delivered) == ("PROMISE", 0.02, True)
    assert [each.agent_version for each in found.segments] == ["2", "1"]
    assert [path for path, _, _ in hook.received] == ["/hook/s3cr3t-path"] * 3
    _, headers, body = hook.received[-1]
    signed = f"{alert.id}.{headers['webhook-timestamp']}.".encode() + body
    signature = base64.b64encode(hmac.digest(base64.b64decode(secret[6:]), signed, "sha256"))
    assert headers["webhook-signature"] == f"v1,{signature.decode()}"
    assert hook.told()[0]["data"]["segment"]["kind"] == "refund" and b"guarantee" not in body
    chain = b"".join(await post.ports.store.ledger.lines("monitoring-acme")).decode()
    for hidden in ("s3cr3t", secret, "refund", "helper", "PROMISE"):
        assert hidden not in chain
    assert "s3cr3t" not in caplog.text + found.model_dump_json()

    def open_alerts():
        return REGISTRY.get_sample_value("veedor_monitoring_open_alerts", {"client": "acme"})

    assert open_alerts() == 1
    for relearn, start, still_open in ((False, 3000, 1), (True, 4000, 0)):
        latest = (await post.report()).alerts[0]
        await desk.acknowledge(post.front, "acme", OPERATOR, latest.id, relearn)
        await post.send([case(n, True, "2", kind="refund") for n in range(start, start + 60)])
        await desk.turn_off(post.front, "acme")
        await post.announce(2)
        await post.turn_on()
        assert open_alerts() == still_open


async def test_a_bad_new_kind_is_told_as_such_and_thin_baselines_are_named(post, capsys):
    with Hook(503) as hook:
        await post.turn_on(webhook=hook.url)
        await post.send([case(n, n % 50 == 0, kind="refund") for n in range(2000)])
        await post.send([case(n, True, kind="fraud") for n in range(2000, 2020)])
        await post.announce(3, seconds=60)
    assert [each["data"]["new_kind"] for each in hook.told()] == [True, True]
    fraud, refund = (found := await post.report()).segments
    promises = [next(m for m in s.measures if m.criterion == "PROMISE") for s in found.segments]
    assert [(each.baseline_size, each.thin) for each in promises] == [(0, True), (2000, False)]
    assert fraud.thin_measures > 0 == refund.thin_measures
    print_report(found)
    said = capsys.readouterr().out
    for words in ("new kind, bad start", "not yet taken, at try 2", "1 of 2. A shift", "0 (thin)"):
        assert words in said
    assert said.count("Worse than the rest in") == said.count("rest in PROMISE.") == 1
    reader = Reader(api_on(post.front), await enrolled(post.front, "ana", {"acme": ["analyst"]}))
    page = text_of(await reader.get("/monitoring/acme"))
    for words in ("A new kind of case,", "tried again", "1 segment has", "Thin baseline, 0 of"):
        assert words in page
    await post.turn_on()
    await post.announce(2, seconds=60)
    assert [(each.delivered, each.tries) for each in (await post.report()).alerts] == [(False, 2)]


async def test_people_see_it_by_role_and_a_dead_webhook_is_given_up(post):
    with Hook(503) as hook, capture_logs() as logs:
        await post.turn_on(webhook=hook.url)
        await post.shifted()
        await post.send([case(9999, kind="<script>x</script>", cost="0.0125")])
        await post.announce(MOST_TRIES + 4, seconds=4000)
    (alert,) = (await post.report()).alerts
    assert (len(hook.received), alert.delivered) == (MOST_TRIES, False)
    tries = [(each["log_level"], each["cause"]) for each in logs if "cause" in each]
    assert tries == [("warning", "status 503")] * (MOST_TRIES - 1) + [("error", "status 503")]
    assert "s3cr3t" not in str(logs) and "127.0.0.1" not in str(logs)
    app, path = api_on(post.front), f"/monitoring/acme/alerts/{alert.id}/acknowledge"
    for name, roles, status in (
        ("both", ["client_approver", "client_reviewer"], 403),
        ("rater", ["technical_reviewer"], 403),
        ("outsider", ["external_auditor"], 404),
        ("admin", [], 404),
    ):
        person = await enrolled(post.front, name, {"acme": roles}, administrator=not roles)
        http, reader = in_process(app, headers=person.headers), Reader(app, person)
        assert (await http.get("/v1/monitoring/acme")).status_code == status
        assert (await http.post(f"/v1{path}")).status_code == status
        await reader.get("/monitoring/acme", status)
        await reader.post(path, status=status)
        assert "Acme" not in text_of(await reader.get("/monitoring"))
    await grants.revoke(post.front, OPERATOR, "acme", "both", "client_reviewer")
    reader = Reader(app, await enrolled(post.front, "ana", {"acme": ["analyst"]}))
    for language, label in (("en", "not an audit"), ("es", "no una audit"), ("pt", "não uma")):
        page = await reader.get("/monitoring/acme", headers={"Accept-Language": language})
        assert label in page.text and "<svg" in page.text and "<script>x" not in page.text
    assert "given up after 12 tries" in text_of(await reader.get("/monitoring/acme"))
    await reader.post(path, {"relearn": "yes"})
    await reader.post(path, status=409)
    found = await post.report()
    assert (found.alerts[0].relearn, list(found.seen_by)) == (True, ["ana"])
    assert "Baseline reset by ana" in text_of(await reader.get("/monitoring/acme?days=7"))


async def finish_as(group, bus, topic=topics.REDACTED):
    async def deliver(_):
        pass

    marks = await bus.marks(topic)
    consuming = asyncio.create_task(bus.consume(Subscription(topic, group), deliver))
    while not await bus.passed(topic, group, marks):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    consuming.cancel()
    await asyncio.wait([consuming])


@pytest.mark.parametrize("order", [("sampling", "monitoring"), ("monitoring", "sampling")])
async def test_the_topic_is_trimmed_only_behind_both_its_readers(post, order):
    await post.front.publish([await post.stored([case(0)])])
    following = asyncio.ensure_future(serving.following(post.front.bus, 0.01)([]))
    await finish_as(order[0], post.front.bus)
    assert not (await asyncio.wait([following], timeout=0.1))[0]
    await finish_as(order[1], post.front.bus)
    await following


async def test_a_purge_waits_for_monitoring_and_leaves_nothing_that_it_named(post):
    async def purged():
        ports = replace(post.ports, stream=Stream(post.front.bus, 1, None, None))
        await post.front.publish(await retention.advance_purges(ports))
        return bool((await retention.retention_of(post.ports.store, "acme")).purges)

    def at_rest():
        return b"".join(path.read_bytes() for path in post.folder.rglob("veedor.db*"))

    await post.turn_on(webhook="https://hook.test/rabanete")
    await post.front.publish([batch := await post.stored([case(1, kind="zanahoria")])])
    lost = ConversationsRedacted(client="acme", roster="feed" * 16, records=7)
    await api.watch([batch, lost], post.ports)
    assert b"zanahoria" in at_rest() and b"rabanete" in at_rest() and b"feedfeed" in at_rest()
    await retention.request_purge(post.front, "acme", OPERATOR)
    await finish_as("sampling", post.front.bus)
    await finish_as("recorder", post.front.bus, topics.PROPOSED)
    assert not await purged()
    await finish_as("monitoring", post.front.bus)
    assert await purged()
    assert not any(word in at_rest() for word in (b"zanahoria", b"rabanete", b"feedfeed"))
    assert (await every_board(post.ports.store), (await post.report()).settings) == ({}, None)


@pytest.mark.parametrize(
    "url", ["ftp://a.test/s3", "https://u:s3@a.test", "https:///s3", "http://a.test:s3", "s3"]
)
def test_a_bad_address_is_refused_and_not_repeated(url):
    with pytest.raises(BadInput) as refused:
        webhook_at(url, b"")
    assert "s3" not in str(refused.value)
