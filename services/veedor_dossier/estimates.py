"""Design-weighted estimates from a stratified sample, with their intervals."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from veedor_dossier.bounds import clopper_pearson, gaffke


@dataclass(frozen=True)
class Observed:
    """One stratum's part in one measure."""

    population: float
    judged: int
    """Drawn conversations that have an answer, even if it is "not applicable"."""
    values: Mapping[float, int]
    """How many of those had each value. The measure does not apply to the rest."""


def among_concerned(stratum: Observed, unread: int) -> Observed:
    """Only the part that the measure applies to, given `unread` more that are known to be in it."""
    read, drawn = sum(stratum.values.values()), stratum.judged + unread
    if not drawn:
        return stratum
    return Observed(stratum.population * (read + unread) / drawn, read, stratum.values)


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


Bounds = Callable[[Mapping[float, float]], tuple[float, float]]


def estimate_rate(strata: Sequence[Observed], confidence: float) -> Estimate | None:
    """The values are 1 for a case and 0 otherwise."""

    def bounds(counts: Mapping[float, float]) -> tuple[float, float]:
        return clopper_pearson(counts.get(1, 0), sum(counts.values()), confidence)

    return _estimate(strata, bounds, digits=6)


def estimate_score(strata: Sequence[Observed], confidence: float) -> Estimate | None:
    return _estimate(strata, lambda counts: gaffke(counts, 100, confidence), digits=4)


def _estimate(strata: Sequence[Observed], bounds: Bounds, digits: int) -> Estimate | None:
    weighted = [(s.population / s.judged, s.values) for s in strata if s.judged]
    mass: dict[float, float] = defaultdict(float)
    for weight, values in weighted:
        for value, count in values.items():
            if count:
                mass[value] += weight * count
    if not mass:
        return None
    total = math.fsum(mass.values())
    mean = math.fsum(value * share for value, share in mass.items()) / total
    # Kish's effective size. It takes no credit for stratifying, which can only lower the variance.
    effective = total**2 / math.fsum(w * w * sum(values.values()) for w, values in weighted)
    low, high = bounds({value: effective * share / total for value, share in mass.items()})
    # Shrinking the two arms, rather than inflating the size, stays right when no case was seen.
    shrink = math.sqrt(_unseen(strata))
    low, high = mean - shrink * (mean - low), mean + shrink * (high - mean)
    return Estimate(*(round(figure, digits) + 0.0 for figure in (mean, low, high)))


def _unseen(strata: Sequence[Observed]) -> float:
    """The finite-population correction: the share of the variance left after drawing this many."""
    seen = [s for s in strata if s.judged]
    within = math.fsum(s.population * (s.population - s.judged) / s.judged for s in seen)
    within /= math.fsum(s.population**2 / s.judged for s in seen)
    # A stratum with no answer at all is missing from that sum, and is unseen too.
    return max(within, 1 - sum(s.judged for s in seen) / sum(s.population for s in strata))
