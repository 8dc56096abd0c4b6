"""The seven services as processes, some of them twice, on real Kafka, MongoDB and Jaeger."""

import asyncio
import json

import httpx
import pytest
from aiokafka import AIOKafkaProducer
from prometheus_client.parser import text_string_to_metric_families
from pymongo import MongoClient

from deploy.local.jaeger import start_jaeger
from tests.cluster.running import running
from tests.deploy.named_metrics import named_metrics
from tests.server.audit_suite import AuditSuite
from tests.server.decisions_suite import BATCH, DecisionsSuite
from tests.server.engagement_suite import EngagementSuite
from tests.server.intake_suite import IntakeSuite
from tests.server.monitoring_suite import ShortMonitoringSuite
from tests.server.second_thoughts_suite import SecondThoughtsSuite
from tests.support.chats import chat
from tests.support.judge import Judge, fair
from tests.support.server import eventually
from veedor import topics
from veedor.bus.kafka import open_kafka
from veedor.store.mongo import DERIVED
from veedor_app.api import replay
from veedor_app.wiring import SERVICES, TOPICS


@pytest.fixture(scope="module")
def model():
    with Judge() as server:
        yield server


@pytest.fixture(scope="module")
def jaeger(tmp_path_factory):
    with start_jaeger(tmp_path_factory.mktemp("jaeger")) as server:
        yield server


@pytest.fixture(scope="module")
def site(tmp_path_factory, kafka, mongo, model, jaeger):
    twice = dict.fromkeys(["redaction", "sampling", "judging", "recorder"], 2)
    folder = tmp_path_factory.mktemp("services")
    with running(
        "services", folder, kafka, mongo, model, twice, jaeger.otlp_url, IDLE_SECONDS=4
    ) as site:
        yield site


@pytest.fixture
def tenant(site, model):
    model.answer = fair
    return site.tenant()


class TestIntake(IntakeSuite):
    pass


class TestAudits(AuditSuite):
    pass


class TestDecisions(DecisionsSuite):
    @pytest.fixture
    def traces_left(self, site, office, kafka, mongo, jaeger):
        def spans(trace):
            url = f"{jaeger.query_url}/api/traces/{trace}"
            return eventually(lambda: b"http.route" in (body := httpx.get(url).content) and body)

        return lambda traces: [
            (b"".join(map(spans, traces)), BATCH),
            (b"".join(path.read_bytes() for path in site.cluster.logs.iterdir()), BATCH),
            (b"".join(kafka.data()), office.tenant.client),
            (b"".join(mongo.files()), office.tenant.client),
        ]


class TestMonitoring(ShortMonitoringSuite):
    pass


class TestEngagements(EngagementSuite, SecondThoughtsSuite):
    pass


def publish_as_a_stranger(site, messages):
    async def publish():
        async with AIOKafkaProducer(bootstrap_servers=site.settings.kafka_brokers) as producer:
            for topic, body in messages:
                for partition in range(site.settings.kafka_partitions):
                    name = site.settings.kafka_prefix + topic
                    # Copies of one message that are set aside at the same moment make one letter.
                    await producer.send_and_wait(
                        name,
                        body,
                        key=b"%d" % partition,
                        partition=partition,
                        headers=[("x", None)],
                    )

    asyncio.run(publish())


def letters(site, *arguments):
    return site.operator("dead-letters", "list", *arguments)["dead_letters"]


def test_junk_on_every_partition_of_every_topic_is_set_aside_and_holds_up_nothing(
    site, tenant, mongo
):
    consumed = [topic for topic in TOPICS if topic != topics.LOG]
    publish_as_a_stranger(site, [(topic, b"I am Zuleika Quintanilla \xff") for topic in TOPICS])
    tenant.send(map(chat, range(12)))
    assert tenant.drafted(tenant.open())["sample"]["size"] == 12
    found = eventually(lambda: len(listed := letters(site)) == 3 * len(consumed) and listed)
    assert {letter["topic"] for letter in found} == set(consumed)
    logs = b"".join(path.read_bytes() for path in site.cluster.logs.iterdir())
    assert b"dead letter" in logs
    assert b"Zuleika" not in json.dumps(found).encode() + logs + b"".join(mongo.files())
    site.operator("dead-letters", "write-off", *(x["id"] for x in found), "--reason", "Junk")
    assert letters(site) == []


@pytest.mark.parametrize("remedy", ["resend", "write-off"])
def test_publishing_straight_to_kafka_and_what_a_refused_message_does(site, tenant, remedy):
    def send(numbers):
        site.desk.chats(map(chat, numbers))
        only = {"VEEDOR_API_KEY": tenant.key, "VEEDOR_MONGO_URL": "", "VEEDOR_KEYRING": ""}
        site.desk.run("send", "chats.jsonl", "--kafka", env=only)

    audit = tenant.open(rules_only=True)
    send(range(3))
    assert tenant.drafted(tenant.open(rules_only=True, seed="first"))["sample"]["size"] == 3
    site.desk.run("clients", "end-agreement", tenant.client)
    send([3, 4])
    (letter,) = eventually(lambda: letters(site, "--client", tenant.client))
    assert (letter["records"], letter["cause"]) == (2, "the client has no data agreement in force")
    again = ["--agreement", "DPA-2", "--signed-by", "Legal", "--signed-on", "2026-02-01"]
    site.desk.run("clients", "agree", tenant.client, *again)
    tenant.post(f"audits/{audit}/close")
    tenant.until(audit, status="closing", waiting_for="dead_letters", dead_letters=1)
    site.operator(
        "dead-letters", remedy, letter["id"], *["--reason", "Lost"] * (remedy != "resend")
    )
    population = tenant.drafted(audit)["population"]
    expected = (5, {}) if remedy == "resend" else (3, {"written_off": 2})
    assert (population["size"], population["skipped_by_cause"]) == expected


def test_closing_waits_for_what_a_stopped_service_has_not_seen(site, tenant):
    audit = tenant.open(rules_only=True)
    assert site.cluster.stop("redaction") == [0, 0]
    tenant.send(map(chat, range(7)))
    tenant.post(f"audits/{audit}/close")
    lag = f'veedor_consumer_lag{{group="redaction",topic="{topics.SEALED}"}} 1.0'
    eventually(lambda: lag in httpx.get(site.cluster.ops_urls("ingestion")[0] + "/metrics").text)
    assert tenant.standing(audit)["waiting_for"] == "intake"
    site.cluster.start("redaction")
    assert tenant.until(audit, status="drafted")["population"] == 7
    site.cluster.wait_ready()


def test_one_trace_follows_a_conversation_through_every_service(site, tenant, jaeger):
    sent = tenant.call("POST", "conversations", 202, json=chat(0))
    tenant.drafted(tenant.open())
    url = f"{jaeger.query_url}/api/traces/{sent.headers['traceparent'].split('-')[1]}"

    def whole_trace():
        (trace,) = httpx.get(url).json()["data"] or [{"processes": {}}]
        services = {process["serviceName"] for process in trace["processes"].values()}
        return services == {f"veedor-{name}" for name in SERVICES} and trace

    spans = eventually(whole_trace)["spans"]
    chats = [span for span in spans if span["operationName"] == "chat made-up"]
    tags = {tag["key"]: tag["value"] for tag in chats[0]["tags"]}
    assert (tags["gen_ai.response.model"], tags["gen_ai.usage.input_tokens"]) == ("made-up-1", 100)
    assert "order 0" not in json.dumps(spans)
    logged = (site.cluster.logs / "verification.log").read_text()
    assert spans[0]["traceID"] in logged


def test_every_metric_that_the_dashboard_and_alerts_name_is_emitted(site, tenant, mongo):
    tenant.send([*map(chat, range(5)), {}])
    tenant.drafted(tenant.open())
    # An outage, for the retries that it causes and the 503 that it must give.
    mongo.stop()
    try:
        publish_as_a_stranger(site, [(topics.REDACTED, b"junk")])
        tenant.call("POST", "conversations", 503, json=chat(9))
        eventually(lambda: not httpx.get(f"{site.url}/readyz").is_success)
        assert httpx.get(f"{site.url}/healthz").is_success
        eventually(lambda: "veedor_delivery_retries_total" in emitted(site))
    finally:
        mongo.start()
    site.cluster.wait_ready()
    assert len(named_metrics()) > 8
    assert named_metrics() - {"up"} - emitted(site) == set()


def emitted(site):
    urls = [url for name in SERVICES for url in site.cluster.ops_urls(name)]
    pages = [httpx.get(f"{url}/metrics").text for url in urls]
    return {
        s.name for page in pages for f in text_string_to_metric_families(page) for s in f.samples
    }


def test_sealed_messages_leave_their_topic_and_the_log_keeps_all(site, tenant):
    async def count(topic):
        async with open_kafka(site.settings, []) as bus:
            return sum([len(page) async for page in bus.read(topic)])

    tenant.post("conversations", chat(0))
    eventually(lambda: asyncio.run(count(topics.SEALED)) == 0)
    assert asyncio.run(count(topics.LOG)) >= 3


def test_the_ledger_and_the_index_are_rebuilt_from_the_log(site, tenant, mongo, tmp_path):
    def snapshot(database):
        return {name: database[name].count_documents({}) for name in DERIVED}

    tenant.send(map(chat, range(30)))
    audit = tenant.open()
    digest = tenant.drafted(audit)["results_sha256"]
    before = tenant.bundle(audit, tmp_path / "before.zip").read_bytes()
    assert set(site.cluster.stop()) == {0}
    with MongoClient(mongo.url) as client:
        database = client[site.settings.mongo_database]
        counts = snapshot(database)
        for name in DERIVED:
            database.drop_collection(name)
        site.operator("log", "export", audit, "--out", tmp_path / "exported.zip")
        rebuilt = site.operator("log", "rebuild")
        assert rebuilt["events_restored"] == counts["events"] > 100
        assert snapshot(database) == counts
    assert site.operator("log", "rebuild")["events_restored"] == 0
    site.cluster.start()
    site.cluster.wait_ready()
    assert (tmp_path / "exported.zip").read_bytes() == before
    assert tenant.bundle(audit, tmp_path / "after.zip").read_bytes() == before
    assert replay(tmp_path / "after.zip").results_sha256 == digest
    assert tenant.drafted(tenant.open(rules_only=True))["population"]["size"] == 30
    assert tenant.standing(audit)["status"] == "drafted"
    tenant.post("conversations", chat(31))
    tenant.until(audit, status="void")
