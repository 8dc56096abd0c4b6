import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import dirichlet, hypergeom
from statsmodels.stats.proportion import proportion_confint
from statsmodels.stats.weightstats import DescrStatsW

from benchmarks.coverage import SKEWED_SCORES, rate_shares, simulate
from veedor_dossier.bounds import clopper_pearson, gaffke
from veedor_dossier.estimates import Estimate, Observed, estimate_rate, estimate_score


@st.composite
def strata(draw, values):
    counts = draw(st.dictionaries(st.sampled_from(values), st.integers(1, 60), min_size=1))
    judged = sum(counts.values()) + draw(st.integers(0, 40))
    return Observed(judged + draw(st.integers(1, 5_000)), judged, counts)


@pytest.mark.parametrize("rate", [0.005, 0.02, 0.05, 0.2, 0.5])
@pytest.mark.parametrize(("size", "applies"), [(1_000, 1), (40_000, 1), (40_000, 0.1)])
def test_rate_intervals_cover(rate, size, applies):
    result = simulate(estimate_rate, rate_shares(rate, applies), size)
    assert result.coverage >= 0.94
    if (rate, size, applies) == (0.05, 40_000, 1):
        assert result.mean_width <= 0.05


def test_score_intervals_cover_skewed_scores():
    result = simulate(estimate_score, SKEWED_SCORES, 40_000, draws=2_000)
    assert result.coverage >= 0.94
    assert result.mean_width <= 2.5


def test_the_simulation_can_tell_an_interval_that_is_too_narrow():
    result = simulate(
        lambda seen, _: estimate_rate(seen, 0.8), rate_shares(0.2), 40_000, draws=2_000
    )
    assert result.coverage < 0.9


@given(st.lists(strata([0, 20, 60, 90, 100]), min_size=1, max_size=6))
def test_a_score_is_the_weighted_mean_of_statsmodels_inside_its_interval(observed):
    rows = [(v, n * s.population / s.judged) for s in observed for v, n in s.values.items()]
    estimate = estimate_score(observed, 0.95)
    assert estimate.value == pytest.approx(DescrStatsW(*zip(*rows, strict=True)).mean, abs=1e-4)
    assert 0 <= estimate.low <= estimate.value <= estimate.high <= 100
    assert estimate.low < estimate.high


@given(st.integers(1, 400), st.floats(0, 1))
def test_a_rate_in_a_vast_population_has_the_exact_interval_of_statsmodels(size, share):
    cases = round(size * share)
    estimate = estimate_rate([Observed(10**10, size, {1: cases, 0: size - cases})], 0.95)
    expected = (cases / size, *proportion_confint(cases, size, method="beta"))
    assert (estimate.value, estimate.low, estimate.high) == pytest.approx(expected, abs=2e-6)


@given(st.floats(0.05, 400), st.floats(0.05, 400))
def test_gaffke_on_two_values_is_clopper_pearson(cases, others):
    expected = clopper_pearson(cases, cases + others, 0.95)
    assert gaffke({1: cases, 0: others}, 1, 0.95) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("counts", [{100: 260, 90: 110, 0: 2}, {80: 1}, {20: 2, 60: 1.5, 100: 4}])
def test_gaffke_agrees_with_simulating_its_definition(counts):
    def quantile(extra, probability):
        weights = dirichlet([*counts.values(), 1]).rvs(400_000, random_state=1)
        return np.quantile(weights @ [*counts, extra], probability)

    expected = quantile(0, 0.025), quantile(100, 0.975)
    assert gaffke(counts, 100, 0.95) == pytest.approx(expected, abs=0.2)


@pytest.mark.parametrize(("population", "drawn"), [(400, 197), (1_000, 278), (10_000, 370)])
def test_no_case_seen_rules_out_only_what_the_hypergeometric_rules_out(population, drawn):
    estimate = estimate_rate([Observed(population, drawn, {0: drawn})], 0.95)
    first_excluded = int(estimate.high * population) + 1
    assert hypergeom.pmf(0, population, first_excluded, drawn) <= 0.026


def test_a_census_has_no_sampling_error():
    assert estimate_rate([Observed(200, 200, {1: 61, 0: 139})], 0.95) == Estimate(
        0.305, 0.305, 0.305
    )


def test_a_census_with_conversations_not_judged_is_uncertain_again():
    some = estimate_rate([Observed(200, 150, {0: 150})], 0.95)
    a_whole_week = estimate_rate([Observed(150, 150, {0: 150}), Observed(50, 0, {})], 0.95)
    assert some.high > 0 and a_whole_week.high > 0


def test_a_stratum_of_one_does_not_collapse_the_interval():
    estimate = estimate_rate([Observed(1, 1, {0: 1}), Observed(5_000, 350, {})], 0.95)
    assert estimate.high > 0.9


def test_a_measure_that_never_applied_has_no_estimate():
    assert estimate_score([Observed(5_000, 350, {})], 0.95) is None
