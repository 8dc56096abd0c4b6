"""Who read what, and what a reader can learn by asking."""

import json

from tests.decisions.story import EXAMPLE, IBAN, ID, OBJECT, codes, read, send, story
from tests.decisions.test_secrecy import on_day
from veedor_decisions import api

ANALYST = api.Reader("person:ana", ["analyst"])
LEAD = api.Reader("person:lea", ["technical_lead"])


async def test_a_list_is_one_read_until_its_reader_day_or_decision_is_another(front):
    async def listed(reader, at=front):
        for _ in range(2):
            await api.listing(at, "local", reader)
            await api.gaps_first(at, "local", reader)
            await api.of_object(at, "local", reader, OBJECT)
        return [each.purpose for each in (await read(front)).reads if each.reader != "operator"]

    front = on_day(front, 2026, 1, 1)
    await send(front, story(outcome=None))
    assert await listed(ANALYST, front) == ["list"]
    assert await listed(LEAD, front) == ["list", "list", "object"]
    assert len(await listed(ANALYST, on_day(front, 2026, 1, 2))) == 4
    await send(front, story())
    assert len(await listed(ANALYST, front)) == 5


async def test_each_read_of_the_register_is_recorded_and_a_lost_one_shows(front):
    await send(front, story())
    for reader in (ANALYST, ANALYST, LEAD):
        listed = await api.register(front, "local", reader)
    assert [(x.reader, x.roles) for x in listed.reads] == [("person:ana", ("analyst",))] * 2
    assert (await api.register(front, "another", LEAD)).reads == ()
    await front.ports.intake.ledger.db.rows(
        "DELETE FROM events WHERE seq = 1 AND chain LIKE 'rea%'"
    )
    assert "among its reads" in (await api.register(front, "local", LEAD)).fault


def test_reads_of_the_register_outlast_a_purge_and_go_on(desk):
    counts = []
    for _ in range(2):
        desk.run("decisions", "import", EXAMPLE)
        counts.append(len(json.loads(desk.run("decisions", "register", "--json").stdout)["reads"]))
        desk.run("purge", "local", "--yes")
    assert counts == [0, 1]


async def test_a_files_name_confirms_nothing_that_is_withheld(front):
    async def answer(reader, path, sha256="ab" * 32):
        shown = await read(front, reader=reader, files=[api.File(path, sha256)])
        return shown.model_dump_json(exclude={"reads", "record"}).replace(path, "PATH")

    await send(front, story())
    guesses = ("sources/bank-letter.txt", "sources/tax-letter.txt", f"{IBAN}.txt")
    assert len({await answer(ANALYST, each) for each in guesses}) == 1
    assert "file_unmatched" in await answer(ANALYST, guesses[0])
    assert "input_changed" in await answer(LEAD, guesses[0])
    held = story()[4]["input_refs"][0]["hash"].removeprefix("sha256:")
    assert '"files_checked":[1]' in await answer(ANALYST, "scan.txt", held)


async def test_a_changed_file_is_found_under_a_name_that_was_masked(front):
    events = story(verified=None)
    events[3]["input_refs"][0]["ref"] = "customers/ruiz.pdf"
    await send(front, events)
    shown = await read(front, files=[api.File("held/ruiz.pdf", "ab" * 32, named=False)])
    assert "ruiz" not in shown.model_dump_json()
    assert [gap.input for gap in shown.gaps if gap.code == "input_changed"] == [0]


async def test_an_id_as_it_is_shown_once_masked_is_the_same_decision(front):
    events = story(decision="refund-MariaLopez-7")
    (shown,) = (await send(front, events[:-1])).decisions
    assert "Lopez" not in shown
    await send(front, [events[-1] | {"decision_id": shown}])
    await send(front, story(opened={"supersedes": shown}))
    first = await read(front, shown)
    assert (first.envelope.outcome_ref, first.superseded_by) == (events[-1]["outcome_ref"], (ID,))
    assert "superseded_unknown" not in codes((await read(front)).gaps)
