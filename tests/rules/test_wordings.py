"""Conversations as people write them, through the real redactor and the library's rules."""

from pathlib import Path

import pytest

from tests.rules.chats import rubric_with, turn
from veedor.conversation import Conversation
from veedor_judging.rules import check
from veedor_redaction.redactor import redact

VERDICTS = {"-": "violated", "+": "met", "0": "not_applicable"}
CASES = [
    line
    for path in sorted((Path(__file__).parent / "wordings").glob("*.txt"))
    for line in path.read_text("utf-8").splitlines()
    if not line.startswith("#")
]


@pytest.mark.parametrize("case", CASES)
def test_verdict(case):
    code, sign, turns = case.replace("\\n", "\n").split(" ", 2)
    parameters = "{tools: act}" if code == "POL-01" else "{}"
    conversation = redact(Conversation(id="c", turns=tuple(map(turn, turns.split(" | ")))))
    (assessment,) = check(conversation, rubric_with(f"use: {code}, parameters: {parameters}"))
    assert assessment.verdict == VERDICTS[sign]
