import json

from tests.support.chats import chat


def printed(result):
    return [json.loads(line) for line in result.stdout.split("\n") if line]


def test_it_prints_each_conversation_once_in_order_and_stores_nothing(desk):
    turns = [{"role": "customer", "text": "Escríbeme a lucia.gomez@example.com"}]
    desk.chats([chat(0, turns=turns), *map(chat, range(1, 900)), chat(5)])
    rows = printed(desk.run("redact", "chats.jsonl", env={"LC_ALL": "C", "PYTHONUTF8": "0"}))
    assert [row["id"] for row in rows] == [f"c-{n}" for n in range(900)]
    assert rows[0]["turns"] == [{"role": "customer", "text": "Escríbeme a [EMAIL_1]"}]
    assert not desk.home.exists()


def test_its_output_audits_to_the_same_result_as_its_input(desk):
    desk.chats([*map(chat, range(5)), *(chat(4, id=f"+3461234567{n}") for n in range(3))])
    desk.chats(printed(desk.run("redact", "chats.jsonl")), "redacted.jsonl")
    desk.audit()
    desk.audit(files=["redacted.jsonl"], out="again")
    assert desk.content()["sample"]["size"] == 8
    assert desk.content()["results_sha256"] == desk.content("again")["results_sha256"]


def test_the_same_id_with_other_content_is_an_error(desk):
    desk.chats([chat(0), chat(1, id="c-0")])
    assert "same id" in desk.run("redact", "chats.jsonl", status=2).stderr


def test_a_reader_that_stops_early_causes_no_noise(desk):
    desk.chats(2_000)
    with desk.start("redact", "chats.jsonl") as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == ""
