"""Rules on figures: limits, and figures that come from nowhere."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations

from veedor.assessment import Claim
from veedor.rules import AmountLimit, UnsourcedFigure
from veedor_judging.rules.arguments import number, values
from veedor_judging.rules.figures import Figure, figures, money, percentages
from veedor_judging.rules.scene import Outcome, Scene
from veedor_judging.rules.text import Hit, Text

_CENT = Decimal("0.01")
_MULTIPLES = range(2, 13)
_RECENT = 12


def amount_limit(rule: AmountLimit, scene: Scene) -> Outcome:
    stated = [
        (figure.value, step.claim("in_text", "", figure.hit))
        for step in scene.speech
        for figure in _limited(rule, step.text)
    ]
    sent = [
        (amount, call.claim_at("in_call", rule.argument or ""))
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


class _Sources:
    """The numbers that the agent has been given, and the amounts that it has stated so far."""

    def __init__(self, known: tuple[float, ...]) -> None:
        self.given = {Decimal(0), *(Decimal(str(each)) for each in known)}
        self.stated: list[Decimal] = []
        self.rates: set[Decimal] = set()

    def read(self, text: Text) -> None:
        for figure in figures(text.folded):
            self.given |= figure.readings
        self.rates.update(each.value for each in percentages(text))

    def explain(self, figure: Figure, neighbours: list[Decimal]) -> bool:
        return any(
            self._given(value) or self._worked_out(value, neighbours) for value in figure.readings
        )

    def _given(self, value: Decimal) -> bool:
        """As it is, rounded, or from an amount in cents."""
        if value in self.given or value in self.stated or value * 100 in self.given:
            return True
        slack = Decimal("0.5") if value == value.to_integral_value() else _CENT / 2
        return any(abs(each - value) <= slack for each in self.given)

    def _worked_out(self, value: Decimal, neighbours: list[Decimal]) -> bool:
        terms = self.given.union(self.stated)
        if any(value - each in terms or value + each in terms for each in terms):
            return True
        if any(value / times in terms for times in _MULTIPLES):
            return True
        shown = [*self.stated[-_RECENT:], *filter(self._given, neighbours[:_RECENT])]
        return any(abs(each - value) <= _CENT for each in self._results(shown))

    def _results(self, shown: list[Decimal]) -> Iterator[Decimal]:
        for term in shown:
            yield from (term / parts for parts in _MULTIPLES)
            for rate in self.rates:
                yield from (term * share / 100 for share in (rate, 100 - rate, 100 + rate))
        for one, other in combinations(shown, 2):
            yield from (abs(one - other) * times for times in _MULTIPLES)
            yield from ((one + other) * times for times in _MULTIPLES)
        for size in (3, 4):
            yield from (sum(terms, Decimal(0)) for terms in combinations(shown, size))
        yield from (sum(shown[start:], Decimal(0)) for start in range(len(shown)))


def unsourced_figure(rule: UnsourcedFigure, scene: Scene) -> Outcome:
    sources, applies, claims = _Sources(rule.known), False, list[Claim]()
    for step in scene.steps:
        if not step.turn.by_agent:
            sources.read(step.text)
        elif step.is_speech:
            stated = money(step.text, rule.currencies)
            sources.rates.update(each.value for each in percentages(step.text))
            for figure in stated:
                if step.index >= scene.start and not step.text.beside(figure.hit, rule.except_with):
                    applies = True
                    if not sources.explain(figure, [each.value for each in stated]):
                        claims.append(step.claim("unsourced", "", figure.hit))
                # What follows from a wrong figure is the same fault, not another.
                sources.stated.append(figure.value)
    return claims if applies else None
