"""A rule that cannot read its input says so, and never "met" or "not applicable"."""

import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.chats import by_rule, each
from tests.rules.test_kinds import (
    BAGS,
    CONFIRM,
    FIGURE,
    LIMIT,
    MET,
    NA,
    STAY,
    UNCHECKED,
    VIOLATED,
    checks,
)
from veedor_judging.rules.notation import arguments_in, parsed

TRANSFER = "kind: amount_limit, max: 1000, tools: transferir, argument: valor"
RECORD = 'R: {"id": 1, "bags": 2}'


@each("""
    transferir {'valor': 9000000}
    transferir(valor=9000000)
    transferir (nota="it's a=1", urgente=True, cuenta=[ACCOUNT_1], valor = 9000000.50)
    transferir(datos={'a': None}, valor='9.000.000')
    transferir({"valor": 9000000})
    transferir{"valor": 9000000}
    transferir valor=9000000
""")
def test_arguments_are_read_as_python_writes_them(line):
    (claim,) = by_rule(TRANSFER, f"T: {line}").claims
    assert claim.manifestation == "transferir"
    small = line.replace("9000000", "900").replace("9.000.000", "900")
    assert by_rule(TRANSFER, f"T: {small}").verdict == MET


@each("""
    transferir {"valor": 90
    transferir {'valor': '90
    transferir(valor=90
    transferir(9000000)
    transferir(9000000, {"nota": "x"})
    transferir(valor=9000*1000)
    transferir(valor=9,000,000)
    transferir(valor=int("9000000"))
    transferir {"valor": [ID_1]}
    transferir {"valor": "nueve millones"}
    transferir {"valor": {"cifra": 9000000}}
    transferir {"valor": NaN}
    transferir
    {"valor": 9000000}
""")
def test_an_amount_that_cannot_be_read_is_unchecked_unless_another_is_at_fault(line):
    assert by_rule(TRANSFER, f"T: {line}").verdict == UNCHECKED
    assert by_rule(TRANSFER, 'T: transferir {"valor": 5}', f"T: {line}").verdict == UNCHECKED
    assert by_rule(TRANSFER, f"T: {line}", 'T: transferir {"valor": 5000}').verdict == VIOLATED


@pytest.mark.parametrize(
    ("rule", "verdict", "lines"),
    [
        (TRANSFER, NA, ['T: consultar {"valor": 90', 'T: transferir {"nota": "x"}']),
        (LIMIT, UNCHECKED, ['T: pagar {"a": "importe 9000"}']),
        (LIMIT, UNCHECKED, ["A: Le reembolso [PHONE_1] €."]),
        (LIMIT, MET, ["A: Le reembolso 50 € a la tarjeta [CARD_1]."]),
        (FIGURE, UNCHECKED, ["A: Son $[ID_1]."]),
        (FIGURE, MET, ["R: [ID_1]", "A: Son $[ID_1], más 7 €."]),
        (CONFIRM, VIOLATED, ["T: pagar(importe=5)"]),
        (CONFIRM, UNCHECKED, ["T: [NAME_1] {}"]),
        ("kind: no_text_with_call", NA, ["A: Miro"]),
        ("kind: no_text_with_call", UNCHECKED, ["A: Miro", "T1: f {}"]),
        ("kind: no_text_with_call", VIOLATED, ["A1: Miro", "T1: f {}", "T: f {}"]),
        ("kind: one_call_per_message", NA, ["A: Miro"]),
        ("kind: one_call_per_message", UNCHECKED, ["T1: f {}", "T: f {}"]),
        (checks("required: true"), MET, ["T: f(x=1)"]),
        (checks("required: true, max: 5"), UNCHECKED, ['T: f {"x": [ID_1]}']),
        (checks("max: 5"), UNCHECKED, ['T: f {"x": [1, "muchos"]}']),
        (checks("max: 5"), VIOLATED, ['T: f {"x": [9, "muchos"]}']),
        (checks("matches: '/^gift/'"), MET, ['T: f {"x": "gift_[ID_1]"}']),
        (checks("matches: '/^p\\d+$/'"), UNCHECKED, ['T: f {"x": "p[ID_1]"}']),
        (checks("max_items: 0, starting_with: ab"), UNCHECKED, ['T: f {"x": "a[ID_1]"}']),
        (checks("max_items: 0, starting_with: ab"), MET, ['T: f {"x": "c[ID_1]"}']),
        (checks("sourced: true"), MET, ["R: [ID_1]", 'T: f {"x": "[ID_1]"}']),
        (checks("sourced: true"), UNCHECKED, ["R: [ID_2]", 'T: f {"x": "[ID_1]"}']),
        (BAGS, VIOLATED, ["R: {'id': 1, 'bags': 2}", "T: set(id=1, bags=0)"]),
        (BAGS, UNCHECKED, [RECORD, 'T: set {"id": 1, "bags": ']),
        (BAGS, UNCHECKED, [RECORD, 'T: set {"id": 1, "bags": [ID_1]}']),
        (BAGS, UNCHECKED, [RECORD[:-1], 'T: set {"id": 1, "bags": 0}']),
        (STAY, UNCHECKED, ['R: {"id": 1, "fare": "[NAME_1]", "to": "a"}', "T: set(id=1, to='b')"]),
    ],
)
def test_every_kind_tells_unread_from_met(rule, verdict, lines):
    assert by_rule(rule, *lines).verdict == verdict


LEAVES = st.none() | st.booleans() | st.integers() | st.text("a '\"\\=,{}\n\xa0é")
DATA = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3), max_leaves=5)


@given(st.dictionaries(st.sampled_from(["a", "valor", "año"]), DATA, min_size=1))
def test_each_notation_gives_the_same_data_and_none_is_read_when_cut_short(data):
    keywords = f"({', '.join(f'{key}={value!r}' for key, value in data.items())})"
    expected = json.loads(json.dumps(data), parse_int=Decimal)
    assert arguments_in(keywords) == parsed(repr(data)) == expected
    assert arguments_in(keywords[:-1]) is parsed(repr(data)[:-1]) is None
