"""The pages of decisions, with the real service layer and recorder behind them."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from types import SimpleNamespace
from typing import get_args

import pytest
import pytest_asyncio

from tests.decisions.story import ID, OBJECT, SOURCES, read, send, story
from tests.support.chats import chat
from tests.support.engagement import open_office
from tests.support.judge import Judge
from tests.support.people import Reader, in_process, text_of
from veedor.access import RateLimit
from veedor.decisions import Purpose
from veedor_app.serving.web import api_on
from veedor_console.language import LANGUAGES, catalogue
from veedor_decisions import api, events, reads
from veedor_decisions.api import CODES
from veedor_decisions.checks import Status
from veedor_decisions.values import TIERS, Classification, Standing

HTML = '<img src=x onerror="alert(1)">'
AT = "/decisions/acme"
OLD = {"event": "policy", "policy_id": HTML, "policy_version": "2", "owner": HTML}
OLD |= {"in_force_from": "2024-01-01", "in_force_until": "2024-12-31", "tests": [HTML]}
FAULTS = {
    "opened": {"at": "2025-03-04T08:00:00Z", "note": HTML, "supersedes": ID},
    "proposed": {
        "policy_id": HTML,
        "policy_version": "2",
        "reason_codes": [{"code": HTML, "text": HTML}],
        "from_state": "waiting",
    },
    "approved": {"approver": "clerk-17", "expires_at": "2025-03-04"},
    "outcome": None,
}

in_the_office = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def scene(tmp_path_factory):
    with Judge() as judge:
        async with open_office(tmp_path_factory.mktemp("decisions"), judge) as office:
            await office.take_on("other", {"otto": ["technical_lead"]})
            await send(office.front, story() + story(OLD, decision=HTML, **FAULTS), "acme")
            app, pages = api_on(office.front), {}
            for name in (ID, HTML):
                pages[name] = f"{AT}/{(await read(office.front, name, client='acme')).record.chain}"
            people = {name: Reader(app, someone) for name, someone in office.people.items()}
            yield SimpleNamespace(office=office, sound=pages[ID], faulty=pages[HTML], **people)


def card(response, name):
    section = re.search(rf'<section class="card" id="{name}">.*?</section>', response.text, re.S)
    return text_of(SimpleNamespace(text=section[0]))


def test_every_code_has_words_and_the_english_ones_are_the_reconstructions():
    steps = [name for name, kind in events.KINDS.items() if issubclass(kind, events.Step)]
    families = {"status": get_args(Status), "tier": TIERS, "needs": TIERS, "event": steps}
    families |= {"class": get_args(Classification), "detail": get_args(Standing)}
    families |= {"purpose": get_args(Purpose), "means": set(get_args(Status)) - {"erased"}}
    words = catalogue("en")
    assert {f"decisions.{f}.{x}" for f, each in families.items() for x in each} <= words.keys()
    assert {code: words.get(f"decisions.code.{code}") for code in CODES} == {
        code: sentence for code, (_, _, sentence) in CODES.items()
    }


@in_the_office
async def test_a_page_has_the_decision_first_and_each_gap_in_its_class(scene):
    page = await scene.lea.get(scene.faulty)
    assert re.findall(r'<section class="card" id="(\w+)"', page.text) == [
        *("decision", "reasons", "sources", "gaps"),
        *("source", "execution", "authority", "outcome"),
        *("timeline", "readers", "record"),
    ]
    for said in ("Written without authority", "Sensitive action", "Approver clerk-17"):
        assert said in card(page, "decision")
    assert "not that it was right" in card(page, "sources")
    assert "reviewed → approved Valid until 2025-03-04 23:59:59" in card(page, "timeline")
    planted = {"approver_is_requester": "authority", "approval_expired": "authority"}
    planted |= {"policy_not_in_force": "execution", "outcome_missing": "outcome"}
    for code, own in planted.items():
        cards = ("gaps", "source", "execution", "authority", "outcome")
        assert [name for name in cards if CODES[code][2] in card(page, name)] == ["gaps", own]
    sound = text_of(await scene.lea.get(scene.sound))
    assert "No gap found. 3 things were not checked." in sound and "A later decision" in sound


@in_the_office
@pytest.mark.parametrize("language", LANGUAGES)
async def test_users_text_stays_text_and_gaps_are_in_the_readers_language(scene, language):
    asking = {"headers": {"Accept-Language": language}}
    for path in (AT, f"{AT}/register", f"{scene.faulty}/object", scene.faulty):
        page = await scene.lea.get(path, **asking)
        assert "<img" not in page.text and HTML in text_of(page)
    said = card(page, "gaps")
    assert catalogue(language)["decisions.code.approval_expired"] in said
    english = ("The approv", "ended", "leaves")
    assert [each in said for each in english] == [language == "en"] * 3


@in_the_office
async def test_fields_are_shown_by_role_and_the_page_says_who_has_read_it(scene):
    classified = (OBJECT, "bank-letter", "ACCOUNT_", "7f3a9c21", "numbers already on file")
    paths = (AT, scene.sound, f"{scene.sound}/prov", f"{scene.sound}/prov?format=json-ld")
    for reader, expected in ((scene.ana, []), (scene.lea, list(classified))):
        seen = "".join([(await reader.get(path)).text for path in paths])
        assert [each for each in classified if each in seen] == expected
    await scene.ana.get(f"{scene.sound}/object", 403)
    await scene.ana.post(f"{AT}/find", {"sought": OBJECT}, 404)
    readers = card(await scene.lea.get(scene.sound), "readers")
    assert re.search(r"person:ana Analyst Exported . 2 Opened . 1 In a list . 1 Classif", readers)
    await scene.ana.get(f"{AT}/register")
    assert "person:ana Analyst Opened" in card(await scene.lea.get(f"{AT}/register"), "readers")


@in_the_office
async def test_an_id_or_an_object_is_found_without_entering_an_address(scene):
    assert (await scene.lea.post(f"{AT}/find", {"sought": ID})).headers["location"] == scene.sound
    about = text_of(await scene.lea.post(f"{AT}/find", {"sought": OBJECT}, 200))
    assert f"Supersedes: {ID}" in about and f"Superseded by: {HTML}" in about
    for sought in ("", "nothing"):
        assert "No decision has" in text_of(
            await scene.lea.post(f"{AT}/find", {"sought": sought}, 404)
        )


@in_the_office
async def test_hashes_from_the_browser_show_which_source_changed(scene):
    letter = sha256((SOURCES / "bank-letter.txt").read_bytes()).hexdigest()
    files = [{"path": name, "sha256": letter} for name in ("bank-letter.txt", "change-request.txt")]
    page = await scene.lea.post(scene.sound, {"hashes": json.dumps({"files": files})}, 200)
    states = re.findall("Changed|Matches your file|Not checked", card(page, "sources"))
    assert states == ["Changed", "Matches your file", "Not checked"]
    for hashes in ("", '{"files": []}'):
        await scene.lea.post(scene.sound, {"hashes": hashes}, 422)


@in_the_office
async def test_to_another_client_there_is_no_such_page(scene):
    assert (await scene.otto.get("/decisions", 303)).headers["location"] == "/decisions/other"
    for path in (AT, f"{AT}/register", scene.sound, f"{scene.sound}/object", f"{scene.sound}/prov"):
        await scene.otto.get(path, 404)
    await scene.otto.get(scene.sound.replace("acme", "other"), 404)
    await scene.otto.post(f"{AT}/find", {"sought": ID}, 404)


@in_the_office
async def test_an_older_gap_comes_before_later_decisions_and_no_page_drops_one(scene, monkeypatch):
    def advice(number, reason):
        opened = {"at": f"2025-03-04T08:{number:02}:00Z", "tier": "recommendation"}
        source = {"ref": "a", "hash": "0" * 64, "version": "1", "effective_at": "2025-01-01"}
        source |= {"observed_at": opened["at"]}
        proposed = {"proposed_action": "refer_to_treasury", "reason_codes": reason}
        _, _, first, sourced, _, _, last, *_ = story(
            decision=f"d{number}", opened=opened, proposed=proposed
        )
        facts = {"holder_matches": False}
        return [first, sourced | {"input_refs": [source | {"facts": facts}]}, last]

    for module in (reads, api):
        monkeypatch.setattr(module, "PAGE", 2)
    monkeypatch.setattr(reads, "RANKED", 4)
    reasons = [[] if n in (0, 2) else [{"code": "A", "text": "So."}] for n in range(6)]
    stated = [event for n, reason in enumerate(reasons) for event in advice(n, reason)]
    await send(scene.office.front, story()[:2] + stated, "other")
    pages = [(await scene.otto.get(f"/decisions/other?start={n}")).text for n in (0, 2, 4)]
    assert "".join(re.findall(r"<bdi>d(\d)<", "".join(pages))) == "254301"
    assert "With gaps: 1 of 4" in pages[1] and "decisions 1 to 4 of 6" in pages[1]
    assert ['rel="next"' in page for page in pages] == [True, True, False]
    await scene.otto.get("/decisions/other?start=6", 404)


@in_the_office
async def test_an_expired_decision_shows_nothing_of_its_contents(scene):
    front = scene.office.front
    later = replace(front.ports, clock=lambda: datetime(2026, 12, 31, tzinfo=UTC))
    today = replace(front.ports, clock=lambda: datetime(2025, 3, 6, tzinfo=UTC))
    brief = story(decision="brief", opened={"retention": "P5D", "object_ref": "brief-object"})
    await send(replace(front, ports=today), brief, "acme")
    reader = Reader(api_on(replace(front, ports=later)), scene.office.people["lea"])
    found = await scene.lea.post(f"{AT}/find", {"sought": "brief"})
    said = text_of(await reader.get(found.headers["location"]))
    assert "its retention ended" in said and "clerk-17" not in said and "brief" not in said


@in_the_office
async def test_an_audits_own_acts_are_envelopes(scene):
    audit = await scene.office.engage()
    await audit.judge(map(chat, range(3)))
    acts = f"/audits/{audit.id}/acts"
    assert f'href="{acts}"' in (await scene.ana.get(f"/audits/{audit.id}")).text
    (link,) = re.findall(rf'href="({AT}/[^"]+)"', (await scene.ana.get(acts)).text)
    page = await scene.ana.get(link, headers={"Accept-Language": "es"})
    assert "Congelar la rúbrica" in card(page, "decision") and "person:paz" in card(
        page, "decision"
    )
    assert "freeze-1.ttl" in (await scene.ana.get(f"{link}/prov")).headers["content-disposition"]


@in_the_office
async def test_a_batch_counts_each_line_against_the_rate(scene):
    app = api_on(scene.office.front)
    app.state.rate = RateLimit(3, clock=lambda: 0)
    http = in_process(app, headers={"Authorization": f"Bearer {scene.office.keys['acme']}"})
    body = "\n".join(map(json.dumps, story()))
    answers = [await http.post("/v1/decisions/events/batch", content=body) for _ in range(2)]
    assert [each.status_code for each in answers] == [200, 429]
