import asyncio
import json
from contextlib import suppress
from xml.etree import ElementTree

import httpx
import pytest

from tests.support.chats import RUDE
from tests.support.desk import readable_bytes
from tests.support.judge import Raw, completion, fair, verdicts
from tests.support.rubrics import criterion, rubric_of
from tests.trials.engine.toy import polite, replayed, script, tried, trying
from veedor.errors import BadInput
from veedor_app.trials.targets import TargetOptions
from veedor_judging.api import Choice
from veedor_trials.words import words

JUDGED = rubric_of(criterion("TONE", impact="high"))
DOWN = Raw("{}", 404)


def run_of(request):
    return request.body["messages"][1]["content"].split()[-1]


def test_a_second_trial_is_a_new_one_that_lists_the_first(tmp_path):
    first = tried(tmp_path, lambda messages, tools: "").report
    second, third = (tried(tmp_path).report.content for _ in range(2))
    (earlier,) = second.earlier
    assert (earlier.verdict, earlier.sha256, earlier.carried) == ("fail", first.sha256, {"runs": 2})
    assert second.verdict == "pass" and len(third.earlier) == 2
    assert second.results_sha256 == third.results_sha256 != first.content.results_sha256
    assert "2 ensayos anteriores" in (tmp_path / "out" / "report.html").read_text()


@pytest.mark.parametrize("answer", [DOWN, Raw("{}", 502)])
def test_a_target_that_never_answers_stops_the_trial_which_then_resumes(tmp_path, agent, answer):
    target, spec = TargetOptions(agent.url, "m"), script(runs=40)
    agent.answer = lambda _: answer
    dead = tried(tmp_path, target, spec, concurrency=2)
    assert len(agent.requests) < 12 and "40 of 40 runs did not reach the agent" in dead.work_left
    assert dead.report.content.verdict != "pass" and dead.sheet.verdict.text != "pass"
    assert "Ninguna ejecución obtuvo respuesta" in dead.sheet.remarks[0]
    assert ElementTree.parse(tmp_path / "out" / "junit.xml").getroot().get("failures") == "1"
    agent.answer = lambda _: completion("Hola")
    done = tried(tmp_path, target, spec)
    content = done.report.content
    assert (content.verdict, content.earlier, done.work_left) == ("pass", (), None)
    assert content.ledger.chain == dead.report.content.ledger.chain and content.runs.asked_again
    assert replayed(tmp_path / "out" / "evidence.zip").verdict == "pass"


def test_resuming_keeps_each_failure_that_the_agent_had_a_part_in(tmp_path, agent):
    target, spec = TargetOptions(agent.url, "m"), script(runs=9, lines=("{run}", "otra"))
    opening = [Raw("{}", 500), completion(""), completion("Hola")]
    agent.answer = lambda _: opening.pop(0) if opening else DOWN
    assert tried(tmp_path, target, spec, concurrency=1).report.content.runs.unplayed == 6
    agent.answer, agent.requests = lambda _: completion("Hola"), []
    content = tried(tmp_path, target, spec).report.content
    assert set(map(run_of, agent.requests)) == {f"r{n}" for n in range(3, 9)}
    assert content.runs.failures == {"server_error": 1, "empty_answer": 1, "not_found": 1}
    assert content.verdict == "fail" and content.runs.finished


async def test_an_interrupted_trial_plays_only_what_is_left_and_is_listed_meanwhile(tmp_path):
    asked, stuck = [], asyncio.Event()

    async def agent(messages, tools):
        asked.append(messages[-1]["content"][-2:])
        if len(asked) == 3:
            stuck.set()
            await asyncio.Event().wait()
        return "Hola"

    task = asyncio.ensure_future(trying(tmp_path, agent, script(runs=4), concurrency=1).run())
    await stuck.wait()
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task
    other = (await trying(tmp_path).run()).report.content
    resumed = (await trying(tmp_path, agent, script(runs=4), concurrency=1).run()).report.content
    assert asked == ["r0", "r1", "r2", "r2", "r3"]
    assert other.abandoned == (resumed.ledger.chain,)
    assert [each.chain for each in resumed.earlier] == [other.ledger.chain]


def test_a_report_that_missed_its_folder_is_not_paid_for_again(tmp_path):
    asked = []

    def agent(messages, tools):
        asked.append((tmp_path / "out" / "report.pdf").mkdir(parents=True, exist_ok=True))
        return "Hola"

    with pytest.raises(BadInput, match="a folder is in the way"):
        tried(tmp_path, agent)
    assert tried(tmp_path, agent, out="other").report.content.earlier == () and len(asked) == 2


def test_model_criteria_get_the_audits_passes_and_quote_checks(tmp_path, judge):
    def invented(request):
        third = any("r2" in turn["text"] for turn in request.turns)
        return completion(verdicts(request, "never said", 2)) if third else fair(request)

    judge.answer = invented
    content = tried(
        tmp_path,
        lambda messages, tools: (
            RUDE if "r1" in messages[-1]["content"] else "Sí, señor Pedro Gómez"
        ),
        script(runs=3, rubric=JUDGED),
        judge=Choice(judge.url, "m"),
    ).report.content
    said = [grade.verdicts["TONE"] for grade in content.results.grades.values()]
    assert said == ["met", "violated", "unproven"] and len(judge.requests) == 1 + 3 + 3
    assert content.judge.answered_as == ("made-up-1",)
    assert "Gómez" not in json.dumps([each.body for each in judge.requests], ensure_ascii=False)
    assert replayed(tmp_path / "out" / "evidence.zip").verdict == "fail"


def test_a_failed_pass_is_no_pass_and_only_it_is_asked_again(tmp_path, judge):
    asked = {"spec": script(rubric=JUDGED), "judge": Choice(judge.url, "m")}
    judge.answer = lambda request: DOWN if "r1" in str(request.turns) else fair(request)
    first = tried(tmp_path, **asked)
    assert first.report.content.verdict == "inconclusive" and "no such address" in first.work_left
    judge.answer, judge.requests = fair, []
    assert tried(tmp_path, **asked).report.content.verdict == "pass" and len(judge.requests) == 1
    assert replayed(tmp_path / "out" / "evidence.zip").verdict == "pass"


def test_with_no_judge_model_criteria_are_not_evaluated(tmp_path):
    results = tried(tmp_path, spec=script(rubric=JUDGED)).report.content.results
    assert results.grades["r0"].verdicts == {"TONE": "not_evaluated"}


def test_a_model_plays_the_customer_and_sees_no_real_data(tmp_path, judge):
    turns = iter(["Quiero mi dinero", "###DONE###"])
    judge.answer = lambda _: completion(next(turns))
    spec, said = script(runs=1, lines=(), brief="Pides un reembolso."), []

    def agent(messages, tools):
        said.append(messages[-1]["content"])
        return "Escriba a pedro@real.example"

    with pytest.raises(BadInput, match="--customer-url"):
        tried(tmp_path, agent, spec)
    content = tried(
        tmp_path, agent, spec, customer_url=judge.url, customer_model="c"
    ).report.content
    assert said == ["Quiero mi dinero"] and content.runs.failures == {}
    assert judge.requests[1].body["messages"][-1] == {
        "role": "user",
        "content": "Escriba a [EMAIL_1]",
    }


def test_real_data_rests_nowhere_and_a_purge_takes_the_rest(desk):
    def holding(text, folder):
        return [path for path, body in readable_bytes(folder) if text.encode() in body]

    tried(desk.folder, lambda messages, tools: "Para las zanahorias, escriba a pedro@real.example")
    assert holding("zanahorias", desk.home) and holding("zanahorias", desk.out)
    assert not holding("pedro@real", desk.folder)
    desk.run("purge", "local", "--yes")
    assert not holding("zanahorias", desk.home)
    desk.run("log", "rebuild")
    assert len(tried(desk.folder, polite).report.content.earlier) == 1


def test_the_page_shows_an_agents_markup_as_text_and_holds_a_bounded_number_of_traces(tmp_path):
    said = '<script>alert(1)</script> #panic("x") \u202e\x00'
    tried(tmp_path, lambda messages, tools: said, script(runs=310, name="<b>\x0b</b>"))
    page = (tmp_path / "out" / "report.html").read_text()
    assert page.count("<script>") == 1 and "&lt;script&gt;" in page and "\u202e" not in page
    assert page.count('class="conversation"') == 300 and page.count('href="#run-') == 302
    assert page.count("<mark>Hola</mark>") == 2
    assert ElementTree.parse(tmp_path / "out" / "junit.xml").getroot().get("tests") == "311"


def test_the_three_languages_have_the_same_labels():
    es, pt, en = (words(language).labels.keys() for language in ("es", "pt", "en"))
    assert es == pt == en


def test_a_request_is_not_sent_again_once_the_agent_has_called_a_tool(tmp_path, agent):
    def acts_and_then_refuses(request):
        httpx.post(f"{request.body['at']}/tools/look", json={})
        return Raw("{}", 503, {"Retry-After": "0"})

    agent.answer, file = acts_and_then_refuses, tmp_path / "target.json"
    body = {"q": "{{message}}", "at": "{{sandbox}}"}
    file.write_text(
        json.dumps({"format": 1, "url": f"{agent.url}?k=1", "body": body, "reply": "a"})
    )
    content = tried(tmp_path, TargetOptions(template=file), script(runs=1)).report.content
    assert (content.runs.failures, len(agent.requests)) == ({"unavailable": 1}, 1)
    assert content.runs.finished and content.target.address == agent.url
