import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingestion.reading import chat, conversations, lines, outline, results, texts
from veedor.errors import BadInput
from veedor_ingestion.api import ReadOptions, read
from veedor_ingestion.formats import conversations_in, format_of
from veedor_ingestion.records import Rejected


def parsed(value, **options):
    (conversation,) = conversations_in(value, format_of(value), {}, ReadOptions(**options))
    return conversation


def said(*times):
    return [{"role": "agent", "text": "x", "at": at} for at in times]


def call(name, arguments, call_id):
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def shape(conversation):
    return [(turn.role, turn.text, turn.tool, turn.message) for turn in conversation.turns]


def test_canonical_heading_and_metadata():
    record = chat(7, channel="web", crm={"tags": ["a", 2], "vip": True, "none": None})
    conversation = parsed(record | {"metadata": {"queue": "cards"}}, agent="sofia", channel="app")
    assert (conversation.id, conversation.agent, conversation.channel) == ("7", "sofia", "web")
    assert conversation.metadata == {
        "crm.tags.0": "a",
        "crm.tags.1": "2",
        "crm.vip": "true",
        "queue": "cards",
    }


def test_canonical_turns_stay_as_given_and_tools_are_named_where_evident():
    given_turns = [
        ("agent", ""),
        ("tool_call", 'find {"q": "\\u00e9"}'),
        ("tool_result", " ok "),
        ("tool_call", "looking it up"),
    ]
    conversation = parsed({"turns": [{"role": role, "text": text} for role, text in given_turns]})
    assert conversation.id == ""
    assert [(turn.role, turn.text) for turn in conversation.turns] == given_turns
    assert [turn.tool for turn in conversation.turns] == [None, "find", "find", None]


def test_chat_completions():
    parts = [{"type": "text", "text": "Mira"}, {"type": "image_url", "image_url": {"url": "u"}}]
    calls = [call("find", '{"n":"Jos\\u00e9 \\ud83d\\ude00","p":10.50}', "1"), call("pay", "", "2")]
    conversation = parsed(
        [
            {"role": "developer", "content": "Sé breve"},
            {"role": "user", "content": parts},
            {"role": "assistant", "content": "Voy", "tool_calls": calls},
            {"role": "tool", "tool_call_id": "2", "content": '{"a": "{\\"b\\": \\"\\\\u00f1\\"}"}'},
            {"role": "tool", "tool_call_id": "1", "content": "C:\\users"},
            {"role": "assistant", "content": " ", "function_call": {"name": "old"}},
            {"role": "function", "name": "old", "content": None},
            {"role": "assistant", "content": None, "refusal": "No puedo"},
        ]
    )
    assert shape(conversation) == [
        ("system", "Sé breve", None, 0),
        ("customer", "Mira\n[image]", None, 1),
        ("agent", "Voy", None, 2),
        ("tool_call", 'find {"n":"José 😀","p":10.50}', "find", 2),
        ("tool_call", "pay {}", "pay", 2),
        ("tool_result", '{"a": "{\\"b\\": \\"ñ\\"}"}', "pay", 3),
        ("tool_result", "C:\\users", "find", 4),
        ("tool_call", "old {}", "old", 5),
        ("tool_result", "", "old", 6),
        ("agent", "No puedo", None, 7),
    ]


def test_responses_items():
    answer = {"type": "message", "role": "assistant"}
    output = [
        {"type": "reasoning", "summary": []},
        {"type": "function_call", "id": "f", "call_id": "1", "name": "find", "arguments": "{}"},
        {"type": "function_call_output", "call_id": "1", "output": "ok"},
        {"type": "web_search_call", "action": {"query": "q"}},
        answer | {"content": [{"type": "output_text", "text": "Listo"}]},
    ]
    conversation = parsed({"id": "r", "model": "m", "input": "Hola", "output": output})
    assert conversation.metadata == {"model": "m"}
    assert shape(conversation) == [
        ("customer", "Hola", None, 0),
        ("tool_call", "find {}", "find", 2),
        ("tool_result", "ok", "find", 3),
        ("tool_call", 'web_search {"query": "q"}', "web_search", 4),
        ("agent", "Listo", None, 5),
    ]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_bare_list_of_messages_is_one_conversation(tmp_path, indent):
    messages = [{"role": "user", "content": "Hola"}, {"role": "assistant", "content": "Dime"}] * 30
    assert conversations(tmp_path, json.dumps(messages, indent=indent)) == [parsed(messages)]
    assert len(conversations(tmp_path, json.dumps([messages] * 2, indent=indent))) == 2


def test_tau_bench_leaves_the_task_out():
    traj = [{"role": "user", "content": "Hi"}]
    conversation = parsed({"task_id": 0, "trial": 3, "reward": 1.0, "info": {"a": 1}, "traj": traj})
    assert (conversation.id, conversation.metadata) == ("task-0-trial-3", {})


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("step", [1, -1])
def test_tau2_with_info_before_or_after(tmp_path, indent, step):
    toggle = {"id": "1", "name": "toggle", "arguments": {"gb": 2.5, "n": "é"}, "requestor": "user"}
    messages = [
        {"role": "user", "content": None, "tool_calls": [toggle]},
        {"role": "tool", "id": "1", "content": "on", "requestor": "user"},
    ]
    fields = [
        ("info", {"agent_info": {"llm": "m-1"}, "environment_info": {"domain_name": "telecom"}}),
        ("tasks", [{"id": "t"}]),
        ("simulations", [{"id": "s", "task_id": "t", "messages": messages}]),
    ]
    document = json.dumps(dict(fields[::step]), indent=indent).replace("2.5", "2.50")
    [found] = conversations(tmp_path, document)
    assert (found.id, found.agent, found.agent_version) == ("s", "telecom", "m-1")
    assert found.metadata == {}
    assert texts(found) == ['toggle {"gb": 2.50, "n": "é"}', "on"]
    assert [(turn.tool, turn.caller) for turn in found.turns] == [("toggle", "customer")] * 2


@pytest.mark.parametrize(
    ("record", "code", "field"),
    [
        ({"turns": [{"role": "Marta", "text": "x"}]}, "unknown_role", "turns[0].role"),
        ({"turns": [{"role": "agent"}]}, "missing_field", "turns[0].text"),
        ({"turns": [{"text": "Marta"}]}, "missing_field", "turns[0].role"),
        ({"turns": ["Marta"]}, "bad_value", "turns[0]"),
        ({"turns": [{"role": "agent", "text": "Marta\ud83d"}]}, "bad_value", "turns[0].text"),
        ({"turns": said("Marta")}, "bad_time", "turns[0].at"),
        ({"turns": said(1772460300, 1772460260, 1772460239)}, "out_of_order", "turns[2].at"),
        (chat(["Marta"]), "bad_value", "id"),
        (chat(flagged="Marta"), "bad_value", "flagged"),
        (chat(Marta="\udc00"), "bad_value", "metadata"),
        (chat(Marta="a", metadata={"Marta": "b"}), "bad_value", "metadata"),
        ({"messages": [{"role": "user", "Marta": 1}]}, "missing_field", "messages[0].content"),
        ({"thread_id": "Marta", "turns": said(None)}, "missing_field", "thread_id"),
        ("Marta", "unknown_format", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_names_its_field_and_no_value(record, code, field):
    with pytest.raises(Rejected) as caught:
        parsed(record)
    assert (caught.value.code, caught.value.field) == (code, field)
    assert "Marta" not in str(caught.value)


def test_a_key_with_two_values_is_refused(tmp_path):
    record = '{"turns": [{"role": "agent", "text": "a", "text": "b"}]}'
    assert outline(results(tmp_path, lines(record, chat("a")))) == ["bad_value", "a"]


def test_a_small_step_back_keeps_the_order_and_sets_the_start():
    conversation = parsed({"turns": said("2026-03-02T14:05:00Z", "2026-03-02T14:04:00Z")})
    assert [turn.at.minute for turn in conversation.turns] == [5, 4]
    assert conversation.started_at == datetime(2026, 3, 2, 14, 4, tzinfo=UTC)


def test_a_thread_splits_after_a_day_idle_with_stable_ids(tmp_path):
    turns = said("2026-03-02T10:00Z", "2026-03-03T09:59Z", "2026-03-04T09:59Z")
    whole = conversations(tmp_path, lines({"thread_id": "t", "turns": turns}))
    assert [c.id for c in whole] == ["t~2026-03-02T10:00:00Z", "t~2026-03-04T09:59:00Z"]
    assert [parsed({"thread_id": "t", "turns": turns[2:]})] == whole[1:]
    rows = "".join(f"t,{turn['at']},agent,x\n" for turn in reversed(turns))
    assert conversations(tmp_path, "thread_id,timestamp,role,text\n" + rows) == whole


@pytest.mark.parametrize(
    "spelling",
    [
        *("2026-03-25T14:05:00Z", "2026-03-25 15:05", "2026-03-25T11:05:00.000-0300"),
        *("2026/03/25 15:05:00", "25/03/2026 15:05", "3/25/26 3:05 PM", "25.03.2026, 15h05"),
        *("25/3/2026 3:05:00\u202fp.\xa0m.", "2026-03-25 14:05:00 UTC", "25-Mar-2026 15:05"),
        *("Wed, 25 Mar 2026 14:05:00 GMT", "March 25th, 2026 at 3:05 pm"),
        *("miércoles, 25 de marzo de 2026 15:05", "25 de março de 2026 às 15:05"),
        *(1774447500, 1774447500.0, "1774447500000", 1774447500000000),
    ],
)
def test_time_spellings(spelling):
    conversation = parsed({"turns": said(spelling)}, timezone="Europe/Madrid")
    assert conversation.started_at == datetime(2026, 3, 25, 14, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    "spelling",
    [
        0,
        -1,
        True,
        1e300,
        float("nan"),
        "0001-01-01T00:00+05:00",
        "9999-12-31",
        "2999-12-31T23:00-05:00",
        "1900-01-01T00:00+05:00",
        "31/02/2026",
        "9:05",
    ],
)
def test_absurd_times(spelling):
    with pytest.raises(Rejected) as caught:
        parsed({"turns": said(spelling)})
    assert caught.value.code == "bad_time"


def test_an_ambiguous_date_stops_the_run_until_the_order_is_given(tmp_path):
    content = lines({"turns": said("02/03/2026 10:00")})
    with pytest.raises(BadInput, match=r"line 1, field turns\[0\].at: .*--day-order"):
        results(tmp_path, content)
    assert conversations(tmp_path, content, day_order="dmy")[0].started_at.month == 3
    assert conversations(tmp_path, content, day_order="mdy")[0].started_at.month == 2


@pytest.mark.parametrize("zone", ["Mars/Olympus", "", "Europe"])
def test_an_unknown_time_zone(zone):
    with pytest.raises(BadInput, match="--timezone"):
        ReadOptions(timezone=zone)


TURNS = st.fixed_dictionaries(
    {
        "role": st.sampled_from(["customer", "agent", "flow", "tool_call", "tool_result"]),
        "text": st.text() | st.sampled_from(["a {}", "b {}"]),
    },
    optional={
        "at": st.integers(1772460300_000000, 1772460359_000000),
        "tool": st.sampled_from(["a", "b"]),
        "caller": st.just("customer"),
        "message": st.integers(0, 9),
    },
)


@given(st.text(), st.lists(TURNS, max_size=8), st.dictionaries(st.text(), st.text(), max_size=3))
def test_canonical_bytes_read_back_identical(tmp_path_factory, name, turns, metadata):
    conversation = parsed({"id": name, "turns": turns, "metadata": metadata})
    assert conversations(tmp_path_factory.mktemp("back"), conversation.to_bytes()) == [conversation]


KEYS = st.sampled_from(
    [
        "id",
        "turns",
        "messages",
        "traj",
        "task_id",
        "role",
        "content",
        "text",
        "type",
        "tool_calls",
        "function",
        "name",
        "arguments",
        "at",
        "input",
        "output",
        "choices",
        "metadata",
        "message",
        "caller",
        "tool_messages",
        "audio",
        "reward_info",
    ]
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["user", "tool", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(st.sampled_from(["turns", "messages"]), st.dictionaries(KEYS, ANY_JSON), st.booleans())
def test_any_json_is_read_or_rejected(key, fields, is_result):
    turn = {"role": "tool" if is_result else "assistant", "text": "", "content": ""} | fields
    try:
        conversation = parsed({key: [turn]})
    except Rejected as fault:
        assert fault.field.startswith(key)
    else:
        assert parsed(json.loads(conversation.to_bytes())) == conversation


def test_public_benchmarks(public_data):
    path = public_data / "tau-bench" / "gpt-4o-airline.json.gz"
    found = [record.conversation for record in read([path], ReadOptions())]

    def speaks_and_calls(conversation):
        spoken = {turn.message for turn in conversation.turns if turn.role == "agent"}
        return any(t.role == "tool_call" and t.message in spoken for t in conversation.turns)

    assert len({conversation.id for conversation in found}) == 200
    assert sum(map(speaks_and_calls, found)) == 61
    tau2 = [r.conversation for r in read(sorted(public_data.glob("tau2*/*.gz")), ReadOptions())]
    assert len(tau2) == 123
    for conversation in found + tau2:
        assert all(turn.tool for turn in conversation.turns if turn.role == "tool_result")
        assert parsed(json.loads(conversation.to_bytes())) == conversation
