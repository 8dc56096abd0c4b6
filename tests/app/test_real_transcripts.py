"""Whole audits of the demo and of real agents' conversations."""

import json

import pytest

from tests.support.demo import DEMO_RUBRIC, EXAMPLES, demo_chats, finder
from tests.support.desk import readable_bytes
from veedor_app.api import audit, verify


def test_none_of_the_demo_s_personal_data_reaches_home_output_logs_or_judge(
    desk, judge, tmp_path_factory
):
    chats, planted = demo_chats(tmp_path_factory.mktemp("source"), 600)
    result = desk.run("audit", chats, "--rubric", DEMO_RUBRIC, "--out", "out", *judge.options)
    found_in = finder(planted)
    control = desk.content()["findings"][0]["quote"].split()[0].encode()
    places = {"logs": (result.stdout + result.stderr).encode()}
    places["judge"] = json.dumps([r.turns for r in judge.requests], ensure_ascii=False).encode()
    for path, body in readable_bytes(desk.folder):
        places[path.name] = places.get(path.name, b"") + body
    assert all(
        control in places[name] for name in ("veedor.db", "evidence.zip", "dossier.html", "judge")
    )
    assert len(found_in(chats.read_bytes())) > 0.95 * len(planted) > 1_500
    assert {name: found for name, body in places.items() if (found := found_in(body))} == {}


def test_the_airline_census(desk, public_data):
    source = public_data / "tau-bench" / "gpt-4o-airline.json.gz"
    (draft,) = audit(source, desk.out, rubric=EXAMPLES / "airline" / "rubric.yaml")
    content = draft.content
    assert (content["sample"]["size"], content["sample"]["census"]) == (200, True)

    def conversations(mechanism):
        return {f["conversation"] for f in content["findings"] if f["mechanism"] == mechanism}

    assert (len(conversations("text_with_call")), len(conversations("several_calls"))) == (61, 0)
    rates = {
        r["criterion"]: (r["violated"], r["applicable"], r["unchecked"]) for r in content["rates"]
    }
    assert (rates["POL-05"], rates["AIR-CHANGE-PAYMENT"]) == ((0, 182, 0), (4, 58, 0))
    assert verify(desk.out / "evidence.zip").sha256 == draft.sha256


@pytest.mark.parametrize(("folder", "conversations"), [("tau2", 80), ("tau2-spanish", 43)])
def test_tau2_files_run_on_the_baseline(desk, public_data, folder, conversations):
    drafts = audit(sorted((public_data / folder).glob("*.gz")), desk.out, lang="es")
    assert sum(draft.content["sample"]["size"] for draft in drafts) == conversations
    assert all(draft.content["judging"]["quotes_discarded"] == 0 for draft in drafts)
    assert all(draft.content["overall"]["band"] != "healthy" for draft in drafts)
