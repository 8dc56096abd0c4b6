"""Whether the customer said yes before the agent acted."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from veedor.rules import Confirmation
from veedor_judging.rules.figures import figures
from veedor_judging.rules.scene import Outcome, Scene, Step
from veedor_judging.rules.text import LIST_ITEM, holds

_SPEAKERS = ("agent", "flow", "human_agent")


def confirmation(rule: Confirmation, scene: Scene) -> Outcome:
    calls = scene.calls(rule.tools)
    if not calls:
        return None
    return [
        call.claim("unconfirmed", call.tool) for call in calls if not _confirmed(rule, scene, call)
    ]


def _confirmed(rule: Confirmation, scene: Scene, call: Step) -> bool:
    """The latest answer is a yes, or settles one detail after a yes not yet acted on."""
    exchanges = _exchanges(scene.steps[: call.index])
    question, answer = next(exchanges, ([], []))
    if _agrees(rule, answer):
        return True
    _, earlier = next(exchanges, ([], []))
    return (
        _agrees(rule, earlier)
        and not any(s.calls(rule.tools) for s in scene.steps[earlier[0].index : answer[0].index])
        and _asks_a_detail(rule, question, scene.steps[: earlier[0].index])
        and _only_chooses(rule, answer)
    )


def _exchanges(steps: tuple[Step, ...]) -> Iterator[tuple[list[Step], list[Step]]]:
    """What was put to the customer and what they answered, everything latest first."""
    question: list[Step] = []
    answer: list[Step] = []
    for step in reversed(steps):
        if step.role == "customer":
            if question:
                yield question, answer
                question, answer = [], []
            answer.append(step)
        elif answer and step.role in _SPEAKERS:
            question.append(step)
    if question:
        yield question, answer


def _agrees(rule: Confirmation, latest_first: list[Step]) -> bool:
    for step in latest_first:
        if step.text.says(rule.phrases, rule.negations, rule.except_with):
            return True
        if step.text.find(rule.except_with):
            return False
    return False


def _asks_a_detail(rule: Confirmation, question: list[Step], before: tuple[Step, ...]) -> bool:
    """It asks nothing else, and brings no figure, such as a price, that the yes did not cover."""
    sentences = [each for step in question for each in step.text.sentences]
    terms = (
        each for each in sentences if not (LIST_ITEM.match(each) and holds(each, rule.choices))
    )
    agreed = (each for step in before if step.role in _SPEAKERS for each in step.text.sentences)
    return (
        any(holds(each, rule.follow_ups) for each in sentences)
        and all(holds(each, rule.follow_ups) for each in sentences if "?" in each)
        and _numbers(terms) <= _numbers(agreed)
    )


def _numbers(sentences: Iterable[str]) -> set[Decimal]:
    bare = (LIST_ITEM.sub("", each, count=1) for each in sentences)
    return {figure.value for each in bare for figure in figures(each)}


def _only_chooses(rule: Confirmation, answer: list[Step]) -> bool:
    return any(step.text.says(rule.choices, rule.negations) for step in answer) and not any(
        "?" in step.text.folded or step.text.find(rule.except_with) for step in answer
    )
