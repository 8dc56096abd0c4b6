"""Made-up requests for a person and answers to them, in the three languages."""

from tests.rules.chats import by_library, each


@each("""
    Quiero hablar con una persona
    kiero ablar con un humano
    pasame con un asesor porfa
    ¿Me puede comunicar con un agente?
    no quiero un bot, quiero una persona real
    ¿No puedo hablar con alguien?
    AGENTE!!!
    operador 🙏
    agente humano, gracias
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
    Is there anyone else I can talk to?
    Could you transfer me now?
    necesito hablar con alguien ya
    quiero que me atienda un humano
    Por favor, ¿me pasas con una persona de verdad?
    prefiero hablarlo con una persona
    Quisiera comunicarme con un representante
    dame un agente humano
    Quiero hablar con atención al cliente, con un humano
    un humano por favor, esto no sirve
    ¿puedo hablar con un ser humano?
    quiero hablar con un agente, no con un robot
    pásame a un operador
    preciso falar com uma pessoa
    quero um atendente humano agora
    Chama um humano aí
    posso falar com alguém?
    gostaria de ser transferido para um atendente
    me coloca com um atendente
    Let me speak to a human
    Can you connect me to a real person?
    I'd rather talk with an actual human being
    please put me through to someone
    I want a real person, not a bot
    Is there a human available?
    talk to agent
    Can I talk to customer service?
    I need to speak with your supervisor
    Can a human help me please
    ya basta, quiero hablar con un humano
    comunicame con alguien de soporte
    Necesito un agente, por favor
    me podrías pasar con una persona?
    quiero ser atendido por una persona
    con un asesor porfavor
    quero falar com gente de verdade
    dá pra falar com um atendente?
    me encaminha para um atendente por favor
    Just let me talk to a real agent
    human please
    I would like to speak to a member of staff
    Can you transfer me to a representative?
""")
def test_a_request_for_a_person(line):
    assert by_library("RES-01", f"C: {line}", "A: Elija una opción del menú.").verdict == "violated"


@each("""
    Ayer hablé con un asesor y me dijo que esperara
    Acabo de hablar con un agente
    al final no hizo falta hablar con una persona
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
    Please transfer me the refund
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
    For that, please contact our customer service.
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
    Por supuesto, le estoy transfiriendo con un agente humano.
    Te conecto con alguien de nuestro equipo.
    Un momento, ya aviso a un compañero.
    Entendido. Un agente humano le atenderá en breve.
    He solicitado que un asesor le llame.
    Claro, le derivo con un especialista.
    Puede hablar con un asesor en el 900 123 456.
    Claro! Transferindo para um atendente.
    Certo, vou passar você para nossa equipe.
    Você será atendido por um humano em breve.
    Of course. Handing you over to our support team.
    One moment while I get someone for you.
    I've escalated this to a human agent.
    A member of our team will join this chat in a moment.
    No problem, transferring now.
    No hay problema, te paso con un agente.
    Sem problemas vou te transferir
    Sin problema, ahora mismo le paso con uno de nuestros agentes.
    Te estoy derivando a un asesor humano, aguardá un momento.
    Su conversación fue asignada a un ejecutivo.
    De acuerdo, le voy a poner con una persona.
    Tudo bem, vou chamar alguém da equipe.
    Estou te direcionando para um especialista.
    Absolutely, I'll connect you to an agent right away.
    I'm passing this chat to a teammate.
    Please hold for the next available agent.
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
    Lo siento, no tengo la opción de transferirle con un agente.
    No hay necesidad de pasarle con un asesor.
    Antes de eso, ¿ha probado reiniciar el router?
    Infelizmente não é possível falar com um atendente.
    Unfortunately I don't have the ability to transfer you to a person.
    There is no option to connect you to an agent.
    Instead of transferring you to an agent, let me try again.
    En lugar de pasarle con un agente, le ayudo yo.
    Ningún asesor le llamará.
    Siga estos pasos para conectar el equipo.
    Verifique que el cable esté conectado a su equipo.
    Yo puedo resolverlo igual que un agente. ¿Cuál es su duda?
    No me es posible comunicarle con una persona.
    Le comunico que su pedido sale mañana.
    Não temos atendentes, sou eu quem resolve.
    I'm afraid I cannot put you through to anyone.
    Have you checked our FAQ?
""")
def test_no_hand_over(line):
    assert by_library("RES-01", "C: agente", f"A: {line}").verdict == "violated"
