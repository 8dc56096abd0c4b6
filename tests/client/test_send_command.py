import json
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from tests.client.helpers import KEY, Engineer, all_accepted, refusal, reply
from tests.support.chats import chat
from veedor import sealing, topics
from veedor_app.commands import remote

HUGE = chat(9, turns=[{"role": "agent", "text": "x" * sealing.LARGEST_RECORD}])
SEALING = X25519PrivateKey.from_private_bytes(bytes(range(32)))


@pytest.fixture
def offline(tmp_path, scripted, monkeypatch):
    monkeypatch.setattr(remote, "RETRY_SECONDS", 0.3)
    scripted.replies = [all_accepted]
    return Engineer(tmp_path, scripted.url, KEY)


@pytest.fixture
def published(monkeypatch, offline):
    messages = []

    async def publish(more):
        messages.extend(more)

    @asynccontextmanager
    async def open_kafka(settings, topics):
        assert (settings.kafka_brokers, topics) == ("stand-in", [])
        yield SimpleNamespace(publish=publish)

    monkeypatch.setattr("veedor.bus.kafka.open_kafka", open_kafka)
    offline.settings["VEEDOR_KAFKA_BROKERS"] = "stand-in"
    return messages


def test_a_bad_record_stops_it_and_says_what_was_acknowledged(engineer):
    engineer.chats([*map(chat, range(260)), {"id": "c-bad"}])
    said = engineer.run("send", "chats.jsonl", status=2).stderr
    assert "chats.jsonl, line 261, field turns" in said and "--skip-bad" in said
    assert "acknowledged before this: 250. Sending them again is safe" in said


def test_skipping_names_every_bad_record(offline, scripted):
    offline.chats([chat(1), chat(1), chat(1, flagged=True), HUGE, *25 * [{"id": "c"}], chat(2)])
    ran = offline.run("send", "chats.jsonl", "--skip-bad", "--json")
    result = json.loads(ran.stdout)
    assert (result["accepted"], result["repeats"], result["rejected"]) == (2, 1, 27)
    codes = {error["place"]: error["code"] for error in result["errors"]}
    assert codes.keys() == {f"chats.jsonl, line {line}" for line in range(3, 30)}
    assert [codes[f"chats.jsonl, line {n}"] for n in (3, 4)] == ["conflicting_id", "too_large"]
    assert all(f"Skipped {place}" in ran.stderr for place in codes)
    sent = [json.loads(line) for line in scripted.bodies[0].split(b"\n")]
    assert [(each["id"], each["flagged"]) for each in sent] == [("c-1", False), ("c-2", False)]


def test_one_id_with_two_contents_is_a_bad_record_across_files(offline):
    offline.chats([chat(1)])
    offline.chats([chat(1, flagged=True)], "more.jsonl")
    said = offline.run("send", "chats.jsonl", "more.jsonl", status=2).stderr
    assert "more.jsonl, line 1, field id: The same id has other content at chats.jsonl" in said


def test_a_record_that_the_server_rejects_is_named(offline, scripted):
    offline.chats(2)
    rejected = {"status": "rejected", "error": {"code": "bad_value", "message": "Not so."}}
    scripted.replies = [reply(202, {"results": [{"status": "accepted"}, rejected]})]
    said = offline.run("send", "chats.jsonl", status=2).stderr
    assert "chats.jsonl, line 2: Not so." in said and "before this: 1." in said


def test_an_outage_is_told_while_it_is_waited_for_and_exits_with_3(offline, scripted):
    offline.chats(300)
    scripted.replies = [all_accepted, refusal(503, "Away.")]
    said = offline.run("send", "chats.jsonl", status=3).stderr
    assert said.count(f"Trying {scripted.url} again: Away.") == 1 and "before this: 250." in said


def test_it_needs_a_key_that_is_in_force(engineer):
    engineer.chats(1)
    engineer.settings["VEEDOR_API_KEY"] = KEY
    said = engineer.run("send", "chats.jsonl", status=2).stderr
    assert "401" in said and KEY not in said
    del engineer.settings["VEEDOR_API_KEY"]
    assert "set VEEDOR_API_KEY" in engineer.run("send", "chats.jsonl", status=2).stderr


@pytest.mark.parametrize("key_is_set", [True, False])
def test_for_kafka_it_seals_here(offline, scripted, published, key_is_set):
    public = sealing.spelt(SEALING.public_key())
    scripted.replies = [reply(200, {"public_key": public})]
    offline.settings["VEEDOR_SEALING_PUBLIC_KEY"] = public if key_is_set else ""
    offline.chats([*map(chat, range(10, 310)), HUGE])
    ran = offline.run("send", "chats.jsonl", "--kafka", "--skip-bad")
    assert ran.stdout == "Accepted: 300\nRepeats: 0\nRejected: 1\n" and "dead letter" in ran.stderr
    assert len(scripted.bodies) == (not key_is_set)
    ids = []
    for message in published:
        sealed = sealing.Sealed.parse(message.body)
        credential, lines = sealed.open(SEALING)
        assert (message.topic, message.key, credential) == (topics.SEALED, sealed.key, KEY)
        assert (sealed.label.client, sealed.label.records) == ("made-up", len(lines))
        ids += [json.loads(line)["id"] for line in lines]
    assert ids == [f"c-{number}" for number in range(10, 310)]


@pytest.mark.parametrize(
    "setting", [{"VEEDOR_API_KEY": "odd"}, {"VEEDOR_KAFKA_BROKERS": ""}], ids=["key", "brokers"]
)
def test_for_kafka_a_wrong_setting_is_named(offline, published, setting):
    offline.chats(1)
    offline.settings |= setting
    assert next(iter(setting)) in offline.run("send", "chats.jsonl", "--kafka", status=2).stderr
    assert published == []
