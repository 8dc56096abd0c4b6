"""How soon monitoring alerts, and how seldom falsely, on the product's own board.

Measures are independent, which is the worst case for false alerts. Only the gaps between faults are
drawn, since a watch does nothing with the rest but count them, and segments take their shares of
each 1,000 conversations in turn. It exits with 1 if a target is missed.

Run: python benchmarks/monitoring.py [WORDS], for the lines whose name has those words.
All of them take about 20 minutes.
"""

import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from datetime import date
from functools import partial
from math import log
from random import Random

from veedor_monitoring import limits
from veedor_monitoring.board import Board, Place
from veedor_monitoring.counts import value_of
from veedor_monitoring.cusum import BASELINE
from veedor_monitoring.deciding import FALSE_ALERTS, HORIZON

SEED = "reported"
"""The thresholds were chosen with other seeds."""
MEASURES, CALM, SOON, FOUND = 20, 25_000, 500, 0.95
_STREAMS, _COPIES, _LATE, _STEADY = 40, 50, 2000, 200
_ROUND, _DAY = 1000, date(2026, 1, 1)
_SPREAD = (0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.3)

Rates = Callable[[Random, bool, int], float]
"""A measure's, given whether its segment is the last, and its number."""


def alike(rate: float) -> Rates:
    return lambda *_: rate


def odd(measures: int, low: float = 0.08, high: float = 0.15) -> Rates:
    return lambda rng, last, number: rng.uniform(low, high) if last and number < measures else 0.02


def spread(rng: Random, *_: object) -> float:
    return rng.choice(_SPREAD)


def near(rng: Random, *_: object) -> float:
    return 0.02 * 2 ** rng.uniform(-1.5, 1.5)


def equal(count: int) -> list[float]:
    return [1 / count] * count


def small(one_in: int, others: int = 19) -> list[float]:
    return [(1 - 1 / one_in) / others] * others + [1 / one_in]


def zipf(count: int) -> list[float]:
    total = sum(1 / rank for rank in range(1, count + 1))
    return [1 / rank / total for rank in range(1, count + 1)]


@dataclass(frozen=True)
class Client:
    shares: Sequence[float]
    rates: Rates
    by_model: int = 0
    """So many of the first measures are known of just 5% of the conversations."""
    amounts: int = 0
    """So many of the last are like a cost, whose rate of faults is the luck of its own limit."""


class Source:
    """One measure of one segment."""

    def __init__(self, board: Board, rng: Random, kind: str, measure: str, share: float) -> None:
        self.board, self.rng, self.measure, self.share = board, rng, measure, share
        self.segment = board.admit(Place("agent", "1", kind), _DAY)
        self.watch = board.watch(self.segment, measure)
        self.judged = int(share * board.conversations)

    def at(self, rate: float) -> "Source":
        self._scale = 1 / log(1 - rate)
        self._next = self.judged + 1 + int(log(1 - self.rng.random()) * self._scale)
        return self

    def as_amount(self) -> "Source":
        """Its values are log-normal. Those that set the limit are drawn one by one."""
        while self.watch.limit is None:
            limits.passed(self.watch, self.rng.lognormvariate(0, 1))
            self.judged += 1
        edge = log(value_of(self.watch.limit) * value_of(self.watch.limit + 1)) / 2
        return self.at(statistics.NormalDist().cdf(-edge))

    def advance(self) -> bool:
        """Up to the board's present, or to an alert."""
        board, watch, draw = self.board, self.watch, self.rng.random
        board.segments[self.segment].watches[self.measure] = watch
        end = max(self.judged, int(self.share * board.conversations))
        learning = board.conversations <= BASELINE
        while self._next <= end:
            gap, self.judged = self._next - self.judged - 1, self._next
            self._next += 1 + int(log(1 - draw()) * self._scale)
            if learning:
                watch.learn(gap + 1, 1)
                continue
            watch.clean(gap)
            watch.fault()
            if board.finding(watch, self.measure):
                return True
        if learning:
            watch.learn(end - self.judged, 0)
        else:
            watch.clean(end - self.judged)
        self.judged = end
        return False


def sources_of(client: Client, board: Board, rng: Random) -> Iterator[Source]:
    for kind, share in enumerate(client.shares, 1):
        for number in range(MEASURES):
            known = share * (0.05 if number < client.by_model else 1)
            rate = client.rates(rng, kind == len(client.shares), number)
            source = Source(board, rng, str(kind), str(number), known)
            yield source.at(rate) if number < MEASURES - client.amounts else source.as_amount()


def rounds(board: Board, until: float) -> Iterator[None]:
    while board.conversations < until:
        board.conversations += _ROUND
        yield


def false_alert(client: Client, rng: Random) -> bool:
    sources = list(sources_of(client, board := Board(0), rng))
    return any(each.advance() for _ in rounds(board, BASELINE + HORIZON) for each in sources)


@dataclass(frozen=True)
class Shift:
    """In the first measure of the last segment."""

    before: float = 0.02
    after: float = 0.10
    within: int = SOON
    new_version: bool = False
    new_kind: bool = False
    everywhere: bool = False


def delays(client: Client, shift: Shift, rng: Random, copies: int = _COPIES) -> list[int]:
    """Of the runs that alert in time. They share all but the measure that shifts."""
    others = list(sources_of(client, board := Board(0), rng))
    last = others.pop(-MEASURES)
    kind = Place.named(last.segment).kind
    tried = list(_copies(last, kind, copies, shift.before))
    for _ in rounds(board, CALM):
        _advance(others)
        tried = [each for each in tried if not each.advance()]
    if shift.new_kind:
        others.append(last := tried[0])
        tried = list(_copies(last, "new", copies, shift.after))
    if shift.new_version:
        _release(board, [*others, *tried])
    for each in tried:
        each.at(shift.after)
    for each in others:
        if shift.everywhere and each.measure == last.measure:
            each.at(shift.after)
    start, found = int(last.share * CALM), []
    for _ in rounds(board, CALM + shift.within / last.share):
        _advance(others)
        alerted = [each for each in tried if each.advance()]
        found += [each.judged - start for each in alerted]
        if not (tried := [each for each in tried if each not in alerted]):
            break
    return [delay for delay in found if delay <= shift.within]


def _copies(source: Source, kind: str, count: int, rate: float) -> Iterator[Source]:
    for _ in range(count):
        copy = Source(source.board, source.rng, kind, source.measure, source.share).at(rate)
        copy.watch = deepcopy(copy.watch)
        yield copy


def _release(board: Board, sources: Sequence[Source]) -> None:
    """The earlier version's segments stay, and keep their share of the chance of a false alert."""
    board.segments |= {f"earlier {name}": deepcopy(each) for name, each in board.segments.items()}
    for each in sources:
        each.watch = each.watch.heir()


def _advance(sources: Sequence[Source]) -> None:
    for each in sources:
        if not each.watch.alert and each.advance():
            each.watch.stop("alert", max(each.watch.splits()).run)


TWO = alike(0.02)
SHIFTS: dict[str, tuple[Client, Shift]] = {
    "1 segment": (Client(equal(1), TWO), Shift()),
    "20 segments": (Client(equal(20), TWO), Shift()),
    "a 30th": (Client(small(30), TWO), Shift()),
    "48 segments": (Client(equal(48), TWO), Shift()),
    "a 100th": (Client(small(100), TWO), Shift()),
    "the least of 20 by Zipf": (Client(zipf(20), TWO), Shift()),
    "the model's share": (Client(equal(5), TWO, 5), Shift()),
    "a later version": (Client(equal(20), TWO), Shift(new_version=True)),
    "a 16th among 48 that differ": (Client(small(16, 47), spread), Shift()),
}
LATE = partial(Shift, within=_LATE)
BEYOND: dict[str, tuple[Client, Shift]] = {
    "a 200th": (Client(small(200), TWO), Shift()),
    "a 100th, later version": (Client(small(100), TWO), Shift(new_version=True)),
    "the model's share, all at once": (Client(equal(5), TWO, 5), LATE(everywhere=True)),
    "a 48th among those that differ": (Client(small(48), spread), LATE()),
    "a 100th among those that differ": (Client(small(100), spread), LATE()),
    "from 0.1% to 5%": (Client(equal(5), TWO), Shift(0.001, 0.05)),
    "from 2% to 4%": (Client(equal(5), TWO), LATE(0.02, 0.04)),
    "a new kind": (Client(equal(5), TWO), Shift(new_kind=True)),
}
"""These have no target. They show where the test gives out."""
STEADY: dict[str, Client] = {
    "1 segment": Client(equal(1), TWO),
    "5 segments at 0.2%": Client(equal(5), alike(0.002)),
    "5 segments at 10%": Client(equal(5), alike(0.1)),
    "48 by Zipf": Client(zipf(48), TWO),
    "20 with cost and latency": Client(equal(20), TWO, amounts=2),
    "a 100th, odd in one measure": Client(small(100), odd(1, 0.06, 0.09)),
    "a 100th, odd in all": Client(small(100), odd(MEASURES)),
    "the model's share, one odd": Client(equal(5), odd(5), 5),
    "20 by Zipf, near each other": Client(zipf(20), near),
    "20 by Zipf, far apart": Client(zipf(20), spread),
}


def found(name: str, client: Client, shift: Shift, target: float) -> bool:
    rng, streams = Random(f"{SEED} {name}"), _STREAMS if target else _STREAMS // 2
    every = [each for _ in range(streams) for each in delays(client, shift, rng)]
    runs = streams * _COPIES
    shares = {n: sum(each <= n for each in every) / runs for n in (SOON, shift.within)}
    told = ", ".join(f"{share:.1%} within {n}" for n, share in shares.items())
    print(f"shift, {name}: of {runs}, {told}, median {statistics.median(every):.0f}", flush=True)
    return shares[SOON] >= target


def quiet(name: str, client: Client) -> bool:
    rng = Random(f"{SEED} steady {name}")
    alerts = sum(false_alert(client, rng) for _ in range(_STEADY))
    print(f"steady, {name}: {alerts} of {_STEADY} alert", flush=True)
    return alerts <= FALSE_ALERTS * _STEADY


def main(words: str = "") -> int:
    lines = {f"shift, {n}": partial(found, n, *each, FOUND) for n, each in SHIFTS.items()}
    lines |= {f"shift, {n}": partial(found, n, *each, 0) for n, each in BEYOND.items()}
    lines |= {f"steady, {n}": partial(quiet, n, each) for n, each in STEADY.items()}
    met = [run() for name, run in lines.items() if words in name]
    return int(not (met and all(met)))


if __name__ == "__main__":
    sys.exit(main(" ".join(sys.argv[1:])))
