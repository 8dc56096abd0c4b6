"""The size of a sample and its strata."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist

from veedor.facts import Stratum
from veedor.method import Method

Cell = tuple[str | None, int | None]
"""An agent version and a week; None for what a conversation does not say."""


@dataclass(frozen=True)
class _Block:
    """Adjacent weeks of one version."""

    version: str | None
    first_week: int | None
    last_week: int | None
    population: int

    def adjoins(self, later: "_Block") -> bool:
        dated = self.last_week is not None and later.first_week is not None
        return dated and self.version == later.version

    def joined(self, later: "_Block") -> "_Block":
        population = self.population + later.population
        return _Block(self.version, self.first_week, later.last_week, population)


def _z(method: Method) -> float:
    return NormalDist().inv_cdf((1 + method.confidence) / 2)


def sample_size(population: int, method: Method) -> int:
    unbounded = _z(method) ** 2 * 0.25 / method.margin**2
    if population < math.ceil(unbounded):
        return population
    return math.ceil(unbounded / (1 + (unbounded - 1) / population))


def stratify(cells: Mapping[Cell, int], method: Method) -> tuple[Stratum, ...]:
    size = sample_size(sum(cells.values()), method)
    blocks = [_Block(v, week, week, cells[v, week]) for v, week in sorted(cells, key=_order)]
    blocks = _merged(blocks, most=size // 2)
    drawn = allocate([block.population for block in blocks], size)
    return tuple(
        Stratum(
            agent_version=block.version,
            first_week=block.first_week,
            last_week=block.last_week,
            population=block.population,
            drawn=count,
        )
        for block, count in zip(blocks, drawn, strict=True)
    )


def _order(cell: Cell) -> tuple[bool, str, bool, int]:
    version, week = cell
    return (version is None, version or "", week is None, week or 0)


def _merged(blocks: list[_Block], most: int) -> list[_Block]:
    """Join the two smallest neighbours, the earliest on a tie, until few enough strata are left."""
    while len(blocks) > most:
        neighbours = [
            (blocks[at].population + blocks[at + 1].population, at)
            for at in range(len(blocks) - 1)
            if blocks[at].adjoins(blocks[at + 1])
        ]
        if not neighbours:
            break
        _, at = min(neighbours)
        blocks[at : at + 2] = [blocks[at].joined(blocks[at + 1])]
    return blocks


def allocate(populations: Sequence[int], size: int) -> list[int]:
    """Proportional, by largest remainder, in whole numbers. An empty allocation rises to one."""
    total = sum(populations)
    shares = [divmod(size * population, total) for population in populations]
    left = size - sum(whole for whole, _ in shares)
    favoured = set(sorted(range(len(shares)), key=lambda at: (-shares[at][1], at))[:left])
    return [max(1, whole + (at in favoured)) for at, (whole, _) in enumerate(shares)]


def reached_margin(strata: Sequence[Stratum], method: Method) -> float:
    """The margin of error of a share at its worst, one half, under this very design."""
    total = sum(stratum.population for stratum in strata)
    variance = math.fsum(
        (s.population / total) ** 2 * 0.25 / s.drawn * (s.population - s.drawn) / (s.population - 1)
        for s in strata
        if s.drawn < s.population
    )
    return round(_z(method) * math.sqrt(variance), 6)


def adverse_size(sample: int, method: Method) -> int:
    # Rounding first keeps 15% of 380 at 57, whatever the last bit of the product.
    return math.ceil(round(sample * method.adverse_share, 6))


def stratum_of(cell: Cell, strata: Sequence[Stratum]) -> int:
    version, week = cell
    return next(
        at
        for at, stratum in enumerate(strata)
        if stratum.agent_version == version
        and (stratum.first_week or 0) <= (week or 0) <= (stratum.last_week or 0)
    )
