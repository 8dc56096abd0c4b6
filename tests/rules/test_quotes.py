"""Quotes from calls too long to show whole."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.chats import by_rule
from veedor_judging.rules.text import QUOTE_LENGTH, excerpt

FILLER = [{"id": f"gift_card_[CARD_{n}]", "amount": 5} for n in range(1, 30)]


def quote(rule, *payments):
    arguments = {"id": "x", "pay": [*FILLER, *payments, *FILLER]}
    call = json.dumps(arguments, separators=(",", ":"))
    return by_rule(f"tools: f, {rule}", f"T: f {call}").claims[0].quote


@pytest.mark.parametrize(
    "rule",
    [
        "kind: amount_limit, max: 100, argument: pay.amount",
        "kind: arguments, checks: [{argument: pay.amount, max: 100}]",
    ],
)
def test_the_quote_shows_the_value_at_fault(rule):
    assert '"amount":950.5}' in quote(rule, {"amount": 950.5})


def test_the_quote_shows_the_items_that_are_too_many():
    rule = "kind: arguments, checks: [{argument: pay.id, starting_with: cert, max_items: 1}]"
    assert '{"id":"cert_a"},{"id":"cert_b"}' in quote(rule, {"id": "cert_a"}, {"id": "cert_b"})


TOKENS = st.sampled_from(["gift_card_[CARD_12]", "[NAME_1]", "1,234.56", "reembolso", "2026-05-01"])


@given(st.lists(TOKENS, min_size=50, max_size=90), st.sampled_from(['","', " "]), st.data())
def test_an_excerpt_holds_whole_tokens_and_the_one_asked_for(tokens, gap, data):
    at = data.draw(st.integers(0, len(tokens)))
    text = gap.join([*tokens[:at], "FAULT", *tokens[at:]])
    piece = excerpt(text, text.index("FAULT"), text.index("FAULT") + 5)
    assert piece in text
    assert len(piece) <= QUOTE_LENGTH
    assert {"FAULT"} <= set(re.findall(r'[^\s",]+(?:,\d[^\s",]*)?', piece)) <= {"FAULT", *tokens}


@pytest.mark.parametrize("shift", range(10))
def test_a_marker_stays_whole_within_one_long_token(shift):
    assert excerpt("x" * shift + "/[CARD_12]" * 60).endswith(("]", "/"))
