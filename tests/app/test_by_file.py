"""Judging by file: export, answer elsewhere, import."""

import json
import random
from dataclasses import replace

import pytest

from tests.app.test_long_conversations import at_most, long_chat
from tests.support.batches import BY_FILE, answered, expired, lines_of
from tests.support.chats import chat, write_lines
from tests.support.desk import Desk
from tests.support.judge import Raw, completion, fair, verdicts
from tests.support.providers import error
from veedor.errors import BadInput
from veedor_app.api import replay
from veedor_judging.api import read_answers


def export(desk, *which):
    desk.run("judge", "export", *which, "--out", "requests.jsonl")
    return lines_of(desk.folder / "requests.jsonl")


def take(desk, answers, status=0):
    write_lines(desk.folder / "answers.jsonl", answers)
    done = desk.run("judge", "import", "answers.jsonl", "--json", status=status)
    return done.stderr if status == 2 else json.loads(done.stdout)


def test_the_same_answers_give_the_same_requests_and_results_as_live(desk, judge):
    def answer(request):
        reminded = "exactly once" in request.body["messages"][1]["content"]
        if request.key[0] == "Where is order 1?" and not reminded:
            return completion('{"results": {}}')
        if request.key[0] == "Where is order 2?":
            return completion(verdicts(request, "Made up by the model"))
        return fair(request)

    desk.chats([*map(chat, range(12)), long_chat(12, rude_at=31), chat(5, id="twin")])
    judge.answer = at_most(6000, answer)
    desk.audit(*judge.options, out="live")
    assert json.loads(desk.audit(*BY_FILE, "--json").stdout)["waiting"] == 14
    (desk.folder / "chats.jsonl").unlink()
    asked = []
    while requests := export(desk):
        assert not desk.out.exists()
        asked += requests
        shuffled = random.Random(1).sample(requests, len(requests))
        done = take(desk, [answered(line, judge.answer) for line in shuffled])
        assert done["taken"] == len(requests)
    assert len({line["custom_id"] for line in asked}) == len(asked)
    assert {(line["method"], line["url"]) for line in asked} == {("POST", "/v1/chat/completions")}
    live = (request.body for request in judge.requests)
    unbounded = (json.dumps(body).replace(', "maxItems": 3', "") for body in live)
    assert sorted(unbounded) == sorted(json.dumps(line["body"]) for line in asked)
    content = desk.content()
    assert content["results_sha256"] == desk.content("live")["results_sha256"]
    assert content["judging"] == desk.content("live")["judging"]
    assert done["audits"][0]["results_sha256"] == content["results_sha256"]
    assert "sent_by_file" in [note["code"] for note in content["data_handling"]]
    assert replay(desk.out / "evidence.zip").sha256 == desk.dossier()["sha256"]
    assert "give --judge-url" in desk.run("replay", "out/evidence.zip", "--live", status=2).stderr
    desk.run("replay", "out/evidence.zip", "--live", "--judge-url", judge.url)


def test_what_the_batch_did_not_run_waits_and_what_it_refused_is_not_judged(desk):
    desk.chats(map(chat, (1, 2, 4, 6)))
    desk.audit(*BY_FILE)
    first, second, third, fourth = export(desk)
    busy = answered(third, lambda _: Raw('{"error": {"message": "Slow down"}}', 429))
    stray = answered(first) | {"custom_id": "another"}
    done = take(desk, [answered(first), expired(second), busy, stray])
    assert [done[name] for name in ("taken", "not_run", "unknown", "waiting")] == [1, 2, 1, 3]
    assert export(desk) == [second, third, fourth]
    other = answered(first, lambda request: completion(verdicts(request, "Your order")))
    refused = answered(fourth, lambda _: Raw('{"error": {"message": "No"}}', 400))
    done = take(desk, [other, expired(second), answered(second), answered(third), refused], 3)
    assert (done["taken"], done["repeated"], done["audits"][0]["not_judged"]) == (3, 1, 1)
    desk.audit(*BY_FILE)
    (again,) = export(desk)
    assert again["body"] == fourth["body"] and again["custom_id"] != fourth["custom_id"]
    take(desk, [answered(again)])
    assert desk.content()["judging"]["not_judged"] == 0
    assert "TONE" not in {finding["criterion"] for finding in desk.content()["findings"]}


def test_only_the_last_audit_of_a_folder_is_exported_and_one_model_at_a_time(desk):
    desk.chats(2)
    desk.audit(*BY_FILE)
    stale = export(desk)
    desk.audit(*BY_FILE, "--judge-model", "gpt-5")
    sent = export(desk)[0]["body"]
    assert "max_completion_tokens" in sent and not {"temperature", "max_tokens"} & sent.keys()
    assert "of another audit" in take(desk, map(answered, stale), 2)
    desk.audit(*BY_FILE, out="other")
    assert "one model" in desk.run("judge", "export", "--out", "r.jsonl", status=2).stderr
    assert export(desk, "other") == stale


@pytest.fixture(scope="module")
def waiting(tmp_path_factory):
    """An audit with two requests out. Leave it so."""
    desk = Desk(tmp_path_factory.mktemp("waiting"))
    desk.chats(map(chat, (1, 2)))
    desk.audit(*BY_FILE)
    return desk, export(desk)


def test_a_bad_file_is_refused_whole_with_its_place(waiting):
    desk, requests = waiting
    good = answered(requests[0])
    rival = answered(requests[1], lambda request: completion(verdicts(request, unsure=True)))
    for answers, said in [
        ([good, requests[1]], "line 2: this is a request"),
        ([good, {"custom_id": "x", "response": {}}], "line 2: an answer has response.body"),
        ([good, 7], "line 2: an answer is an object"),
        ([good, answered(requests[1]), rival], "line 3 and answers.jsonl, line 2 answer one"),
        ([], "holds no answer"),
    ]:
        assert said in take(desk, answers, 2)
    assert export(desk) == requests


def test_requests_are_never_written_over_answers(waiting):
    desk, requests = waiting
    paid = write_lines(desk.folder / "paid.jsonl", map(answered, requests))
    assert "so it stays" in desk.run("judge", "export", "--out", paid, status=2).stderr
    assert lines_of(paid) == list(map(answered, requests))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_answers_read_alike_however_they_were_saved(tmp_path, encoding):
    body = {"choices": [{"message": {"content": "Señor\u2028😀"}}]}
    records = [{"custom_id": name, "response": {"body": body}} for name in "ab"]
    lines = [json.dumps(record, ensure_ascii=False) for record in records]
    for text in ("\r\n\r\n".join(lines), json.dumps(records, indent=1), "\n\ufeff".join(lines)):
        (path := tmp_path / "answers").write_bytes(text.encode(encoding))
        read = [(each.custom_id, json.loads(each.body)) for each in read_answers(path)]
        assert read == [("a", body), ("b", body)]
    path.write_bytes("\n".join(lines)[:-9].encode(encoding))
    with pytest.raises(BadInput, match="line 2: not JSON"):
        list(read_answers(path))


def test_a_request_gives_way_to_the_batchs_refusals_as_it_does_live(desk, judge):
    schemas = {}

    def fussy(request):
        form = request.body["response_format"]
        if form["type"] == "json_schema":
            schemas["form"] = form
            words = "Invalid schema for response_format 'verdicts': 121 parameters exceed the limit"
            return error(400, f"{words} of 100.")
        if "temperature" in request.body:
            return error(400, "Unsupported parameter: 'temperature'")
        return fair(replace(request, body=request.body | {"response_format": schemas["form"]}))

    desk.chats(6)
    judge.answer = fussy
    desk.audit(*judge.options, out="live")
    desk.audit(*BY_FILE)
    while requests := export(desk):
        take(desk, [answered(line, fussy) for line in requests])
    live, filed = desk.content("live"), desk.content()
    assert (filed["results_sha256"], filed["judging"]["not_judged"]) == (live["results_sha256"], 0)
    assert filed["method"]["judge"]["parameters"] == live["method"]["judge"]["parameters"]
    assert replay(desk.out / "evidence.zip").sha256 == desk.dossier()["sha256"]


def test_a_refusal_that_stands_whatever_is_given_up_ends_the_rounds(desk):
    desk.chats([chat(1)])
    desk.audit(*BY_FILE)
    for status in (0, 0, 3):
        (line,) = export(desk)
        refusal = answered(line, lambda _: error(400, "response_format is not supported"))
        take(desk, [refusal], status)
    assert "response_format" not in line["body"] and desk.content()["judging"]["not_judged"] == 1


def test_what_one_half_gives_up_does_not_have_the_other_paid_for_again(desk):
    asked, paid = [], []

    def capped(request):
        shown, limit = request.body["messages"][1]["content"], request.body["max_tokens"]
        asked.append(shown)
        if shown == asked[0] and limit == 1000:
            return completion("", "length")
        if limit > 1500:
            return error(400, "max_tokens is too large: it supports at most 1500 completion tokens")
        paid.append(shown)
        return fair(request)

    desk.chats([long_chat(12)])
    desk.audit(*BY_FILE, "--judge-param", "max_tokens=1000")
    (whole,) = export(desk)
    take(desk, [answered(whole, lambda _: error(400, "prompt is too long"))])
    while len(paid) < 2:
        take(desk, [answered(line, capped) for line in export(desk)])
    assert export(desk) == [] and len(set(paid)) == len(paid) == 2
