"""Judging and measuring, with the tests' scripted judge in place of a model."""

import json

import pytest

from tests.manual.reader import runs
from tests.support.batches import answered, lines_of
from tests.support.chats import write_lines

JUDGING, MEASURING = "docs/judging.md", "docs/measuring.md"


@pytest.fixture(autouse=True)
def _with_a_judge(reader, judge):
    reader.stand_ins |= dict.fromkeys(["URL", "http://localhost:11434/v1"], judge.url)
    reader.desk.chats(2)


def follow_past_the_check(reader, block):
    """The scripted judge knows one sentence, so it is reached and rightly fails its check."""
    return [reader.type(line, int("judge check" in line)) for line in block.lines]


def answer(reader, requests, shaped=lambda line: line):
    answers = map(answered, lines_of(reader.folder / requests))
    write_lines(reader.folder / "answers.jsonl", map(shaped, answers))


def cut_to(shape, value):
    """With only the keys that an example has."""
    if not isinstance(shape, dict):
        return value
    return {key: cut_to(below, value[key]) for key, below in shape.items()}


@runs(JUDGING, "veedor judge check")
def test_a_model_is_checked_and_then_judges(reader, judge, blocks):
    follow_past_the_check(reader, blocks[0])
    assert reader.desk.content()["method"]["judge"]["model"] == "MODEL"
    assert {each.headers["Authorization"] for each in judge.requests} == {"Bearer ..."}


@runs(JUDGING, "--estimate")
def test_an_estimate_asks_nothing_and_the_budget_suffices(reader, judge, blocks):
    estimate, audit = blocks[0].lines
    assert "tokens" in reader.type(estimate) and judge.requests == []
    reader.type(audit)
    assert judge.requests and reader.desk.content()["judging"]["not_judged"] == 0


@runs(JUDGING, "veedor judge export", '"custom_id"')
def test_answers_of_the_shape_shown_finish_an_audit_by_file(reader, blocks):
    (audit, export, take), shape = blocks[0].lines, json.loads(blocks[1].text)
    assert "not written yet" in reader.type(audit)
    for _ in range(2):
        reader.type(export)
        answer(reader, "requests.jsonl", lambda line: cut_to(shape, line))
        printed = reader.type(take)
    assert reader.desk.dossier()["sha256"] in printed


@runs(MEASURING, "veedor judge check", "--rubric one.yaml", "name: One criterion")
def test_a_model_is_checked_and_measured(reader, judge, blocks):
    follow_past_the_check(reader, blocks[0])
    assert "in 30 conversations" in reader.type("veedor judge compare first.json first.json")
    reader.save("one.yaml", blocks[2].text)
    assert "RES-03" in reader.follow(blocks[1])[0]
    assert judge.requests[-1].body["max_tokens"] == 200


@runs(MEASURING, "--requests round.jsonl")
def test_a_model_is_measured_by_file(reader, blocks):
    first, again = (f"{line} --limit 9" for line in blocks[0].lines)
    printed = reader.type(first)
    assert "precision" not in printed
    for _ in range(2):
        answer(reader, "round.jsonl")
        if "precision" in (printed := reader.type(again)):
            break
    assert "precision" in printed


@runs(MEASURING, '"labels"')
def test_the_rules_agree_with_the_labelled_conversation(reader, blocks):
    reader.save("set.jsonl", blocks[0].text)
    rows = map(str.split, reader.type("veedor judge evaluate set.jsonl").splitlines())
    assert ["All", "2", "0", "0"] in [row[:4] for row in rows]
