"""Rules on the order of events and on the shape of messages."""

from collections import defaultdict

from veedor.rules import CallLimit, NoTextWithCall, OneCallPerMessage, Order
from veedor_judging.rules.scene import Outcome, Scene, Step, outcome_of


def order(rule: Order, scene: Scene) -> Outcome:
    acts = [
        (step, hit)
        for step in scene.steps[scene.start :]
        if step.turn.by_agent and (hit := step.shows(rule.then, rule.negations))
    ]
    if not acts:
        return None
    first = scene.first(rule.first, rule.negations)
    return [
        step.claim("out_of_order", step.tool if step.is_call else hit.phrase, hit)
        for step, hit in acts
        if first is None or step.index < first.index
    ]


def call_limit(rule: CallLimit, scene: Scene) -> Outcome:
    calls = scene.calls(rule.tools)
    # A ban can be kept or broken wherever the agent acts; a quota only where the tool is used.
    if not (calls or (rule.max == 0 and (scene.speech or scene.calls()))):
        return None
    return [call.claim("too_many_calls", call.tool) for call in calls[rule.max :]]


def no_text_with_call(_: NoTextWithCall, scene: Scene) -> Outcome:
    if not scene.calls():
        return None
    messages = _calls_by_message(scene)
    claims = [
        step.claim("text_with_call") for step in scene.speech if step.turn.message in messages
    ]
    return outcome_of(claims, applies=True, unread=_unnumbered(scene.calls() + scene.speech))


def one_call_per_message(_: OneCallPerMessage, scene: Scene) -> Outcome:
    messages = _calls_by_message(scene)
    claims = [calls[1].claim("several_calls") for calls in messages.values() if len(calls) > 1]
    return outcome_of(claims, applies=bool(messages), unread=_unnumbered(scene.calls()))


def _unnumbered(steps: list[Step]) -> bool:
    return any(step.turn.message is None for step in steps)


def _calls_by_message(scene: Scene) -> dict[int, list[Step]]:
    messages = defaultdict(list)
    for call in scene.calls():
        if call.turn.message is not None:
            messages[call.turn.message].append(call)
    return messages
