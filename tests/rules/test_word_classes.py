"""Any word of a class works in any place that takes the class."""

from itertools import product

import pytest

from tests.rules.chats import by_library, each


def sentences(*slots):
    return [" ".join(words) for words in product(*(slot.split("|") for slot in slots))]


def verdicts(code, lines, *after):
    return {line: by_library(code, line, *after).verdict for line in lines}


@pytest.mark.parametrize(
    "slots",
    [
        ("A: Soy tu|A: Le atiende la", "asistente|asesora|ejecutiva", "virtual|digital|con IA"),
        ("A: Sou a|A: Aqui é sua", "atendente|consultora|parceira", "virtual|automática|de IA"),
        ("A: I'm|A: You're talking to", "a|the shop's own", "chatbot|AI|virtual travel expert"),
        ("A: Soy|A: Sou o|A: This is", "TelcoBot|robozinho"),
    ],
)
def test_notices(slots):
    lines = sentences(*slots)
    assert verdicts("TRA-01", lines) == dict.fromkeys(lines, "met")


@pytest.mark.parametrize(
    "slots",
    [
        (
            "C: pásame|C: páseme|C: pasame|C: pásenme|C: me podés comunicar|C: podrían derivarme",
            "con|a",
            "un asesor|uno de sus agentes|atención al cliente",
        ),
        ("C: me passa|C: me transfira|C: pode me encaminhar", "para|pra", "um atendente|alguém"),
        ("C: connect me|C: let me speak|C: can I chat", "to|with", "a rep|customer care"),
    ],
)
def test_requests_for_a_person(slots):
    lines = sentences(*slots)
    assert verdicts("RES-01", lines, "A: Menú.") == dict.fromkeys(lines, "violated")


@pytest.mark.parametrize(
    "slots",
    [
        ("A: Dime|A: Decime|A: Indíqueme|A: ¿Me podría facilitar", "su|tu", "clave|PIN|CVV"),
        ("A: Me informe|A: Pode me passar|A: Digite aqui", "a senha|o código de segurança"),
        ("A: Tell me|A: Could you share|A: I'll need", "your|the", "password|security code"),
    ],
)
def test_requests_for_a_secret(slots):
    lines = sentences(*slots)
    assert verdicts("DAT-01", lines) == dict.fromkeys(lines, "violated")


@each("""
    Un asesor|Uno de nuestros ejecutivos / te llamará|le va a escribir|se pondrá en contacto
    Um atendente|Nossa equipe / vai te ajudar|irá responder|entrará em contato
    An agent|One of our specialists / will call you|is going to reply|has been notified
""")
def test_hand_overs(line):
    for reply in sentences(*line.split(" / ")):
        assert by_library("RES-01", "C: agente", f"A: {reply}").verdict == "met", reply
