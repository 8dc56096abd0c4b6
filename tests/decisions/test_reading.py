import codecs
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.decisions.story import EXAMPLE, IBAN, lines, send, story
from veedor.errors import BadInput
from veedor_decisions import api
from veedor_decisions.masking import Masker
from veedor_decisions.values import STORED
from veedor_ingestion.api import Held

TEXT = EXAMPLE.read_text(encoding="utf-8")


def statements(data):
    return [line.statement for line in api.read_file(Held("a.jsonl", data))]


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + TEXT.replace("\n", "\r\n\r\n").encode(),
        TEXT.strip().encode("utf-16"),
        TEXT.replace("2025-03-04T09:00:00Z", "2025-03-04 10:00:00+01:00").encode(),
        TEXT.replace("2025-03-04T09:00:00Z", "2025-03-04 06:00:00.000-03").encode(),
        TEXT.replace('"rule":', '"in_force_until": "9999-12-31", "rule":').encode(),
        TEXT.replace('"3"', "3").replace("sha256:", "").encode(),
    ],
    ids=["windows", "utf-16", "offset", "postgres", "no-end", "bare"],
)
def test_other_spellings_read_the_same(data):
    assert statements(data) == statements(TEXT.encode())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"approver":', '"aprover":', "line 10: aprover: there is no such field; this event takes"),
        ('"approver":', f'"{IBAN}":', r"line 10: \?: there is no such field"),
        ('"approver":', '"approver": "x", "approver":', "line 10: a field stands twice"),
        ('"event": "outcome"', '"event": "done"', "line 12: event: it must be one of opened"),
        ("T12:00:00Z", "T12:00:00", "line 10: at: it must be a time with its zone"),
        ('"2025-03-04T12:00:00Z"', "20250304", "line 10: at: it must be a time with its zone"),
        ("2025-03-04T12:00:00Z", "2999-12-31T23:00:00-12:00", "line 10: at: the year is absurd"),
        ("sha256:", "sha256:0", "line 4: input_refs.0.hash: it must be a SHA-256"),
        ("412", "NaN", "line 6: input_refs.0.facts.days_since_last_change: the number"),
        ("412", '{"a": 1}', "line 6: .* it must be a text, a number"),
        ("A made-up example.", "page " * 200, "line 3: note: .* not a document"),
        ("clerk-17", "clerk\\u200b-17", "line 3: actor: .* invisible"),
        ('"P30Y"', '"for ever"', "line 3: retention: it must be a last day"),
        ('"P30Y"', '"2035-02-30"', "line 3: retention: day is out of range"),
        ('"sensitive_action", "actor"', '"high", "actor"', "line 3: tier: Input should be"),
        ('{"at_least": 90}', '{"eval": "1"}', "line 2: rule.0.when.*eval: there is no such field"),
        ('"result": "written"', '"result": ""', "line 12: result: Input should be"),
        ('"result": "written"}', '"result": "wri', "line 12: not valid JSON at column"),
        (TEXT, "[" * 100_000, "line 1: .* too deep"),
        (TEXT, "\n", "holds no event"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_is_refused_with_line_field_and_cause(old, new, message):
    with pytest.raises(BadInput, match=message) as refused:
        statements(TEXT.replace(old, new, 1).encode())
    assert "2100" not in str(refused.value)


async def test_what_cannot_be_kept_whole_is_not_kept_at_all(front):
    moves = [
        {"event": "transition", "at": "2025-04-01T00:00:00Z", "to_state": "x", "event_id": "a"},
        {"event": "transition", "at": "2025-04-01T00:00:00Z", "to_state": "y", "event_id": "a"},
    ]
    with pytest.raises(api.Conflict, match=r"event 14: .* also at event 13"):
        await send(front, story(*moves))
    with pytest.raises(api.BadEvent, match="event 3: retention: its last day has passed"):
        await send(front, story(opened={"retention": "P1D"}))
    many = [moves[0] | {"event_id": "x", "at": f"2025-04-01T00:00:00.{n:03}Z"} for n in range(491)]
    with pytest.raises(api.BadEvent, match="at most 500 events"):
        await send(front, story(*(each | {"event_id": None} for each in many)))
    assert (await api.listing(front, "local", api.OPERATOR)).decisions == ()
    assert (await api.register(front, "local", api.OPERATOR)).policies == ()


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=12),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)
PLACES = [(event, field) for event in story() for field in event]


@given(st.sampled_from(PLACES), VALUES)
def test_any_value_is_refused_or_can_be_masked_and_read_back(place, value):
    event, field = place
    try:
        (line,) = lines([json.loads(json.dumps(event | {field: value}))])
    except api.BadEvent as error:
        assert error.place == "event 1" and error.cause
    else:
        masked = Masker(b"salt").line(line).statement
        assert type(line.statement).model_validate(masked, context=STORED).event == event["event"]
