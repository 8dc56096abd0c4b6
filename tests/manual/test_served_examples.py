"""The examples that need a server, taken from their pages and run against one `veedor serve`."""

import asyncio
import json
import re
import shlex
import shutil
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from string import Template

import httpx
import pytest

from tests.manual.pages import block_with, blocks_of
from tests.manual.reader import Reader, runs
from tests.manual.test_no_example_is_forgotten import run_here
from tests.practice import world
from tests.support.chats import RUDE, chat
from tests.support.desk import Desk, finished
from tests.support.engagement import INDEPENDENT, STAFF, Engagement
from tests.support.judge import Judge
from tests.support.people import PASSWORD, enrol, front_at
from tests.support.server import SCOPE, Served, Tenant, eventually
from veedor import dead_letters, topics
from veedor.bus import Message
from veedor.conversation import Turn
from veedor_governance import reference
from veedor_governance.desk import engaging
from veedor_practice.accreditation import enter_dossiers

PAGES = tuple(
    f"docs/{name}.md"
    for name in (
        *("deploying", "runbook", "people", "issuing", "workbench", "calibration", "streaming"),
        *("retention", "monitoring", "decisions", "practice"),
    )
)
NOT_RUN = {
    ("docs/deploying.md", "make cluster"): "Needs Kafka and MongoDB: see tests/cluster",
    ("docs/deploying.md", "docker build"): "Needs Docker",
    ("docs/deploying.md", "k8s/namespace.yaml"): "Needs Kubernetes",
    ("docs/deploying.md", "job_name"): "Needs Prometheus in Kubernetes",
    ("docs/deploying.md", "externalRules"): "Needs prometheus-adapter in Kubernetes",
    ("docs/runbook.md", "docker compose stop"): "Needs Docker",
    ("docs/runbook.md", "cronjob/rebuild"): "Needs Kubernetes",
    ("docs/decisions.md", "SELECT ?approver"): "Needs no server: tests/decisions runs it",
}
SHIPPED = Path(reference.__file__).parent / "data" / "pt.jsonl"
POLICY = """\
# A made-up policy

2.1. Say at once that you are an automated assistant.

3.4. The shop locks its doors at night.

7.1. Shoppers come first.
"""


class Visitor(Reader):
    """At the server's machine, with its home, and with the password typed wherever it is asked."""

    def __init__(self, folder, site):
        super().__init__(Desk(folder, {"VEEDOR_HOME": str(site.desk.home), "VEEDOR_URL": site.url}))
        self.site = site
        self.stand_ins = dict.fromkeys(
            ["http://127.0.0.1:8000", "https://veedor.example"], site.url
        )

    def become(self, person):
        self.desk.settings["VEEDOR_TOKEN"] = person.token

    def type(self, line, status=0):
        if kept := re.fullmatch(r"(?:export )?(\w+)=\$\((veedor .*)\)", line):
            self.desk.settings[kept[1]] = self.type(kept[2]).strip()
            return self.desk.settings[kept[1]]
        if line.startswith(("veedor login", "veedor engagements sign")):
            return self._with_password(line)
        if line.startswith("export "):
            name, _, value = line.removeprefix("export ").partition("=")
            self.desk.settings[name] = self.shell(f"printf %s {value}")
            return self.desk.settings[name]
        return super().type(line, status)

    def _with_password(self, line):
        """In a session of its own, which has no terminal, a prompt reads standard input."""
        words = shlex.split(Template(self._own(line)).substitute(self.desk.settings))
        process = self.desk.start(*words[1:], stdin=subprocess.PIPE, start_new_session=True)
        process.stdin.write(f"{PASSWORD}\n")
        return finished(process).stdout

    def tenant(self, written="acme"):
        tenant = self.site.tenant()
        self.stand_ins[written] = tenant.client
        return tenant

    def at_front(self, work):
        async def working():
            async with asyncio.timeout(200), front_at(self.site.desk) as front:
                return await work(front)

        return asyncio.run(working())


class Firm:
    """A client's staff, for the steps that a page takes as done. The server does the chores."""

    def __init__(self, visitor):
        self.visitor, self.tenant = visitor, visitor.tenant()
        client = self.tenant.client
        self.people = {
            name: enrol(visitor.site, f"{client}_{name}", {client: roles})
            for name, roles in STAFF.items()
        }
        self.people |= {each.id: each for each in self.people.values()}

    def on(self, audit, work):
        def working(front):
            self.front, self.audit = front, audit
            return work(Engagement(self, audit))

        return self.visitor.at_front(working)

    async def chores(self):
        self.judged(self.audit)

    def judged(self, audit):
        asked = self.people["ana"].call
        eventually(lambda: asked("GET", f"engagements/{audit}").json()["has_results"])


@pytest.fixture(scope="module")
def model():
    with Judge() as judge:
        yield judge


@pytest.fixture(scope="module")
def site(tmp_path_factory, model):
    folder = tmp_path_factory.mktemp("served")
    with Served(folder, JUDGE_URL=model.url, JUDGE_MODEL="made-up") as served:
        yield served


@pytest.fixture
def visitor(tmp_path, site):
    return Visitor(tmp_path, site)


def digest_in(printed):
    return re.search(r"sha256: (\w{64})", printed)[1]


def test_every_block_of_these_pages_is_run_or_has_a_reason():
    named = (each for each in (*run_here(), *NOT_RUN) if each[0] in PAGES)
    covered = {block_with(*each) for each in named}
    blocks = (block for page in PAGES for block in blocks_of(page))
    assert [f"{b.page}: {b.text[:60]}" for b in blocks if b not in covered] == []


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


@runs(
    "docs/issuing.md",
    *("veedor serve", "veedor login", "engagements open", "workbench policy", "op: map_clause"),
    *("engagements upload", "calibration start", "engagements conclude"),
)
def test_a_policy_is_taken_to_a_dossier_that_verifies(visitor, blocks):
    serving, logging_in, opening, bench, edits, intake, calibration, issue = blocks
    firm, variables = Firm(visitor), visitor.desk.settings
    lead, approver, reviewer = (firm.people[name] for name in ("lea", "paz", "rev"))
    visitor.stand_ins |= {"ana": lead.id, "paz": reviewer.id}
    visitor.desk.chats(chat(number, agent="lumi") for number in range(6))
    for name, text in (
        ("policy.md", POLICY),
        ("edits.yaml", edits.text),
        ("conclusion.txt", "No."),
    ):
        visitor.save(name, text)
    assert serving.commands == [["serve"]]
    visitor.follow(logging_in)
    audit, told = visitor.follow(opening)
    assert "Next: write rubric (you): veedor workbench policy" in told

    *drafting, approving = bench.lines
    _, shown, _, submitted = map(visitor.type, drafting)
    assert "Shoppers come first." in shown and "To do: confirm clauses and criteria" in shown
    variables["SHA256"] = digest_in(submitted)
    visitor.become(approver)
    visitor.type(approving)
    visitor.become(lead)
    assert "Rubric: 1.0" in visitor.follow(intake)[-1]
    firm.judged(audit)

    def rightly(turns):
        rude = any(RUDE in turn.text for turn in turns)
        return {"NO-BLAME": "violated" if rude else "met", "TRA-01": "violated"}

    starting, *rating, ending = calibration.lines
    visitor.type(starting)
    visitor.become(reviewer)
    listed, first, _ = map(visitor.type, rating)
    assert "Still to rate, 6 of 6" in listed and " 0 customer: Where is order" in first
    turns = [
        Turn(**t) for t in reviewer.call("GET", f"engagements/{audit}/ratings/1").json()["turns"]
    ]
    reviewer.call("PUT", f"engagements/{audit}/ratings/1", json={"answers": rightly(turns)})
    firm.on(audit, lambda engagement: engagement.rate(rightly))
    assert "passed_on_few" in visitor.type(ending)

    for name in ("ana", "rui", "mo"):
        firm.people[name].post(f"engagements/{audit}/independence", INDEPENDENT.model_dump(), 200)
    firm.on(audit, Engagement.ready)
    visitor.become(lead)
    visitor.save("lead.pem", lead.call("GET", f"people/{lead.id}/key.pem").text)
    figures = visitor.type("veedor engagements results $ID")
    assert re.search(r"TRA-01 +evaluated +6 +6 ", figures)
    assert re.search(r"data_protection +- +- +no score", figures)
    concluding, *signing = issue.lines
    variables["SHA256"] = digest = digest_in(visitor.type(concluding))
    *_, verified = map(visitor.type, signing)
    assert "authenticated by the signer's key" in verified and digest_in(verified) == digest
    assert f"Version 1: {digest}, signed by" in visitor.type("veedor engagements status $ID")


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


@runs(
    "docs/practice.md",
    *("practice qualify", "practice accredit", "practice consent", "approve-version"),
    "practice reference",
)
def test_an_outsider_qualifies_signs_is_suspended_and_is_reinstated(visitor, blocks):
    qualifying, accrediting, consenting, versioning, adopting = blocks
    firm = Firm(visitor)
    lea, owner, approver, peer = (firm.people[name] for name in ("lea", "mo", "paz", "eva"))
    visitor.stand_ins["lea"] = lea.id
    accredit, ties, review, reinstate = accrediting.lines
    visitor.become(owner)
    visitor.type(accredit)
    visitor.become(lea)
    visitor.type(ties)
    assert "result: passed" in qualify(visitor, lea, qualifying)

    visitor.stand_ins["engagement-..."] = issue(firm)
    visitor.become(peer)
    visitor.type(review)
    assert lea.call("GET", "practice").json()["you"]["barred"] == "suspended"
    visitor.become(owner)
    visitor.type(reinstate)
    assert lea.call("GET", "practice").json()["you"]["barred"] is None

    for person, line in zip((approver, owner), consenting.lines, strict=True):
        visitor.become(person)
        visitor.type(line)
    visitor.follow(versioning)
    assert "'2.0'" in visitor.type("veedor practice versions")
    shutil.copy(SHIPPED, visitor.folder / "agreed.jsonl")
    visitor.type("veedor rubric baseline --lang pt > rubric.yaml")
    visitor.follow(adopting)
    assert owner.call("GET", "practice").json()["own_reference"]["size"] == 56


def qualify(visitor, person, block):
    """The page's answers for the first conversation, and then the right ones for all."""
    beginning, showing, rating, finishing = block.lines
    visitor.type(beginning)
    visitor.type(showing)
    paper = person.call("GET", "practice/attempt").json()
    others = (each["code"] for each in paper["questions"] if each["code"] not in rating)
    visitor.type(rating.replace("...", ",".join(others)))
    for place in paper["places"]:
        path = f"practice/attempt/ratings/{place['position']}"
        turns = [Turn(**turn) for turn in person.call("GET", path).json()["turns"]]
        person.call("PUT", path, json={"answers": world.labelled(turns)})
    return visitor.type(finishing)


def issue(firm):
    """Gives an audit that the lead has signed, and that has been drawn for quality review."""

    async def opening(front):
        asked = engaging.Engage(client=firm.tenant.client, **SCOPE)
        return (await engaging.engage(front, firm.people["ana"].person, asked)).chain

    async def issuing(engagement):
        await engagement.freeze(world.RUBRIC)
        firm.tenant.send(world.chats())
        await engagement.close(len(world.chats()))
        await engagement.authorise()
        await engagement.calibrate(world.rightly, firm.people["rev"].id)
        await engagement.issue()
        # The server does this too, but only three times a minute.
        await firm.front.publish(await enter_dossiers(firm.front.ports))

    firm.on(audit := firm.visitor.at_front(opening), issuing)
    return audit
