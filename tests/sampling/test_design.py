from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veedor.method import METHOD
from veedor_sampling.design import (
    adverse_size,
    allocate,
    reached_margin,
    sample_size,
    stratify,
    stratum_of,
)
from veedor_sampling.periods import split

CELLS = st.dictionaries(
    st.tuples(st.sampled_from([None, "1", "2", "3"]), st.none() | st.integers(1, 13)),
    st.integers(1, 5) | st.integers(1, 20_000),
    min_size=1,
)


@pytest.mark.parametrize(
    ("population", "size"),
    [(1, 1), (384, 384), (385, 193), (1_000, 278), (10_000, 370), (100_000, 383), (10**9, 385)],
)
def test_sample_size(population, size):
    assert sample_size(population, METHOD) == size


def test_the_largest_remainders_get_the_units_left_over():
    assert allocate([46, 27, 27], 10) == [4, 3, 3]
    assert allocate([50, 50], 3) == [2, 1]


def test_an_empty_allocation_rises_to_one_and_the_sample_grows():
    assert allocate([9_999, 1], 370) == [370, 1]


@given(CELLS)
def test_strata_divide_the_population(cells):
    strata = stratify(cells, METHOD)
    held = [0] * len(strata)
    for cell, count in cells.items():
        held[stratum_of(cell, strata)] += count
    assert held == [stratum.population for stratum in strata]
    assert all(1 <= stratum.drawn <= stratum.population for stratum in strata)
    size = sample_size(sum(cells.values()), METHOD)
    assert size <= sum(stratum.drawn for stratum in strata) < size + len(strata)
    assert strata == stratify(dict(reversed(cells.items())), METHOD)


def test_weeks_merge_within_a_version_when_strata_exceed_half_the_sample():
    cells = {(f"v{version}", week): 10 for version in range(30) for week in range(1, 14)}
    strata = stratify(cells, METHOD)
    assert len(strata) == sample_size(3_900, METHOD) // 2
    assert {stratum.agent_version for stratum in strata} == {f"v{n}" for n in range(30)}
    assert all(s.population == 10 * (s.last_week - s.first_week + 1) for s in strata)


def test_the_margin_reached():
    assert reached_margin(stratify({("1", 1): 10_000}, METHOD), METHOD) == pytest.approx(0.05, 1e-3)
    assert reached_margin(stratify({("1", 1): 200, ("1", 2): 1}, METHOD), METHOD) == 0


def test_the_adverse_stratum_is_fifteen_per_cent_rounded_up():
    assert [adverse_size(size, METHOD) for size in (370, 380, 200)] == [56, 57, 30]


@given(st.integers(1, 2_000))
def test_a_long_span_splits_into_equal_sub_periods(days):
    first = date(2026, 1, 1)
    periods = split(first, first + timedelta(days - 1), "UTC", METHOD)
    lengths = [period.days for period in periods]
    assert (periods[0].first_day, sum(lengths), len(periods)) == (first, days, -(-days // 90))
    assert max(lengths) <= 90 and max(lengths) - min(lengths) <= 1
    assert all(b.first_day - a.last_day == timedelta(1) for a, b in pairwise(periods))
