import errno
import io
import tempfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingestion.reading import conversations, outline, results, texts
from veedor.errors import BadInput, OutsideFailure
from veedor_ingestion.spill import Grouper

HEADER = "conversation_id,timestamp,role,text\n"
ROWS = [
    "a,2026-03-02T10:00,customer,hola\n",
    "a,2026-03-02T10:00,customer,hola\n",
    "a,2026-03-02T10:01,agent,Dime\n",
    "a,2026-03-02T10:01,customer,hola\n",
    "a,2026-03-02T10:02,agent,Adiós\n",
]
SAID = ["hola", "hola", "Dime", "hola", "Adiós"]
OTHER = "b,2026-03-02T11:00,agent,Buenas\n"


def table(*rows):
    return HEADER + "".join(rows)


CLEAN = table(*ROWS)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        "sep=|\n" + CLEAN.replace(",", "|"),
        '[Informe] "marzo\n,,,\n\n' + CLEAN.replace("\n", "\n,,,\n\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace(HEADER, "ID de la conversación,Fecha y hora,ROL,Mensaje\n"),
        CLEAN.replace(HEADER, "ID da conversa,Data,Hora,Papel,Mensagem\n").replace("T10", ",10"),
        CLEAN.replace(HEADER, "conversationId,Time,Speaker,Message\n"),
        CLEAN.replace("customer", " CLIENTE").replace("agent", "Assistente"),
        CLEAN + CLEAN,
        CLEAN + "\ufeff" + CLEAN,
    ],
    ids=range(12),
)
def test_as_people_save_it(tmp_path, content):
    assert conversations(tmp_path, content) == conversations(tmp_path, CLEAN)


def test_optional_columns_and_metadata(tmp_path):
    [found] = conversations(
        tmp_path,
        "conversation_id,role,text,agent,agent_version,channel,flagged,turn,tool,caller,message,q,n\n"
        'a,tool_result,"x\r\n""y""",,,,Sí,10,,,2,cards,z\n'
        "a,tool_call,find {},sofia,3,web,no,9,find,customer,1,cards,y\n",
    )
    assert (found.agent, found.agent_version, found.channel) == ("sofia", "3", "web")
    assert found.flagged
    assert found.metadata == {"q": "cards", "n.0": "y", "n.1": "z"}
    assert [(t.text, t.tool, t.caller, t.message) for t in found.turns] == [
        ("find {}", "find", "customer", 1),
        ('x\n"y"', "find", "customer", 2),
    ]


@given(st.permutations(range(12)), st.integers(1, 11), st.integers(0, 3))
def test_shuffling_splitting_and_overlap_change_nothing(tmp_path_factory, order, cut, overlap):
    folder = tmp_path_factory.mktemp("shuffled")
    header = "conversation_id,timestamp,role,text,turn,note\n"
    rows = [f"c{n % 3},{1772460300 + n},customer,hola,{n // 3},n{n}\n" for n in range(12)]
    mixed = [rows[n] for n in order]
    files = [header + "".join(part) for part in (mixed[: cut + overlap], mixed[cut:])]
    assert conversations(folder, *files) == conversations(folder, header + "".join(rows))


@given(st.permutations(range(8)), st.integers(1, 7), st.integers(0, 3))
def test_rows_shuffled_over_overlapping_files_sort_by_time(tmp_path_factory, order, cut, overlap):
    rows = [f"a,{1772460300 + n},customer,t{n}\n" for n in order]
    files = table(*rows[: cut + overlap]), table(*rows[cut:])
    [found] = conversations(tmp_path_factory.mktemp("timed"), *files)
    assert texts(found) == [f"t{n}" for n in range(8)]


@pytest.mark.parametrize(("end", "start"), [(5, 0), (3, 3), (4, 2), (3, 2), (5, 1), (1, 0)])
def test_overlapping_exports_count_once_and_keep_a_repeated_hola(tmp_path, end, start):
    files = [table(*ROWS[:end]), table(*ROWS[start:])]
    for given_order in (files, files[::-1]):
        assert list(map(texts, conversations(tmp_path, *given_order))) == [SAID]


def test_without_times_a_copy_counts_once_and_a_different_one_conflicts(tmp_path):
    untimed = "conversation_id,role,text\na,customer,hola\na,customer,hola\n"
    assert list(map(texts, conversations(tmp_path, untimed, untimed))) == [["hola", "hola"]]
    assert outline(results(tmp_path, untimed, untimed.replace("hola", "oi"))) == ["bad_value"]


@pytest.mark.parametrize(
    "files",
    [
        [CLEAN, CLEAN.replace("Dime", "Diga")],
        [CLEAN, CLEAN.replace("Adiós", "Chao")],
        [CLEAN, CLEAN.replace("hola", "oi")],
        [CLEAN, CLEAN.replace("hola", "oi").replace("Dime", "Diga").replace("Adiós", "Tchau")],
        ["conversation_id,turn,role,text\na,1,agent,x\na,1,agent,y\n"],
        ["conversation_id,channel,role,text\na,web,agent,x\na,app,agent,y\n"],
        ["conversation_id,role,text\n1.23457E+11,agent,x\n"],
    ],
    ids=range(7),
)
def test_conflicts(tmp_path, files):
    assert outline(results(tmp_path, *files)) == ["bad_value"]


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("a,2026-03-02T10:00,Marta,x\n", "unknown_role"),
        ("a,Marta,agent,x\n", "bad_time"),
        ("a,2026-03-02T10:00,agent,hola, Marta\n", "bad_row"),
        ('a,2026-03-02T10:00,agent,"hola" Marta\n', "bad_row"),
        ("a,2026-03-02T10:00\n", "bad_row"),
        ("Marta\n", "bad_row"),
        (",2026-03-02T10:00,agent,Marta\n", "missing_field"),
    ],
)
@pytest.mark.parametrize("times", [1, 2])
def test_bad_rows_spoil_their_conversation_alone(tmp_path, row, code, times):
    found = results(tmp_path, table(*ROWS[:2], *[row] * times, *ROWS[2:], OTHER))
    assert outline(found) == [code, "b"]
    assert found[0].place.endswith("line 4")
    assert "Marta" not in str(found[0])


def test_turn_numbers_that_contradict_the_times(tmp_path):
    rows = "a,2026-03-02T10:05,agent,x,0\na,2026-03-02T10:00,agent,y,1\n"
    [bad] = results(tmp_path, HEADER.replace("\n", ",turn\n") + rows)
    assert (bad.code, bad.field, bad.place[-6:]) == ("out_of_order", "timestamp", "line 3")


def test_day_order_is_proved_by_the_file_or_asked_for(tmp_path):
    doubtful = "a,02/03/2026 10:00,agent,x\n"
    with pytest.raises(BadInput, match=r"line 2, field timestamp: .*--day-order"):
        results(tmp_path, table(doubtful))
    for proof, month in (("25/03/2026", 3), ("03/25/2026", 2)):
        found = conversations(tmp_path, table(doubtful, f"b,{proof},agent,x\n"))
        assert found[0].started_at.month == month


def test_spilled_rows_are_sealed_and_come_back_in_order(monkeypatch):
    disk = io.BytesIO()
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda: disk)
    grouper = Grouper(memory=2000)
    for number in range(600):
        grouper.add(f"Marta\n{number % 7}", [number, "secreto\n\0"])
    assert list(grouper.groups()) == [
        (f"Marta\n{key}", [[number, "secreto\n\0"] for number in range(key, 600, 7)])
        for key in range(7)
    ]
    assert len(disk.getvalue()) > 500 * len("secreto")
    assert b"secreto" not in disk.getvalue()
    assert b"Marta" not in disk.getvalue()


def test_a_full_disk_is_an_outside_failure(monkeypatch):
    class Full(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", Full)
    with pytest.raises(OutsideFailure, match="No space left"):
        Grouper(memory=1).add("a", ["x"])


def test_ids_on_first_rows_alone_cannot_be_skipped(tmp_path):
    merged = "".join(f"{name},customer,hola\n,agent,Dime\n" for name in "abc")
    with pytest.raises(BadInput, match=r"line 3: .*merged cells"):
        results(tmp_path, "conversation_id,role,text\n" + merged)


def test_turn_numbers_as_spreadsheets_write_them(tmp_path):
    rows = "a;agent;z;1,00E+01\na;agent;y;2.0\na;agent;x;1\n"
    assert texts(conversations(tmp_path, "conversation_id;role;text;turn\n" + rows)[0]) == [*"xyz"]
