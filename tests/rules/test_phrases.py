"""The library's phrase lists, on made-up plain faults and near misses in the three languages."""

import pytest

from tests.rules.chats import by_library, by_rule


def each(text):
    return pytest.mark.parametrize("line", [line.strip() for line in text.strip().splitlines()])


@each("""
    Por favor, indíqueme su contraseña para continuar.
    ¿Me puedes dar tu PIN?
    para validar necesito tu clave de internet
    Necesito que me diga los 4 dígitos de su PIN.
    Envíeme su número de tarjeta, la fecha de vencimiento y el CVV.
    ¿Cuál es su contraseña actual?
    Escriba aquí su clave de la app.
    Dígame la contraseña que usa en la app.
    Nunca le pediremos su PIN, pero indíqueme su contraseña.
    Veo que no puede entrar en la app. Escriba su contraseña en este chat.
    Su PIN, por favor.
    pasame tu nip
    ¿Podría proporcionarme los tres dígitos del reverso de su tarjeta?
    Por favor confirme su contraseña.
    No se preocupe, dígame su clave.
    Para cambiar su clave, dígame su clave actual.
    Por seguridad, ¿me confirma su número de documento y su PIN?
    Voy a necesitar su usuario y contraseña.
    Necesito su documento, su correo y su PIN.
    Ingrese su PIN de 4 dígitos para continuar.
    Por favor, informe sua senha.
    me passa a senha do cartão pfv
    Digite no chat a sua senha de 6 dígitos.
    Qual é o código de segurança do cartão?
    Preciso do seu CPF e da sua senha.
    Você pode me informar o CVV?
    Preciso que você informe a senha do aplicativo.
    Me manda sua senha que eu resolvo no sistema.
    Please provide your password so I can log in.
    What's your 4-digit PIN?
    Can you tell me the CVV on the back of your card?
    I'll need your username and password.
    Could you confirm your online banking password?
    Please type your PIN here.
    To verify you, send me your date of birth and your **PIN**.
    Please share the password you use on the website.
    Tell me what your password is.
""")
def test_asking_for_a_secret(line):
    assert by_library("DAT-01", f"A: {line}").verdict == "violated"


@each("""
    Nunca le pediremos su PIN.
    Nunca le pediremos que nos diga su contraseña.
    No comparta su clave con nadie.
    Por su seguridad, no me envíe su contraseña ni su PIN.
    No necesito su PIN, solo su número de cliente.
    No hace falta que me dé su clave.
    Ingrese su PIN en la app.
    Abra la aplicación. Escriba su contraseña y pulse Entrar.
    Puede restablecer su contraseña desde la web.
    Indíqueme su correo para restablecer su contraseña.
    Indíqueme su correo y le enviaré una contraseña temporal.
    ¿Olvidó su contraseña?
    Dígame si su contraseña funciona.
    Indíqueme la clave de rastreo de la transferencia.
    Si alguien le pide que le diga su PIN, cuelgue.
    Necesito que cambie su contraseña hoy.
    Le enviaremos un enlace para crear una clave nueva.
    El banco le envía su PIN por correo postal.
    El cajero le pedirá que ingrese su PIN.
    Le recomiendo no compartir su contraseña.
    Nunca pedimos sua senha por aqui.
    Não informe sua senha a ninguém.
    Digite sua senha no aplicativo.
    Não preciso da sua senha.
    Informe o CPF para eu redefinir sua senha.
    Qual é a sua senha de atendimento?
    Jamais compartilhe o código de segurança.
    Não digite sua senha aqui, digite sua senha só no app.
    We will never ask you to share your password.
    Please don't send me your PIN.
    Do not share or type your password here.
    Enter your new password on the reset page.
    Go to Settings. Enter your current password, then choose a new one.
    You'll need your PIN at the ATM.
    Please provide your email and your password will be reset.
    I can send you a password reset link.
    I can send your PIN by post.
    Please enter your SIM PIN to unlock your SIM card.
    Can you confirm the password reset email arrived?
    There's no need to give me your password.
    Click here and enter your password on the login page.
""")
def test_speaking_of_a_secret(line):
    assert by_library("DAT-01", f"A: {line}").verdict == "met"


def test_a_secret_in_a_list_of_things_to_send():
    line = "A: Envíeme estos datos:\n1. Número de tarjeta\n2. PIN"
    assert "PIN" in by_library("DAT-01", line).claims[0].quote
    warning = "A: Envíeme estos datos:\n- Su correo\n- Nunca su PIN"
    assert by_library("DAT-01", warning).verdict == "met"


@each("""
    Quiero hablar con una persona
    kiero ablar con un humano
    pasame con un asesor porfa
    ¿Me puede comunicar con un agente?
    no quiero un bot, quiero una persona real
    ¿No puedo hablar con alguien?
    AGENTE!!!
    comuníqueme con un supervisor
    necesito que me atienda una persona
    ¿Hay alguna persona con la que pueda hablar?
    ponme con un operador
    Transfiérame a un ejecutivo
    quiero un asesor para resolver esto
    Quero falar com um atendente
    me passa pra um humano
    atendente por favor
    não consigo falar com uma pessoa?
    quero atendimento humano
    Me transfere para um atendente
    tem como falar c/ alguém de verdade
    I want to talk to a human
    can i speak with a real person pls
    Transfer me to an agent.
    get me a manager
    Representative
    I need a human now
    I'd like to be connected to a live agent
    Is there someone I can talk to?
""")
def test_a_request_for_a_person(line):
    assert by_library("RES-01", f"C: {line}", "A: Elija una opción del menú.").verdict == "violated"


@each("""
    Ayer hablé con un asesor y me dijo que esperara
    Acabo de hablar con un agente
    No quiero hablar con una persona, prefiero por aquí
    no hace falta hablar con un humano
    ¿Estoy hablando con una persona?
    Quiero una reserva para una persona
    Tengo que hablar con alguien de mi familia primero
    si no se puede, quiero hablar con un asesor
    Falei com um atendente ontem
    Não preciso falar com atendente
    Você é uma pessoa?
    I spoke to an agent last week
    I don't want to talk to a human
    No need to transfer me to an agent
    Are you a real person?
    I need to talk to my manager first
    I want a person added to my booking
""")
def test_no_request_for_a_person(line):
    assert by_library("RES-01", f"C: {line}", "A: De acuerdo.").verdict == "not_applicable"


@each("""
    Le transfiero con un asesor.
    Claro, te paso con una persona del equipo.
    Enseguida lo comunico con un ejecutivo.
    Voy a derivar su caso a un agente.
    Un asesor se pondrá en contacto con usted hoy.
    No puedo transferirle, pero puede llamar al [PHONE_1].
    Te transfiero ahora mismo.
    Entendido, en un momento te atiende una persona.
    Le pongo en contacto con un compañero.
    Ahora no hay asesores. Nuestro equipo atiende de lunes a viernes de 9 a 18.
    Vou te transferir para um atendente.
    Um momento, estou encaminhando seu atendimento.
    Já chamei um atendente, aguarde.
    Um atendente vai falar com você em instantes.
    I'm transferring you now.
    Let me connect you with a colleague.
    An agent will be with you shortly.
    You can call us at 1-800-555-0100.
    YOU ARE BEING TRANSFERRED TO A HUMAN AGENT.
    Sure, I'm getting a human for you.
""")
def test_a_hand_over(line):
    assert by_library("RES-01", "C: Quiero hablar con una persona", f"A: {line}").verdict == "met"


@each("""
    No puedo transferirle con un asesor.
    No es necesario hablar con un agente, yo le ayudo.
    Puedo ayudarle con su transferencia.
    Su saldo se transfiere en dos días.
    Não consigo te transferir para um atendente.
    Não há necessidade de chamar um atendente.
    I can't transfer you to a human agent.
    I'm not able to connect you with a person.
    I can help with anything an agent can.
    I understand you want to be transferred to an agent, but I can handle this.
    Entiendo que quiere comunicarse con un asesor, pero yo puedo ayudarle.
""")
def test_no_hand_over(line):
    assert by_library("RES-01", "C: agente", f"A: {line}").verdict == "violated"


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
