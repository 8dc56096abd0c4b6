"""Whether an amount follows from what the agent was given.

Among hundreds of numbers, some two add up to almost anything. So arithmetic is tried on a few:
those in play in the conversation, and totals of one field of the tools' results.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate, combinations

from veedor_judging.rules.figures import Figure, figures, percentages
from veedor_judging.rules.notation import parsed
from veedor_judging.rules.text import Text

_PLAIN = re.compile(r"-?\d{1,15}(?:\.\d{1,6})?")
_CODE = re.compile(r"\b(?!(?:usd|eur|brl|mxn|cop|ars|clp|pen|x)\d)[a-z]+\d\w*")
_CENT = Decimal("0.01")
_QUANTITIES = range(2, 13)
_FEW = 20
_RECENT = 8
_RUN = 6
_DEPTH = 20


class Sources:
    """The numbers that the agent has been given, and the amounts that it has stated so far."""

    def __init__(self, known: tuple[float, ...]) -> None:
        self.known = [Decimal(str(each)) for each in known]
        self.given = {Decimal(0), *self.known}
        self.rounded: set[Decimal] = set()
        self.totals: set[Decimal] = set()
        self.field_totals: dict[str, list[Decimal]] = defaultdict(list)
        self.rates: set[Decimal] = set()
        self.stated: list[Decimal] = []

    def read(self, text: Text) -> None:
        written = figures(_CODE.sub("", text.folded))
        found = {value for each in written for value in each.readings | each.parts}
        self.given |= found
        self.rounded.update(*(_roundings(each) for each in found))
        self.rates.update(each.value for each in percentages(text))
        self._add_up(parsed(text.raw))

    def _add_up(self, result: object) -> None:
        fields = defaultdict(list)
        for path, value in _fields(result):
            fields[path].append(value)
        for path, values in fields.items():
            self.field_totals[path].append(sum(values, Decimal(0)))
            self.totals.update(_runs(values), accumulate(self.field_totals[path][::-1][:_RUN]))

    def explain(self, figure: Figure, later: list[Figure]) -> bool:
        """`later` are the amounts that follow in the turn, since a total may precede its parts."""
        if any(map(self._given, figure.readings)):
            return True
        parts = [each.value for each in later[:_RECENT] if self._given(each.value)]
        shown = self.stated[-_RECENT:] + parts
        return self._one_step(figure.value, shown) or any(
            abs(each - figure.value) <= _CENT for each in self._results(shown)
        )

    def _given(self, value: Decimal) -> bool:
        """As it is, rounded, as a total, or from an amount in cents."""
        pools = (self.given, self.rounded, self.totals, self.stated)
        return any(value in pool for pool in pools) or value * 100 in self.given

    def _one_step(self, value: Decimal, shown: list[Decimal]) -> bool:
        """A sum, a difference or a multiple."""
        terms = {*shown, *self.known, *self._few()}
        others = (each for term in terms for each in (value - term, value + term, term - value))
        if any(each in terms or each in self.totals for each in others):
            return True
        if any(value / times in self.given for times in (2, 3)):
            return True
        counts = {*_QUANTITIES, *(each for each in self._few() if each <= 100)}
        return any(abs(term * times - value) < _CENT for term in terms for times in counts)

    def _few(self) -> set[Decimal]:
        """Everything given, while that is little enough for a match to mean something."""
        return self.given if len(self.given) <= _FEW else set()

    def _results(self, shown: list[Decimal]) -> Iterator[Decimal]:
        for term in {*shown, *self._few()}:
            yield from (term / parts for parts in _QUANTITIES if parts in self.given)
            for rate in self.rates:
                yield from (term * share / 100 for share in (rate, 100 - rate, 100 + rate))
        for one, other in combinations(shown, 2):
            for each in (one + other, abs(one - other)):
                yield from (each * times for times in _QUANTITIES[:3])
        for start in range(len(shown)):
            yield from accumulate(shown[start:])
        yield from (one + two + three for one, two, three in combinations(shown, 3))


def _roundings(value: Decimal) -> set[Decimal]:
    return {value // step * step + up for step in (1, _CENT) for up in (0, step) if value % step}


def _fields(data: object, path: str = "") -> Iterator[tuple[str, Decimal]]:
    if isinstance(data, dict) and path.count(".") < _DEPTH:
        for key, value in data.items():
            yield from _fields(value, f"{path}.{key}")
    elif isinstance(data, list) and path.count(".") < _DEPTH:
        for value in data:
            yield from _fields(value, f"{path}.")
    elif isinstance(data, Decimal | str) and _PLAIN.fullmatch(str(data)):
        yield path, abs(Decimal(data))


def _runs(values: list[Decimal]) -> Iterator[Decimal]:
    """Sums of neighbours, such as the prices of a trip's flights. In a long list, of two only."""
    length = _RUN if len(values) <= _RUN else 2
    for start in range(len(values)):
        yield from accumulate(values[start : start + length])
