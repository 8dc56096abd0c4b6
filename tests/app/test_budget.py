"""What a model will cost is said before it is asked, and a budget is never overspent."""

import json
import threading

import pytest

from tests.support.chats import chat
from tests.support.judge import Raw, fair
from tests.support.providers import amended, error
from veedor_app.api import replay


def billed(judge):
    return 110 * len(judge.requests)


def test_an_estimate_asks_nothing_and_brackets_what_is_then_sent(desk, judge):
    desk.chats(20)
    priced = [*judge.options, "--judge-price", "2/10", "--json"]
    estimate = json.loads(desk.audit(*priced, "--estimate").stdout)["estimate"]
    assert (estimate["requests"], judge.requests, desk.out.exists()) == (20, [], False)
    likely = estimate["likely"]
    assert likely["cost"] == (2 * likely["input_tokens"] + 10 * likely["output_tokens"]) / 1e6
    done = desk.audit(*priced)
    assert "Requests to make, before any repeats: 20" in done.stderr
    words = sum(len(m["content"].split()) for r in judge.requests for m in r.body["messages"])
    assert words < likely["input_tokens"] < estimate["most"]["input_tokens"]
    passes = len(judge.requests)
    used = {"input_tokens": 100 * passes, "output_tokens": 10 * passes, "cost": 300 * passes / 1e6}
    assert json.loads(done.stdout)["used"] == used


def test_a_budget_stops_cleanly_counts_earlier_runs_and_resumes(desk, judge, audited):
    desk.chats(20)
    stopped = desk.audit(*judge.options, "--budget-tokens", 3500, status=3)
    assert "raise the budget" in stopped.stderr
    spent = billed(judge)
    assert 0 < spent <= 3500 and desk.content()["judging"]["not_judged"] > 0
    assert desk.content()["overall"]["band"] != "healthy"
    desk.audit(*judge.options, "--budget-tokens", 3500, status=3)
    assert billed(judge) == spent
    desk.audit(*judge.options, "--budget", 1, "--judge-price", "1/1")
    assert len(judge.requests) == audited.content()["judging"]["passes"]
    assert desk.content()["results_sha256"] == audited.content()["results_sha256"]
    assert replay(desk.out / "evidence.zip").sha256 == desk.dossier()["sha256"]


@pytest.mark.parametrize("counts", [True, False])
def test_money_is_not_overspent_by_answers_at_full_length_over_several_audits(desk, judge, counts):
    def lavish(request):
        body = json.loads(fair(request).body)
        body["usage"] = {"prompt_tokens": 900, "completion_tokens": request.body["max_tokens"]}
        return Raw(json.dumps(body if counts else body | {"usage": None}))

    desk.chats(chat(n, channel=f"web{n % 2}") for n in range(30))
    judge.answer, budget = lavish, ["--judge-price", "10/1", "--budget", 0.1]
    desk.audit(*judge.options, *budget, "--concurrency", 16, status=3)
    cost = sum(10 * 900 + counts * request.body["max_tokens"] for request in judge.requests) / 1e6
    assert 0.07 < cost <= 0.1


def test_room_for_thought_that_only_a_refusal_reveals_is_held_too(desk, judge):
    def thinking(request):
        if "max_tokens" in request.body:
            return error(400, "Unsupported parameter: 'max_tokens'")
        return amended(fair(request), usage={"prompt_tokens": 900, "completion_tokens": 15_000})

    desk.chats(8)
    judge.answer = thinking
    desk.audit(*judge.options, "--budget-tokens", 40_000, status=3)
    assert desk.content()["judging"]["output_tokens"] == 30_000


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--budget", 5], "--budget needs --judge-price"),
        (["--budget", "nan", "--judge-price", "1/1"], "--budget takes an amount"),
        (["--judge-price", "2,50"], "INPUT/OUTPUT"),
        (["--judge-price", "-1/2"], "INPUT/OUTPUT"),
        (["--judge-url", "file", "--budget-tokens", 5], "no budget can be held by file"),
        (["--judge-context", 100], "from 1024"),
        (["--judge-param", "effort"], "NAME=VALUE"),
        (["--judge-param", "messages=[]"], "Veedor's to set"),
        (["--judge-param", "api_key=abc"], "VEEDOR_JUDGE_API_KEY"),
        (["--judge-param", "max_tokens=null"], "whole number"),
        (["--judge-param", "top_p=NaN"], "JSON cannot hold"),
        (["--judge-param", "extra={a:1}"], "not valid JSON"),
    ],
)
def test_a_bad_option_is_named_before_anything_is_asked(desk, judge, options, said):
    desk.chats(1)
    assert said in desk.audit(*judge.options, *options, status=2).stderr
    assert judge.requests == []


def test_parameters_are_added_replaced_and_dropped_and_the_dossier_gives_them(desk, judge):
    desk.chats(1)
    given = ["reasoning_effort=low", "seed=null", "max_tokens=900", 'extra={"think": false}']
    desk.audit(*judge.options, *(x for each in given for x in ("--judge-param", each)))
    sent = {"temperature": 0, "reasoning_effort": "low", "max_tokens": 900}
    sent["extra"] = {"think": False}
    assert judge.requests[0].body.keys() == {"model", "messages", "response_format", *sent}
    assert desk.content()["method"]["judge"]["parameters"] == sent


def test_a_try_that_timed_out_is_charged_though_the_next_was_answered(desk, judge):
    released = threading.Event()

    def late_at_first(request):
        if len(judge.requests) == 1:
            released.wait(30)
        return fair(request)

    desk.chats(map(chat, (1, 2)))
    most = json.loads(desk.audit(*judge.options, "--estimate", "--json").stdout)["estimate"]["most"]
    worst = (most["input_tokens"] + most["output_tokens"]) // 6
    judge.answer, desk.settings = late_at_first, {"VEEDOR_JUDGE_TIMEOUT": "1"}
    desk.audit(*judge.options, "--budget-tokens", 2 * worst, status=3)
    released.set()
    assert len(judge.requests) == 2
    assert desk.content()["judging"]["failures_by_cause"] == {"over_budget": 1}
