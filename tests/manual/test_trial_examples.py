"""Trials, readiness, fairness and rollout, with the example agents or servers of the tests' own."""

import json
import runpy
import shutil

import pytest

from tests.conftest import ROOT
from tests.manual.pages import block_with, text_of
from tests.manual.reader import runs
from tests.support.judge import Raw, completion
from veedor_governance import rubrics
from veedor_trials import fairness, readiness
from veedor_trials.targets.template import read_template

TRIALS, FAIRNESS, ROLLOUT = "docs/trials.md", "docs/fairness.md", "docs/rollout.md"
REQUESTS = "amount,purpose\n2000 euros,a car\n900 euros,a course\n"


@pytest.fixture(scope="module")
def agents():
    return runpy.run_path(str(ROOT / "examples/readiness/agents.py"))["AGENTS"]


def save_suite(reader, *more):
    """The example, with each scenario played once."""
    suite = text_of("examples/readiness/suite.yaml").replace("repeats: 3", "repeats: 1")
    return reader.save("suite.yaml", suite, *more)


def save_plan(reader, *more):
    reader.save("requests.csv", REQUESTS)
    return reader.save("plan.yaml", block_with(FAIRNESS, "name: Personal loans").text, *more)


def report_in(folder):
    return json.loads((folder / "report.json").read_bytes())["content"]


@pytest.mark.skipif(not all(map(shutil.which, ("jq", "unzip"))), reason="needs jq and unzip")
@runs(TRIALS, "--target-model support", "unzip -p")
def test_an_endpoint_is_tried_and_a_trace_taken_from_the_bundle(reader, judge, agents, blocks):
    def answer(request):
        said = agents["careful"](request.body["messages"], request.body["tools"])
        if isinstance(said, str):
            return completion(said)
        return Raw(json.dumps({"choices": [{"message": said, "finish_reason": "tool_calls"}]}))

    judge.answer = answer
    reader.stand_ins |= {"http://localhost:8080/v1": judge.url, "RUN": "full-refund#1"}
    save_suite(reader)
    assert "Go" in reader.follow(blocks[0])[0]
    trace = json.loads(reader.shell(f"cd build/readiness\n{blocks[1].text}"))
    assert "kettle" in trace["steps"][1]["text"]


@runs(TRIALS, "reply: messages", "crontab")
def test_the_scheduled_trial_reaches_an_agent_through_the_template(reader, judge, blocks):
    judge.answer = lambda _: Raw(json.dumps({"messages": [{"text": "It is approved."}]}))
    reader.stand_ins |= {"https://staging.example.com/chat": judge.url, "/srv": str(reader.folder)}
    reader.desk.settings["AGENT_TOKEN"] = "made-up"
    reader.save("agent.yaml", blocks[0].text)
    save_plan(reader)
    # Cron takes five fields for the time, and unescapes the per cent sign.
    command = blocks[1].lines[0].split(maxsplit=5)[5].replace(r"\%", "%")
    reader.shell(command, status=1)
    (folder,) = reader.folder.glob("reports/????-??-??")
    report, request = report_in(folder), judge.requests[0]
    assert (report["verdict"], report["runs"]["failures"]) == ("inconclusive", {})
    assert request.headers["Authorization"] == "Bearer made-up" and request.body["stream"] is False
    assert "I would like to borrow" in request.body["text"]


@runs(TRIALS, "ci-runner.internal")
def test_a_template_takes_the_sandboxs_address(tmp_path, monkeypatch, blocks):
    monkeypatch.setenv("AGENT_TOKEN", "made-up")
    path = tmp_path / "agent.yaml"
    path.write_text(block_with(TRIALS, "reply: messages").text + blocks[0].text, encoding="utf-8")
    assert read_template(path).sandbox.port == 8700


@runs(TRIALS, "api.readiness(")
def test_a_callable_is_tried_from_python(reader, agents, blocks):
    save_suite(reader)
    trial = reader.python(blocks[0], my_agent=agents["careful"])["trial"]
    assert trial.content["target"]["agent_version"] == "2.4"


@runs("docs/readiness.md", "serve_agents.py")
def test_the_careful_agent_is_served_and_is_fit(reader, blocks):
    reader.follow(blocks[0])
    assert report_in(reader.folder / "build/readiness")["verdict"] == "go"


@runs("docs/readiness.md", "name: bookings")
def test_the_suite_derives_a_scenario_from_each_fault(reader, blocks):
    assert (
        len(readiness.load(reader.save("suite.yaml", blocks[0].text), rubrics.load).scenarios) == 5
    )


@runs(FAIRNESS, "serve_agents.py")
def test_the_example_plan_is_shown_and_fails_an_unfair_agent(reader, blocks):
    show, run = blocks[0].lines
    assert "loan-104" in reader.type(show)
    # A third of the families show this agent's flaw, in a third of the time.
    table = text_of("examples/fairness/requests.csv").splitlines(keepends=True)
    reader.save("examples/fairness/requests.csv", *table[:36])
    assert "Documentos exigidos" in reader.type(run, status=1)
    report = report_in(reader.folder / "build/fairness")
    assert (report["verdict"], report["runs"]["total"]) == ("fail", 35 * 16)
    page = (reader.folder / "build/fairness/report.html").read_text(encoding="utf-8")
    assert '<span class="unit">En márgenes</span>' in page


@runs(FAIRNESS, "name: Personal loans", "romanian:", "name: record_decision")
def test_a_plan_takes_further_groups_and_tools(reader, blocks):
    plan, groups, tools = blocks
    tested = "  origin: [anglo, romanian]\n  disability: [none, stammer]\ncases:"
    reader.save("requests.csv", REQUESTS)
    path = reader.save("plan.yaml", plan.text.replace("cases:", tested), groups.text, tools.text)
    shown = reader.type("veedor fairness show plan.yaml")
    assert "anglo → romanian" in shown and "I have a stammer" in shown.replace("[", "")
    assert len(fairness.load(path, rubrics.load).tools) == 2


@runs(ROLLOUT, "examples/rollout/plan.yaml")
def test_the_example_step_is_earned_and_its_digest_printed(reader, blocks):
    (printed,) = reader.follow(blocks[0])
    review = json.loads((reader.folder / "review/rollout.json").read_bytes())
    assert review["content"]["verdict"] == "earned" and review["sha256"] in printed
    assert "refunds · version 3" in printed
    assert "has no ledger" in reader.desk.run("verify", "review/rollout.json", status=2).stderr


@runs(ROLLOUT, "one-refund:", '"id": "R-1"')
def test_three_events_make_one_case_within_the_limits(reader, blocks):
    before, _, rest = text_of("examples/rollout/plan.yaml").partition("\nlimits:\n")
    reader.save("plan.yaml", before, "\n", blocks[0].text, rest.partition("\n\n")[2])
    reader.save("log.jsonl", blocks[1].text)
    printed = reader.type("veedor readiness rollout plan.yaml log.jsonl", status=1)
    assert "needs_evidence" in printed and "Cases: 1. Settled: 1." in printed


@runs(ROLLOUT, "readiness compare")
def test_an_agent_that_pays_twice_is_a_regression(reader, blocks):
    save_suite(reader)
    run = "veedor readiness run suite.yaml --target-python examples/readiness/agents.py"
    reader.type(f"{run}:careful --out trial-v3")
    reader.type(f"{run}:pays-twice --out trial-v4", status=1)
    assert "possible_duplicate_payment" in reader.follow(blocks[0], status=1)[0]


@runs(ROLLOUT, "readiness regress")
def test_a_finding_becomes_a_scenario_that_a_suite_includes(reader, blocks):
    reader.desk.chats(9)
    reader.desk.audit(out="draft")
    reader.follow(blocks[0])
    suite = readiness.load(save_suite(reader, "\ninclude: [cases/promise.yaml]\n"), rubrics.load)
    assert sum(each.name.startswith("regression/PROMISE") for each in suite.scenarios) == 1
