"""The client against a real server, and the examples of its page."""

import re

import pytest

from tests.client.helpers import AUDIT
from tests.conftest import ROOT
from tests.support.chats import chat
from tests.support.server import SCOPE
from veedor import sealing
from veedor.conversation import LONGEST_LABEL
from veedor.errors import BadInput, CheckFailed
from veedor.method import METHOD
from veedor.settings import Settings
from veedor_ingestion import routes

PAGE = (ROOT / "docs" / "streaming.md").read_text(encoding="utf-8")


def saying(text):
    return chat(1, turns=[{"role": "agent", "text": text}])


def test_each_record_gets_its_own_answer_in_order(client):
    records = [
        (chat(1), None),
        (saying("x" * 1_200_000), "too_large"),
        ({"id": "c-2"}, "missing_field"),
        (saying("x" * 16_000_000), "too_large"),
        (chat(3, metadata={"tags": {"a"}}), "invalid_json"),
        (chat(4), None),
    ]
    answers = client.send_many(record for record, _ in records)
    assert [a["error"] and a["error"]["code"] for a in answers] == [code for _, code in records]
    assert [a["status"] for a in answers] == ["accepted", *4 * ["rejected"], "accepted"]


def test_refusals_carry_the_servers_cause(client, tmp_path):
    with pytest.raises(BadInput, match="field role"):
        client.send_turn("c-1", 0, "narrator", "Hello")
    with pytest.raises(BadInput, match="over 2,000,000 bytes"):
        client.send(saying("x" * 9_000_000))
    with pytest.raises(BadInput, match="no such audit"):
        client.audit(AUDIT)
    audit = client.open_audit(**SCOPE)
    assert client.audits() == [audit] == [client.wait(audit["id"])]
    with pytest.raises(CheckFailed, match="no dossier yet"):
        client.download(audit["id"], "dossier.pdf", tmp_path / "dossier.pdf")


def test_the_page_states_the_limits_in_force():
    table = PAGE.split("## Limits")[1].split("##")[0]
    assert [int(n.replace(",", "")) for n in re.findall(r"\| ([\d,]+)", table)] == [
        sealing.LARGEST_RECORD,
        LONGEST_LABEL,
        routes.LARGEST_BODY,
        routes.LARGEST_BATCH,
        routes.MOST_LINES,
        sealing.MOST_TURNS,
        Settings.model_fields["records_per_second"].default,
        METHOD.max_period_days,
    ]
    assert f"({Settings.model_fields['idle_seconds'].default:,})" in PAGE
