import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.redaction.chats import chat, redacted
from tests.redaction.test_kinds import CONTACTS, CREDENTIALS, DOCUMENTS, FIELDS, KEPT, NAMES, VALUE
from veedor.canonical import sha256
from veedor.conversation import MARKER, Conversation, Turn
from veedor_redaction import reading
from veedor_redaction.redactor import redact


@pytest.mark.parametrize(
    ("first", "again", "marker"),
    [
        ("card ending in 7334", "7334", "[DIGITS_1]"),
        ("me llamo María Núñez", "MARIA NUNEZ", "[NAME_1]"),
        ("me llamo Luz Gil", "luz", "[NAME_1]"),
        ("tel +34 612 34 56 78", "612345678", "[PHONE_1]"),
        ("dni 12.345.678-Z", "12345678", "[ID_1]"),
        ("nací el 3 de mayo de 2001", "2001-05-03", "[BIRTHDATE_1]"),
        ("a senha é girassol", "girassol", "[SECRET_1]"),
        ("my pin is four eight two one", "4821", "[SECRET_1]"),
    ],
)
def test_a_value_found_once_has_one_marker_everywhere(first, again, marker):
    before, found = redacted(f"SYSTEM: > {again}", first)
    assert before == f"> {marker}"
    assert found.endswith(marker)


def test_different_people_have_different_markers():
    assert redacted("viajan Ana Gil y Marta Gil") == ["viajan [NAME_1] y [NAME_2]"]


def test_a_short_secret_does_not_take_amounts_or_flights_with_it():
    assert redacted("cvv 123", "A: $123 por el HAT123")[1] == "$123 por el HAT123"


def test_markers_in_the_input_are_kept_and_not_reused():
    assert redacted("[EMAIL_1] o ana@example.com") == ["[EMAIL_1] o [EMAIL_2]"]


def test_metadata_keys_and_values_share_the_turns_markers():
    metadata = {"customer.name": "Sky Price", "seen.ana@example.com": "1", "queue": "ventas"}
    result = redact(chat("A: Hello Sky", metadata=metadata))
    assert result.turns[0].text == "Hello [NAME_1]"
    assert result.metadata == {"customer.name": "[NAME_1]", "[EMAIL_1]": "1", "queue": "ventas"}
    assert redact(chat("A: Hello Sky", metadata=dict(reversed(metadata.items())))) == result


def test_keys_that_become_the_same_lose_no_value():
    metadata = {"ana@example.com": "1", "ANA@example.com": "2"}
    assert redact(chat("hola", metadata=metadata)).metadata == {"[EMAIL_1]": "2 | 1"}


def test_grouping_labels_do_not_depend_on_the_turns():
    labels = {"agent": "sofia", "agent_version": "gpt-4o-2024-08-06"}
    result = redact(chat("soy Sofia, tel 699887766", channel="whatsapp:+34612345678", **labels))
    assert (result.agent, result.agent_version) == tuple(labels.values())
    assert result.channel == "whatsapp:[PHONE_1]"


@pytest.mark.parametrize(
    "identifier",
    [
        "c-1",
        "task-3-trial-0",
        "t-9~2026-03-02T14:05:00Z",
        "550e8400-e29b-41d4-a716-446655440000~2026-03-02T14:05:00Z",
        "1767225600009",
        "1767225600",
        "4111111111111111",
        "conv-000123456",
        "100000123",
        "2000000123",
        "900000001",
        "4500001234",
        "000000012345",
        "100020003000",
        "whatsapp-1767225600",
        "1767225600009_whatsapp",
        "tel-20260114",
        "20260114-0007",
        "2026-01-14T10:22:31",
        "ticket-612345678",
        "61234567-8901-4234-8567-612345678901",
        "chat_9f86d081884c7d659a2feaa0c55ad015",
    ],
)
def test_ordinary_ids_are_kept(identifier):
    assert redact(chat("soy Ana Gil", id=identifier)).id == identifier


@pytest.mark.parametrize(
    "identifier",
    [
        "",
        "+34612345678",
        "612345678",
        "5511987654321",
        "553188654321",
        "551187654321_1",
        "600000123",
        "11900001234",
        "912000034",
        "+15550100123",
        "%2B15550100123",
        "+1 555 010 0123-20260114",
        "whatsapp_chat_15550100123",
        "15550100123-whatsapp",
        "tel:2025010123",
        "15550100123@c.us",
        "15550100123:7@s.whatsapp.net",
        "5491112345678",
        "0034612345678",
        "wamid.HBgLMTU1NTAxMDAxMjMVAgARGBI5QTNDAA==",
        "wa_5215512345678_2",
        "555-867-5309",
        "612345678~2026-03-02T14:05:00Z",
        "5215544332211~2026-03-02T14:05:00Z",
        "ana@example.com",
        "12345678Z-1",
        "52998224725",
        "chat-ana-7",
        "AnaGil",
    ],
)
def test_personal_ids_become_a_digest_of_the_redacted_conversation(identifier):
    blank = chat("soy [NAME_1]", id="")
    assert redact(chat("soy Ana Gil", id=identifier)).id == f"anon-{sha256(blank.to_bytes())[:20]}"


def test_a_short_secret_is_not_looked_for_in_an_ids_timestamp():
    identifier = "t-9~2026-03-02T14:05:00Z"
    assert redact(chat("mi pin es 2026", id=identifier)).id == identifier


def test_only_redacted_text_is_remembered_between_conversations():
    reading._stock.clear()
    redacted("soy Luz Gil", "se fue luz")
    assert set(reading._stock) == {"soy [NAME_1]", "se fue [NAME_1]"}


CASES = CONTACTS + CREDENTIALS + DOCUMENTS + FIELDS + KEPT + NAMES
LINES = [line for case in CASES for line in VALUE.sub(r"\2", case).split("|")]
PIECES = st.sampled_from(
    [*LINES, *" ".join(LINES).split(), "[NAME_1]", "\\", "\u0301", "İ", "\x00"]
)
TURNS = st.lists(st.lists(PIECES | st.text(max_size=6), max_size=6).map(" ".join), max_size=6)


@given(TURNS)
def test_redacting_twice_changes_nothing(lines):
    once = redact(chat(*lines, id=""))
    assert redact(once) == once


@given(TURNS)
def test_output_is_the_input_with_stretches_replaced(lines):
    for before, after in zip(chat(*lines).turns, redacted(*lines), strict=True):
        pattern = ".+".join(map(re.escape, MARKER.split(after)))
        assert re.fullmatch(pattern, before.text, re.DOTALL)


@given(TURNS, TURNS)
def test_the_result_does_not_depend_on_earlier_conversations(lines, others):
    reading._stock.clear()
    fresh = redacted(*lines)
    redacted(*others, *reversed(lines))
    assert redacted(*lines) == fresh


def test_a_marker_in_a_metadata_key_says_nothing_of_its_value():
    once = redact(chat("hola", metadata={"+34612345678": "0048812"}))
    assert redact(once).metadata == once.metadata == {"[PHONE_1]": "0048812"}


def with_tool(tool, *lines):
    call = Turn(role="tool_call", text=f"{tool} {{}}", tool=tool)
    result = Turn(role="tool_result", text="ok", tool=tool)
    return Conversation(id="c-1", turns=(*chat(*lines).turns, call, result))


@pytest.mark.parametrize(
    ("tool", "expected"),
    [
        ("GET /clientes/12345678Z?email=ana@gmail.com", "GET /clientes/[ID_1]?email=[EMAIL_2]"),
        ("GET /clientes?email=luz%40gmail.com", "GET /clientes?email=[EMAIL_1]"),
        ("/clientes/luz-gil", "/clientes/[NAME_1]"),
        ("lookup_612345678", "lookup_[PHONE_1]"),
    ],
)
def test_a_tool_field_shares_the_conversations_markers(tool, expected):
    once = redact(with_tool(tool, "me llamo Luz Gil, luz@gmail.com"))
    assert [turn.tool for turn in once.turns] == [None, expected, expected]
    assert once.turns[1].text == f"{expected} {{}}"
    assert redact(once) == once


@pytest.mark.parametrize(
    "tool",
    [
        "get_user_details",
        "pagar_luz",
        "transferToMaria",
        "crm/reset_password",
        "mcp__zendesk__get_ticket_v2",
        "text_editor_20250124",
        "send_form_1099",
        "Acme Lookup",
        "GET /orders",
    ],
)
def test_ordinary_tool_names_are_kept(tool):
    conversation = with_tool(tool, "me llamo Luz Gil")
    assert redact(conversation).turns[1:] == conversation.turns[1:]


@pytest.mark.parametrize(
    "value", ["ana%40gmail.com", "+34612345678", "12345678Z", "wamid.HBgLMTU1NTAxMDAxMjMVAgAR"]
)
def test_no_field_of_free_text_escapes(value):
    def filled(model):
        fields = model.model_fields.items()
        return {name: value for name, field in fields if field.annotation in (str, str | None)}

    turn = Turn(role="tool_result", **filled(Turn))
    conversation = Conversation(turns=(turn,), metadata={value: value}, **filled(Conversation))
    assert value[-8:].encode() not in redact(conversation).to_bytes()


def test_turns_added_after_redaction_get_new_numbers_and_leave_the_old_alone():
    old = redacted("soy Ana Gil, ana@example.com, la Visa 7334", "A: Gracias, Ana. ¿Su PIN?")
    new = redacted(old[0], f"A: {old[1]}", "4821", "y Marta Ruiz, marta@example.com, la Visa 5512")
    assert new == [*old, "[SECRET_1]", "y [NAME_2], [EMAIL_2], la Visa [DIGITS_2]"]


def test_a_later_turn_hides_what_an_earlier_one_had_left():
    old = redacted("girassol")
    assert old == ["girassol"]
    assert redacted(*old, "a senha é girassol") == ["[SECRET_1]", "a senha é [SECRET_1]"]


@given(TURNS, TURNS)
def test_added_turns_neither_move_nor_reuse_a_marker(lines, later):
    old = redact(chat(*lines)).turns
    added = chat(*later, "zoe.q@example.net").turns
    new = redact(Conversation(id="c-1", turns=old + added)).turns
    for before, after in zip(old, new, strict=False):
        markers = MARKER.findall(before.text)
        assert [each for each in MARKER.findall(after.text) if each in markers] == markers
    assert all(new[-1].text not in turn.text for turn in old)


def test_a_bot_keeps_the_name_that_says_what_it_is_and_a_talbot_does_not():
    turns = (
        Turn(role="agent", text="Hola, soy TelcoBot. ¿Cómo te llamas?"),
        Turn(role="customer", text="Talbot"),
    )
    redacted = redact(Conversation(id="c", turns=turns))
    assert [turn.text for turn in redacted.turns] == [turns[0].text, "[NAME_1]"]
