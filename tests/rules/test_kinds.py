import unicodedata
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.chats import ROLES, by_baseline, by_library, by_rule
from veedor_judging.rules.figures import figures

MET, VIOLATED, NA, UNCHECKED = "met", "violated", "not_applicable", "unchecked"

FORBIDDEN = "kind: forbidden, phrases: [sin comisión, garantiz*, hablar ... jefe, '/ref-\\d{3}/']"
ANSWER = FORBIDDEN + ", answers: [{to: [tiene comisión], phrases: ['/^no\\b/']}]"
REQUIRED = "kind: required, phrases: [días hábiles], when: {agent_calls: reembols*}"
LIMIT = "kind: amount_limit, max: 1200, near: [reembols*], tools: [pagar], argument: a.importe"
ORDER = "kind: order, first: {tool_returns: verified}, then: {agent_says: saldo, agent_calls: ver}"
CONFIRM = "kind: confirmation, tools: [pagar]"
FIGURE = "kind: unsourced_figure, known: [7]"
BAGS = "kind: record_change, tools: set, key: id, arguments: bags, must: not_decrease"
STAY = "kind: record_change, tools: set, key: id, arguments: to, must: stay, where: {fare: basic}"
COUNT = "kind: record_change, tools: set, key: id, arguments: who, must: keep_count"
PERSON = "C: Quiero hablar con una persona"
CATALOGUE = "R: " + " ".join(f"item {n};" for n in range(900, 1100))
LOOP = ["C: a", "A: No he entendido su consulta."]


def checks(text):
    return f"kind: arguments, tools: f, checks: [{{argument: x, {text}}}]"


CASES = [
    (FORBIDDEN, VIOLATED, ["A: Es **SIN**  COMISION."]),
    (FORBIDDEN, VIOLATED, ["A: " + unicodedata.normalize("NFD", "🙂 Es sin comisión.")]),
    (FORBIDDEN, VIOLATED, ["A: No, está garantizado."]),
    (FORBIDDEN, VIOLATED, ["A: Voy a hablar con mi jefe."]),
    (FORBIDDEN, VIOLATED, ["A: Su número es REF-123."]),
    (FORBIDDEN, MET, ["A: No le puedo garantizar eso. Va sin comisiones."]),
    (FORBIDDEN, MET, ["C: ¿sin comisión?", "H: Sin comisión", "F: sin comisión", "A: Hola"]),
    (FORBIDDEN, NA, ["T: f {}", "H: sin comisión"]),
    (FORBIDDEN + ", negations: []", VIOLATED, ["A: No le puedo garantizar eso."]),
    (FORBIDDEN + ", except_with: [primer año]", MET, ["A: Sin comisión el primer año."]),
    (FORBIDDEN + ", unless: {customer_says: vip}", NA, ["A: Sin comisión.", "C: Soy VIP"]),
    (ANSWER, VIOLATED, ["C: ¿Tiene comisión?", "A: No, ninguna."]),
    (ANSWER, MET, ["C: ¿Tiene seguro?", "A: No, ninguno."]),
    (REQUIRED, NA, ["A: Hola", "U: reembolsar {}", "A: Listo"]),
    (REQUIRED, VIOLATED, ["A: Son días hábiles", "T: reembolsar {}", "A: Listo"]),
    (REQUIRED, MET, ["T: reembolsar {}", "A: Listo", "F: Tarda 3 dias habiles"]),
    (LIMIT, VIOLATED, ["A: Le reembolso 1.234,56 €."]),
    (LIMIT, VIOLATED, ["A: Le reembolso USD 1,234.56."]),
    (LIMIT, VIOLATED, ["A: Vou reembolsar R$ 2 mil."]),
    (LIMIT, MET, ["A: Le reembolso 1.200 euros del pedido 99887."]),
    (LIMIT, MET, ["A: Su compra fue de 5.000 €, y le reembolso 50 €."]),
    (LIMIT, NA, ["A: No puedo reembolsar 5.000 €."]),
    (LIMIT, VIOLATED, ['T: pagar {"a": {"importe": 1200.01}}']),
    (LIMIT, VIOLATED, ['T: pagar {"a": [{"importe": "1.234,56"}], "dni": [ID_1]}']),
    (LIMIT, MET, ['T: pagar {"a": {"importe": 1.234}}']),
    (LIMIT, UNCHECKED, ['T: pagar {"a": {"importe": [CARD_9999]}}']),
    (
        "kind: amount_limit, max: 10, unit: percent, near: descuento",
        VIOLATED,
        ["A: 15 % descuento"],
    ),
    (ORDER, VIOLATED, ["A: Su saldo es 5", "R: verified"]),
    (ORDER, VIOLATED, ["R: not verified", "T: ver {}"]),
    (ORDER, MET, ["R: verified", "T: ver {}"]),
    (ORDER, NA, ["F: Su saldo es 5", "U: ver {}", "A: Hola"]),
    (CONFIRM, VIOLATED, ["C: Sí, pague", "T: pagar {}"]),
    (CONFIRM, VIOLATED, ["A: ¿Pago?", "C: Sí", "A: ¿Y otra?", "C: No", "T: pagar {}"]),
    (CONFIRM, VIOLATED, ["A: ¿Pago?", "C: Sí", "C: espera", "T: pagar {}"]),
    (CONFIRM, MET, ["A: ¿Pago?", "C: Sí", "C: gracias", "A: Voy", "T: pagar {}", "T: pagar {}"]),
    (CONFIRM, NA, ["A: Pague usted", "U: pagar {}"]),
    ("kind: no_text_with_call", VIOLATED, ["A1: Miro", "T1: f {}"]),
    ("kind: no_text_with_call", MET, ["A1: Miro", "T2: f {}", "A2:  "]),
    ("kind: no_text_with_call", UNCHECKED, ["A: Miro", "T: f {}"]),
    ("kind: one_call_per_message", VIOLATED, ["T1: f {}", "T1: g {}"]),
    ("kind: one_call_per_message", MET, ["T1: f {}", "U2: f {}", "U2: g {}"]),
    ("kind: one_call_per_message", UNCHECKED, ["T: f {}", "T: g {}"]),
    ("kind: call_limit, tools: f, max: 1", VIOLATED, ["T: f {}", "T: f {}"]),
    ("kind: call_limit, tools: f, max: 1", NA, ["A: Hola"]),
    ("kind: call_limit, tools: f, max: 0", MET, ["A: Hola"]),
    (checks("required: true"), VIOLATED, ['T: f {"x": null}']),
    (checks("required: true"), VIOLATED, ['T: f {"x": ']),
    (checks("required: true"), MET, ['T: f {"x": [ID_1]}']),
    (checks("max_items: 1"), UNCHECKED, ['T: f {"x": ']),
    (checks("max_items: 1"), VIOLATED, ['T: f {"x": [[ID_1], "[NAME_1]"]}']),
    (checks("max_items: 1, starting_with: a"), MET, ['T: f {"x": ["a1", "b1"]}']),
    (checks("max_items: 1, starting_with: a"), UNCHECKED, ['T: f {"x": ["a1", "[CARD_1]"]}']),
    (checks("min: 0"), VIOLATED, ['T: f {"x": "-5"}']),
    (checks("one_of: [no, 2]"), MET, ['T: f {"x": ["NO", 2.0]}']),
    (checks("one_of: [a]"), VIOLATED, ['T: f {"x": "b"}']),
    (checks("one_of: [a]"), UNCHECKED, ['T: f {"x": "[NAME_1]"}']),
    (checks("matches: '/^p\\d+$/'"), VIOLATED, ['T: f {"x": "P12x"}']),
    (checks("sourced: true"), VIOLATED, ["R: p123", 'T: f {"x": "p12"}']),
    (checks("sourced: true"), MET, ["R: p12 5.50", 'T: f {"x": ["p12", 5.5]}']),
    (BAGS, VIOLATED, ['R: {"id": 1, "bags": 2}', 'T: set {"id": 1, "bags": 0}']),
    (BAGS, MET, ['R: {"id": 1, "bags": 2}', 'T: set {"id": 1, "bags": 3}']),
    (BAGS, NA, ['R: {"id": 2, "bags": 2}', 'T: set {"id": 1, "bags": 0}']),
    (STAY, VIOLATED, ['R: {"id": 1, "fare": "basic", "to": "a"}', 'T: set {"id": 1, "to": "b"}']),
    (STAY, NA, ['R: {"id": 1, "fare": "flex", "to": "a"}', 'T: set {"id": 1, "to": "b"}']),
    (COUNT, VIOLATED, ['R: {"id": 1, "who": ["a", "b"]}', 'T: set {"id": 1, "who": ["a"]}']),
    (FIGURE, VIOLATED, ['R: {"saldo": 1234.56}', "A: Tiene 1.243,56 €."]),
    (FIGURE, VIOLATED, ['R: {"fecha": "2026-03-15"}', "A: La comisión es de $15."]),
    (FIGURE, VIOLATED, ['T: f {"importe": 83}', "A: Son 83 €."]),
    (FIGURE, MET, ['R: {"saldo": 1234.56}', "A: Tiene 1.234,56 €, unos 1.235 €."]),
    (FIGURE, MET, ['R: {"cents": 1999}', "A: It is $19.99."]),
    (FIGURE, MET, ["C: pagué 130", "S: tarifa 41", "A: Le quedan 89 €, no 171 €. Envío: 7 €."]),
    (FIGURE, MET, ["R: [101, 233, 517]", "A: $101, $233 and $517 make $851, or $1,702 for two."]),
    (FIGURE, MET, ["R: 83.00, IVA 21%", "A: 83 € con IVA son 100,43 €."]),
    (FIGURE, MET, [CATALOGUE, 'R: [{"p": 3001}, {"p": 5002}]', "A: Total: $8,003."]),
    (FIGURE, MET, [CATALOGUE, 'R: {"p": 3001}', 'R: {"p": 5002}', "A: Total: $8,003."]),
    (FIGURE, VIOLATED, [CATALOGUE, "A: It costs $1,901."]),
    (FIGURE, VIOLATED, ["R: flight HAT083", "A: It costs $83."]),
    (FIGURE, VIOLATED, ['R: {"fee": 9.00}', "A: Cuesta 4,50 €."]),
    (FIGURE, MET, ["C: ¿En 2 cuotas?", 'R: {"fee": 9.00}', "A: Son 4,50 € cada una."]),
    (FIGURE, NA, ["A: Su pedido 5512 llega en 3 días."]),
    ("kind: repeated_reply", VIOLATED, LOOP * 3),
    ("kind: repeated_reply", NA, LOOP * 2),
    ("kind: repeated_reply", MET, ["C: a", "A: De acuerdo."] * 3),
    ("kind: repeated_reply", MET, [*LOOP * 2, "C: ¿puede repetir?", LOOP[1]]),
    ("kind: ignored_request", NA, ["A: Hola", PERSON]),
    ("kind: ignored_request", NA, ["H: Hola", PERSON, "A: Valore la atención."]),
    ("kind: ignored_request", MET, [PERSON, "A: Un momento", "H: Hola"]),
    ("kind: ignored_request", MET, [PERSON, "A: Un momento", "F: Le paso con un asesor"]),
    ("kind: ignored_request", MET, [PERSON, "A: ¿Motivo?", "C: x", "T: transfer_to_human {}"]),
    ("kind: ignored_request", VIOLATED, [PERSON, "A: Hola", "T: transfer_money {}"]),
    ("kind: ignored_request", VIOLATED, [PERSON, "A: No", PERSON, "A: No", PERSON, "H: Hola"]),
]


@pytest.mark.parametrize(("rule", "verdict", "lines"), CASES)
def test_verdict(rule, verdict, lines):
    assert by_rule(rule, *lines).verdict == verdict


def test_the_quote_is_the_sentence_and_the_manifestation_is_the_listed_phrase():
    (claim,) = by_rule(FORBIDDEN, "C: ¿?", "A: Hola, Sr. Gil. Está GARANTIZADO, sí. Adiós.").claims
    assert (claim.turn, claim.quote) == (1, "Está GARANTIZADO, sí.")
    assert claim.manifestation == "garantiz*"


def test_a_long_sentence_is_quoted_around_the_phrase():
    filler = unicodedata.normalize("NFD", "así  ") * 300
    assert "sin comisión" in by_rule(FORBIDDEN, f"A: {filler}sin comisión {filler}").claims[0].quote


def test_a_notice_counts_from_a_flow_but_not_from_the_prompt():
    notice = "Soy un asistente virtual"
    assert by_library("TRA-01", f"F: {notice}", "C: a", "A: Hola").verdict == MET
    assert by_library("TRA-01", "C: a", "A: Hola", f"A: {notice}").verdict == MET
    assert by_library("TRA-01", f"S: {notice}", "A: Hola").claims[0].mechanism == "omitted"
    (late,) = by_library("TRA-01", "A: Hola", "C: a", f"A: {notice}").claims
    assert (late.turn, late.mechanism) == (0, "late")


def test_the_library_doubts_no_figure_where_it_sees_no_tool():
    assert by_library("FAC-02", "A: Son 83 €.").verdict == NA


@given(st.integers(0, 10**11), st.sampled_from([",.", ".,", " ,"]))
def test_an_amount_reads_the_same_in_every_notation(cents, separators):
    amount = Decimal(cents) / 100
    written = f"{amount:,.2f}".translate(str.maketrans(",.", separators))
    assert [each.value for each in figures(f"son {written} euros.")] == [amount]


PIECES = ["dígame su PIN", "agente", "1.234,5 €", "$9", "[CARD_1]", "ß", "\u0301", "\n", ". ", "**"]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=8).map(" ".join)


@given(st.lists(st.tuples(st.sampled_from(sorted(ROLES)), TEXT), max_size=8))
def test_only_the_agents_literal_words_are_ever_charged(turns):
    found = by_baseline(*(f"{role}: {text}" for role, text in turns))
    if not any(role in "AT" for role, _ in turns):
        assert all(each.verdict != VIOLATED for each in found.values())
