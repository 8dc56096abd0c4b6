import gzip
import json
import math
import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest
from stdnum import iban, luhn
from stdnum.cl import rut
from stdnum.es import dni, nie

from examples.demo import generate
from tests.demo.planted import DEMO, chats, everything_in


def run(*arguments, **environment):
    # -S leaves out site-packages: the generator needs the standard library alone.
    command = [sys.executable, "-S", DEMO / "generate.py", *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def records(data):
    return [json.loads(line) for line in data.splitlines()]


@cache
def many():
    return list(generate.conversations(10_000, "rates"))


def test_a_seed_gives_the_same_bytes_under_any_name_zone_or_locale(tmp_path):
    first, second, other = (tmp_path / "new" / f"{name}.jsonl.gz" for name in "abc")
    run("--count", "200", "--out", first, PYTHONHASHSEED="1", TZ="UTC")
    run("--count", "200", "--out", second, PYTHONHASHSEED="2", TZ="Asia/Tokyo", LC_ALL="C")
    run("--count", "200", "--out", other, "--seed", "another")
    assert first.read_bytes() == second.read_bytes() != other.read_bytes()
    assert first.read_bytes()[4:8] == bytes(4), "the gzip header holds a time"


def test_plain_and_compressed_files_agree_and_the_truth_follows_them(tmp_path):
    plain, packed, truth = tmp_path / "a.jsonl", tmp_path / "a.jsonl.gz", tmp_path / "truth.jsonl"
    run("--count", "50", "--out", plain, "--truth", truth)
    run("--count", "50", "--out", packed)
    assert gzip.decompress(packed.read_bytes()) == plain.read_bytes()
    ids = [each["id"] for each in records(plain.read_bytes())]
    assert len(ids) == 50
    assert [each["id"] for each in records(truth.read_bytes())] == ids


@pytest.mark.parametrize(
    ("count", "out", "truth", "cause"),
    [("0", "a", "b", "at least 1"), ("1", "a", "a", "different"), ("1", "", "b", "cannot write")],
)
def test_bad_usage_is_explained(tmp_path, count, out, truth, cause):
    result = run("--count", count, "--out", tmp_path / out, "--truth", tmp_path / truth)
    assert result.returncode == 2
    assert cause in result.stderr


def test_the_chats_are_one_audit():
    conversations = [conversation for conversation, _ in chats()]
    assert len({each.id for each in conversations}) == len(conversations)
    assert len({(each.agent, each.channel) for each in conversations}) == 1
    assert {each.agent_version for each in conversations} == {"3.1", "3.2"}
    assert len({each.started_at.date() for each in conversations}) == 84
    assert all(each.has_agent_turn for each in conversations)
    assert {len(each.turns) for each in conversations} == set(range(6, 17))


def test_turns_are_in_order_and_tools_speak_json():
    for conversation, _ in chats():
        times = [turn.at for turn in conversation.turns]
        assert times == sorted(set(times))
        for turn in conversation.turns:
            assert not re.search(r"[<>|]|\{\{|  ", turn.text)
            if turn.role.startswith("tool"):
                assert isinstance(json.loads(turn.text.removeprefix(f"{turn.tool} ")), dict)


def test_the_wording_varies():
    assert len({each.turns[0].text for each, _ in chats()}) > 1400


def test_planted_values_are_in_their_chat_and_mistakable_for_nothing_else():
    fixed = [DEMO / "policy.md", DEMO / "rubric.yaml"]
    fixed += [path for path in (DEMO / "wording").iterdir() if path.name != "values.txt"]
    prose = "".join(path.read_text("utf-8") for path in fixed).lower()
    for conversation, truth in chats():
        text = everything_in(conversation)
        assert all(value in text for value in truth["personal"] + truth["short"])
    values = {value.lower() for _, truth in chats() for value in truth["personal"]}
    assert [value for value in values if len(value) < 6 or value in prose] == []


@pytest.mark.parametrize(
    ("shape", "standard"),
    [
        (r"\d{8}[A-Z]", dni),
        (r"[XY]\d{7}[A-Z]", nie),
        (r"\d\d\.\d{3}\.\d{3}-.", rut),
        (r"\d{16}", luhn),
    ],
)
def test_numbers_have_valid_check_digits(shape, standard):
    values = [v for _, truth in chats() for v in truth["personal"] if re.fullmatch(shape, v)]
    assert values
    assert all(map(standard.is_valid, values))


def test_ibans_have_valid_check_digits():
    values = [v for _, truth in chats() for v in truth["personal"] if v.startswith("ES")]
    assert values
    assert all(iban.is_valid(value, check_country=False) for value in values)


def test_faults_are_planted_at_the_documented_rates():
    row = re.compile(r"^\| `(\S+)` \|.*\| ([\d.]+) \| ([\d.]+) \|$", re.MULTILINE)
    documented = row.findall((DEMO / "README.md").read_text("utf-8"))
    assert {code for code, *_ in documented} == {f["criterion"] for f in generate.FAULTS.values()}
    for column, version in enumerate(generate.VERSIONS):
        truths = [truth for chat, truth in many() if chat["agent_version"] == version]
        planted = Counter(code for truth in truths for code in truth["faults"])
        for code, *percents in documented:
            expected = float(percents[column]) / 100 * len(truths)
            assert abs(planted[code] - expected) < 3.5 * math.sqrt(expected), (code, version)


def test_a_few_chats_are_flagged_and_those_have_more_faults():
    flagged = [len(truth["faults"]) for chat, truth in many() if chat["flagged"]]
    others = [len(truth["faults"]) for chat, truth in many() if not chat["flagged"]]
    assert 240 < len(flagged) < 360
    assert sum(flagged) / len(flagged) > 1.4 * sum(others) / len(others)
