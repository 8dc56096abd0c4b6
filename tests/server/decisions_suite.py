"""Decisions over HTTP, embedded and on a cluster. A test module gives it a `site` fixture."""

import asyncio
import gzip
import json
import re
from types import SimpleNamespace

import pytest
from rdflib import Graph

from tests.conftest import ROOT
from tests.decisions.story import IBAN, ID, OBJECT, SOURCES, story
from tests.retention.planted import on_disk
from tests.support.people import enrol, front_at
from veedor.client import Client
from veedor.errors import BadInput, CheckFailed

EVENTS, BATCH = "decisions/events", "decisions/events/batch"
RAW = ("Marta", "marta.ruiz@", "hunter2", "4502 0005", "Zebra-unread")
CONTROL = "porridge-control"


def jsonl(events):
    return "".join(json.dumps(event) + "\n" for event in events)


def send(tenant, body, status=200, **options):
    content = jsonl(body) if isinstance(body, list) else body
    return tenant.post(BATCH, content=content, status=status, **options)


def reconstructed(office, person, decision, status=200, **more):
    path = f"clients/{office.tenant.client}/decisions/reconstruct"
    return person.post(path, {"decision_id": decision} | more, status)


def gaps_of(shown):
    return {gap["code"] for gap in shown["gaps"]}


async def opened_contents(site, client):
    async with front_at(site.desk) as front:
        store, found = front.ports.store, []
        for chain in await store.ledger.chains(client):
            names = await store.contents.names(chain, "")
            found += (await store.contents.fetch(chain, names)).values()
            found += await store.ledger.lines(chain)
    return b"\n".join(found)


class DecisionsSuite:
    @pytest.fixture(scope="class")
    @classmethod
    def office(cls, site):
        tenant, other = site.tenant(), site.tenant()
        roles = {"lead": "technical_lead", "analyst": "analyst"}
        people = {
            name: enrol(site, f"{name}-{tenant.client}", {tenant.client: [role]})
            for name, role in roles.items()
        }
        stranger = enrol(site, f"lead-{other.client}", {other.client: ["technical_lead"]})
        assert send(tenant, story())["recorded"] == 12
        at = f"clients/{tenant.client}"
        return SimpleNamespace(tenant=tenant, other=other, stranger=stranger, at=at, **people)

    @pytest.fixture
    def traces_left(self, site, office):
        """Gives pairs of a place's bytes and what must be found there. A cluster has others."""
        return lambda _: [
            (site.log.read_bytes(), BATCH),
            (on_disk(site.desk.home), office.tenant.client),
        ]

    def test_a_repeat_changes_nothing_and_a_conflict_refuses_the_whole_batch(self, office):
        again = send(office.tenant, story())
        assert again == {"recorded": 0, "repeated": 12, "expired": 0, "decisions": [ID]}
        changed = story(decision="lost") + story(opened={"actor": "someone-else"})[2:]
        error = send(office.tenant, changed, 409)["error"]
        assert error["code"] == "conflict" and error["message"].startswith("line 13: ")
        reconstructed(office, office.lead, "lost", 404)

    def test_single_events_in_any_order_make_a_decision_whose_gap_is_named(self, office):
        for event in reversed(story(decision="ñ/1", outcome=None, opened={"object_ref": "o"})[2:]):
            assert office.tenant.post(EVENTS, event, 200)["recorded"] == 1
        shown = reconstructed(office, office.lead, "ñ/1")
        assert not shown["ok"] and gaps_of(shown) == {"outcome_missing"}
        assert {each["sent_by"][:4] for each in shown["timeline"]} == {"key:"}

    def test_a_bad_body_is_refused_with_its_line_and_field(self, office):
        good = jsonl(story(decision="refused")[2:3]).encode()
        naive = jsonl(story(decision="refused", approved={"at": "2025-03-04 12:00"})[9:10])
        for body, status, start, field in [
            (good + b"\r\n" + naive.encode(), 422, "line 3: it must be a time", "at"),
            (good + b'{"event": "opened"', 422, "line 2: not valid JSON", None),
            (good + '{"note": "ñ"}'.encode("cp1252"), 422, "line 2: it is not UTF-8", None),
            (b"[" * 100_000, 422, "line 1: a number is too long, or the nesting", None),
            (gzip.compress(good, mtime=0), 422, "line 1: it is not UTF-8", None),
            (b" \n", 422, "The body holds no event", None),
            (good * 1001, 413, "A batch has at most 1,000 lines", None),
        ]:
            error = send(office.tenant, body, status)["error"]
            assert (error["message"][: len(start)], error["field"]) == (start, field)
        office.tenant.post(EVENTS, {"note": "x" * 200_000}, 413)
        reconstructed(office, office.lead, "refused", 404)

    def test_files_are_checked_by_hashes_made_at_the_caller(self, office, site, tmp_path):
        changed, files = tmp_path / "bank-letter.txt", sorted(SOURCES.iterdir())
        changed.write_text("Another account.")
        with Client(site.url, office.lead.token) as veedor:
            sound = veedor.reconstruct(office.tenant.client, ID, files)
            unsound = veedor.reconstruct(office.tenant.client, ID, [changed])
            with pytest.raises(BadInput, match=r"gone\.txt: No such file"):
                veedor.reconstruct(office.tenant.client, ID, [tmp_path / "gone.txt"])
        assert (sound["ok"], sound["files_checked"], sound["unchecked"]) == (True, [0, 1, 2], [])
        assert gaps_of(unsound) == {"input_changed"}
        short = [{"path": "a.txt", "sha256": "0"}]
        error = reconstructed(office, office.lead, ID, 422, files=short)["error"]
        assert error["field"] == "files.0.sha256"

    @pytest.mark.filterwarnings("ignore:ConjunctiveGraph")
    def test_each_way_to_read_is_by_role_and_is_recorded_under_the_person(self, office):
        def read_all(person):
            listed = person.call("GET", f"{office.at}/decisions")
            (key,) = (x["key"] for x in listed.json()["decisions"] if x["decision_id"] == ID)
            asked = {"reconstruct": {"decision_id": ID}, "of-object": {"object_ref": OBJECT}}
            answers = [listed]
            for path, body in asked.items():
                answers.append(person.call("POST", f"{office.at}/decisions/{path}", json=body))
            for rest in ("", "/prov", "/prov?format=json-ld"):
                answers.append(person.call("GET", f"{office.at}/decisions/{key}{rest}"))
            return answers

        assert not any(OBJECT in each.text for each in read_all(office.analyst))
        answers = read_all(office.lead)
        assert all(OBJECT in each.text for each in answers)
        for answer in answers[-2:]:
            media_type = answer.headers["content-type"].partition(";")[0]
            assert len(Graph().parse(data=answer.text, format=media_type)) > 50
        reads = answers[3].json()["reads"]
        own = [x for x in reads if x["reader"] == office.analyst.person.actor]
        assert [x["purpose"] for x in own] == ["list", "reconstruct", "view", "export", "export"]
        assert all(x["withheld"] and x["roles"] == ["analyst"] for x in own)
        (policy,) = office.analyst.call("GET", f"{office.at}/register").json()["policies"]
        assert policy["terms"]["policy_id"] == "supplier-bank-changes"
        reads = office.analyst.call("GET", f"{office.at}/register").json()["reads"]
        assert reads[-1]["roles"] == ["analyst"]

    def test_to_another_client_the_decisions_do_not_exist(self, office):
        key = reconstructed(office, office.lead, ID)["record"]["chain"]
        ways = [("GET", f"decisions{rest}", None) for rest in ("", f"/{key}", f"/{key}/prov")]
        ways += [("GET", "register", None), ("POST", "decisions/reconstruct", {"decision_id": ID})]
        ways += [("POST", "decisions/of-object", {"object_ref": OBJECT})]
        for method, path, body in ways:
            for caller, status in (office.stranger, 404), (office.other, 404), (office.tenant, 401):
                caller.call(method, f"{office.at}/{path}", status, json=body)
        for name in (key, ID):
            office.stranger.call("GET", f"clients/{office.other.client}/decisions/{name}", 404)
        send(office.lead, story(), 401)

    def test_the_manuals_example_makes_a_decision_with_no_gap(self, office, site, monkeypatch):
        manual = (ROOT / "docs" / "decisions.md").read_text(encoding="utf-8")
        monkeypatch.chdir(ROOT)
        names = {"url": site.url, "key": office.tenant.key, "token": office.lead.token}
        for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
            exec(example.replace('"acme"', repr(office.tenant.client)), names)
        shown = names["shown"]
        assert (shown["status"], shown["gaps"], shown["files_checked"]) == ("written", [], [0])
        with Client(site.url, office.tenant.key) as veedor:
            decision = veedor.decision(shown["envelope"]["decision_id"])
            with pytest.raises(CheckFailed, match="on record with other values"):
                decision.record("opened")
            with pytest.raises(BadInput, match="field aprover: line 1"):
                decision.record("approved", aprover="x")

    def test_nothing_raw_rests_or_is_logged(self, office, site, traces_left):
        note = f"{CONTROL}. Marta Ruiz wrote from marta.ruiz@example.com"
        action = {"name": "pay", "parameters": {"iban": IBAN, "password": "hunter2"}}
        opened = {"note": note, "object_ref": "crm:marta.ruiz@example.com"}
        events = story(decision="loaded", opened=opened, proposed={"proposed_action": action})
        refused = story(decision="loaded", opened={"note": RAW[-1]})
        assert all(each in jsonl(events + refused) for each in RAW)
        bodies = {200: events, 409: refused, 422: story(opened={"at": RAW[-1]})}
        answers = [
            office.tenant.call("POST", BATCH, s, content=jsonl(x)) for s, x in bodies.items()
        ]
        asked = {"object_ref": opened["object_ref"]}
        answers.append(office.lead.call("POST", f"{office.at}/decisions/of-object", json=asked))
        for body, control in [
            (asyncio.run(opened_contents(site, office.tenant.client)), CONTROL),
            (b"".join(each.content for each in answers), CONTROL),
            *traces_left([each.headers["traceparent"].split("-")[1] for each in answers]),
        ]:
            assert control.encode() in body
            assert [each for each in RAW if each.encode() in body] == [], control

    def test_nothing_is_taken_without_the_data_agreement(self, office, site):
        admin = enrol(site, f"admin-{office.other.client}", administrator=True)
        admin.call("DELETE", f"clients/{office.other.client}/agreement", None).raise_for_status()
        assert send(office.other, story(), 403)["error"]["code"] == "no_agreement"
        office.other.post(EVENTS, story()[0], 403)
        admin.call("GET", f"{office.at}/decisions", 404)
