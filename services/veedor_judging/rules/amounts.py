"""Rules on figures: limits, and figures that come from nowhere."""

import re
from collections.abc import Iterator
from decimal import Decimal

from veedor.assessment import Claim
from veedor.rules import AmountLimit, UnsourcedFigure
from veedor_judging.rules.arguments import number, values
from veedor_judging.rules.figures import Figure, figures, money, percentages
from veedor_judging.rules.scene import Outcome, Scene
from veedor_judging.rules.sources import Sources
from veedor_judging.rules.text import Hit, Text


def amount_limit(rule: AmountLimit, scene: Scene) -> Outcome:
    stated = [
        (figure.value, step.claim("in_text", "", figure.hit))
        for step in scene.speech
        for figure in _limited(rule, step.text)
    ]
    sent = [
        (amount, call.claim_at("in_call", rule.argument or "", [value]))
        for call in scene.calls(rule.tools)
        for value in values(call.arguments, rule.argument or "")
        if (amount := number(value)) is not None
    ]
    if not (stated or sent):
        return None
    return [claim for amount, claim in stated + sent if amount > Decimal(str(rule.max))]


def _limited(rule: AmountLimit, text: Text) -> Iterator[Figure]:
    """For each mention of what is limited, the nearest figure of its sentence."""
    subjects = text.says(rule.near, rule.negations, rule.except_with)
    candidates = _in_unit(rule, text) if subjects else []
    for subject in subjects:
        sentence = text.sentence_at(subject.start)
        beside = [each for each in candidates if text.sentence_at(each.hit.start) == sentence]
        if beside:
            yield min(beside, key=lambda each: _distance(text, subject, each.hit))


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
    return claims if applies else None
