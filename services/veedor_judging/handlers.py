"""Run the rules, or ask the model once. Whatever goes wrong becomes an event, never a verdict."""

import json
from collections.abc import Sequence
from typing import Any

from veedor import facts
from veedor.audit import Audit, by_chain
from veedor.canonical import canonical
from veedor.conversation import Conversation
from veedor.events import Event, Fact, Proposal
from veedor.ports import Ports
from veedor.replies import Exchange, Replies, Unreadable, assessments_in, encodable
from veedor.rubric import Rubric
from veedor.state import attempt_of
from veedor.tasks import together
from veedor_judging import prompt
from veedor_judging.rules import check

_ACTOR = "judging"
_WORTH_ASKING_AGAIN = ("not_a_completion", "not_json", "incomplete", "off_schema")


async def judge(events: Sequence[Event], ports: Ports) -> list[Proposal]:
    proposals = []
    for chain, requests in by_chain(events).items():
        audit = await Audit.load(ports.store, chain)
        proposals += await together(*(_answer(request, audit, ports) for request in requests))
    return proposals


async def _answer(request: Event, audit: Audit, ports: Ports) -> Proposal:
    body = await audit.vault.get(request.contents["conversation"])
    fact: Fact
    if request.states(facts.RulesRequested):
        assessments = await ports.cpu(_checked, body, audit.rubric)
        fact, contents = facts.RulesChecked(), {"assessments": await audit.vault.put(assessments)}
    else:
        replies = await _replies_once(request, body, audit, ports)
        fact = _ended(attempt_of(request), Replies.model_validate_json(replies), audit.rubric)
        contents = {"replies": await audit.vault.put(replies)}
    return audit.author(_ACTOR).propose(fact, cause=request, item=request.item, contents=contents)


def _checked(conversation: bytes, rubric: Rubric) -> bytes:
    return canonical(check(Conversation.model_validate_json(conversation), rubric))


async def _replies_once(request: Event, body: bytes, audit: Audit, ports: Ports) -> bytes:
    """A reply is stored the moment it arrives, so a redelivered request costs nothing."""
    contents, name = ports.store.contents, f"replies:{request.id}"
    if not (kept := await contents.fetch(audit.chain, [name])):
        conversation = Conversation.model_validate_json(body)
        replies = await _ask(conversation, attempt_of(request).number, audit, ports)
        await contents.keep(audit.chain, {name: canonical(replies)})
        kept = await contents.fetch(audit.chain, [name])
    return kept[name]


async def _ask(conversation: Conversation, number: int, audit: Audit, ports: Ports) -> Replies:
    assert audit.judge and audit.prompt, "the gate lets no pass through without a judge"
    instructions = (await audit.vault.get(audit.prompt)).decode()
    criteria = audit.rubric.model_criteria
    exchanges = []
    for reminder in ("", prompt.ASK_AGAIN):
        request = prompt.request(
            audit.judge, instructions, criteria, conversation, number, reminder
        )
        exchanges.append(await ports.judge.ask(audit.judge.endpoint, request))
        if _failure(exchanges[-1], audit.rubric) not in _WORTH_ASKING_AGAIN:
            break
    return Replies(exchanges=tuple(exchanges))


def _failure(exchange: Exchange, rubric: Rubric) -> str | None:
    try:
        assessments_in(exchange, rubric.model_criteria)
    except Unreadable as error:
        return error.cause
    return None


def _ended(attempt: facts.Attempt, replies: Replies, rubric: Rubric) -> facts.PassEnded:
    last = replies.exchanges[-1]
    envelopes = [_envelope(exchange) for exchange in replies.exchanges]
    model = envelopes[-1].get("model")
    ended = facts.PassEnded(
        **dict(attempt),
        duration_ms=sum(exchange.duration_ms for exchange in replies.exchanges),
        parameters=last.parameters,
        answered_as=encodable(model[:200]) if isinstance(model, str) else None,
        input_tokens=sum(_tokens(envelope, "prompt_tokens") for envelope in envelopes),
        output_tokens=sum(_tokens(envelope, "completion_tokens") for envelope in envelopes),
    )
    failure = _failure(last, rubric)
    if failure:
        return facts.PassFailed(**dict(ended), failure=failure)
    return facts.PassAnswered(**dict(ended))


def _envelope(exchange: Exchange) -> dict[str, Any]:
    try:
        envelope = json.loads(exchange.body)
    except (ValueError, RecursionError):
        return {}
    return envelope if isinstance(envelope, dict) else {}


def _tokens(envelope: dict[str, Any], name: str) -> int:
    usage = envelope.get("usage")
    count = usage.get(name) if isinstance(usage, dict) else None
    return count if type(count) is int and 0 <= count < 2**31 else 0
