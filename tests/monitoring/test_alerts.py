"""The quick version of benchmarks/monitoring.py, and the board's ways with single streams."""

import math
import random
from datetime import date, timedelta
from itertools import accumulate
from pathlib import Path

import pytest
from scipy.stats import chi2_contingency

from benchmarks import monitoring as simulated
from benchmarks.monitoring import SHIFTS, Client, Shift, alike, delays, equal, false_alert, odd
from veedor_monitoring.board import MOST_SEGMENTS, MOST_WAITING, Board, Observation, Place
from veedor_monitoring.cusum import Watch
from veedor_monitoring.evidence import difference, rise
from veedor_monitoring.keeping import _read, _written

TODAY = date(2026, 1, 5)


@pytest.mark.parametrize("name", ["1 segment", "a 100th", "a later version"])
def test_a_shift_after_a_long_calm_is_found(name):
    assert len(delays(*SHIFTS[name], random.Random(1), 100)) >= 95


@pytest.mark.parametrize(
    ("rates", "fewest", "most"), [(alike(0.02), 372, 400), (alike(0.1), 200, 350)]
)
def test_only_segments_that_are_alike_help_a_thin_baseline(monkeypatch, rates, fewest, most):
    """Of 400 runs, 372 is two standard errors under the target."""
    monkeypatch.setattr(simulated, "MEASURES", 5)
    rng, client = random.Random(1), Client(equal(5), rates, by_model=5)
    assert fewest <= sum(len(delays(client, Shift(), rng, 20)) for _ in range(20)) <= most


def test_a_shift_that_is_not_found_soon_does_not_become_the_baseline(monkeypatch):
    monkeypatch.setattr(simulated, "MEASURES", 2)
    alone = Client([1 / 100], alike(0.02))
    found = delays(alone, Shift(within=3000), random.Random(1), 200)
    assert len(found) >= 185 and sum(delay > 500 for delay in found) >= 10


@pytest.mark.parametrize(
    ("measures", "client", "runs"),
    [
        (20, Client(equal(5), alike(0.002)), 30),
        (5, Client(equal(5), odd(1, 0.06, 0.09), by_model=5), 200),
        (5, Client(equal(5), odd(5), by_model=5), 100),
        (2, Client(equal(20), alike(0.02), amounts=2), 12),
        (10, Client(simulated.zipf(5), simulated.spread, by_model=10), 40),
    ],
)
def test_steady_streams_seldom_alert_though_segments_differ(monkeypatch, measures, client, runs):
    monkeypatch.setattr(simulated, "MEASURES", measures)
    rng = random.Random(1)
    assert sum(false_alert(client, rng) for _ in range(runs)) <= 0.05 * runs


def test_evidence_is_half_of_the_g_statistic():
    table = [[5, 245], [40, 460]]
    g = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    assert rise((250, 5), (500, 40)) == pytest.approx(g / 2)
    assert difference((500, 40), (250, 5)) == pytest.approx(g / 2)
    assert rise((500, 40), (250, 5)) == rise((10**6, 20_000), (10**6, 30_000)) == 0


def test_the_few_runs_that_are_kept_hold_the_best_of_all_moments():
    for seed in range(20):
        rng, watch = random.Random(seed), Watch(own=100, own_faults=2)
        stream = [rng.random() < rate for rate in [0.02] * 400 + [0.09] * 600] + [True]
        for fault in stream:
            watch.fault() if fault else watch.clean()
        counts, size = list(accumulate(stream, initial=0)), len(stream)
        every = [((100 + n, 2 + k), (size - n, counts[-1] - k)) for n, k in enumerate(counts[:-1])]
        rising = [(b, r) for b, r in every if r[1] * b[0] > b[1] * r[0]]
        best = max(rising, key=lambda split: difference(*split))
        assert best in [(each.before, each.run) for each in watch.splits()]
        assert len(watch.runs) < 2 * math.log2(size) and watch.seen() == (1101, 2 + counts[-1])


def fed(board, count, version="1", kind="k", rate=0.0, today=TODAY, **more):
    rng = random.Random(board.conversations)
    for _ in range(count):
        faults = {"m": rng.random() < rate}
        board.observe(Observation(Place("a", version, kind), today, faults, **more), today)
    return [(each.raised.segment, each.raised.measure) for each in board.notices]


def test_a_fault_that_the_baseline_never_saw_alerts_when_it_recurs_and_not_at_once():
    board = Board(0)
    assert fed(board, 5000) == fed(board, 1, rate=1) == fed(board, 1000) == []
    assert fed(board, 500, rate=0.05) == [("a.1.k", "m")]


def test_a_short_burst_is_no_shift():
    board = Board(0)
    assert fed(board, 5000, rate=0.02) == fed(board, 5, rate=1) == []


@pytest.mark.parametrize(("version", "better"), [("1", 4100), ("2", 1000)])
def test_a_return_to_an_old_rate_alerts_once_it_had_surely_fallen(version, better):
    board = Board(0)
    assert fed(board, 12_000, rate=0.1) == fed(board, better, version, rate=0.02) == []
    board = _read(Board, _written(board))
    assert fed(board, 500, version, rate=0.1) == [(f"a.{version}.k", "m")]
    assert board.notices[0].raised.baseline_rate < 0.03


@pytest.mark.parametrize("rate", [0, 0.002, 0.02, 0.3, 1])
def test_a_steady_stream_forgets_nothing(rate):
    board = Board(0)
    assert fed(board, 6500, rate=rate) == []
    assert board.watch("a.1.k", "m").seen()[0] == 6500


def test_a_new_kind_that_starts_badly_alerts_until_it_is_accepted():
    board = Board(0)
    fed(board, 3000, rate=0.02)
    assert fed(board, 500, kind="alike", rate=0.03) == []
    for count, relearn in ((1, False), (2, True)):
        assert fed(board, 100, kind="hard", rate=0.4) == [("a.1.hard", "m")] * count
        raised = board.notices[-1].raised
        assert raised.new_kind and raised.baseline_size == 3500 and raised.baseline_rate < 0.03
        board.follow(["m"], {raised.alert: relearn})
    assert len(fed(board, 500, kind="hard", rate=0.4)) == 2
    assert len(fed(board, 500, version="2", kind="hard", rate=0.4)) == 2


def test_a_rare_kind_that_comes_late_by_luck_is_not_new():
    board = Board(0)
    fed(board, 2100)
    for _ in range(30):
        assert fed(board, 1, kind="rare", rate=1) == fed(board, 600) == []


def test_a_version_is_held_to_its_predecessor_in_the_same_kind_of_case():
    board = Board(0)
    assert fed(board, 1000, kind="hard", rate=0.4) == []
    assert fed(board, 2000, rate=0.02) == []
    assert fed(board, 500, version="2", rate=0.02) == []
    assert fed(board, 500, version="2", kind="hard", rate=0.4) == []
    assert fed(board, 500, version="3", rate=0.12) == [("a.3.k", "m")]


def test_an_amount_alerts_when_it_often_passes_what_was_usual():
    board = Board(0)
    assert fed(board, 2500, amounts={"cost": 1}) == []
    assert fed(board, 20, amounts={"cost": 2}) == [("a.1.k", "cost")]


@pytest.mark.parametrize("cost", [0.01, 100])
def test_an_amount_has_a_limit_in_each_segment_which_is_learnt_again(cost):
    board = Board(0)
    fed(board, 1900, amounts={"cost": 1})
    assert fed(board, 1000, kind="other", amounts={"cost": cost}) == []
    assert fed(board, 30, "2", "other", amounts={"cost": 2 * cost}) == [("a.2.other", "cost")]
    board.follow(["m", "cost"], {board.notices.pop().raised.alert: True})
    assert fed(board, 1000, "2", "other", amounts={"cost": 2 * cost}) == []
    assert fed(board, 30, "2", "other", amounts={"cost": 4 * cost}) == [("a.2.other", "cost")]


def test_a_board_stored_with_one_run_and_one_limit_goes_on_where_it_was():
    board = _read(Board, Path(__file__).with_name("stored_board.json").read_bytes())
    usual, dear = (board.segments[name].watches for name in ("a.1.k", "a.1.dear"))
    assert (usual["retries"].seen(), usual["retries"].baseline()) == ((2408, 60), (2321, 52))
    assert (usual["cost"].limit, usual["cost"].own, dear["cost"]) == (0, 2424, Watch())
    assert _read(Board, _written(board)) == board
    for _ in range(10):
        board.observe(Observation(Place("a", "1", "k"), TODAY, {"retries": True}), TODAY)
    (notice,) = board.notices
    assert (notice.raised.baseline_size, notice.raised.faults > 8) == (2321, True)


def test_segments_and_waiting_passes_are_bounded_and_idle_segments_give_way():
    board = Board(0)
    for number in range(1100):
        fed(board, 1, kind=str(number), drawn=("b", number))
    fed(board, 1, version="2")
    assert "a.2.*" in board.segments and len(board.jobs) == MOST_WAITING
    for number in range(100):
        fed(board, 1, version=str(number))
    assert len(board.segments) == MOST_SEGMENTS
    assert sum(each.conversations for each in board.added[TODAY].values()) == 1201
    fed(board, 1, version="new", today=TODAY + timedelta(30))
    assert "a.new.k" in board.segments


@pytest.mark.parametrize(("rate", "alerts"), [(0.01, []), (0.4, [("a.2.*", "m")])])
def test_a_version_whose_kinds_are_gathered_is_held_to_the_mix_of_its_predecessors(rate, alerts):
    def turns(board, count, version, rate):
        for _ in range(count):
            fed(board, 47, version, "hard", 0.2)
            for kind in range(47):
                fed(board, 1, version, str(kind), rate)

    board = Board(0)
    turns(board, 25, "1", 0.01)
    turns(board, 10, "2", rate)
    assert fed(board, 0) == alerts
