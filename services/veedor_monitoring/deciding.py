"""When a watch alerts: how a client's chance of a false alert is shared among its watches.

Half is shared evenly, which leaves each too little to prove a shift from a thin baseline. The rest
goes to the few whose rate as a whole stands out from that of the other segments. In a steady stream
that rate says nothing of the order in which the faults came, so choosing by it keeps the test fair.
Where segments differ, many stand out, and each of them gets little.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from veedor_monitoring.cusum import BASELINE, Split, Watch
from veedor_monitoring.evidence import Tally, difference, exceeds, is_far_above, rise

HORIZON, FALSE_ALERTS = 50_000, 0.05
"""A steady stream of so many conversations raises a false alert with at most this chance."""

_EVEN, _CHOSEN, _CROWDING = 3, 4, 1.25
"""Set by simulation: each test's chances to cross by luck, and their power in starts or rivals."""
_FEW = 300
"""A chosen watch with a larger baseline has had more starts."""
_STANDS_OUT, _BEYOND_LUCK = 6, 2
"""The evidence with which a watch stands out, and its margin over the luckiest, to be chosen."""
_WORSE = 1.5, 0.005
_SURE = 12
"""The evidence that a kind of case is new, and that it is worse than the others."""


class Finding(NamedTuple):
    baseline: Tally
    run: tuple[int, int]
    new_kind: bool = False
    """If so, the baseline is that of the other segments."""


@dataclass(frozen=True)
class Watches:
    """A client's, after so many conversations."""

    by_segment: Sequence[Mapping[str, Watch]]
    conversations: int

    def shift(self, watch: Watch, measure: str, splits: list[Split]) -> Finding | None:
        count = sum(map(len, self.by_segment))
        shown = max((each for each in splits if _is_proof(each, count)), default=None)
        shown = shown or self._among_peers(watch, measure, splits, count)
        return Finding(shown.before, shown.run) if shown else None

    def _among_peers(
        self, watch: Watch, measure: str, splits: list[Split], count: int
    ) -> Split | None:
        """The shift from being like the other segments to being worse than them."""
        thin = [each for each in splits if each.before[0] < BASELINE and _to_spare(each) >= 0]
        chosen = max(_STANDS_OUT, log(count) + _BEYOND_LUCK)
        if not thin or _excess(watch, others := self._others(watch, measure)) < chosen:
            return None
        spare, best = max((_to_spare(s) - difference(s.before, others), s) for s in thin)
        shares = (_CROWDING * log(rivals) for rivals, _ in enumerate(self._standing_out(), 1))
        return None if spare < 0 or any(spare < share for share in shares) else best

    def bad_start(self, watch: Watch, measure: str) -> Finding | None:
        """A rare kind of case may have been there all along, and come late by luck."""
        if not watch.new_at or watch.total()[0] > BASELINE:
            return None
        seen, others = watch.seen(), self._others(watch, measure)
        lateness = (seen[0] - 1) * -log(1 - (watch.new_at - 1) / self.conversations)
        if is_far_above(seen, others) and min(lateness, rise(others, seen)) >= _SURE:
            return Finding(others, seen, new_kind=True)
        return None

    def _of(self, measure: str) -> list[Watch]:
        return [each[measure] for each in self.by_segment if measure in each]

    def _others(self, watch: Watch, measure: str) -> Tally:
        """Their baselines, so that a shift in every segment at once does not hide itself."""
        return _summed([each.baseline() for each in self._of(measure) if each is not watch])

    def _standing_out(self) -> Iterator[Watch]:
        for measure in dict.fromkeys(m for each in self.by_segment for m in each):
            watches = self._of(measure)
            size, faults = _summed(baselines := [each.baseline() for each in watches])
            for watch, own in zip(watches, baselines, strict=True):
                if _excess(watch, (size - own[0], faults - own[1])) >= _STANDS_OUT:
                    yield watch


def _is_proof(split: Split, watches: int) -> bool:
    """Later starts get ever less, so a small segment has as much to spend as a large one."""
    size, faults = split.before
    starts = max(faults, size / 100) + 2
    return split.evidence >= log(watches * _EVEN * starts**_CROWDING / (FALSE_ALERTS / 2))


def _to_spare(split: Split) -> float:
    """Its evidence, less what it needs if no other watch is chosen."""
    return split.evidence - log(_CHOSEN * max(1, split.before[0] / _FEW) / (FALSE_ALERTS / 2))


def _excess(watch: Watch, others: Tally) -> float:
    """An amount has none: its own limit makes it start like the others, then differ by luck."""
    if watch.limit is not None:
        return 0
    total = watch.total()
    return difference(total, others) if exceeds(total, others, *_WORSE) else 0


def _summed(tallies: list[Tally]) -> Tally:
    return sum(size for size, _ in tallies), sum(faults for _, faults in tallies)
