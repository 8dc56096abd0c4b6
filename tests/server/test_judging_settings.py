"""A server whose judge is reached by file, and one that holds a budget."""

import json

from tests.support.batches import answered, lines_of
from tests.support.chats import chat, write_lines
from tests.support.server import Served, eventually
from veedor_app.api import replay


def judged_by_file(site, tmp_path):
    tenant = site.tenant()
    tenant.send(map(chat, range(20)))
    audit, whose = tenant.open(), ["--client", tenant.client]
    tenant.post(f"audits/{audit}/close", {})
    tenant.until(audit, status="judging")

    def one_round():
        if site.operator("judge", "export", *whose, "--out", "requests.jsonl")["requests"]:
            answers = map(answered, lines_of(tmp_path / "requests.jsonl"))
            site.operator("judge", "import", write_lines(tmp_path / "a.jsonl", answers), *whose)
        return tenant.standing(audit)["status"] == "drafted"

    eventually(one_round)
    return tenant.bundle(audit, tmp_path / "evidence.zip")


def test_an_operator_carries_a_servers_requests_out_and_its_answers_in(tmp_path, audited):
    with Served(tmp_path, JUDGE_URL="file", JUDGE_MODEL="made-up") as site:
        bundle = judged_by_file(site, tmp_path)
    assert replay(bundle).results_sha256 == audited.content()["results_sha256"]


def test_each_audit_of_a_server_has_the_budget_and_the_frozen_parameters(tmp_path, judge):
    settings = {"JUDGE_BUDGET_TOKENS": 3000, "JUDGE_PARAMETERS": json.dumps({"top_p": 0.5})}
    with Served(tmp_path, JUDGE_URL=judge.url, JUDGE_MODEL="made-up", **settings) as site:
        tenant = site.tenant()
        tenant.send(map(chat, range(20)))
        for seed in "ab":
            judging = tenant.drafted(tenant.open(seed=seed))["judging"]
            assert 0 < judging["input_tokens"] + judging["output_tokens"] <= 3000
            assert judging["failures_by_cause"].keys() == {"over_budget"}
    assert {request.body["top_p"] for request in judge.requests} == {0.5}
