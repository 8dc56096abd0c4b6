"""Whole audits of the demo and of real agents' conversations."""

import json
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.support.desk import readable_bytes
from veedor_app.api import audit, replay

EXAMPLES = ROOT / "examples"


def test_none_of_the_demo_s_personal_data_reaches_home_output_logs_or_judge(
    desk, judge, tmp_path_factory
):
    source = tmp_path_factory.mktemp("source")
    made = ["--count", "600", "--out", source / "chats.jsonl", "--truth", source / "truth.jsonl"]
    subprocess.run([sys.executable, EXAMPLES / "demo" / "generate.py", *made], check=True)
    rubric = EXAMPLES / "demo" / "rubric.yaml"
    result = desk.run(
        "audit", source / "chats.jsonl", "--rubric", rubric, "--out", "out", *judge.options
    )
    truth = [json.loads(line) for line in (source / "truth.jsonl").read_bytes().splitlines()]
    planted = {value.encode() for row in truth for value in row["personal"]}
    control = desk.content()["findings"][0]["quote"].split()[0].encode()
    places = {"logs": (result.stdout + result.stderr).encode()}
    places["judge"] = json.dumps([r.turns for r in judge.requests], ensure_ascii=False).encode()
    for path, body in readable_bytes(desk.folder):
        places[path.name] = places.get(path.name, b"") + body
    assert all(
        control in places[name] for name in ("veedor.db", "evidence.zip", "dossier.html", "judge")
    )
    assert len(found_in((source / "chats.jsonl").read_bytes(), planted)) == len(planted) > 1_500
    assert {
        name: found for name, body in places.items() if (found := found_in(body, planted))
    } == {}


def found_in(body, values):
    import re2

    options = re2.Options()
    options.encoding, options.max_mem = re2.Options.Encoding.LATIN1, 1 << 28
    longest_first = sorted(values, key=len, reverse=True)
    # A run of digits inside a hexadecimal digest is chance, not a leak.
    pattern = rb"\b(?:%s)\b" % b"|".join(map(re2.escape, longest_first))
    loose = [value for value in longest_first if not (value[:1].isalnum() and value[-1:].isalnum())]
    return set(re2.compile(pattern, options).findall(body)) | {v for v in loose if v in body}


def test_the_airline_census(desk, public_data):
    source = public_data / "tau-bench" / "gpt-4o-airline.json.gz"
    (draft,) = audit(source, desk.out, rubric=EXAMPLES / "airline" / "rubric.yaml")
    content = draft.content
    assert (content["sample"]["size"], content["sample"]["census"]) == (200, True)

    def conversations(mechanism):
        return {f["conversation"] for f in content["findings"] if f["mechanism"] == mechanism}

    assert (len(conversations("text_with_call")), len(conversations("several_calls"))) == (61, 0)
    assert replay(desk.out / "evidence.zip").sha256 == draft.sha256


@pytest.mark.parametrize(("folder", "conversations"), [("tau2", 80), ("tau2-spanish", 43)])
def test_tau2_files_run_on_the_baseline(desk, public_data, folder, conversations):
    drafts = audit(sorted((public_data / folder).glob("*.gz")), desk.out, lang="es")
    assert sum(draft.content["sample"]["size"] for draft in drafts) == conversations
    assert all(draft.content["judging"]["quotes_discarded"] == 0 for draft in drafts)
    assert all(draft.content["overall"]["band"] != "healthy" for draft in drafts)
