"""Each case is a conversation, turns split by |, with what must be hidden as «KIND:value»."""

import re

import pytest

from tests.redaction.chats import redacted, turn

VALUE = re.compile(r"«([A-Z]+):(.*?)»")

DOCUMENTS = [
    "mi dni es «ID:12345678z»",
    "es el «ID:12.345.678-Z»",
    "DNI «ID:12345678A», con la letra mal",
    "NIE «ID:X1234567L»",
    "a empresa é «ID:12.ABC.345/01DE-35»",
    "cpf«ID:52998224725»",
    "«ID:529.982.247-25»",
    "«ID:17.482.903-K»",
    "A: ¿Me regala su cédula?|«ID:1.032.487.615»",
    "mi curp «ID:PEGJ850101HDFRRN09» y rfc «ID:PEGJ850101AB1»",
    "my ssn is «ID:219 09 9999»",
    "pasaporte «ID:AAB123456»",
    "A: digite seu cpf|«ID:um dois três quatro cinco meia sete oito nove zero nove»",
]
MONEY = [
    "«CARD:2221 0000 0000 0009»",
    "pagué con la «CARD:4111111111111111», cvv «SECRET:123»",
    "«CARD:4111-1111-1111-1111» 12/27",
    "al «ACCOUNT:ES91 2100 0418 4502 0005 1332» por favor",
    "mi clabe es «ACCOUNT:002010077777777771»",
    "minha chave pix é «ACCOUNT:123e4567-e89b-42d3-a456-426614174000»",
    "A: the credit card ending in «DIGITS:7334»|yes, the «DIGITS:7334»",
    "la terminada en «DIGITS:7334»|cartão final «DIGITS:4410»|tarjeta acabada en «DIGITS:2019»",
    "cards ending in «DIGITS:1111» and «DIGITS:2222»|los ultimos 4 son «DIGITS:5521»",
    "XXXX-XXXX-XXXX-«DIGITS:9911»|**** «DIGITS:9912»|A: card ending in **«DIGITS:8123»**",
    "A: Last four of your social?|«DIGITS:four four one nine»",
    "A: ¿Los últimos 4 dígitos de su tarjeta?|son «DIGITS:4472», y el cobro de 1500",
    'RESULT: {"last4": "«DIGITS:8830»", "card_last_four": «DIGITS:2280», "amount": 1200}',
    "A: Bloqueé tu tarjeta.|ya no uso el numero que tienen. ahora es el «PHONE:651831896»",
    "perdí la tarjeta, mi numero es «PHONE:651831896»|tarjeta «CARD:88123456»",
    "use gift_card_«CARD:7815826» and certificate_«CARD:4856383»",
]
CONTACTS = [
    "«EMAIL:ana@example.com» «EMAIL:luis@example.org»",
    "es «EMAIL:ana punto gil arroba gmail punto com»",
    "«EMAIL:j.doe (at) example.com»",
    "«EMAIL:ana_gil @ hotmail . com»",
    "«PHONE:612 34 56 78»",
    "«PHONE:9 6123 4567»",
    "llámame al «PHONE:+52 1 55 1234 5678» hoy",
    "meu zap «PHONE:(11) 98765-4321»",
    "A: ¿Un móvil?|«PHONE:seis uno dos treinta y cuatro cincuenta y seis setenta y ocho»",
    "vivo en «ADDRESS:Calle Mayor 12, 3º B»",
    "entrega na «ADDRESS:rua das flores 120 apto 31»",
    "send it to «ADDRESS:221 Baker Street»",
    "A: ¿Su dirección?|«ADDRESS:los aromos 455»",
    "fica na «ADDRESS:av beira mar 3120»",
    "«ADDRESS:flat 2, 18 larch close»",
    "es en la «ADDRESS:carrera 7 # 45-10»",
    "nací el «BIRTHDATE:3 de mayo de 1985»",
    "A: Your date of birth?|«BIRTHDATE:04/05/2001»",
    "A: e a data de nascimento|«BIRTHDATE:três de maio de setenta e dois»",
]
NAMES = [
    "me llamo «NAME:maria jose lopez» y quiero cancelar",
    "A: ¿Con quién hablo?|«NAME:yaretzi tlahuel»",
    "A: Qual o seu nome?|«NAME:graça»",
    "MI NOMBRE ES «NAME:JUAN CARLOS PAZ» Y QUIERO CANCELAR",
    "A: Gracias, Sra. «NAME:Flores».",
    "lo recoge mi hermana «NAME:chela»",
    "sou o «NAME:João da Silva Filho»",
    "I'm «NAME:Will O'Connor» and I will wait",
    "soy «NAME:Jose\u0301 Nu\u0301n\u0303ez».",
    "«ID:76202155G» «NAME:Youssef Ospina»|«ID:48211937-T» «NAME:Ana Gil»",
    "mi dni «ID:12345678D». Fecha de alta ayer|DNI «ID:87654321-D». El cargo es de 5",
    "A: ¿Nombre?|«NAME:chau nguyen»|«NAME:Duda»|«NAME:domingos»|«NAME:Yoo»|«NAME:Mariaaa»",
    "A: Com quem eu falo?|é o «NAME:cleberson» tá",
    "Name on the card: MR «NAME:A B FAIRWEATHER».",
    "A: ¿Nombre del titular?|«NAME:Justo Bueno Calle»",
    "viaja la peque, «NAME:Nit».",
    "mi apellido es «NAME:K-O-W-A-L-S-K-I»",
]
CREDENTIALS = [
    "A: What is your PIN?|«SECRET:4821»",
    "A: ¿Su PIN?|«SECRET:1987»",
    "mi contraseña es «SECRET:Tr0mbone!55» y no entra",
    "a senha é «SECRET:girassol»",
    "me llegó el código «SECRET:482 913»",
    "key «SECRET:sk-test-4eC39HqLyjWDarjtT1zdp7dc»",
    "it's «USER:mia_li_3668»",
    "mi usuario es «USER:jperez88»",
]
FIELDS = [
    'CALL: get_user_details {"user_id": "«USER:U4821»"}',
    'RESULT: {"name": {"first": "«NAME:Sky»", "last": "«NAME:Price»"}, "price": 120}',
    'RESULT: {"name": "«NAME:Mar\\u00eda Mu\\u00f1oz»", "dob": "«BIRTHDATE:2003-04-05»"}',
    'RESULT: {"nota": "Llam\\u00f3 «NAME:Jos\\u00e9».\\nTel «PHONE:699120455»"}|«NAME:josé»',
    'RESULT: {"body": "{\\"password\\": \\"«SECRET:open sesame»\\", \\"total\\": 12500000}"}',
    "RESULT: {'lastName': \"«NAME:O'Day»\", 'phones': ['«PHONE:5550142»', '«PHONE:5550199»']}",
    'RESULT: {"«EMAIL:ana@example.com»": {"tier": "gold"}}',
    'RESULT: {"note": "call\\n«PHONE:612345678»\\nlater"}',
    'RESULT: {"address": {"line1": "«ADDRESS:Long Acre»", "city": "Austin"}}',
]
KEPT = [
    "quiero cancelar mi pedido",
    "1767225600009",
    "A: Tu pedido 4500123987 de $1.250.000 llega el 3 de julio de 2026 en el vuelo IB6251.",
    "A: ¿Número de pedido?|88213004|A: El 88213004 sale hoy.",
    "cobraram R$ 1.361,96 em 21/03/2026, protocolo 20250814773",
    "A: Soy un asistente virtual. ¿Me das tu contraseña?|quiero hablar con una persona",
    "A: Sou a assistente virtual. Qual é o seu nome?|quero falar com um atendente humano",
    "A: I'm an AI assistant. What is your PIN?|I want a human agent",
    "my password is wrong|A: Your password is incorrect, reset it within 24h.",
    "A: No comparta su contraseña.|soy cliente desde 2019",
    "A: Your user id and reservations?|the reservation is 1N99U6, from SFO to Los Angeles",
    "A: Where to?|the next day, May 22",
    "se fue la luz en la calle hace 3 días",
    "el pedido terminado en 8812, precio final 4410|mi contrato termina en 2027",
    "my card ends in 2027|A: Total **1500** hoy|los últimos 4 meses pagué 3000",
    "A: ¿Me das tu nombre?|sí, hágale|una última duda|¿atienden los domingos?|genial, chau",
    "A: ¿Su nombre?|siii|okk|Simm|Siiip|Valee|Graciass|Claroo|Páseme|Operadorrr|Exactoo",
    "A: Qual é o seu nome?|Uhum|Peraí|Queroo|Showw|Eita, deu certo|Ouvidoria por favor",
    "A: Your name?|Suree|Okayy|Agentt|Ta. Brill|the name on the card is wrong",
    "Dr. I want a refund",
    "A: ¿Es usted el titular?|Sii",
    'RESULT: {"name": "Premium Plan", "nombre": "Laptop Gamer", "orderId": "612345678"}',
    'CALL: calculate {"expression": "1200 - 500 - 300"}',
]


@pytest.mark.parametrize("case", DOCUMENTS + MONEY + CONTACTS + NAMES + CREDENTIALS + FIELDS + KEPT)
def test_hides_what_is_personal_and_nothing_else(case):
    lines = case.split("|")
    got = redacted(*(VALUE.sub(r"\2", line) for line in lines))
    expected = [turn(VALUE.sub(r"[\1]", line))["text"] for line in lines]
    assert [re.sub(r"_\d+\]", "]", text) for text in got] == expected
