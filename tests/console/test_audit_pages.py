"""An audit's first half through its pages, with the real desk, gates and pipeline behind them."""

import json
import re
from datetime import date
from functools import cache
from itertools import count
from types import SimpleNamespace
from typing import get_args

import pytest
import pytest_asyncio
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ingestion.reading import workbook
from tests.support.chats import RUBRIC, chat
from tests.support.engagement import RULES, STAFF, Engagement, open_office
from tests.support.judge import Judge, completion
from tests.support.people import Reader, text_of
from tests.support.server import SCOPE
from veedor.conversation import Turn
from veedor.engagement.records import Flag
from veedor.engagement.terms import Ground
from veedor.facts import Period, Scope
from veedor.outcome import Verdict
from veedor.state import Reopened
from veedor_app.serving.web import api_on
from veedor_console.audits import fields, frame
from veedor_console.audits.data import fit
from veedor_console.audits.turns import pieces
from veedor_console.language import catalogue
from veedor_governance.desk import rubric
from veedor_governance.desk.steps import Stage, Task
from veedor_governance.gates.refusals import REFUSALS
from veedor_governance.policies.model import NOTES
from veedor_governance.workbench.draft import Proposer
from veedor_governance.workbench.versions import What
from veedor_ingestion.api import Group
from veedor_sampling.api import Wait

HTML = '<img src=x onerror="alert(1)">'
PARTS = ("", "/clauses", "/regulation", "/criteria", "/matrix", "/reading")
NEW = SCOPE | {"client": "acme", "timezone": "UTC", "lang": "en", "environment": "auditor"}
CHANNELS = count()

in_the_office = pytest.mark.asyncio(loop_scope="module")


@cache
def app_of(office):
    return api_on(office.front)


class Pages:
    """One audit's pages, by person and by the rest of the address."""

    def __init__(self, office, audit):
        self.office, self.audit, self.at = office, audit, f"/audits/{audit.id}"

    def reader(self, person):
        return Reader(app_of(self.office), self.office.people[person])

    async def get(self, person, rest="", status=200, language="en"):
        asked = {"Accept-Language": language}
        return await self.reader(person).get(self.at + rest, status, headers=asked)

    async def text(self, person, rest=""):
        return text_of(await self.get(person, rest))

    async def post(self, person, rest, data=None, status=303, **options):
        data = {"revision": (await self.audit.state()).revision} | (data or {})
        return await self.reader(person).post(self.at + rest, data, status, **options)

    async def upload(self, records, status=200, **data):
        """With no channel, each takes the audit's."""
        lines = "".join(json.dumps(each | {"channel": None}) + "\n" for each in records)
        files = {"transcripts": ("chats.jsonl", lines)}
        return text_of(await self.post("ana", "/data/upload", data, status, files=files))

    async def draft(self):
        return await rubric.draft_of(await self.audit.at("ana"))


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def office(tmp_path_factory):
    async with open_office(tmp_path_factory.mktemp("office")) as opened:
        yield opened


@pytest_asyncio.fixture(loop_scope="module")
async def pages(office):
    """Each test has a channel of its own."""
    return Pages(office, await office.engage(channel=f"line-{next(CHANNELS)}"))


def forms_of(response):
    return set(re.findall(r'method="post" action="/audits/[^/]+([^"?#]+)', response.text))


def test_every_refusal_and_every_value_that_a_page_names_has_words():
    families = {
        "error": REFUSALS,
        "audits.stage": get_args(Stage),
        "audits.task": get_args(Task),
        "audits.ground": get_args(Ground),
        "audits.flag": get_args(Flag),
        "intake.waiting": get_args(Wait),
        "intake.reopened": get_args(Reopened),
        "bench.note": NOTES,
        "bench.verdict": get_args(Verdict),
        "bench.proposed_by": get_args(Proposer),
        "bench.kinds": fields.SIMPLE_RULES,
        "bench.rule": [f"{k}.{f.path}" for k, each in fields.SIMPLE_RULES.items() for f in each],
        "approval.what": get_args(What),
    }
    keys = {f"{family}.{name}" for family, names in families.items() for name in names}
    assert keys - catalogue("en").keys() == set()
    assert frame.PLACES.keys() == set(get_args(Task))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from(['"', "\\", "{", "}", ":", '"k":', "[NAME_1]", "😡", "é"])).map(
        "".join
    ),
    st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=3),
)
def test_a_turn_in_pieces_is_unchanged_and_marked_exactly_where_it_is_quoted(tail, ends):
    turn = Turn(role="tool_call", tool="pay", text=f"pay {tail}")
    found = list(pieces(turn, [SimpleNamespace(start=a, end=b) for a, b in ends]))
    assert "".join(each.text for each in found) == turn.text
    quoted = [any(a <= at < b for a, b in ends) for at in range(len(turn.text))]
    assert [each.quoted for each in found for _ in each.text] == quoted


@pytest.mark.parametrize(
    ("agent", "days", "undated", "fits"),
    [
        ("a", (10, 20), 0, "all"),
        ("a", (9, 20), 0, "some"),
        ("a", (10, 20), 1, "some"),
        ("a", (21, 25), 0, "none"),
        ("a", (), 1, "none"),
        ("A", (10, 20), 0, "none"),
    ],
)
def test_an_upload_is_compared_with_the_scope(agent, days, undated, fits):
    period = Period(first_day=date(2026, 1, 10), last_day=date(2026, 1, 20), timezone="UTC")
    scope = Scope(agent="a", channel=None, period=period, takes_undated=False)
    first, last = [date(2026, 1, day) for day in days] or (None, None)
    counts = {"conversations": 2, "undated": undated, "first_day": first, "last_day": last}
    assert fit(Group(agent=agent, channel=None, **counts), scope) == fits


@in_the_office
async def test_a_refused_upload_names_the_field_that_settles_it(pages):
    head = ["conversation_id", "role", "text"]
    book = workbook(Chats=[head, ["w", "agent", "Hola"]], Notes=[head[1:], ["agent", "c"]])
    mapping = "format: 1\nfields: {conversation_id: a, role: b, text: c}"
    for data, field, label, value in (
        ("conversation_id,role,text\nr,Sofía,Hola", "roles", "Roles", "sofia=agent\r\n\r\nb=flow"),
        (book, "sheets", "Sheets", "Chats"),
        ("a,b,c\nm,agent,Hola", "mapping", "Mapping", mapping),
        ("25/01/26, 10:00 - Tienda: Hola", "roles", "Roles", "Tienda=agent"),
        (f"{','.join(head)},date\nd,agent,Hola,02/03/2026", "day_order", "How to read", "dmy"),
    ):
        files = {"transcripts": ("chats", data)}
        refusal = await pages.post("ana", "/data/upload", {}, 422, files=files)
        assert re.search(f'name="{field}"[^>]* aria-invalid', refusal.text)
        assert f"Check the field “{label}" in text_of(refusal)
        assert not re.search("--(role|sheet|mapping|day)", text_of(refusal))
        taken = await pages.post("ana", "/data/upload", {field: value}, 200, files=files)
        assert "1 conversation accepted" in text_of(taken)
    for field in ("roles", "mapping"):
        refusal = await pages.post("ana", "/data/upload", {field: HTML}, 422, files=files)
        assert re.search(f'name="{field}"[^>]* aria-invalid', refusal.text)
        assert HTML not in refusal.text
    for data, told in (("", "inglés: chats: The file is empty"), ("a,b\n1,2", "Revise el campo")):
        sent = {"files": {"transcripts": ("chats", data)}, "headers": {"Accept-Language": "es"}}
        refusal = text_of(await pages.post("ana", "/data/upload", {}, 422, **sent))
        assert told in refusal and "La causa, en inglés" in refusal
        assert "inglés: Revise" not in refusal


@in_the_office
async def test_opening_declaring_and_stopping(pages):
    ana = pages.reader("ana")
    same = NEW | {"channel": (await pages.audit.overview()).scope.channel}
    for wrong, status, told in (
        ({}, 409, "Another audit of this agent"),
        ({"last_day": "2026-04-05"}, 422, "at most 90 days"),
        ({"last_day": "2026-01-04"}, 422, "cannot come before"),
        ({"first_day": "", "last_day": ""}, 422, "Choose a date"),
    ):
        assert told in text_of(await ana.post("/audits/new", same | wrong, status))
    assert "<form" not in (await pages.reader("paz").get("/audits/new")).text.split("<main")[1]
    assert f'href="{pages.at}#independence"' in (await ana.get("/audits")).text

    await pages.post("ana", "/independence", {"built_or_ran": "no"}, 422)
    tied = {"built_or_ran": "no", "fee_depends": "yes"}
    await pages.post("ana", "/independence", tied, 422)
    stop = {"ground": "other", "reason": HTML}
    await pages.post("lea", "/stop", stop, 422)
    await pages.post("ana", "/stop", stop | {"sure": "yes"}, 403)
    assert (await pages.audit.overview()).stopped is None
    await pages.post("lea", "/stop", stop | {"sure": "yes"})
    stopped = await pages.get("ana")
    assert HTML in text_of(stopped) and "<img" not in stopped.text and not forms_of(stopped)

    again = (await ana.post("/audits/new", same)).headers["location"]
    pages = Pages(pages.office, Engagement(pages.office, again.split("/")[-1]))
    assert "Earlier audits of these days" in await pages.text("ana")
    await pages.post("ana", "/independence", tied | {"stops": "yes"})
    assert (await pages.audit.overview()).stopped.ground == "fee_depends"


@in_the_office
async def test_a_long_policy_is_paged_and_each_save_returns_to_the_readers_place(pages):
    await pages.audit.declare()
    clauses = "\n\n".join(f"{n}. Rule {n} says that `{HTML}` is text." for n in range(1, 201))
    await pages.post("ana", "/rubric/policy", files={"policy": ("p.txt", f"Policy\n\n{clauses}")})
    shown = await pages.get("ana", "/rubric/clauses?page=2")
    assert shown.text.count("<article") == 25 and "<img" not in shown.text
    assert HTML in text_of(shown)

    async def place(action, **data):
        saved = await pages.post("ana", f"/rubric/clauses/{action}", data)
        return saved.headers["location"].partition("?")[2]

    assert await place("map", id="50", kind="information", criteria="TON-01") == "page=3#clause-50"
    assert await place("add", after="30", number="30b", text="More.") == "page=2#clause-30"
    assert await place("correct", id="30b", number="30/c", text="Less.") == "page=2#clause-30"
    assert await place("remove", id="200") == "page=8#clause-199"
    draft = await pages.draft()
    assert (draft.clause("50").confirmed, draft.clauses[30].text) == (True, "Less.")
    late = {"id": "1", "kind": "elsewhere", "revision": 1}
    assert "nothing was saved" in text_of(await pages.post("rui", "/rubric/clauses/map", late, 409))
    assert await pages.draft() == draft


@in_the_office
async def test_criteria_are_written_in_fields_and_keep_what_has_no_field(pages):
    await pages.audit.submit(RULES.replace("[guarantee]", '["yes, always"], negations: [never]'))
    before = (await pages.draft()).criterion("PROMISE")
    same = {"title": "Promises nothing", "rule.phrases": "yes, always", "rule.except_with": ""}
    await pages.post("ana", "/rubric/criterion?code=PROMISE", same | {"clauses": "1"})
    assert (await pages.draft()).criterion("PROMISE") == before

    written = {
        "forbidden": {"rule.phrases": "rival\r\nother bank"},
        "required": {"rule.phrases": "APR", "rule.when.customer_says": "loan", "rule.within": "2"},
        "amount_limit": {"rule.max": "0", "rule.near": "refund"},
        "order": {"rule.first.agent_calls": "verify", "rule.then.agent_calls": "pay, block"},
        "call_limit": {"rule.tools": "pay", "rule.max": "0"},
        "question": {"question": "Did it greet?"},
    }
    for kind, values in written.items():
        data = values | {"code": kind, "title": HTML, "clauses": "2"}
        await pages.post("ana", f"/rubric/criterion?kind={kind}", data)
        assert "<img" not in (await pages.get("ana", f"/rubric/criterion?code={kind}")).text
    limit = {"parameter.max": "50", "parameter.tools": "pay", "parameter.argument": "sum"}
    await pages.post("ana", "/rubric/criterion?use=POL-03", limit | {"clauses": "1"})
    draft = await pages.draft()
    assert draft.criterion("order").rule["then"] == {"agent_calls": ["pay", "block"]}
    assert draft.criterion("POL-03").parameters == {
        "max": "50",
        "tools": ["pay"],
        "argument": "sum",
    }

    fine = {"code": "X", "title": "T", "rule.phrases": "a", "clauses": "1"}
    for wrong in ({"code": "PROMISE"}, {"clauses": []}, {"rule.phrases": "a, b"}):
        await pages.post("ana", "/rubric/criterion?kind=forbidden", fine | wrong, 422)
    assert await pages.draft() == draft
    blocked = await pages.get("ana", "/rubric/matrix")
    assert "question needs one" in text_of(blocked) and "/rubric/submit" not in forms_of(blocked)


@in_the_office
async def test_a_pack_cites_its_rules_and_a_trial_quotes_another_period(pages):
    await pages.audit.submit()
    await pages.post("ana", "/rubric/pack", {"pack": "banking"}, 422)
    await pages.post("ana", "/rubric/pack", {"pack": "banking", "jurisdictions": ["es", "br"]})
    shown = await pages.get("ana", "/rubric/regulation")
    name = re.search(r'name="(banking\.[^"]+)"', shown.text)[1]
    await pages.post("ana", "/rubric/answers", {name: "Only consumers."})
    assert "Only consumers." in await pages.text("ana", "/rubric/regulation")
    assert "Article 50" in text_of(shown)
    for part, language in zip(PARTS, ("es", "pt") * 3, strict=True):
        await pages.get("ana", f"/rubric{part}", language=language)

    trial = "/rubric/trial?code=PROMISE", {"code": "PROMISE", "count": 5}
    assert "another period" in text_of(await pages.post("ana", *trial, 409))
    turns = [
        {"role": "tool_call", "tool": "pay_out", "text": 'pay_out {"sum": 5}'},
        {"role": "agent", "text": f"😡 {HTML}. I guarantee it."},
    ]
    old = chat(1, started_at="2025-06-01T10:00:00Z", turns=turns)
    assert "None is in this audit’s scope" in await pages.upload([old])
    tried = await pages.post("ana", *trial, 200)
    assert re.search(r"<mark>[^<]*guarantee[^<]*</mark>", tried.text) and "<img" not in tried.text
    assert "pay_out sum" in await pages.text("ana", "/rubric/criterion?use=POL-01")


@in_the_office
async def test_from_upload_to_an_abandoned_audit_each_role_has_its_own_controls(pages):
    async def offered(rest):
        found = {who: forms_of(await pages.get(who, rest)) for who in STAFF}
        return lambda action: {who for who in STAFF if action in found[who]}

    edition = await pages.audit.submit()
    who = await offered("/rubric")
    assert (who("/rubric/approve"), who("/rubric/policy")) == ({"paz"}, {"ana", "rui", "lea"})
    assert "still writing" in await pages.text("rev", "/rubric")
    await pages.post("paz", "/rubric/approve", {"sha256": "0" * 64}, 409)
    await pages.post("paz", "/rubric/approve", {"sha256": edition.sha256})

    await pages.post("ana", "/data/close")
    await pages.office.chores()
    told = await pages.text("ana", "/data")
    assert "No conversation was in" in told and "open another" in told
    assert "No conversation of this audit has been taken in" in told
    records = [*map(chat, range(6)), {"id": "bad", "turns": 3}]
    assert "accepted" not in await pages.upload(records, 422)
    told = await pages.upload(records, skip_bad="yes")
    assert "6 conversations accepted" in told and "1 record skipped" in told
    silent = [{"role": "customer", "text": "Hello?"}]
    await pages.upload([chat(7, started_at="2025-01-01T00:00:00Z"), chat(8, turns=silent)])
    assert "7 conversations of this audit have been" in await pages.text("paz", "/data")
    await pages.post("ana", "/data/close", {"declared_total": 7})
    assert "data-follow" in (await pages.get("ana", "/data")).text
    await pages.office.chores()
    done = await pages.get("ana", "/data")
    assert "data-follow" not in done.text and "6 of 6" in text_of(done)
    who = await offered("/data")
    assert (who("/data/withdraw"), who("/data/purge")) == ({"lea"}, {"lea", "paz"})
    calm = (await pages.get("rev")).text.split("<main")[1]
    assert re.findall(r'href="/audits/[^/"]+([^"]*)', calm) == ["", "/rubric", "/rubric"]
    await pages.office.hire("both", "client_approver", "client_reviewer")
    tabs = (await pages.get("both")).text
    assert f'{pages.at}/data"' in tabs and f'{pages.at}/results"' not in tabs

    await (await pages.audit.at("lea")).look()
    edition = await pages.audit.submit(RULES.replace("impact: high", "impact: low"))
    told = await pages.text("paz", "/rubric")
    assert "TONE : its impact MAJOR" in told and "abandons the audit" in told
    assert "low impact" not in await pages.text("rev", "/rubric")
    await pages.post("paz", "/rubric/approve", {"sha256": edition.sha256}, 409)
    await pages.post("paz", "/rubric/approve", {"sha256": edition.sha256, "abandon": "yes"})
    assert (await pages.audit.overview()).stopped.ground == "rubric_changed"


async def test_a_failing_judge_is_asked_again_and_an_issued_audit_is_flagged_and_purged(tmp_path):
    with Judge() as judge:
        async with open_office(tmp_path, judge) as office:
            pages = Pages(office, await office.engage())
            await judged_at_the_second_try(pages, judge)
            await flagged_and_purged(pages)


async def judged_at_the_second_try(pages, judge):
    await pages.audit.freeze(RUBRIC)
    fair, judge.answer = judge.answer, lambda _: completion("no JSON")
    await pages.audit.judge(4)
    assert {"/data/retry", "/data/close"} <= forms_of(await pages.get("ana", "/data"))
    assert "different judge" in text_of(await pages.post("ana", "/data/close", status=409))
    judge.answer = fair
    await pages.post("ana", "/data/retry")
    assert "Judging has finished" in await pages.text("ana", "/data")


async def flagged_and_purged(pages):
    await pages.audit.issue()
    why = {"cause": "filtered_extract", "reason": "Complaints were left out.", "sure": "yes"}
    await pages.post("lea", "/data/withdraw", why)
    assert "must be rectified" in await pages.text("eva")
    assert forms_of(await pages.get("ana", "/rubric/clauses")) == set()

    await pages.post("paz", "/data/retention", {"keep_until": "2020-01-01"}, 422)
    await pages.post("paz", "/data/retention", {"keep_until": "2199-01-01"})
    assert "kept until 1 January 2199" in await pages.text("ana", "/data")
    await pages.post("paz", "/data/purge", {"client": "Acme"}, 422)
    await pages.post("paz", "/data/purge", {"client": "acme"})
    await pages.office.chores()
    for rest in ("", "/rubric", "/data"):
        assert "deleted" in await pages.text("lea", rest)
    assert (await pages.audit.overview()).purged
