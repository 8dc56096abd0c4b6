import json

import pytest
import rfc8785

from tests.support.forgery import Forgery
from tests.support.judge import Raw, completion, fair, verdicts
from veedor_app.api import BadInput, CheckFailed, replay, verify


def test_replay_needs_no_home_and_no_judge(audited, desk):
    printed = json.loads(desk.run("replay", audited.out / "evidence.zip", "--json").stdout)
    assert printed["sha256"] == audited.dossier()["sha256"]
    assert printed["results_sha256"] == audited.content()["results_sha256"]
    assert not desk.home.exists()


def test_the_forger_s_tools_alone_break_nothing(audited, tmp_path):
    untouched = Forgery(audited.out / "evidence.zip").save(tmp_path / "same.zip")
    assert replay(untouched).sha256 == audited.dossier()["sha256"]


def better_score(forgery):
    forgery.content["dimensions"][1]["score"] = 100


def fewer_findings(forgery):
    del forgery.content["findings"][0]


def no_limitations(forgery):
    forgery.content["limitations"] = []


def cleared_outcome(forgery):
    event = next(e for e in forgery.of_type("conversation.verified") if e["item"] == 0)
    outcome = json.loads(forgery.stored(event, "outcome")) | {"findings": []}
    forgery.store(event, "outcome", rfc8785.dumps(outcome))


def blind_rules(forgery):
    dirty, clean = (
        next(e for e in forgery.of_type("rules.checked") if e["item"] == n) for n in (0, 1)
    )
    dirty["contents"] = clean["contents"]


def kinder_reply(forgery):
    rude, clean = (
        next(e for e in forgery.of_type("pass.answered") if e["item"] == n) for n in (0, 1)
    )
    rude["contents"], rude["data"] = clean["contents"], clean["data"]


def skipped_repeats(forgery):
    forgery.events = [e for e in forgery.events if e["data"].get("number", 1) == 1]


def another_conversation(forgery):
    first, second = forgery.of_type("rules.requested")[:2]
    first["contents"] = second["contents"]


def larger_population(forgery):
    forgery.of_type("population.closed")[0]["data"]["size"] = 2_000


def narrower_margin(forgery):
    forgery.of_type("sample.drawn")[0]["data"]["flagged"] = 0


def lenient_method(forgery):
    forgery.events[0]["data"]["method"]["penalties"]["high"] = 1


def hidden_answer(forgery):
    answered = forgery.of_type("pass.answered")[0]
    answered |= {"type": "pass.failed", "data": answered["data"] | {"failure": "not_json"}}


def another_model(forgery):
    forgery.of_type("pass.answered")[0]["data"]["answered_as"] = "a-better-one"


def broken_rubric(forgery):
    forgery.store(forgery.of_type("rubric.frozen")[0], "rubric", b"{}")


def disguised_dossier(forgery):
    better_score(forgery)
    forgery.events[-1] |= {"type": "dossier.requested"}


@pytest.mark.parametrize(
    ("edit", "place"),
    [
        (better_score, r"content\.dimensions\[1\]\.score: recorded 100, computed 95"),
        (fewer_findings, r"content\.findings: recorded 8 entries, computed 9"),
        (no_limitations, r"content\.limitations"),
        (cleared_outcome, r"conversation\.verified.*findings"),
        (blind_rules, r"rules\.checked.*assessments"),
        (kinder_reply, r"pass\.requested.*nothing before it leads to this event"),
        (skipped_repeats, r"conversation\.verified.*nothing before it leads"),
        (another_conversation, "item 0 of the draw is not there"),
        (larger_population, "the manifest does not have the size"),
        (narrower_margin, r"data\.flagged: recorded 0, computed 2"),
        (lenient_method, r"line 1 .*method"),
        (hidden_answer, r"pass\.failed.*data\.failure"),
        (another_model, r"data\.answered_as"),
        (broken_rubric, "no audit records this"),
        (disguised_dossier, r"dossier\.requested"),
    ],
)
def test_edits_with_every_hash_recomputed_verify_and_do_not_replay(audited, tmp_path, edit, place):
    forgery = Forgery(audited.out / "evidence.zip")
    edit(forgery)
    forged = forgery.save(tmp_path / "forged.zip")
    assert verify(forged).status == "draft"
    with pytest.raises(CheckFailed, match=place):
        replay(forged)


def test_a_bundle_of_a_later_release_is_not_called_a_forgery(audited, tmp_path):
    forgery = Forgery(audited.out / "evidence.zip")
    forgery.events[0]["data"]["versions"]["rules"] = "99"
    with pytest.raises(BadInput, match="rules version 99"):
        replay(forgery.save(tmp_path / "later.zip"))


def test_a_dossier_alone_cannot_be_replayed(audited):
    with pytest.raises(BadInput, match=r"evidence\.zip"):
        replay(audited.out / "dossier.json")


def test_reexecution_asks_every_pass_again_each_time(desk, judge):
    desk.chats(10)
    desk.audit(*judge.options)
    asked = len(judge.requests)
    for times in (2, 3):
        printed = json.loads(desk.run("replay", "out/evidence.zip", "--live", "--json").stdout)
        assert printed["reexecution"]["within_tolerance"]
        assert len(judge.requests) == times * asked


def test_a_judge_that_has_drifted_gives_a_divergence_report(audited, desk, judge):
    judge.answer = lambda request: completion(verdicts(request), model="made-up-2")
    live = ["--live", "--judge-url", judge.url, "--out", "reports"]
    desk.run("replay", audited.out / "evidence.zip", *live, status=1)
    (path,) = (desk.folder / "reports").iterdir()
    report = json.loads(path.read_bytes())
    (tone,) = [row for row in report["dimensions"] if not row["within_tolerance"]]
    assert (tone["dimension"], tone["original"], tone["reexecuted"]) == (
        "treatment_and_tone",
        92,
        100,
    )
    assert report["changed_conversations"] == ["c-0", "c-10", "c-15", "c-5"]
    assert (report["originally_answered_as"], report["answered_as"]) == (
        ["made-up-1"],
        ["made-up-2"],
    )


def test_a_failing_reexecution_is_no_agreement_and_resumes(audited, desk, judge):
    live = [
        "replay",
        audited.out / "evidence.zip",
        "--live",
        "--judge-url",
        judge.url,
        "--out",
        ".",
    ]
    judge.answer = lambda request: Raw("", 400) if "order 3?" in request.key[0] else fair(request)
    assert "not judged: 1" in desk.run(*live, status=3).stdout
    judge.answer, judge.requests = fair, []
    desk.run(*live)
    assert {request.key[0] for request in judge.requests} == {"Where is order 3?"}


def test_a_stranger_s_bundle_does_not_choose_where_the_key_goes(audited, desk, monkeypatch):
    from veedor_app import jobs, reexecution
    from veedor_app.progress import Progress

    monkeypatch.setenv("VEEDOR_JUDGE_API_KEY", "sk-made-up")
    monkeypatch.setattr(reexecution, "_is_loopback", lambda host: False)
    with pytest.raises(BadInput, match="give it as --judge-url"):
        jobs.reexecute_bundle(audited.out / "evidence.zip", None, None, 1, Progress())
