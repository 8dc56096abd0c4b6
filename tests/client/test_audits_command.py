import pytest

from tests.client.helpers import AUDIT, KEY, Engineer, reply
from tests.support.chats import RUBRIC, chat
from tests.support.judge import Raw, fair
from veedor.client import Client
from veedor_app.output import FILES

PERIOD = ("--from", "2026-01-05", "--to", "2026-03-05")
LABELS = ("--agent", "helper", "--channel", "web")
CSV = """conversation_id,role,text,timestamp
t-1,customer,Hi,07/01/2026 10:00
t-1,agent,I guarantee it.,07/01/2026 10:01
"""


def opened(engineer, *more, rubric="rubric.yaml"):
    ran = engineer.run("audits", "open", *LABELS, *PERIOD, "--rubric", rubric, *more)
    return ran.stdout.strip()


def closed(engineer, audit, *more, status=0):
    engineer.run("audits", "close", audit, *more)
    return engineer.run("audits", "follow", audit, status=status)


def test_files_give_the_same_results_through_a_server_as_without(engineer):
    call = {"id": "1", "type": "function", "function": {"name": "find", "arguments": '{"n": 1}'}}
    messages = [
        {"role": "user", "content": "I am Ana Prado, ana@example.com"},
        {"role": "assistant", "content": "One moment.", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": "{}"},
    ]
    unnamed = {"messages": messages, "started_at": "2026-01-09T10:00:00", "plan": {"tier": 2}}
    engineer.chats([*map(chat, range(8)), unnamed])
    (engineer.folder / "chats.csv").write_text(CSV, encoding="utf-8")
    files, zone = ("chats.jsonl", "chats.csv"), ("--timezone", "America/Lima")
    reading = (*LABELS, *zone, "--day-order", "dmy")
    assert engineer.json("send", *files, *reading)["accepted"] == 10
    audit = opened(engineer, *zone, "--seed", "s", "--rules-only", "--lang", "pt")
    closed(engineer, audit, "--declared-total", 12)
    printed = engineer.run("audits", "fetch", audit, "--out", "fetched").stdout
    assert engineer.dossier("fetched")["sha256"] in printed
    assert {path.name for path in (engineer.folder / "fetched").iterdir()} == set(FILES)
    same = (*PERIOD, "--seed", "s", "--lang", "pt", "--declared-total", 12)
    engineer.audit(*reading, *same, files=files)
    here, there = engineer.content(), engineer.content("fetched")
    assert there["population"]["sha256"] == here["population"]["sha256"]
    assert there["results_sha256"] == here["results_sha256"]
    assert there["population"]["declared_total"] == 12


def test_follow_says_what_to_do_at_each_setback(engineer, tenant):
    audit = opened(engineer, "--rules-only")
    assert audit in engineer.run("audits", "list").stdout
    assert engineer.json("audits", "list") == {"audits": [engineer.json("audits", "status", audit)]}
    advice = f"veedor audits close {audit}"
    assert advice in engineer.run("audits", "follow", audit, status=2).stderr
    assert "is empty" in closed(engineer, audit, status=1).stderr
    tenant.send([chat(1)])
    closed(engineer, audit)
    tenant.send([chat(2)])
    tenant.until(audit, status="void")
    for command in (["follow"], ["fetch", "--out", "out"]):
        said = engineer.run("audits", *command, audit, status=1).stderr
        assert "is void" in said and advice in said
    assert not engineer.out.exists()


def test_failed_passes_are_retried_and_files_of_two_drafts_are_never_mixed(
    engineer, tenant, client_judge, monkeypatch
):
    tenant.send([chat(1)])
    audit = opened(engineer)
    monkeypatch.setattr(client_judge, "answer", lambda _: Raw("{}", 400))
    assert f"veedor audits retry {audit}" in closed(engineer, audit, status=3).stderr
    assert "passes failed" in engineer.run("audits", "fetch", audit, "--out", "out").stderr
    earlier = {name: (engineer.out / name).read_bytes() for name in FILES}
    monkeypatch.setattr(client_judge, "answer", fair)
    engineer.run("audits", "retry", audit)
    digest = engineer.json("audits", "follow", audit)["sha256"]
    (fetched,) = engineer.json("audits", "fetch", audit, "--out", "later")["audits"]
    assert (fetched["sha256"], fetched["not_judged"]) == (digest, 0)

    later = {name: (engineer.folder / "later" / name).read_bytes() for name in FILES}
    damaged = {"evidence.zip": later["evidence.zip"][:-50]}
    for odd in [*({name: earlier[name]} for name in FILES), damaged]:
        served = later | odd
        monkeypatch.setattr(Client, "download", lambda *a, s=served: a[3].write_bytes(s[a[2]]))
        said = engineer.run("audits", "fetch", audit, "--out", "out", status=1).stderr
        assert next(iter(odd)) in said
        assert {path.name: path.read_bytes() for path in engineer.out.iterdir()} == earlier


def test_a_rubric_is_the_same_in_any_encoding_and_its_faults_name_the_file(engineer):
    text, ids = RUBRIC.replace("Test rubric", "Rúbrica"), set()
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        (engineer.folder / "mine.yaml").write_text(text, encoding=encoding)
        ids.add(opened(engineer, rubric="mine.yaml"))
    assert len(ids) == 1 and opened(engineer) not in ids
    (engineer.folder / "mine.yaml").write_text(text + "colour: red\n", encoding="utf-8")
    assert "mine.yaml:" in engineer.run("audits", "open", "--rubric", "mine.yaml", status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["open", "--from", "2026-01-01"], "--from and --to go together"),
        (["open", "--from", "2026-01-01", "--to", "2026-12-01"], "at most 90 days"),
        (["open", "--timezone", "Mars"], "not a zone's name"),
        (["close", AUDIT, "--declared-total", "-1"], "--declared-total"),
        (["status", AUDIT], "no such audit"),
        (["list", "--url", "nowhere"], "URL"),
        (["fetch", AUDIT, "--out", "rubric.yaml"], "--out"),
    ],
)
def test_bad_input_is_explained(engineer, arguments, cause):
    assert cause in engineer.run("audits", *arguments, status=2).stderr


def test_follow_says_what_closing_waits_for(tmp_path, scripted):
    audit = {"id": AUDIT, "judged": 1, "to_judge": 4, "dead_letters": 0, "failed_passes": 0}
    steps = [("closing", "open_conversations"), ("closing", "dead_letters")]
    steps += [("judging", None), ("drafted", None)]
    scripted.replies = [reply(200, audit | {"status": s, "waiting_for": w}) for s, w in steps]
    said = Engineer(tmp_path, scripted.url, KEY).run("audits", "follow", AUDIT).stderr.splitlines()
    assert "go idle" in said[0] and "veedor dead-letters" in said[1] and said[2] == "Judging: 25%"
