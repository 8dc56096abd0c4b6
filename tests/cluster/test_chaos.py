"""Every service killed, and Kafka and MongoDB restarted, during intake and again during judging.

VEEDOR_TEST_CONVERSATIONS sets the size, and VEEDOR_TEST_SEED the order of it all.
"""

import asyncio
import json
import os
import random
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import bson
import httpx
import pytest
from pymongo import MongoClient

from tests.cluster.running import running
from tests.support.demo import DEMO_RUBRIC, DEMO_SCOPE, demo_chats, finder
from tests.support.judge import completion, verdicts
from tests.support.server import eventually
from veedor.store.mongo import open_mongo
from veedor.vault import intake_of
from veedor_app.api import replay
from veedor_app.wiring import SERVICES

CONVERSATIONS = int(os.environ.get("VEEDOR_TEST_CONVERSATIONS", 1_500))
SEED = int(os.environ.get("VEEDOR_TEST_SEED", 1))


@pytest.fixture
def collector():
    """It keeps the spans as they were exported."""
    exported = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            exported.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", exported
        server.shutdown()


def fussy(request):
    """It finds fault with one conversation in six, and invents the quote for one in twelve."""
    reply = next(turn for turn in request.turns if turn["role"] == "agent")
    lot = zlib.crc32(json.dumps(request.turns).encode()) % 12
    return completion(verdicts(request, {0: reply["text"], 1: "Invented."}.get(lot), reply["turn"]))


def requests_for(records, chance):
    """Most in batches, some alone, some turn by turn; a tenth of them twice."""
    alone, by_turn, batched = records[:60], records[60:90], records[90:]
    requests = [("conversations", json.dumps(record)) for record in alone]
    for record in by_turn:
        heading = {key: record[key] for key in record.keys() - {"id", "turns"}}
        for index, turn in enumerate(record["turns"]):
            place = {"conversation_id": record["id"], "index": index}
            last = {"last": index == len(record["turns"]) - 1}
            requests.append(("turns", json.dumps(heading | turn | place | last)))
    for start in range(0, len(batched), 25):
        requests.append(
            ("conversations/batch", "\n".join(map(json.dumps, batched[start : start + 25])))
        )
    requests += chance.sample(requests, len(requests) // 10)
    return chance.sample(requests, len(requests))


def until_acknowledged(tenant, path, body):
    def attempt():
        try:
            status = tenant.call("POST", path, None, content=body).status_code
        except httpx.TransportError:
            return time.sleep(0.5)
        assert status in (202, 429, 503)
        return status == 202

    eventually(attempt, 600)


def faults(site, kafka, mongo, chance):
    def kill(name):
        site.cluster.kill(name)
        site.cluster.start(name)
        site.cluster.wait_ready(name)

    every = [kafka.restart, mongo.restart, *(lambda name=name: kill(name) for name in SERVICES)]
    return chance.sample(every, len(every))


def stream_through_faults(tenant, requests, mishaps, chance):
    with ThreadPoolExecutor(8) as senders:
        for part, mishap in enumerate(mishaps):
            sending = [
                senders.submit(until_acknowledged, tenant, *r)
                for r in requests[part :: len(mishaps)]
            ]
            chance.choice(sending[: len(sending) // 2]).result()
            mishap()
            for each in sending:
                each.result()


def judge_through_faults(tenant, audit, judge, mishaps):
    """The judge is let through a few replies before each fault, so that work is always in hand."""
    allowed = threading.Semaphore(0)
    judge.answer = lambda request: allowed.acquire() and fussy(request)
    until_acknowledged(tenant, f"audits/{audit}/close", "{}")
    for mishap in mishaps:
        asked = len(judge.requests)
        allowed.release(30)
        eventually(lambda asked=asked: len(judge.requests) > asked + 10, 600)
        mishap()
    allowed.release(100_000)


async def opened_contents(settings, owners):
    async with open_mongo(settings) as store:
        named = [(owner, await store.contents.names(owner, "")) for owner in owners]
        return [
            x for owner, names in named for x in (await store.contents.fetch(owner, names)).values()
        ]


def test_nothing_is_lost_doubled_or_leaked(desk, judge, kafka, mongo, collector, tmp_path_factory):
    chance, (otlp_url, spans) = random.Random(SEED), collector
    chats, planted = demo_chats(tmp_path_factory.mktemp("source"), CONVERSATIONS)
    judge.answer = fussy
    period = ["--from", DEMO_SCOPE["first_day"], "--to", DEMO_SCOPE["last_day"]]
    desk.run("audit", chats, "--rubric", DEMO_RUBRIC, "--out", "out", *period, *judge.options)
    quiet, paid_when_quiet = desk.content(), len(judge.requests)
    records = [json.loads(line) for line in chats.read_bytes().splitlines()]
    folder = tmp_path_factory.mktemp("chaos")
    with running("chaos", folder, kafka, mongo, judge, {"redaction": 2}, otlp_url) as site:
        tenant, judge.requests = site.tenant(), []
        audit = tenant.open(**DEMO_SCOPE, rubric=DEMO_RUBRIC.read_text(encoding="utf-8"))
        requests = requests_for(records, chance)
        stream_through_faults(tenant, requests, faults(site, kafka, mongo, chance), chance)
        judge_through_faults(tenant, audit, judge, faults(site, kafka, mongo, chance))
        standing = tenant.until(audit, 600, status="drafted")
        content = tenant.call("GET", f"audits/{audit}/dossier.json").json()["content"]
        site.operator("log", "export", audit, "--out", folder / "evidence.zip")
        assert site.cluster.down() == []

    assert (standing["dead_letters"], standing["failed_passes"], content["voided_draws"]) == (
        0,
        0,
        [],
    )
    assert content["population"]["size"] == CONVERSATIONS
    assert content["population"]["sha256"] == quiet["population"]["sha256"]
    assert content["results_sha256"] == quiet["results_sha256"]
    assert content["judging"]["quotes_discarded"] > 0
    assert replay(folder / "evidence.zip", expect=standing["sha256"])
    # Only what was in flight when judging was killed is paid for again.
    assert (
        paid_when_quiet <= len(judge.requests) <= paid_when_quiet + site.settings.judge_concurrency
    )

    with MongoClient(mongo.url) as client:
        database = client["chaos"]
        dump = [
            bson.encode(row)
            for name in database.list_collection_names()
            for row in database[name].find()
        ]
    owners = [audit, intake_of(tenant.client)]
    places = {
        "Kafka's files": (kafka.data(), audit),
        "MongoDB's files": (mongo.files(), audit),
        "MongoDB's dump": (dump, audit),
        "the contents, decrypted": (
            asyncio.run(opened_contents(site.settings, owners)),
            "[NAME_1]",
        ),
        "the logs": ([path.read_bytes() for path in site.cluster.logs.iterdir()], "/v1/turns"),
        "the spans": (spans, "gen_ai.request.model"),
    }
    assert len(finder(planted)(chats.read_bytes())) > 0.95 * len(planted)
    found_in = finder(planted | {control.encode() for _, control in places.values()})
    for place, (bodies, control) in places.items():
        found = set().union(*map(found_in, bodies))
        assert control.encode() in found, place
        assert found & planted == set(), place
