"""Run the rules, or make a pass of the model. What goes wrong becomes an event, never a verdict."""

from collections.abc import Sequence
from functools import partial

from veedor import facts
from veedor.audit import Audit, by_chain
from veedor.canonical import canonical
from veedor.conversation import Conversation
from veedor.events import Event, Fact, Proposal
from veedor.exchanges import Exchange, Request, Unreadable
from veedor.ports import Ports
from veedor.replies import Replies, assessments_of
from veedor.rubric import Rubric
from veedor.state import attempt_of
from veedor.tasks import together
from veedor_judging.costs import usage_of
from veedor_judging.kept import KeptPass
from veedor_judging.observed import Envelope, ask_observed
from veedor_judging.passes import Deferred
from veedor_judging.rules import check

_ACTOR = "judging"


async def judge(events: Sequence[Event], ports: Ports) -> list[Proposal]:
    proposals = []
    for chain, requests in by_chain(events).items():
        audit = await Audit.load(ports.store, chain)
        proposals += await together(
            *(_answer(request, audit, ports) for request in audit.current(requests))
        )
    return [proposal for proposal in proposals if proposal]


async def _answer(event: Event, audit: Audit, ports: Ports) -> Proposal | None:
    """None for a pass that waits for a file of answers. Importing that brings its event again."""
    fact: Fact
    if event.states(facts.RulesRequested):
        body = await audit.vault.get(event.contents["conversation"])
        assessments = await ports.cpu(_checked, body, audit.rubric)
        fact, contents = facts.RulesChecked(), {"assessments": await audit.vault.put(assessments)}
    else:
        kept = await KeptPass.of(event, audit, ports)
        try:
            replies = await kept.replies(partial(_ask, kept))
        except Deferred:
            return None
        fact = ending_of(attempt_of(event), replies, audit.rubric)
        contents = {"replies": await audit.vault.put(replies)}
    return audit.author(_ACTOR).propose(fact, cause=event, item=event.item, contents=contents)


def _checked(conversation: bytes, rubric: Rubric) -> bytes:
    return canonical(check(Conversation.model_validate_json(conversation), rubric))


async def _ask(kept: KeptPass, request: Request) -> Exchange:
    endpoint, ports = kept.brief.judge.endpoint, kept.ports
    if kept.brief.judge.by_file:
        raise Deferred
    ask = partial(ask_observed, ports.judge, endpoint, request)
    return await (ports.purse.pay(kept.event, endpoint, request, ask) if ports.purse else ask())


def ending_of(attempt: facts.Attempt, recorded: bytes, rubric: Rubric) -> facts.PassEnded:
    """All that a pass's event says follows from its replies, so replay can check it."""
    replies = Replies.model_validate_json(recorded)
    answers = [replies.exchanges[at] for at in replies.answers or [-1]]
    models = sorted({model for each in answers if (model := Envelope.of(each).model) is not None})
    used = usage_of(replies)
    ended = facts.PassEnded(
        **dict(attempt),
        duration_ms=sum(exchange.duration_ms for exchange in replies.exchanges),
        parameters=answers[-1].parameters,
        answered_as=facts.AND_MODEL.join(models) if models else None,
        input_tokens=used.input_tokens,
        output_tokens=used.output_tokens,
        parts=len(answers),
    )
    try:
        assessments_of(replies, rubric.model_criteria)
    except Unreadable as error:
        return facts.PassFailed(**dict(ended), failure=error.cause)
    return facts.PassAnswered(**dict(ended))
