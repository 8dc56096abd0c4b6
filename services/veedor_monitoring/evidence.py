"""How strongly counts speak for a difference in the rate of a fault, as log-likelihood ratios."""

from math import log

Tally = tuple[float, float]
"""Conversations, and faults among them. A lent baseline makes them fractional."""

_SOUGHT = 4, 0.02
"""The shift that is looked for: the odds times the first, and the rate up by at least the other."""
_LEAST = 2, 0.01
"""A smaller one is no evidence however long it lasts, since no real stream is quite steady."""
_TRUST = 400
"""A run that is worse than the shift sought is believed over it once it is about this long."""
_FALL = 20
"""The evidence of a fall. Luck all but never gives it, so forgetting adds no false alerts."""


def rate_of(tally: Tally) -> float:
    return tally[1] / tally[0] if tally[0] else 0


def exceeds(tally: Tally, other: Tally, odds: float, points: float) -> bool:
    return rate_of(tally) >= _raised(rate_of(other), odds, points)


def is_far_above(tally: Tally, other: Tally) -> bool:
    return exceeds(tally, other, *_SOUGHT)


def has_fallen(past: Tally, recent: Tally) -> bool:
    return exceeds(past, recent, *_LEAST) and difference(past, recent) >= _FALL


def rise(before: Tally, run: Tally) -> float:
    """For the run having a higher rate, against one rate for both.

    A short run is scored as the shift sought, so that a burst of a few faults does not alert.
    """
    (size, faults), (length, found) = before, run
    if not size or found < length * _raised(faults / size, *_LEAST):
        return 0
    sought = _raised((faults + 1) / (size + 2), *_SOUGHT)
    shifted = min(found / length, (found + _TRUST * sought) / (length + _TRUST))
    own = found * log(shifted) + (length - found) * log(1 - shifted)
    return _fit(size, faults) + own - _fit(size + length, faults + found)


def difference(one: Tally, other: Tally) -> float:
    """For two rates, whichever is the higher, against one."""
    return _fit(*one) + _fit(*other) - _fit(one[0] + other[0], one[1] + other[1])


def _raised(rate: float, odds: float, points: float) -> float:
    return max(rate * odds / (1 + rate * (odds - 1)), rate + points * (1 - rate))


def _fit(size: float, faults: float) -> float:
    if not 0 < faults < size:
        return 0
    return faults * log(faults / size) + (size - faults) * log(1 - faults / size)
