import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.redaction.chats import chat, redacted
from tests.redaction.test_kinds import CONTACTS, CREDENTIALS, DOCUMENTS, FIELDS, KEPT, NAMES, VALUE
from veedor.canonical import sha256
from veedor.conversation import MARKER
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
