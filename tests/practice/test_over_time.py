"""What a purge, a deadline, a suspension or another reference set does to work under way."""

import gzip
import json
from pathlib import Path

from tests.practice.world import AGREED, as_, chats, declined, judged, labelled, rightly, travel
from tests.support.chats import chat
from tests.support.engagement import refused
from tests.support.people import PASSWORD, Reader, in_process, text_of
from veedor.conversation import Conversation
from veedor.practice import acts
from veedor_app.serving.web import api_on
from veedor_governance import reference
from veedor_governance.desk import issuing, keeping
from veedor_governance.for_practice import LIBRARY, as_reference
from veedor_governance.people import OPERATOR, clientele
from veedor_practice import accreditation, corpus, qualifying, references

SET = Path(reference.__file__).parent / "data" / "en.jsonl"


def at_rest(office):
    return b"".join(path.read_bytes() for path in office.desk.home.glob("veedor.db*"))


async def lea_as_seen_by(world, person):
    return (await accreditation.outsiders(await as_(world, person)))[0]


async def review(world, by, passed, reason="So."):
    said = {"person": "lea", "audit": world.audits["acme"].id, "passed": passed, "reason": reason}
    await accreditation.review(await as_(world, by), accreditation.Review(**said))


async def adopt_with(world, *records):
    shipped = LIBRARY.shipped()
    english = [each for each in shipped.examples if each.language == "en"]
    taken = [english[0].model_copy(update={"conversation": Conversation(**x)}) for x in records]
    given = shipped.model_copy(update={"examples": (*english, *taken)})
    await references.adopt(await as_(world, "mo"), given)


async def test_a_purge_erases_ties_consent_and_reviews_and_never_shows_a_tie_as_none(world):
    async def purge():
        await keeping.purge(await world.audits["acme"].at("paz"), keeping.Purge(client="acme"))

    agreed = corpus.Agree(client="acme", sector="retail", basis="Okapi clause")
    await corpus.consent(await as_(world, "paz"), agreed)
    assert b"Zebra ties" in at_rest(world) and b"Okapi clause" in at_rest(world)
    await purge()
    again = accreditation.Declare(client="acme", ties="Tapir ties")
    await declined("purge_under_way", accreditation.declare_ties(await as_(world, "lea"), again))
    await world.chores()
    assert b"Zebra ties" not in at_rest(world) and b"Okapi clause" not in at_rest(world)
    told = [(x.ties, x.erased) for x in (await lea_as_seen_by(world, "rui")).ties]
    assert told == [(None, True), *[(None, False)] * 4]
    page = await Reader(api_on(world.front), world.people["rui"]).get("/practice/outsiders")
    assert "Ties were declared" in text_of(page)
    bases = [each.basis for each in await corpus.consents(await as_(world, "paz"))]
    assert bases == [None, *["Zebra clause"] * 4]

    await review(world, "eva", True, "Gnu reason")
    assert (await lea_as_seen_by(world, "eva")).reviews[0].reason == "Gnu reason"
    await clientele.agree(world.front, OPERATOR, "acme", AGREED)
    audit = await judged(world, "acme", chats("app"), "app")
    await refused("ties_undeclared", audit.authorise())
    await accreditation.declare_ties(await as_(world, "lea"), again)
    await audit.authorise()
    await purge()
    await world.chores()
    assert b"Gnu reason" not in at_rest(world) and b"Tapir ties" not in at_rest(world)
    assert (await lea_as_seen_by(world, "eva")).reviews[0].reason is None


async def test_ties_in_the_practices_own_vault_are_still_read(world):
    lea = await as_(world, "lea")
    await lea.act(acts.TiesDeclared(by="lea", client="ermine"), ties="Kept before")
    assert (await lea_as_seen_by(world, "lea")).ties[-1].ties == "Kept before"


async def test_a_review_is_late_after_thirty_days_and_its_auditor_is_not_told(world):
    travel(world, days=29)
    assert (await lea_as_seen_by(world, "rui")).late == 0
    await review(world, "rui", True)
    travel(world, days=31)
    seen = await lea_as_seen_by(world, "rui")
    assert seen.late == seen.awaiting == seen.drawn - 1 > 0
    marks = [(each.late, each.own_team) for each in seen.reviews]
    assert marks == [(False, True), *[(True, False)] * seen.late]
    assert (await lea_as_seen_by(world, "lea")).late is None
    told = [accreditation.late_reviews(await as_(world, x)) for x in ("root", "eva", "lea", "ana")]
    assert told == [seen.late, seen.late, 0, 0]


async def test_a_suspension_after_the_conclusion_stops_the_signature_by_route_and_page(world):
    audit, app, lea = world.audits["ermine"], api_on(world.front), world.people["lea"]
    await issuing.rectify(await audit.at("lea"), issuing.Rectify(note="Again."))
    await audit.prepare()
    signing = {"sha256": (await audit.state()).prepared.sha256, "password": PASSWORD}
    await review(world, "eva", False)
    path = f"/v1/engagements/{audit.id}/sign"
    answer = await in_process(app).post(path, json=signing, headers=lea.headers)
    assert (answer.status_code, answer.json()["error"]["code"]) == (403, "suspended")
    page = await Reader(app, lea).post(f"/audits/{audit.id}/issue/sign", signing, 403)
    assert "You are suspended" in text_of(page) and not (await audit.state()).is_issued


async def test_a_later_set_stops_a_signature_and_leaves_an_issued_sample_rectifiable(world):
    fresh = await judged(world, "acme", [*chats("app"), chat(21, id="x", channel="app")], "app")
    await fresh.authorise()
    await fresh.calibrate(rightly)
    await fresh.prepare()
    await adopt_with(world, chat(21))
    signing = issuing.Sign(sha256=(await fresh.state()).prepared.sha256, password=PASSWORD)
    await refused("reference_sampled", issuing.sign(await fresh.at("lea"), signing))
    planted = world.audits["planted"]
    await issuing.rectify(await planted.at("lea"), issuing.Rectify(note="Again."))
    await planted.issue()
    assert len((await planted.state()).issued) == 2


async def test_whoever_adopts_the_set_of_their_own_attempt_cannot_finish_it(office):
    mo = await as_(office, "mo")
    await qualifying.begin(mo, qualifying.Begin(languages=["en"]))
    for at in range(1, references.PAPER + 1):
        answers = labelled((await qualifying.sheet(mo, at)).turns)
        await qualifying.rate(mo, at, qualifying.Rate(answers=answers))
    await adopt_with(office)
    await declined("knows_labels", qualifying.finish(await as_(office, "mo"), qualifying.Finish()))


async def test_the_console_adopts_the_set_that_the_command_would_and_names_a_bad_line(office):
    async def send(data, status, person="mo", **files):
        reader = Reader(api_on(office.front), office.people[person])
        files, said = {"set": ("mine.jsonl", data)} | files, {"labelled_by": "people"}
        return text_of(await reader.post("/practice/reference", said, status, files=files))

    first, *others = SET.read_bytes().splitlines(keepends=True)
    record = json.loads(first)
    record["turns"].append({"role": "customer", "text": "I am zebra@example.com"})
    data = b"".join([*others, json.dumps(record).encode()])
    await send(data, 403, "lea")
    assert "mine.jsonl, line 2" in await send(first + b"{", 422)
    told = await send(json.dumps(record | {"labels": {"violated": ["ZZZZ"]}}), 422)
    assert "labelled for another rubric?" in told and "--rubric" not in told
    assert "same conversation or id is at mine.jsonl, line 1" in await send(first * 2, 422)
    assert "needs 56" in await send(first, 422)
    assert "r.yaml:1" in await send(data, 422, rubric=("r.yaml", b"- 1"))
    assert "once unpacked" in await send(gzip.compress((b" " * 999_999 + b"\n") * 21, 1), 422)
    await send(data, 303)
    assert b"zebra@" not in at_rest(office) and b"I am [EMAIL_1]" in at_rest(office)
    mo, saved = await as_(office, "mo"), office.desk.folder / "mine.jsonl"
    saved.write_bytes(data)
    await references.adopt(mo, as_reference(reference.read_sets([saved], None), "people"))
    by_page, by_command = mo.book.references
    assert by_page.set == by_command.set and by_page.set.size == 56
