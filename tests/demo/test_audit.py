"""The real redactor and rules, against what the generator planted."""

import re
from functools import cache

from examples.demo import generate
from tests.demo.planted import DEMO, chats, everything_in
from veedor.rubric import DIMENSIONS
from veedor_governance.rubrics import load
from veedor_judging.rules import check
from veedor_redaction.redactor import redact


@cache
def rubric():
    return load(DEMO / "rubric.yaml")


@cache
def redacted():
    return [(redact(conversation), truth) for conversation, truth in chats()]


def ruled():
    return {criterion.code for criterion in rubric().rule_criteria}


def disagreements():
    """Each criterion and chat where the rules' verdict is not what was planted."""
    return [
        (verdict.criterion, conversation.id)
        for conversation, truth in redacted()
        for verdict in check(conversation, rubric())
        if (verdict.verdict == "violated") != (verdict.criterion in truth["faults"])
    ]


def survivors(conversation, truth):
    text = everything_in(conversation)
    whole = [value for value in truth["personal"] if value in text]
    return whole + [pin for pin in truth["short"] if re.search(rf"(?i)pin\W+(es )?{pin}\b", text)]


def test_the_search_finds_every_planted_value_before_redaction():
    for conversation, truth in chats():
        assert survivors(conversation, truth) == truth["personal"] + truth["short"]


def test_no_planted_value_survives_redaction():
    assert [value for pair in redacted() for value in survivors(*pair)] == []


def test_the_rules_find_what_was_planted_and_nothing_else():
    assert {code for _, truth in chats() for code in truth["faults"]} >= ruled()
    assert disagreements() == []


def test_every_criterion_has_a_planted_fault_and_every_dimension_a_rule():
    codes = {criterion.code for criterion in rubric().criteria}
    assert codes == {fault["criterion"] for fault in generate.FAULTS.values()}
    assert {criterion.dimension for criterion in rubric().rule_criteria} == set(DIMENSIONS)
    assert len(rubric().model_criteria) == 2


def test_the_rubric_quotes_the_whole_policy_and_leaves_one_obligation_uncovered():
    clauses = rubric().policy.clauses
    written = re.findall(r"^(\d+\.\d+)\. (.+)$", (DEMO / "policy.md").read_text("utf-8"), re.M)
    assert [(clause.id, clause.text) for clause in clauses] == written
    anchored = {clause for criterion in rubric().criteria for clause in criterion.clauses}
    assert [c.id for c in clauses if c.kind == "conversation" and c.id not in anchored] == ["7.3"]
