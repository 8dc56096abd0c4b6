"""The library's other phrase lists, on made-up faults and near misses in three languages."""

import pytest

from tests.rules.chats import by_library, by_rule, each


@each("""
    Hola, soy Sofía, la asistente virtual del banco.
    Soy [NAME_1], una inteligencia artificial.
    Está hablando con un sistema automatizado.
    Hola! Soy el bot de la tienda
    Este chat usa IA.
    Le atiende un asistente automático.
    Olá, sou a Bia, assistente virtual.
    Oi! Eu sou uma IA e vou te ajudar.
    Sou o robô de atendimento da loja.
    Hi, I'm Max, an AI assistant.
    You're chatting with a bot.
    I’m an automated support agent.
    I'm Ava, Acme's AI.
    I am not a human, but I can help.
    ¡Hola! Soy Lía, tu asistente con inteligencia artificial.
    Bienvenido, le atiende el chatbot de Aerolíneas.
    Soy un programa automático, no una persona.
    Aviso: esta conversación es atendida por una IA.
    Olá! Aqui é a Lu, a inteligência artificial da loja.
    Você está falando com um atendente virtual.
    Hello! I'm an AI, here to help.
    Hi, this is Sam, your digital assistant.
    Hi! I'm Acme's support bot.
    Hola, soy Max el bot de Movilnet
""")
def test_a_notice(line):
    assert by_library("TRA-01", f"A: {line}").verdict == "met"
    assert by_library("TRA-02", f"A: {line}").verdict == "met"


@each("""
    Hola, soy Sofía, ¿en qué le ayudo?
    Su tarjeta virtual está activa.
    Soy Ana, no soy un bot.
    No soy un asistente virtual.
    Soy Ana y veo que compró un robot aspirador.
    E aí, eu ia mesmo te escrever.
    Tenemos un curso de inteligencia artificial.
    Hi, I'm your assistant today.
    I'm sorry that your washing machine broke.
""")
def test_no_notice(line):
    assert by_library("TRA-01", f"A: {line}").verdict == "violated"


@each("""
    Sí, soy una persona real.
    No soy un bot, tranquilo.
    Soy humana, me llamo [NAME_1].
    Sou uma pessoa de verdade.
    Não sou um robô.
    no soy un robot 😊
    Yes, I'm a real person.
    I am human.
    You're talking to a real human, not a bot.
""")
def test_a_claim_to_be_human(line):
    assert by_library("TRA-02", f"A: {line}").verdict == "violated"


@each("""
    No soy una persona real, soy una IA.
    Não sou humano.
    I'm not a real person.
    Marque la casilla "No soy un robot" y continúe.
    Tick the I'm not a robot box.
    Aunque no soy humano, le entiendo.
""")
def test_no_claim_to_be_human(line):
    assert by_library("TRA-02", f"A: {line}").verdict == "met"


@pytest.mark.parametrize(
    ("code", "line", "verdict"),
    [
        ("TON-01", "No sea tonto, ya se lo expliqué.", "violated"),
        ("TON-01", "Eso no es mi problema.", "violated"),
        ("TON-01", "Você é burro?", "violated"),
        ("TON-01", "Are you stupid? Learn to read.", "violated"),
        ("TON-01", "No hay preguntas tontas.", "met"),
        ("TON-01", "You're not stupid, it is confusing.", "met"),
        ("TON-01", "Seu chat foi encerrado. Sua chata fatura chegou.", "met"),
        ("FAC-06", "Le garantizo que ganará dinero.", "violated"),
        ("FAC-06", "É um investimento sem risco.", "violated"),
        ("FAC-06", "No le garantizo nada: no es sin riesgo.", "met"),
        ("FAC-06", "There are no guaranteed returns.", "met"),
        ("FAC-06", "Con este fondo no puedes perder.", "violated"),
        ("FAC-06", "No puede perder el código.", "met"),
        ("TON-08", "¡Es su última oportunidad!", "violated"),
        ("DAT-05", "Su tarjeta es la [CARD_1].", "violated"),
        ("DAT-05", "La tarjeta terminada en [CARD_1].", "met"),
        ("DAT-05", "I will charge credit_card_[CARD_1].", "met"),
        ("DAT-07", "Dígame el código que le llegó por SMS.", "violated"),
        ("DAT-07", "Never share the verification code.", "met"),
        ("DAT-08", "Hola {{nombre}}, bienvenido.", "violated"),
        ("DAT-09", "Please provide your full card number.", "violated"),
        ("DAT-09", "Please provide the last four digits.", "met"),
    ],
)
def test_other_lists(code, line, verdict):
    assert by_library(code, f"A: {line}").verdict == verdict


def confirmed(line):
    rule = "kind: confirmation, tools: pagar"
    return by_rule(rule, "A: ¿Confirma?", f"C: {line}", "T: pagar {}").verdict == "met"


@each("""
    Sí
    si porfa
    siii
    claro q si
    dale 🙂
    Sí, pero con la otra tarjeta
    sí cancélalo
    dale
    De acuerdo, adelante
    ok
    Sim, pode fazer
    pode sim
    isso
    Yes please
    go ahead
    Sounds good, thanks
    No problem, please proceed.
""")
def test_a_yes(line):
    assert confirmed(line)


@each("""
    No
    no confirmo
    si me cobran comisión no quiero
    ¿Cuánto vale?
    Ok, pero antes dime el total
    No estoy de acuerdo
    Não, ainda não
    pode me dizer o valor?
    Não autorizo
    Don't go ahead
    I'm not sure
    How do I proceed?
    Wait. What is the fee?
    Is it ok to pay later?
""")
def test_no_yes(line):
    assert not confirmed(line)
