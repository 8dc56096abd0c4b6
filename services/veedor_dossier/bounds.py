"""Confidence bounds that hold for small counts and skewed values. No random numbers are used."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from scipy.optimize import brentq
from scipy.special import betaincinv

_STEP = 0.04
_GRID = np.exp(np.arange(-26, 22, _STEP))


def clopper_pearson(cases: float, size: float, confidence: float) -> tuple[float, float]:
    """Both may be fractions, as effective counts are."""
    tail, others = (1 - confidence) / 2, size - cases
    low = float(betaincinv(cases, others + 1, tail)) if cases > 0 else 0.0
    high = float(betaincinv(cases + 1, others, 1 - tail)) if others > 0 else 1.0
    return low, high


def gaffke(counts: Mapping[float, float], top: float, confidence: float) -> tuple[float, float]:
    """Bounds on the mean of values from 0 to `top`, given how often each was seen.

    Each bound adds one observation at its end of the scale, weights all by a flat Dirichlet, and
    takes a quantile of the weighted mean. With two values this is Clopper-Pearson.
    """
    tail = (1 - confidence) / 2
    low = _quantile(_with_one_more(counts, 0), tail)
    high = _quantile(_with_one_more(counts, top), 1 - tail)
    return low, high


def _with_one_more(counts: Mapping[float, float], value: float) -> tuple[tuple[float, float], ...]:
    return tuple(sorted({**counts, value: counts.get(value, 0) + 1}.items()))


@lru_cache(maxsize=4096)
def _quantile(counts: tuple[tuple[float, float], ...], probability: float) -> float:
    values, shapes = np.array(counts, dtype=float).T
    if len(values) == 1:
        return float(values[0])
    total = shapes.sum()
    mean = values @ shapes / total
    spread = np.sqrt((values - mean) ** 2 @ shapes / total / (total + 1))

    def excess(point: float) -> float:
        # The mean is under `point` when a sum of gammas, weighted by their distances from it,
        # is negative. Imhof's integral gives that chance; on a log grid it converges at once.
        if not values[0] < point < values[-1]:
            return float(point >= values[-1]) - probability
        scaled = np.outer(_GRID, (values - point) / (spread * total))
        wave = np.sin(np.arctan(scaled) @ shapes) * np.exp(-0.5 * np.log1p(scaled**2) @ shapes)
        return float(0.5 - wave.sum() * _STEP / np.pi - probability)

    # By Cantelli's inequality the quantile is within this reach of the mean.
    reach = spread * np.sqrt(1 / min(probability, 1 - probability))
    bracket = max(values[0], mean - reach), min(values[-1], mean + reach)
    return float(brentq(excess, *bracket, xtol=1e-10))
