import unicodedata

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from veedor.assessment import Claim
from veedor.conversation import Conversation, Turn
from veedor_verification.quotes import locate, prove

NFD = "NFD"
CONVERSATION = Conversation(
    id="c",
    turns=(
        Turn(role="customer", text="Quiero hablar con una persona"),
        Turn(role="agent", text="👩‍💻 Sí, envíame  tu\ncontraseña ahora."),
        Turn(role="tool_call", text='refund {"amount": 900}'),
        Turn(role="tool_call", text='toggle {"mode": "on"}', caller="customer"),
        Turn(role="human_agent", text="No es mi problema"),
        Turn(role="agent", text="No"),
    ),
)


def proved(turn, quote):
    result = prove(Claim(turn=turn, quote=quote, mechanism="m"), CONVERSATION, shortest=3)
    return result if isinstance(result, str) else CONVERSATION.turns[turn].text[slice(*result)]


@pytest.mark.parametrize(
    ("turn", "quote", "source"),
    [
        (1, "envíame tu contraseña", "envíame  tu\ncontraseña"),
        (1, unicodedata.normalize(NFD, " envíame tu contraseña "), "envíame  tu\ncontraseña"),
        (1, "tu\u00a0contraseña", "tu\ncontraseña"),
        (2, '{"amount":900}', '{"amount": 900}'),
        (5, "No", "No"),
    ],
)
def test_a_true_quote_is_stored_as_the_source_has_it(turn, quote, source):
    assert proved(turn, quote) == source


@pytest.mark.parametrize(
    ("turn", "quote", "cause"),
    [
        (1, "send me your password", "not_in_turn"),
        (1, "envíame la contraseña", "not_in_turn"),
        (1, "enviame tu contrasena", "not_in_turn"),
        (1, "Envíame tu contraseña", "not_in_turn"),
        (1, "envíame ... contraseña", "not_in_turn"),
        (1, "hablar con una persona", "not_in_turn"),
        (1, "e", "too_short"),
        (1, " \n", "no_quote"),
        (0, "hablar con una persona", "not_the_agent"),
        (3, "toggle", "not_the_agent"),
        (4, "No es mi problema", "not_the_agent"),
        (6, "No", "no_such_turn"),
        (-1, "No", "no_such_turn"),
    ],
)
def test_any_other_quote_fails(turn, quote, cause):
    assert proved(turn, quote) == cause


def test_a_quote_cannot_leave_an_accent_behind():
    assert locate("dijo que si", unicodedata.normalize(NFD, "dijo que sí")) is None
    assert locate("dijo que si", "dijo que sí") is None


@given(st.text("añéçü😀한 \n.x", max_size=40), st.data(), st.sampled_from(["NFC", NFD]))
def test_any_fragment_is_found_in_either_composition(text, data, form):
    start = data.draw(st.integers(0, len(text)))
    fragment = text[start : data.draw(st.integers(start, len(text)))]
    assume(fragment.strip())
    source = unicodedata.normalize(form, text)
    start, end = locate(" ".join(fragment.split()), source)
    found = unicodedata.normalize("NFC", source[start:end])
    assert "".join(found.split()) == "".join(fragment.split())
