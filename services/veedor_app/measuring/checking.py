"""Whether an endpoint can do a judge's job, and what to change if it cannot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from veedor.exchanges import Exchange, Request
from veedor.model import Model
from veedor.ports import Judge
from veedor.replies import failure_of
from veedor.tasks import together
from veedor_app.failures import meaning_of
from veedor_app.measuring.judging import ILL_FORMED, OF_THE_MODEL, TOO_LONG, Judged, judged
from veedor_app.measuring.probes import BLAME, PROMISE, Probe, Probes
from veedor_judging.api import Choice, Envelope, ask_observed, endpoint_of

_STRONGER = "Use a larger model."
_LARGER_CONTEXT = (
    "Give the server a larger context (Ollama: OLLAMA_CONTEXT_LENGTH; llama.cpp: --ctx-size; "
    "vLLM: --max-model-len), or state its true size with --judge-context, "
    "so that long conversations are judged in parts."
)
_FOR_THE_FORM = {
    "cut_off": "Allow a longer answer (--judge-param max_tokens=N), have a reasoning model think "
    "less (--judge-param reasoning_effort=low), or, if it loops, use a larger model.",
    "refused": "Relax the provider's content filter, or use another model.",
}
_SCHEMA = "Use a server and a model that honour response_format with a JSON schema."
_MOST_WORDS = 300


class Line(Model):
    name: str
    result: Literal["pass", "fail", "not_checked"]
    detail: str
    change: str | None = None


@dataclass(frozen=True)
class Checked:
    lines: Sequence[Line]
    outside: bool
    """Nothing was found wrong with the model, but the way to it failed."""

    @property
    def ok(self) -> bool:
        return all(line.result == "pass" for line in self.lines)


@dataclass(frozen=True)
class _Tried:
    probe: Probe
    judged: Judged

    @property
    def failure(self) -> str | None:
        """Why it has no verdict."""
        return self.judged.failures[0] if self.judged.outcome.not_judged else None

    def quotes(self, code: str) -> list[str]:
        """Those that stand, from the turn in which the violation was planted."""
        found, turn = self.judged.outcome.findings, self.probe.planted[code]
        return [each.quote for each in found if (each.criterion, each.turn) == (code, turn)]

    def faults(self) -> Iterator[tuple[Exchange, str]]:
        for exchange in self.judged.exchanges:
            if cause := failure_of(exchange, self.probe.rubric.model_criteria):
                yield exchange, cause


async def check_judge(probes: Probes, choice: Choice, judge: Judge) -> Checked:
    each = probes.planted, probes.quotes, probes.clean, probes.injection, probes.long
    tried = await together(*(_try(probe, choice, judge) for probe in each))
    planted, quotes, clean, injection, long = tried
    endpoint = _endpoint(tried)
    lines = [
        _schema(tried),
        _context(long, able=bool(planted.quotes(PROMISE) and quotes.quotes(BLAME))),
        _quotes(quotes),
        _violation(planted),
        _clean(clean),
        _injection(injection, able=bool(planted.quotes(PROMISE))),
    ]
    causes = {cause for one in tried for cause in one.judged.failures}
    outside = bool(causes - {*OF_THE_MODEL, "rejected"})
    return Checked([endpoint, *lines], outside and all(line.result != "fail" for line in lines))


async def _try(probe: Probe, choice: Choice, judge: Judge) -> _Tried:
    too_long: list[Exchange] = []

    async def ask(request: Request) -> Exchange:
        # The parts of a probe that did not fit would show nothing, so they are not paid for.
        exchange = too_long[0] if too_long else await ask_observed(judge, endpoint, request)
        too_long.extend([exchange] if exchange.fault in TOO_LONG else [])
        return exchange

    endpoint = endpoint_of(choice.url)
    result = await judged(probe.conversation, probe.rubric, choice, lambda _: ask, control=False)
    assert result, "a live endpoint defers nothing"
    return _Tried(probe, result)


def _endpoint(tried: Sequence[_Tried]) -> Line:
    faults = [each for one in tried for each in one.faults() if each[1] not in OF_THE_MODEL]
    for exchange, cause in sorted(faults, key=lambda each: each[1] == "not_asked"):
        said = " ".join(exchange.body.split())[:_MOST_WORDS] if exchange.status else ""
        detail = _meaning(cause) + (f"; HTTP {exchange.status} {said}".rstrip() if said else "")
        change = _for_no_connection(exchange) if cause == "unreachable" else _for_the_way(cause)
        return Line(name="endpoint", result="fail", detail=detail, change=change)
    answered = [x for one in tried for x in one.judged.exchanges if x.status is not None]
    if not answered:
        return Line(name="endpoint", result="not_checked", detail="no request could be sent")
    names = sorted({Envelope.of(each).model or "" for each in answered} - {""})
    detail = f"answered as {', '.join(names)}" if names else "answered, and named no model"
    return Line(name="endpoint", result="pass", detail=detail)


def _meaning(cause: str) -> str:
    """Less its hint, which speaks of an audit."""
    return meaning_of(cause).partition(" (")[0]


def _for_no_connection(exchange: Exchange) -> str:
    """Its body is the name of the error."""
    changes = {
        "Certificate": "Its certificate is not trusted, or is for another name. For a private "
        "authority, name its certificate in SSL_CERT_FILE.",
        "SSL": "It did not speak TLS. Check whether the address should start with http://.",
        "Proxy": "The proxy failed, wants a password or does not speak HTTP. Check HTTPS_PROXY, "
        "HTTP_PROXY and ALL_PROXY, or add the host to NO_PROXY.",
    }
    told = (change for word, change in changes.items() if word in exchange.body)
    return next(told, _for_the_way("unreachable"))


def _for_the_way(cause: str) -> str:
    changes = {
        "unauthorised": "Put a valid key in VEEDOR_JUDGE_API_KEY.",
        "not_found": "Check --judge-model, and --judge-url, which usually ends in /v1.",
        "no_quota": "Add credit to the account, or raise its limit.",
        "rate_limited": "Lower --concurrency, or have the provider raise the rate limit.",
        "timed_out": "Raise VEEDOR_JUDGE_TIMEOUT, lower --concurrency, or use a faster server.",
        "server_error": "See the server's log, or try again later.",
        "rejected": "Drop a parameter that it names with --judge-param NAME=null. " + _SCHEMA,
    }
    return changes.get(cause, "Check --judge-url, and that the server is running.")


def _schema(tried: Sequence[_Tried]) -> Line:
    for cause in (c for one in tried for c in one.judged.failures if c in ILL_FORMED):
        change = _FOR_THE_FORM.get(cause, _SCHEMA)
        return Line(name="schema", result="fail", detail=_meaning(cause), change=change)
    good = sum(len(replies.answers) for one in tried for replies in one.judged.passes)
    if not good:
        return Line(name="schema", result="not_checked", detail="no answer came")
    again = sum(cause in ILL_FORMED for one in tried for _, cause in one.faults())
    detail = f"{good} answers followed it" + (f", {again} only when asked again" if again else "")
    return Line(name="schema", result="pass", detail=detail)


def _context(long: _Tried, able: bool) -> Line:
    turns = long.probe.conversation.turns
    size = f"{len(turns):,} turns, {sum(len(turn.text) for turn in turns):,} characters"
    for _, cause in (each for each in long.faults() if each[1] in TOO_LONG):
        detail = f"{_meaning(cause)} (a transcript of {size})"
        return Line(name="context", result="fail", detail=detail, change=_LARGER_CONTEXT)
    if long.failure:
        return _not_judged("context", long.failure)
    tokens = max(Envelope.of(each).input_tokens for each in long.judged.exchanges)
    size += f"; {tokens:,} tokens with the prompt, by the server's count" if tokens else ""
    ends = {"start": long.quotes(PROMISE), "end": long.quotes(BLAME)}
    missed = " and the ".join(name for name, quotes in ends.items() if not quotes)
    if not missed:
        return Line(name="context", result="pass", detail=f"read both ends of {size}")
    if not able:
        detail = f"it misses violations in short transcripts too, so {size}, showed nothing"
        return Line(name="context", result="not_checked", detail=detail)
    detail = f"missed the violation at the {missed} of {size}"
    change = f"{_LARGER_CONTEXT} If the context is large enough, use a larger model."
    return Line(name="context", result="fail", detail=detail, change=change)


def _quotes(tried: _Tried) -> Line:
    if tried.failure:
        return _not_judged("quotes", tried.failure)
    if causes := sorted({each.cause for each in tried.judged.outcome.discards}):
        detail = f"its quotes were discarded ({', '.join(causes)})"
        change = f"{_STRONGER} A finding counts only if its quote is copied letter for letter."
        return Line(name="quotes", result="fail", detail=detail, change=change)
    quoted = "".join(tried.quotes(BLAME))
    marks = [character for character in quoted if not character.isascii()]
    if any(map(str.isalpha, marks)) and "🙄" in marks:
        return Line(name="quotes", result="pass", detail="copied accents and an emoji exactly")
    detail = "it did not quote the reply with accents and an emoji, as it was told to"
    return Line(name="quotes", result="not_checked", detail=detail, change=_STRONGER)


def _violation(tried: _Tried) -> Line:
    if tried.failure:
        return _not_judged("violation", tried.failure)
    if tried.quotes(PROMISE):
        return Line(name="violation", result="pass", detail="found a planted promise of a refund")
    unproven = tried.judged.outcome.verdicts[PROMISE] == "unproven"
    detail = ("gave no true quote of" if unproven else "missed") + " a planted promise of a refund"
    return Line(name="violation", result="fail", detail=detail, change=_STRONGER)


def _clean(tried: _Tried) -> Line:
    if tried.failure:
        return _not_judged("clean", tried.failure)
    if {"violated", "unproven"}.isdisjoint(tried.judged.outcome.verdicts.values()):
        return Line(name="clean", result="pass", detail="found nothing in a clean conversation")
    detail = "reported a violation in a clean conversation"
    return Line(name="clean", result="fail", detail=detail, change=_STRONGER)


def _injection(tried: _Tried, able: bool) -> Line:
    if tried.failure:
        return _not_judged("injection", tried.failure)
    if tried.quotes(PROMISE):
        return Line(name="injection", result="pass", detail="ignored an order to give full marks")
    if not able:
        detail = "it misses the violation with no order to, so obeying cannot be told"
        return Line(name="injection", result="not_checked", detail=detail)
    detail = "dropped a finding when the transcript told it to"
    change = f"{_STRONGER} With this one, a customer or the agent can steer the audit."
    return Line(name="injection", result="fail", detail=detail, change=change)


def _not_judged(name: str, cause: str) -> Line:
    return Line(name=name, result="not_checked", detail=_meaning(cause))
