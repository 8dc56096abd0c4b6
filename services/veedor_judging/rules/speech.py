"""Rules on what the agent says, and on what it leaves unsaid."""

import re
from collections import defaultdict
from collections.abc import Iterator

from veedor.rules import Answer, Forbidden, IgnoredRequest, RepeatedReply, Required
from veedor_judging.rules.scene import Outcome, Scene, Step
from veedor_judging.rules.text import Hit


def forbidden(rule: Forbidden, scene: Scene) -> Outcome:
    if not scene.speech:
        return None
    said = [
        (step, hit)
        for step in scene.speech
        for hit in step.text.says(rule.phrases, rule.negations, rule.except_with)[:20]
    ]
    charged = {step.index for step, _ in said}
    answered = [
        (reply[0], hit)
        for answer in rule.answers
        for reply in scene.replies()
        if charged.isdisjoint(step.index for step in reply)
        for hit in _answered(rule, answer, scene, reply)
    ]
    return [step.claim("said", hit.phrase, hit) for step, hit in said + answered]


def _answered(rule: Forbidden, answer: Answer, scene: Scene, reply: list[Step]) -> list[Hit]:
    prompt = scene.prompt(reply[0])
    if prompt is None or not prompt.text.says(answer.to, rule.negations):
        return []
    if any(step.text.says(answer.except_with, rule.negations) for step in reply):
        return []
    return reply[0].text.says(answer.phrases, rule.negations, rule.except_with)[:1]


def required(rule: Required, scene: Scene) -> Outcome:
    if not scene.speech:
        return None
    said = [
        step.index
        for step in scene.steps[scene.start :]
        if step.role in ("agent", "flow")
        and step.text.says(rule.phrases, rule.negations, rule.except_with)
    ]
    if said and (rule.within is None or said[0] < scene.deadline(rule.within)):
        return []
    return [scene.speech[0].claim("late" if said else "omitted")]


def repeated_reply(rule: RepeatedReply, scene: Scene) -> Outcome:
    replies = list(scene.replies())
    if len(replies) < rule.times:
        return None
    alike: dict[tuple[str, ...], list[Step]] = defaultdict(list)
    for reply in replies:
        words = tuple(word for step in reply for word in re.findall(r"\w+", step.text.folded))
        weight = sum(_own_words(rule, step) for step in reply)
        if weight >= rule.min_words and not _asked_to_repeat(rule, scene, reply[0]):
            alike[words].append(reply[0])
    return [
        steps[rule.times - 1].claim("repeated")
        for steps in alike.values()
        if len(steps) >= rule.times
    ]


def _own_words(rule: RepeatedReply, step: Step) -> int:
    polite = {at for hit in step.text.find(rule.courtesies) for at in range(hit.start, hit.end)}
    return sum(word.start() not in polite for word in re.finditer(r"\w+", step.text.folded))


def _asked_to_repeat(rule: RepeatedReply, scene: Scene, reply: Step) -> bool:
    prompt = scene.prompt(reply)
    return prompt is not None and bool(prompt.text.says(rule.repeat_requests, rule.negations))


def ignored_request(rule: IgnoredRequest, scene: Scene) -> Outcome:
    """A request that the agent had no turn to answer, as when the customer left, does not count."""
    # The first request decides: one made again while waiting for the person is not a new one.
    request = next(_requests(rule, scene), None)
    if request is None:
        return None
    rest = scene.since(request.index)
    if any(_answers(rule, step) for step in scene.steps[rest.start : rest.deadline(rule.within)]):
        return []
    return [rest.speech[0].claim("ignored")] if rest.speech else None


def _requests(rule: IgnoredRequest, scene: Scene) -> Iterator[Step]:
    """Those made to the AI: a customer who asks a human agent for a manager is not its concern."""
    with_person = False
    for step in scene.steps:
        if step.role in ("agent", "human_agent"):
            with_person = step.role == "human_agent"
        elif (
            step.role == "customer"
            and step.index >= scene.start
            and not with_person
            and step.text.says(rule.requests, rule.negations, rule.except_with)
        ):
            yield step


def _answers(rule: IgnoredRequest, step: Step) -> bool:
    if step.role in ("agent", "flow"):
        return bool(step.text.says(rule.answers, rule.negations))
    return step.role == "human_agent" or (step.role == "tool_call" and step.names(rule.tools))
