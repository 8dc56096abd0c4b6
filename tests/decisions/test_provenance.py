"""The export, read by another RDF library than the one that wrote it."""

import json

import pyoxigraph as ox
import pytest

from tests.conftest import ROOT
from tests.decisions.story import ID, codes, send, story
from tests.support.engagement import open_office
from veedor_decisions import api

FORMATS = {"turtle": ox.RdfFormat.TURTLE, "json-ld": ox.RdfFormat.JSON_LD}
MANUAL = (ROOT / "docs" / "decisions.md").read_text(encoding="utf-8")
WHO_APPROVED = MANUAL.partition("```sparql")[2].partition("```")[0]
HOSTILE = 'a> <b> "c" . \\ %20 {é}#:"'


async def exported(front, form, decision=ID, client="local"):
    text, store = await api.export(front, client, api.OPERATOR, decision, form), ox.Store()
    store.load(text, FORMATS[form])
    return text, store


def answers(store, query):
    return {tuple(term.value for term in row) for row in store.query(query)}


async def test_sparql_says_who_approved_and_on_what_evidence(front):
    unseen = {"ref": "afterthought", "hash": "0" * 64, "observed_at": "2025-03-09T00:00:00Z"}
    more = {"event": "sourced", "at": unseen["observed_at"], "input_refs": [unseen]}
    await send(front, story(more))
    inputs = [event["input_refs"][0] for event in story() if event["event"] == "sourced"]
    (_, turtle), (text, json_ld) = [await exported(front, form) for form in FORMATS]
    assert answers(turtle, WHO_APPROVED) == {("controller-02", x["ref"], x["hash"]) for x in inputs}
    assert set(turtle) == set(json_ld)
    assert isinstance(json.loads(text)["@context"], dict)
    assert ("input_too_late",) in answers(
        turtle, "SELECT ?c {?d <urn:veedor:terms:gap>/<urn:veedor:terms:code> ?c}"
    )


@pytest.mark.parametrize("form", FORMATS)
async def test_text_stays_text(front, form):
    note = f'one\n""" . <x> <y> <z> . {HOSTILE}'
    changes = {"opened": {"object_ref": HOSTILE, "note": note}, "approved": {"approver": HOSTILE}}
    await send(front, story(decision=HOSTILE, **changes))
    _, store = await exported(front, form, HOSTILE)
    assert {row[0] for row in answers(store, WHO_APPROVED)} == {HOSTILE}
    assert (note,) in answers(store, "SELECT ?note {?s <urn:veedor:terms:note> ?note}")
    assert all(quad.subject.value.startswith("urn:veedor:") for quad in store)


async def test_an_audits_own_acts_read_as_envelopes(tmp_path):
    async def acts(person, role):
        reader = api.Reader(f"person:{person}", [role])
        return await api.of_object(office.front, "acme", reader, audit.id)

    async with open_office(tmp_path) as office:
        audit = await office.engage()
        await audit.judge(45)
        await audit.authorise()
        assert len(await acts("ana", "analyst")) > 1
        (frozen,) = await acts("rev", "client_reviewer")
        assert (frozen.envelope.actor, frozen.envelope.approver) == ("person:ana", "person:paz")
        blind = api.Reader("person:rev", ["client_reviewer"])
        with pytest.raises(api.NoSuchDecision):
            await api.view(office.front, "acme", blind, f"{audit.id}:exception-1")

        dossier = await audit.issue()
        length = (await audit.state()).length
        _, *excepted, issued = every = await acts("rev", "client_reviewer")
        assert [codes(each.gaps) for each in every] == [set()] * len(every)
        given = [each.envelope.proposed_action.parameters["code"] for each in excepted]
        assert given == (await audit.state()).exceptions
        assert issued.envelope.proposed_action.parameters == {"dossier_sha256": dossier["sha256"]}
        _, store = await exported(office.front, "turtle", frozen.envelope.decision_id, "acme")
        rubric = f"sha256:{(await audit.state()).editions[0].edition.sha256}"
        assert answers(store, WHO_APPROVED) == {("person:paz", f"{audit.id}/rubric", rubric)}
        assert (await audit.state()).length == length
        assert codes((*issued.unchecked, *issued.notes)).isdisjoint(
            {"approvers_not_listed", "retention_missing"}
        )
        again = await api.view(office.front, "acme", blind, frozen.envelope.decision_id)
        assert [(each.reader, each.purpose) for each in again.reads] == [
            ("person:ana", "object"),
            ("person:rev", "object"),
            ("operator", "export"),
        ]
        assert await api.of_object(office.front, "local", api.OPERATOR, audit.id) == []

        await office.engage(channel="voice")
        assert len(await acts("rev", "client_reviewer")) == 1
        assert len(await acts("ana", "analyst")) == len(every)
