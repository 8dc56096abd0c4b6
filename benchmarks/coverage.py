"""How often the dossier's 95% intervals hold the true value, and how wide they are.

Each case builds a population over two agent versions and thirteen weeks of unequal size, gives it
the product's own strata, and draws from it again and again. Run: python benchmarks/coverage.py
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from veedor.method import METHOD
from veedor_dossier.estimates import Estimate, Observed, estimate_rate, estimate_score
from veedor_sampling.design import Cell, stratify

Shares = Mapping[float | None, float]
"""The share of the population with each value. None: the criterion does not apply."""
Estimator = Callable[[Sequence[Observed], float], Estimate | None]

SKEWED_SCORES: Shares = {90: 0.30, 0: 0.005, 100: 0.695}
RATES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5)


@dataclass(frozen=True)
class Result:
    coverage: float
    mean_width: float


def rate_shares(rate: float, applies: float = 1) -> Shares:
    return {1: rate * applies, 0: (1 - rate) * applies, None: 1 - applies}


def simulate(
    estimator: Estimator, shares: Shares, size: int, draws: int = 10_000, clustered: bool = False
) -> Result:
    """With `clustered`, like values share strata, as when one release brought a fault."""
    random = np.random.Generator(np.random.PCG64(size))
    values = list(shares)
    edges = np.round(np.cumsum([0, *shares.values()]) * size).astype(int)
    population = np.repeat(np.arange(len(values)), np.diff(edges))
    if not clustered:
        random.shuffle(population)
    truth = np.mean([value for at in population if (value := values[at]) is not None])
    strata = stratify(_cells(size), METHOD)
    parts = np.split(population, np.cumsum([stratum.population for stratum in strata])[:-1])
    samples = [
        random.multivariate_hypergeometric(np.bincount(part, minlength=len(values)), s.drawn, draws)
        for s, part in zip(strata, parts, strict=True)
    ]
    covered, width = 0, 0.0
    for counts in np.stack(samples, axis=1).tolist():
        observed = [
            Observed(s.population, s.drawn, _applicable(values, row))
            for s, row in zip(strata, counts, strict=True)
        ]
        if estimate := estimator(observed, METHOD.confidence):
            covered += bool(estimate.low <= truth <= estimate.high)
            width += estimate.high - estimate.low
    return Result(covered / draws, width / draws)


def _applicable(values: Sequence[float | None], counts: Sequence[int]) -> dict[float, int]:
    return {v: count for v, count in zip(values, counts, strict=True) if v is not None}


def _cells(size: int) -> dict[Cell, int]:
    """Traffic grows week by week, and version 2 starts with a trickle in week 7."""
    traffic: dict[Cell, float] = {("1" if w <= 7 else "2", w): 8 + w for w in range(1, 14)}
    traffic["2", 7] = 0.3
    cells = {c: max(1, int(size * part / sum(traffic.values()))) for c, part in traffic.items()}
    cells["2", 13] += size - sum(cells.values())
    return cells


def main() -> None:
    print(f"{'population':>10}  {'case':<32}{'coverage':>9}{'clustered':>10}{'width':>8}")
    cases: list[tuple[str, Estimator, Shares, int]] = [
        (
            f"rate {rate:.1%}, applies to {applies:.0%}",
            estimate_rate,
            rate_shares(rate, applies),
            100,
        )
        for applies in (1, 0.1)
        for rate in RATES
    ]
    cases.append(("skewed scores", estimate_score, SKEWED_SCORES, 1))
    for size in (400, 1_000, 10_000, 40_000):
        for name, estimator, shares, to_points in cases:
            mixed = simulate(estimator, shares, size)
            apart = simulate(estimator, shares, size, clustered=True)
            figures = f"{mixed.coverage:>9.2%}{apart.coverage:>10.2%}"
            print(f"{size:>10,}  {name:<32}{figures}{mixed.mean_width * to_points:>8.2f}")


if __name__ == "__main__":
    main()
