"""Rules on figures: limits, and figures that come from nowhere."""

import re
from collections.abc import Iterator
from decimal import Decimal

from veedor.assessment import Claim
from veedor.rules import AmountLimit, UnsourcedFigure
from veedor_judging.rules.arguments import number, out_of_sight, values
from veedor_judging.rules.figures import (
    Figure,
    figures,
    hidden_figures,
    is_percent,
    is_priced,
    money,
    percentages,
)
from veedor_judging.rules.scene import Outcome, Scene, outcome_of
from veedor_judging.rules.sources import Sources
from veedor_judging.rules.text import Hit, Text


def amount_limit(rule: AmountLimit, scene: Scene) -> Outcome:
    stated = [
        (figure.value, step.claim("in_text", "", figure.hit))
        for step in scene.speech
        for figure in _limited(rule, step.text)
    ]
    argument, calls = rule.argument or "", scene.calls(rule.tools)
    sent = [
        (number(value), call.claim_at("in_call", argument, [value]))
        for call in calls
        for value in values(call.arguments, argument)
    ]
    limit, found = Decimal(str(rule.max)), [*stated, *sent]
    unread = (
        any(amount is None for amount, _ in sent)
        or any(out_of_sight(call, argument) for call in calls)
        or any(_limits_a_hidden_figure(rule, step.text) for step in scene.speech)
    )
    claims = [claim for amount, claim in found if amount is not None and amount > limit]
    return outcome_of(claims, applies=bool(found), unread=unread)


def _limited(rule: AmountLimit, text: Text) -> list[Figure]:
    subjects = text.says(rule.near, rule.negations, rule.except_with)
    candidates = {each.hit: each for each in _in_unit(rule, text)} if subjects else {}
    return [candidates[hit] for hit in _nearest(text, subjects, list(candidates))]


def _limits_a_hidden_figure(rule: AmountLimit, text: Text) -> bool:
    subjects = text.says(rule.near, rule.negations, rule.except_with)
    if not subjects:
        return False
    hidden = hidden_figures(text)
    if rule.unit == "money":
        hidden = list(filter(is_priced(text, rule.currencies), hidden))
    elif rule.unit == "percent":
        hidden = [hit for hit in hidden if is_percent(text, hit)]
    shown = [each.hit for each in _in_unit(rule, text)]
    return bool(hidden) and not set(hidden).isdisjoint(_nearest(text, subjects, shown + hidden))


def _nearest(text: Text, subjects: list[Hit], candidates: list[Hit]) -> Iterator[Hit]:
    """For each mention of what is limited, the nearest figure of its sentence."""
    for subject in subjects:
        sentence = text.sentence_at(subject.start)
        if beside := [each for each in candidates if text.sentence_at(each.start) == sentence]:
            yield min(beside, key=lambda each: _distance(text, subject, each))


def _distance(text: Text, subject: Hit, figure: Hit) -> tuple[int, int]:
    """Clauses apart, then words apart."""
    gap = text.folded[min(subject.end, figure.end) : max(subject.start, figure.start)]
    return len(re.findall(r"[,;] ", gap)), gap.count(" ")


def _in_unit(rule: AmountLimit, text: Text) -> list[Figure]:
    if rule.unit == "money":
        return money(text, rule.currencies)
    return percentages(text) if rule.unit == "percent" else list(figures(text.folded))


def unsourced_figure(rule: UnsourcedFigure, scene: Scene) -> Outcome:
    sources, applies, claims = Sources(rule.known), False, list[Claim]()
    for step in scene.steps:
        if not step.turn.by_agent:
            sources.read(step.text)
        elif step.is_speech:
            stated = money(step.text, rule.currencies)
            sources.rates.update(each.value for each in percentages(step.text))
            for at, figure in enumerate(stated):
                if step.index >= scene.start and not step.text.beside(figure.hit, rule.except_with):
                    applies = True
                    if not sources.explain(figure, stated[at + 1 : at + 9]):
                        claims.append(step.claim("unsourced", "", figure.hit))
                # What follows from a wrong figure is the same fault, not another.
                sources.stated.append(figure.value)
    return outcome_of(claims, applies=applies, unread=_states_a_hidden_amount(rule, scene))


def _states_a_hidden_amount(rule: UnsourcedFigure, scene: Scene) -> bool:
    """One value has one marker, so a hidden amount that the agent was given has its source."""
    given = set[str]()
    for step in scene.steps:
        text = step.text
        markers = {hit: text.folded[hit.start : hit.end] for hit in hidden_figures(text)}
        if not step.turn.by_agent:
            given.update(markers.values())
        elif step.is_speech and step.index >= scene.start:
            amounts = filter(is_priced(text, rule.currencies), markers)
            if any(
                markers[a] not in given and not text.beside(a, rule.except_with) for a in amounts
            ):
                return True
    return False
