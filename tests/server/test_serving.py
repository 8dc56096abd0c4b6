"""`veedor serve` as a process: its limits, its durability and what it leaves on disk."""

import json
import resource
import signal
import sqlite3
import threading
from contextlib import closing

import httpx
import pytest

from tests.server.intake_suite import send_turns
from tests.support.chats import chat
from tests.support.desk import finished, readable_bytes
from tests.support.judge import fair
from tests.support.server import Served, eventually
from veedor.access import HttpError, RateLimit


def test_what_was_acknowledged_survives_a_kill_and_never_rests_in_the_clear(tmp_path):
    with Served(tmp_path, IDLE_SECONDS=600) as served:
        tenant = served.tenant()
        send_turns(tenant, [0, 1], "+34612345678")
        tenant.send(map(chat, range(40)))
        served.stop(signal.SIGKILL)
        at_rest = b"".join(body for _, body in readable_bytes(tmp_path))
        served.start()
        audit = tenant.open()
        tenant.post(f"audits/{audit}/close")
        tenant.until(audit, waiting_for="open_conversations")
        tenant.post("turns/end", {"conversation_id": "+34612345678", "turns": 2})
        assert tenant.until(audit, status="drafted")["population"] == 41
        assert served.stop() == 0
    at_rest += b"".join(body for _, body in readable_bytes(tmp_path))
    assert b"Which one first?" in at_rest
    assert [x for x in (b"ana.ruiz", b"612345678", tenant.key[-48:].encode()) if x in at_rest] == []
    lines = [json.loads(line) for line in served.log.read_text().splitlines()]
    assert all("trace_id" in line for line in lines if line["event"] in ("request", "handled"))
    assert lines[-1]["event"] == "stopped"


def test_sealed_messages_are_deleted_once_processed(tmp_path):
    def sealed():
        return [
            path for path, body in readable_bytes(served.desk.home) if b'"kind":"piece"' in body
        ]

    with Served(tmp_path, IDLE_SECONDS=600) as served:
        tenant = served.tenant()
        send_turns(tenant, [0])
        assert sealed()
        send_turns(tenant, [1], last=True)
        eventually(lambda: not sealed(), 40)


def test_over_the_rate_is_429_for_that_client_alone_and_a_full_disk_is_503(tmp_path):
    with Served(tmp_path, RECORDS_PER_SECOND=10) as served:
        hasty, calm = served.tenant(), served.tenant()
        hasty.send(map(chat, range(300)))
        refusal = hasty.call("POST", "conversations", 429, json=chat(0))
        assert 20 <= int(refusal.headers["Retry-After"]) <= 29
        calm.post("conversations", chat(0))
        unlimited = resource.RLIM_INFINITY
        resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (1, unlimited))
        assert "Retry-After" in calm.call("POST", "conversations", 503, json=chat(1)).headers
        resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        calm.post("conversations", chat(2))
        assert calm.drafted(calm.open())["sample"]["ids"] == ["c-0", "c-2"]


def test_a_reply_that_comes_while_the_store_is_away_is_not_paid_for_again(tmp_path, judge):
    def limit(size):
        resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def answer_as_the_disk_fills(request):
        if len(judge.requests) == 1:
            limit(1)
            threading.Timer(1.5, limit, [resource.RLIM_INFINITY]).start()
        return fair(request)

    judge.answer = answer_as_the_disk_fills
    with Served(tmp_path, JUDGE_URL=judge.url, JUDGE_MODEL="made-up") as served:
        tenant = served.tenant()
        tenant.send([chat(1)])
        audit = tenant.open()
        tenant.call("POST", f"audits/{audit}/close", None)
        assert tenant.until(audit, status="drafted")["failed_passes"] == 0
    assert len(judge.requests) == 1


def test_retry_takes_up_work_whose_message_was_lost(tmp_path):
    with Served(tmp_path, IDLE_SECONDS=600) as served:
        tenant = served.tenant()
        send_turns(tenant, [0, 1])
        audit = tenant.open()
        tenant.post(f"audits/{audit}/close")
        tenant.until(audit, waiting_for="open_conversations")
        with closing(sqlite3.connect(served.desk.home / "veedor.db", timeout=30)) as db, db:
            assert db.execute("DELETE FROM pending WHERE kind = 'closing'").rowcount == 1
        tenant.post("turns/end", {"conversation_id": "t-1"})
        tenant.post(f"audits/{audit}/retry")
        assert tenant.until(audit, status="drafted")["population"] == 1


def test_operators_commands_at_once_all_reach_the_chain(tmp_path):
    with Served(tmp_path) as served:
        client = served.tenant().client
        for process in [served.desk.start("clients", "new-key", client) for _ in range(3)]:
            finished(process)
        assert len(served.operator("clients", "list")["clients"][0]["keys"]) == 4


def test_a_second_server_or_a_port_in_use_is_refused_and_metrics_stay_off_the_api(tmp_path, desk):
    (tmp_path / "first").mkdir()
    with Served(tmp_path / "first") as served:
        assert "another `veedor serve`" in served.desk.run("serve", "--port", 0, status=2).stderr
        assert (
            "in use" in desk.run("serve", "--port", served.url.rpartition(":")[2], status=2).stderr
        )
        assert httpx.get(f"{served.url}/metrics").status_code == 404
        assert "veedor_consumer_lag" in httpx.get(f"{served.ops_url}/metrics").text


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["service", "recorder"], "VEEDOR_KAFKA_BROKERS"),
        (["service", "redaction"], "VEEDOR_SEALING_PRIVATE_KEY"),
        (["clients", "new-key", "nobody"], "no client 'nobody'"),
        (["clients", "create", "acme", "--name", "Acme"], "--agreement"),
        (["dead-letters", "resend", "abc"], "no such dead letter"),
        (["dead-letters", "list", "--client", "misspelt"], "no such client"),
        (["dead-letters", "list", "--client", "../Not an id"], "no such client"),
        (["log", "export", "stream-1"], "has no audit"),
    ],
)
def test_an_operator_s_slip_is_named(desk, arguments, named):
    assert named in desk.run(*arguments, status=2, env={}).stderr


def test_the_bucket_refills_at_its_rate_up_to_two_seconds_worth():
    now = [0.0]
    limit = RateLimit(5, lambda: now[0])
    for pause, admitted in [(0, 10), (1, 5), (60, 10)]:
        now[0] += pause
        for _ in range(admitted):
            limit.admit("acme")
        with pytest.raises(HttpError):
            limit.admit("acme")
