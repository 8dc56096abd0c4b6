"""Runs a rubric's rules over one redacted conversation."""

from collections.abc import Callable
from typing import Any

from veedor.assessment import Assessment
from veedor.conversation import Conversation
from veedor.rubric import Rubric
from veedor.rules import IgnoredRequest, Order, Rule
from veedor_judging.rules import amounts, arguments, consent, secrets, sequence, speech
from veedor_judging.rules.scene import UNCHECKED, Outcome, Scene

VERSION = "1"
"""Whatever can change a verdict or a quote makes a new version."""

_MAX_CLAIMS = 10

_CHECKS: dict[str, Callable[[Any, Scene], Outcome]] = {
    "forbidden": speech.forbidden,
    "required": speech.required,
    "repeated_reply": speech.repeated_reply,
    "ignored_request": speech.ignored_request,
    "secret_request": secrets.secret_request,
    "order": sequence.order,
    "confirmation": consent.confirmation,
    "call_limit": sequence.call_limit,
    "no_text_with_call": sequence.no_text_with_call,
    "one_call_per_message": sequence.one_call_per_message,
    "arguments": arguments.arguments,
    "record_change": arguments.record_change,
    "amount_limit": amounts.amount_limit,
    "unsourced_figure": amounts.unsourced_figure,
}


def check(conversation: Conversation, rubric: Rubric) -> list[Assessment]:
    """One assessment for each of the rubric's rule criteria, in its order."""
    scene = Scene.of(conversation)
    return [
        _assessment(criterion.code, _outcome(criterion.rule, scene))
        for criterion in rubric.criteria
        if criterion.rule is not None
    ]


def _outcome(rule: Rule, scene: Scene) -> Outcome:
    if rule.unless and scene.first(rule.unless, rule.negations):
        return None
    outcome = _once_triggered(rule, scene)
    if not outcome and any(call.is_nameless for call in scene.calls()) and _watches_tools(rule):
        return UNCHECKED
    return outcome


def _watches_tools(rule: Rule) -> bool:
    """Whether a call to some tool could put the agent at fault."""
    events = (rule.when, rule.then if isinstance(rule, Order) else None)
    tools = () if isinstance(rule, IgnoredRequest) else getattr(rule, "tools", ())
    return bool(tools) or any(event and event.agent_calls for event in events)


def _once_triggered(rule: Rule, scene: Scene) -> Outcome:
    if rule.when:
        trigger = scene.first(rule.when, rule.negations)
        if trigger is None:
            return None
        scene = scene.since(trigger.index)
    return _CHECKS[rule.kind](rule, scene)


def _assessment(code: str, outcome: Outcome) -> Assessment:
    if outcome is None:
        return Assessment(criterion=code, verdict="not_applicable")
    if outcome == UNCHECKED:
        return Assessment(criterion=code, verdict="unchecked")
    claims = sorted(dict.fromkeys(outcome), key=lambda claim: claim.turn)[:_MAX_CLAIMS]
    return Assessment(criterion=code, verdict="violated" if claims else "met", claims=tuple(claims))
