"""The examples of running a server, and of sending it conversations and decisions."""

import json
from datetime import UTC, datetime

import httpx

from tests.manual.reader import runs
from tests.support.chats import chat
from tests.support.people import PASSWORD, enrol
from tests.support.server import Tenant, eventually
from veedor import dead_letters, topics
from veedor.bus import Message


@runs("docs/deploying.md", "--ops-port 9000")
def test_one_server_is_started_as_the_page_says(visitor, site, model, blocks):
    ports = {"8000": str(httpx.URL(site.url).port), "9000": str(httpx.URL(site.ops_url).port)}
    visitor.stand_ins |= {"http://localhost:11434/v1": model.url, "MODEL": "made-up"}
    *settings, start = blocks[0].lines
    assert [visitor.type(line) for line in settings] == [model.url, "made-up"]
    assert visitor.desk.settings.keys() > {"VEEDOR_JUDGE_URL", "VEEDOR_JUDGE_MODEL"}
    assert [ports.get(word, word) for word in start.split()[1:]] == site.process.args[1:]
    eventually(lambda: f"{site.url}/set-up?code=" in site.log.read_text())
    assert httpx.get(f"{site.ops_url}/metrics").is_success


@runs("docs/people.md", "people add marta", "/v1/me", "openssl genpkey")
def test_people_are_enrolled_log_in_and_bring_a_key(visitor, site, blocks):
    enrolling, logging_in, making_a_key = blocks
    link = visitor.follow(enrolling)[1].strip()
    assert "Ana Ruiz" in httpx.get(link).text
    accepted = {"invitation": httpx.URL(link).params["code"], "password": PASSWORD}
    httpx.post(f"{site.url}/v1/invitations/accept", json=accepted).raise_for_status()
    _, token, me = visitor.follow(logging_in)
    assert json.loads(me)["id"] == "ana" and "technical_lead" in me
    public = visitor.follow(making_a_key)[1]
    said = {"public_key": public, "password": PASSWORD}
    Tenant(site.url, None, token).call("PUT", "me/key", None, json=said).raise_for_status()
    assert visitor.type("veedor people public-key ana") == public


@runs("docs/streaming.md", "clients create", "audits open", "api()", "import os", "OTEL_EXPORTER")
def test_a_stream_is_audited_by_command_by_curl_and_in_python(visitor, blocks, monkeypatch):
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SpanExportResult

    starting, by_command, by_curl, in_python, exporting = blocks
    visitor.desk.chats(chat(number, agent="lumi") for number in range(6))
    for block in (starting, by_command, exporting):
        visitor.follow(block)
    assert visitor.desk.content()["population"]["size"] == 6
    visitor.shell(by_curl.text)
    assert visitor.desk.content(".")["population"]["size"] == 1
    for name, value in visitor.desk.settings.items():
        monkeypatch.setenv(name, value)
    visitor.python(in_python)
    assert "Status: draft" in visitor.type("veedor verify evidence.zip")

    # Without this setting the exporter would go to an address of its own choosing.
    assert visitor.desk.settings["OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"].startswith(visitor.site.url)
    (span := TracerProvider().get_tracer("manual").start_span("chat")).end()
    assert OTLPSpanExporter().export([span]) is SpanExportResult.SUCCESS


@runs("docs/retention.md", "veedor purge")
def test_a_client_is_given_a_last_day_and_purged(visitor, blocks):
    tenant = visitor.tenant()
    tenant.send([chat(1)])
    assert "2099-03-31" in visitor.follow(blocks[0])[1]
    tenant.send([chat(1)], 403)


@runs("docs/runbook.md", "dead-letters list")
def test_a_dead_letter_is_listed_sent_again_and_written_off(visitor, site, blocks):
    client = visitor.tenant("banco").client
    unreadable = Message(topics.SEALED, client, b"not sealed")
    visitor.at_front(
        lambda front: dead_letters.park(
            front.ports.store, unreadable, client, 1, "unreadable", datetime.now(UTC)
        )
    )
    listing, resending, writing_off = blocks[0].lines
    assert client in visitor.type(listing) and client in visitor.type(resending)
    (again,) = eventually(lambda: site.operator("dead-letters", "list")["dead_letters"])
    visitor.stand_ins["ID"] = again["id"]
    assert again["id"] in visitor.type(writing_off) and visitor.type(listing) == ""


@runs("docs/monitoring.md", "monitoring set")
def test_monitoring_is_set_shown_and_turned_off(visitor, model, blocks):
    tenant = visitor.tenant()
    visitor.stand_ins["https://alerts.example/veedor"] = model.url
    setting, showing, ending = blocks[0].lines
    assert "whsec_" in visitor.type(setting)
    tenant.send([chat(1, metadata={"topic": "parcels"}, started_at=datetime.now(UTC).isoformat())])
    eventually(lambda: "parcels" in visitor.type(showing))
    visitor.type(ending)


@runs("docs/decisions.md", "holder_matches", "veedor.record_events")
def test_a_rule_is_registered_and_a_decision_has_no_gap(visitor, site, blocks):
    rule, example = blocks
    tenant = visitor.tenant()
    lead = enrol(site, f"{tenant.client}_lea", {tenant.client: ["technical_lead"]})
    terms = {"model_or_rule_version": "rules/1", "owner": "finance", "in_force_from": "2025-01-01"}
    component = {"event": "component", "rule": json.loads(rule.text)} | terms
    assert tenant.post("decisions/events", component, 200)["recorded"] == 1
    shown = visitor.python(example, url=site.url, key=tenant.key, token=lead.token)["shown"]
    assert (shown["status"], shown["gaps"]) == ("written", [])
