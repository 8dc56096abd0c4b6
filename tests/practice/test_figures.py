"""Indicators, candidates for the library and the corpus."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.practice.world import AGREED, CLIENTS, INSULT, as_, chats, declined, judged
from tests.support.chats import chat
from tests.support.engagement import STAFF, open_office
from tests.support.judge import completion, verdicts
from veedor import facts
from veedor.conversation import Conversation
from veedor.engagement import acts
from veedor.events import Event
from veedor.settings import Settings
from veedor_governance.desk import keeping
from veedor_governance.for_practice import LIBRARY
from veedor_governance.people import OPERATOR, clientele
from veedor_governance.rubrics import library
from veedor_practice import corpus, indicators, recurring

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


async def pooled(world):
    """By a member whose reference set has since taken a conversation of the audit `planted`."""
    shipped = LIBRARY.shipped()
    taken = shipped.examples[0].model_copy(update={"conversation": Conversation(**chat(21))})
    library = replace(LIBRARY, shipped=lambda: shipped.model_copy(update={"examples": (taken,)}))
    return await corpus.corpus(replace(await as_(world, "ana"), library=library))


async def test_the_corpus_has_library_counts_and_no_text_client_person_or_reference(world):
    found = await pooled(world)
    cell = {"criterion": "TON-01", "mechanism": "said", "clients": 5}
    assert found.model_dump(mode="json")["sectors"] == [
        {
            "sector": "retail",
            "clients": 5,
            "dossiers": 5,
            "cells": [cell | {"patterns": 5, "conversations": 10}],
        }
    ]
    source = (await world.audits["acme"].file("dossier.json")).decode().lower()
    for planted in (INSULT.lower(), "acme", '"lea"', "zebra", "promise", "helper", "c-1"):
        assert planted in source and planted not in found.model_dump_json().lower()
    assert (await corpus.corpus(await as_(world, "mo"))).sectors[0].dossiers == 6
    for person in ("rev", "root"):
        await declined("not_of_practice", corpus.corpus(await as_(world, person)))


async def test_withdrawal_and_purge_take_a_client_out_and_a_new_agreement_is_no_consent(world):
    leaving = corpus.Withdraw(client="dingo")
    await declined("not_for_client", corpus.withdraw(await as_(world, "ana"), leaving))
    await corpus.withdraw(await as_(world, "paz"), leaving)
    assert (await pooled(world)).sectors == ()
    await corpus.consent(
        await as_(world, "root"), corpus.Agree(client="dingo", sector="retail", basis="4")
    )
    assert (await pooled(world)).sectors
    await clientele.end_agreement(world.front, OPERATOR, "dingo")
    await clientele.agree(world.front, OPERATOR, "dingo", AGREED)
    assert (await pooled(world)).sectors == ()
    await corpus.consent(
        await as_(world, "paz"), corpus.Agree(client="dingo", sector="retail", basis="5")
    )
    await keeping.purge(await world.audits["dingo"].at("paz"), keeping.Purge(client="dingo"))
    assert (await pooled(world)).sectors == ()
    await world.chores()
    await clientele.agree(world.front, OPERATOR, "dingo", AGREED)
    root = await as_(world, "root")
    assert [each.client for each in await corpus.consents(root) if not each.sector] == ["dingo"]
    mo = await as_(world, "mo")
    (purged,) = (x for x in (await indicators.indicators(mo)).audits if x.client_name == "Dingo")
    assert (purged.figures.library_share, purged.figures.kappa) == (0.5, 1)
    assert (await recurring.candidates(mo)).candidates[0].clients == 4


def test_a_cell_needs_five_clients_however_many_dossiers_one_has():
    common, rare = ("TON-01", "a"), ("TON-01", "b")
    counts = [Counter({common: 1, rare: 9})] * 4 + [Counter({common: 1})]
    sector = corpus.pooled("retail", [corpus.Tally(9, each, each) for each in counts])
    assert [(each.mechanism, each.patterns) for each in sector.cells] == [("a", 5)]


def test_each_library_criterion_is_known_by_its_statement_whatever_its_code():
    some = LIBRARY.shipped().rubric.criteria[0]
    for code, template in library.templates().items():
        said = template.statement["en"].format_map(dict.fromkeys(template.parameters, "a, b"))
        renamed = some.model_copy(update={"code": "FAC-02", "statement": {"en": said}})
        assert LIBRARY.code_of(renamed) == code
        assert LIBRARY.code_of(renamed.model_copy(update={"origin": "client"})) is None


def test_criteria_recur_by_their_words_at_three_distinct_clients():
    some = LIBRARY.shipped().rubric.criteria[0]

    def own(title):
        texts = {"title": {"es": title}, "statement": {"es": title}, "question": None}
        return some.model_copy(update=texts | {"rule": None})

    used = [("a", own("Sin emojís")), ("a", own("Sin emojis")), ("b", own("SIN  EMOJIS."))]
    assert recurring.recurring([*used, ("c", own("Otro"))]) == []
    assert len(recurring.recurring([*used, ("c", own("sin emojis"))])) == 1


async def test_indicators_leave_out_the_unknown_and_what_the_reader_has_not_opened(world):
    audit = await judged(world, "acme", chats("app"), "app")
    await (await audit.at("ana")).look()
    await world.hire("new", "analyst", client="borzoi")
    seen = {
        x: await indicators.indicators(await as_(world, x)) for x in ("ana", "rui", "root", "new")
    }
    ana, rui = ({x.audit: x for x in seen[person].audits} for person in ("ana", "rui"))
    known = {"library_share": 0.5, "judge_tokens": 0, "judge_cost": 0}
    assert ana[audit.id].figures == indicators.Figures(**known, exceptions=1)
    assert rui[audit.id].withheld and rui[audit.id].figures == indicators.Figures(library_share=0.5)
    done = rui[world.audits["acme"].id].figures
    assert (done.kappa, done.exceptions, done.repeated_share) == (1, 2, None)
    assert done.days_to_issue < 1 and done.review_minutes < 5
    quarter = indicators.of_quarter("2026-Q1", seen["rui"].audits)
    assert (quarter.audits, quarter.issued, quarter.figures["kappa"].known) == (7, 6, 6)
    assert quarter.figures["repeated_share"] == indicators.Typical(median=None, known=0)
    assert ana[audit.id].under_way and quarter.figures["library_share"].known == 6
    assert seen["root"].audits == () and [x.client_name for x in seen["new"].audits] == ["Borzoi"]
    await declined("not_of_practice", indicators.indicators(await as_(world, "rev")))
    (candidate,) = (await recurring.candidates(await as_(world, "new"))).candidates
    assert candidate.clients == len(CLIENTS)
    assert [(x.client_name, x.code) for x in candidate.examples] == [("Borzoi", "PROMISE")]


async def test_a_models_shares_are_of_the_conversations_judged_and_the_quotes_checked(
    tmp_path, judge
):
    """One conversation of four has an invented quote in each of its three passes."""

    def answer(request):
        invents = "order 1?" in request.turns[0]["text"]
        return completion(verdicts(request, "Never said by anyone" if invents else None))

    judge.answer = answer
    async with open_office(tmp_path, judge) as office:
        audit = await office.engage()
        await audit.judge([chat(n) for n in (1, 2, 3, 4)])
        await (await audit.at("ana")).look()
        (row,) = (await indicators.indicators(await as_(office, "ana"))).audits
    # The rule finds one promise, whose quote holds.
    assert (row.figures.repeated_share, row.figures.discarded_share) == (1 / 4, 3 / 4)
    assert row.figures.judge_tokens == 110 * len(judge.requests) == 660


def event(kind, minutes=0, actor="rui", **data):
    at = NOON + timedelta(minutes=minutes)
    return Event.model_construct(type=kind.TYPE, actor=actor, at=at, data=data)


def test_days_run_from_the_closing_that_found_the_data():
    closed, drawn, day = facts.ClosingRequested, facts.SampleDrawn, 24 * 60
    events = [event(closed), event(closed, 5 * day), event(drawn, 5 * day), event(closed, 6 * day)]
    assert indicators._days(events, NOON + timedelta(days=8)) == 3


def test_review_time_leaves_out_breaks_and_other_peoples_acts():
    read = acts.InstanceRead
    events = [event(acts.ResultsShown), event(read, 2, "lea"), event(read, 4), event(read, 90)]
    assert indicators.review_minutes([*events, event(acts.PatternAssessed, 93)]) == 7
    assert indicators.review_minutes(events[:2]) is None


@pytest.mark.parametrize(
    ("model", "price", "tokens", "expected"),
    [
        ("m", "2/10", 1000, {"judge_tokens": 1100, "judge_cost": 0.003}),
        ("m", None, 1000, {"judge_tokens": 1100, "judge_cost": None}),
        ("other", "2/10", 1000, {"judge_tokens": 1100, "judge_cost": None}),
        ("m", "2/10", 0, {}),
    ],
)
def test_cost_is_unknown_without_counts_or_that_models_price(model, price, tokens, expected):
    judge = {"endpoint": "e", "model": "m", "parameters": {}, "prompt_version": "1"}
    by = {"person": "ana", "name": "Ana", "role": STAFF["ana"][0], "function": ""}
    chosen = event(acts.JudgeChosen, by=by, rubric="", judge=judge | {"prompt_sha256": ""})
    ended = {"number": 1, "attempt": 1, "duration_ms": 1, "parameters": {}, "answered_as": None}
    answered = event(facts.PassAnswered, **ended, input_tokens=tokens, output_tokens=100)
    settings = Settings.model_construct(judge_model=model, judge_price=price)
    assert indicators.spent([chosen, answered], settings) == expected
