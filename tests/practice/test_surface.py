"""The routes, the pages and the commands."""

import asyncio
import json
from typing import get_args
from unittest.mock import patch

import httpx
from structlog.testing import capture_logs

from tests.practice.world import CLIENTS, chats, judged, labelled
from tests.support.people import Reader, in_process, text_of
from veedor.conversation import Turn
from veedor.practice.acts import Sector
from veedor.practice.records import Result
from veedor.practice.refusals import REASONS
from veedor_app.serving.web import api_on
from veedor_console.language import catalogue
from veedor_practice.indicators import Figures

TABS = ("qualification", "outsiders", "indicators", "corpus", "method")


def commands(office):
    """Runs `veedor practice` as a person, with its requests taken in this process."""
    http, loop = in_process(api_on(office.front)), asyncio.get_running_loop()

    def request(method, url, **options):
        return asyncio.run_coroutine_threadsafe(http.request(method, url, **options), loop).result()

    async def run(person, *arguments, status=0):
        token = {"VEEDOR_TOKEN": office.people[person].token} if person else {}
        office.desk.settings = {"VEEDOR_URL": "http://veedor.test"} | token
        with patch.object(httpx, "request", request), capture_logs():
            done = await asyncio.to_thread(office.desk.run, *arguments, "--json", status=status)
        return done.stderr if status else json.loads(done.stdout)

    return run


def test_every_refusal_and_every_value_that_a_page_names_has_words():
    families = {
        "error": REASONS,
        "practice.sector": get_args(Sector),
        "practice.outcome": get_args(Result),
        "practice.figure": Figures.model_fields,
    }
    keys = {f"{family}.{name}" for family, names in families.items() for name in names}
    assert keys - catalogue("en").keys() == set()


async def test_the_unqualified_are_refused_by_command_route_and_page(office):
    run, app = commands(office), api_on(office.front)
    audit = await judged(office, "acme", chats())
    assert (await run("mo", "practice", "require", "--on"))["set_by"] == "Mo"
    assert "[not_qualified]" in await run("rui", "patterns", "confirm", audit.id, status=1)
    rui, path = office.people["rui"], f"{audit.id}/patterns/confirm"
    answer = await in_process(app).post(f"/v1/engagements/{path}", headers=rui.headers)
    assert (answer.status_code, answer.json()["error"]["code"]) == (403, "not_qualified")
    reader = Reader(app, rui, headers={"Accept-Language": "pt"})
    assert "precisa se qualificar" in text_of(await reader.post(f"/audits/{path}", status=403))

    paper = await run("rui", "practice", "qualify", "--languages", "pt")
    sheet = await run("rui", "practice", "rate", 1)
    assert sheet.keys() == {"position", "turns", "done", "answers"} and not sheet["answers"]
    answers = labelled([Turn(**each) for each in sheet["turns"]])
    assert "Cannot rate" not in text_of(await Reader(app, rui).get("/practice/rate/1"))
    form = {f"answer:{code}": answer for code, answer in answers.items()}
    await reader.post("/practice/rate/1", form | {"attempt": 2}, 409)
    await reader.post("/practice/rate/1", form | {"attempt": 1})
    assert (await run("rui", "practice", "rate", 1))["answers"] == answers
    codes = ",".join(each["code"] for each in paper["questions"])
    assert (await run("rui", "practice", "rate", 2, "--met", codes))["next_position"] == 3
    assert (await run("rui", "practice", "finish", "--give-up"))["result"] == "given_up"


async def test_only_a_method_owner_adds_the_next_version_and_anyone_reads_it(office):
    run, reader = commands(office), Reader(api_on(office.front))

    def approve(person, version, kind, reason="<b>Wider</b> samples.", status=1):
        texts = ("--reason", reason, "--impact", "They stand.")
        return run(person, "practice", "approve-version", version, kind, *texts, status=status)

    assert "[not_method_owner]" in await approve("lea", "1.2", "--same-results")
    assert "[not_next_version]" in await approve("mo", "1.2", "--changes-results")
    assert "[names_a_client]" in await approve("mo", "1.2", "--same-results", "For ACME's sake.")
    assert "[names_a_client]" in await approve("mo", "1.2", "--same-results", "Por _Acmé_.")
    assert "reason:" in await approve("mo", "1.2", "--same-results", " ", status=2)
    await approve("mo", "2.0", "--changes-results", status=0)
    register = await run(None, "practice", "versions")
    listed = [(each["version"], each["released"]) for each in register["versions"]]
    assert listed == [("1.0", True), ("1.1", True), ("2.0", False)]
    page = text_of(await reader.get("/practice/method"))
    assert "<b>Wider</b>" in page and "does not change what the code runs" in page
    assert "Mo" not in page.split() and "Mo" not in json.dumps(register)
    await reader.get("/practice/indicators", 303)
    await reader.get("/v1/practice", 401)


async def test_a_saved_evaluation_is_recorded_as_it_is(office):
    run = commands(office)
    await asyncio.to_thread(office.desk.run, "judge", "evaluate", "--limit", 12, "--out", "it.json")
    saved = json.loads((office.desk.folder / "it.json").read_bytes())
    await run("mo", "practice", "record-judge", "it.json")
    first, second = (await run("mo", "practice", "record-judge", "it.json"))["judges"]
    assert (first["kappa"], second["change"]) == (saved["overall"]["kappa"], 0)
    assert "JSON" in await run("mo", "practice", "record-judge", "rubric.yaml", status=2)


async def test_the_pages_take_a_failed_review_and_tell_a_stranger_of_no_client(world):
    app, audit = api_on(world.front), world.audits["acme"].id
    mo = Reader(app, world.people["mo"], headers={"Accept-Language": "es"})
    assert "TON-01" in text_of(await mo.get("/practice/corpus"))
    for listing in ("corpus", "candidates"):
        given = await in_process(app).get(
            f"/v1/practice/{listing}", headers=world.people["mo"].headers
        )
        assert await commands(world)("mo", "practice", listing) == given.json()
    await (await world.audits["acme"].at("mo")).look()
    await mo.post("/practice/review", {"person": "lea", "audit": audit, "reason": "So."}, 422)
    await mo.post(
        "/practice/review", {"person": "lea", "audit": audit, "reason": "So.", "passed": "no"}
    )
    assert "volver a emitirse" in text_of(await mo.get(f"/audits/{audit}"))
    said = " ".join([(await mo.get(f"/practice/{tab}")).text for tab in TABS]).lower()
    secrets = (*CLIENTS, "zebra ties", audit)
    assert all(each in said for each in secrets)
    await world.take_on("other", {"otto": ["method_owner"]})
    otto = Reader(app, world.people["otto"], headers=world.people["otto"].headers)
    routes = [f"/v1/practice{path}" for path in ("", "/indicators", "/candidates", "/corpus")]
    for path in (*routes, *(f"/practice/{tab}" for tab in TABS)):
        said = (await otto.get(path)).text.lower()
        assert [each for each in secrets if each in said] == [], path
