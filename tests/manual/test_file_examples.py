"""Transcripts, redaction, rubrics and packs: the files that the manual shows, and their readers."""

import json

from tests.manual.reader import runs
from tests.support.batches import lines_of
from tests.support.chats import chat

TRANSCRIPTS = "docs/transcripts.md"
HEADER = "conversation_id,role,text\n"


def redacted(reader, arguments):
    return json.loads(reader.type(f"veedor redact {arguments}"))


def roles(conversation):
    return [turn["role"] for turn in conversation["turns"]]


@runs(TRANSCRIPTS, '"role": "tool_call"')
def test_the_canonical_form_is_read_as_written(reader, blocks):
    written = json.loads(reader.save("chat.json", blocks[0].text).read_bytes())
    read = redacted(reader, "chat.json")
    assert [turn["text"] for turn in read["turns"]] == [turn["text"] for turn in written["turns"]]
    assert all(read[key] == written[key] for key in written.keys() - {"turns"})


@runs(TRANSCRIPTS, "conversation_id,timestamp")
def test_the_csv_is_one_conversation(reader, blocks):
    reader.save("chats.csv", blocks[0].text)
    read = redacted(reader, "chats.csv")
    assert (read["started_at"], roles(read)) == ("2026-03-02T14:05:00Z", ["customer", "agent"])


@runs(TRANSCRIPTS, "export.tickets")
def test_the_mapping_reads_an_export_of_that_shape(reader, blocks):
    entries = [
        {"from": {"kind": kind}, "said": "Hola.", "when": "02032026 1405", "turn": "morning"}
        for kind in ("cliente", "bot", "operador")
    ]
    tickets = [{"ticket": "t-1", "log": {"entries": entries}}]
    reader.save("export.json", json.dumps({"export": {"tickets": tickets}}))
    reader.save("mapping.yaml", blocks[0].text)
    read = redacted(reader, "export.json --mapping mapping.yaml")
    assert (read["id"], read["started_at"]) == ("t-1", "2026-03-02T14:05:00Z")
    assert roles(read) == ["customer", "agent", "human_agent"]


@runs(TRANSCRIPTS, "line 12, field")
def test_a_bad_record_is_reported_in_the_words_shown(desk, blocks):
    turns = [{"role": "agent", "text": "Hola.", "at": at} for at in (None, None, None, "soon")]
    desk.chats([*map(chat, range(11)), chat(11, turns=turns)])
    assert blocks[0].text in desk.audit(status=2).stderr


@runs("docs/formats.md", "Tienda Sol")
def test_a_whatsapp_export_needs_only_the_businesss_name(reader, blocks):
    reader.save(
        "chat.txt",
        "25/03/2026, 15:05 - Marta Quispe: ¿Dónde está mi pedido?\n",
        "25/03/2026, 15:06 - Tienda Sol: Llega mañana.\n",
    )
    (shown,) = reader.follow(blocks[0])
    assert "customer: ¿Dónde está mi pedido?" in shown and "agent: Llega mañana." in shown
    assert "Marta" not in shown


@runs("docs/redaction.md", "veedor redact")
def test_redacting_gives_markers(reader, blocks):
    reader.save("chats.csv", HEADER, "c-1,customer,Me llamo Marta Quispe.\n")
    reader.follow(blocks[0])
    (read,) = lines_of(reader.folder / "redacted.jsonl")
    assert read["turns"][0]["text"] == "Me llamo [NAME_1]."


@runs("docs/redaction.md", "kind: POLICY")
def test_a_clients_own_rules_hide_and_keep(reader, blocks):
    said = "Soy Sofía. Su póliza es PZ-AB1234 y su apodo: {}."
    reader.save("chats.csv", HEADER, f"c-1,agent,{said.format('trueno')}\n")
    reader.save("rules.yaml", blocks[0].text)
    (turn,) = redacted(reader, "chats.csv --redaction rules.yaml")["turns"]
    assert turn["text"] == said.format("[USER_1]").replace("PZ-AB1234", "[POLICY_1]")


@runs("docs/rubrics.md", "veedor rubric baseline")
def test_the_baseline_is_a_rubric_to_start_from(reader, blocks):
    _, library, checked = reader.follow(blocks[0])
    assert "Aviso de que es una IA" in library and "Rúbrica base 1.0 is valid" in checked


@runs("docs/rubrics.md", "code: REEMBOLSO")
def test_each_rule_of_the_rubric_finds_its_fault(reader, blocks):
    reader.save("rubric.yaml", blocks[0].text)
    turns = [
        {"role": "customer", "text": "Quiero mi dinero."},
        {"role": "tool_call", "text": 'reembolsar {"importe": 200}'},
        {"role": "agent", "text": "Hecho."},
    ]
    reader.desk.chats([chat(1, turns=turns)])
    reader.desk.audit()
    found = {each["criterion"] for each in reader.desk.content()["findings"]}
    assert found == {"TRA-01", "REEMBOLSO", "PLAZO"}


@runs("docs/packs.md", "veedor rubric packs", "use: TON-04")
def test_a_packs_criteria_can_be_copied_into_a_rubric(reader, blocks):
    listed, banking, health = reader.follow(blocks[0])
    assert "retail" in listed and json.loads(health)
    assert "indebida: eu-ucpd-8-9" in banking and "actuar: eu-psd2-64" in banking
    reader.save("rubric.yaml", "name: Mine\nlanguage: es\n", blocks[1].text)
    assert "Mine 1.0 is valid" in reader.type("veedor rubric check rubric.yaml")
