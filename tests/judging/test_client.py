import json
import socket
import threading

import pytest

from tests.support.judge import Raw, completion
from veedor.errors import BadInput
from veedor_judging import client
from veedor_judging.api import OnlyAt, endpoint_of, open_judge

KEY = "sk-made-up-0123456789"
REQUEST = {"model": "m", "messages": [], "temperature": 0, "seed": 1, "max_tokens": 100}


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    asked, sleep = [], client.asyncio.sleep

    async def note(seconds):
        asked.extend([seconds] if seconds else [])
        await sleep(0)

    monkeypatch.setattr(client.asyncio, "sleep", note)
    return asked


async def ask(url, times=1, seconds=30):
    async with open_judge(KEY, 2, seconds) as model:
        return [await model.ask(endpoint_of(url), REQUEST) for _ in range(times)]


def in_turn(*replies):
    left = list(replies)
    return lambda request: left.pop(0)


async def test_passing_faults_are_retried_after_the_wait_that_the_server_asks_for(judge, waits):
    judge.answer = in_turn(
        Raw("", 429, {"Retry-After": "7"}),
        Raw("", 429, {"retry-after-ms": "2500"}),
        Raw("", 503, {"Retry-After": "Wed, 21 Oct 2099 07:28:00 GMT"}),
        Raw("", 529, {"Retry-After": "soon"}),
        completion("fine"),
    )
    (exchange,) = await ask(judge.url)
    assert (exchange.fault, waits) == (None, [7, 2.5, 120, 0.8])
    assert judge.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert judge.requests[0].path == "/v1/chat/completions"


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (Raw(f"Bad key {KEY[:9]}***", 401), "unauthorised"),
        (Raw(f"No model for {KEY}", 404), "not_found"),
        (Raw('{"error": {"type": "insufficient_quota"}}', 429), "no_quota"),
        (Raw("Context too long", 400), "rejected"),
        (Raw(" " * (5 << 20)), "too_large"),
    ],
    ids=range(5),
)
async def test_lasting_faults_are_tried_once_and_never_record_the_key(judge, reply, fault):
    judge.answer = lambda request: reply
    (exchange,) = await ask(judge.url)
    assert (exchange.fault, len(judge.requests)) == (fault, 1)
    assert KEY[:9] not in exchange.model_dump_json()


async def test_a_server_that_keeps_failing_gets_one_try_each_until_it_is_back(judge):
    judge.answer = in_turn(
        *[Raw("", 500)] * (4 * 8 + 2), completion("a"), Raw("", 500), completion("b")
    )
    faults = [exchange.fault for exchange in await ask(judge.url, times=8)]
    assert faults == ["server_error"] * 6 + [None, None]


async def test_a_server_that_hangs_is_given_up_on(judge):
    released = threading.Event()
    judge.answer = lambda request: released.wait() and Raw("")
    exchanges = await ask(judge.url, times=6, seconds=0.05)
    released.set()
    assert [exchange.fault for exchange in exchanges] == ["timed_out"] * 4 + ["not_asked"] * 2


async def test_a_closed_port_is_a_failed_exchange():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        (exchange,) = await ask(f"http://127.0.0.1:{ours.getsockname()[1]}")
    assert exchange.fault == "unreachable"


async def test_parameters_that_a_model_refuses_are_dropped_and_recorded_as_sent(judge):
    def reasoning_model(request):
        for name in ("max_tokens", "temperature"):
            if name in request.body:
                return Raw(json.dumps({"error": {"param": name, "code": "unsupported_value"}}), 400)
        return completion("fine")

    judge.answer = reasoning_model
    first, second = await ask(judge.url, times=2)
    assert first.parameters == second.parameters == {"seed": 1, "max_completion_tokens": 400}
    assert len(judge.requests) == 4


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_the_usual_ways_to_write_an_endpoint_agree(path):
    assert (
        endpoint_of(f"http://localhost:8000{path}") == "http://localhost:8000/v1/chat/completions"
    )


@pytest.mark.parametrize(
    "url",
    [
        "localhost:80",
        "ftp://a",
        "http://",
        "http://a:b",
        "http://a:/v1",
        "http://u:hunter2@a",
        "http://a?key=hunter2",
    ],
)
def test_a_bad_or_secret_bearing_address_is_refused(url):
    with pytest.raises(BadInput, match="--judge-url") as refusal:
        endpoint_of(url)
    assert "hunter2" not in str(refusal.value)


async def test_a_server_asks_only_the_judge_that_it_has_now(judge):
    judge.answer = lambda request: completion("fine")
    async with open_judge(KEY, 1, 30) as model:
        urls = (None, f"{judge.url}/new", judge.url)
        exchanges = [await OnlyAt(url, model).ask(endpoint_of(judge.url), REQUEST) for url in urls]
    assert [exchange.fault for exchange in exchanges] == ["other_judge", "other_judge", None]
    assert len(judge.requests) == 1


@pytest.mark.parametrize(
    ("characters", "tokens", "fault"),
    [
        (40_000, 4_096, "prompt_cut"),
        (40_000, 2_047, "prompt_cut"),
        (15_000, 4_096, None),
        (40_000, 3_000, None),
        (40_000, 64, None),
    ],
)
async def test_a_prompt_that_the_server_cut_to_its_context_gives_no_verdict(
    judge, characters, tokens, fault
):
    reply = json.loads(completion("fine").body) | {"usage": {"prompt_tokens": tokens}}
    judge.answer = lambda request: Raw(json.dumps(reply))
    request = REQUEST | {"messages": [{"role": "user", "content": "x" * characters}]}
    async with open_judge(KEY, 1, 30) as model:
        assert (await model.ask(endpoint_of(judge.url), request)).fault == fault
