"""A Bernoulli CUSUM for one measure of one segment, whose rate before a shift is not known.

Every moment since the baseline was learnt is tried as the start of a shift, with all that came
before it as its baseline. Whatever the two rates are, the best moment begins one of the runs into
which isotonic regression cuts the stream, so only those few are kept. A long calm therefore does
not blind the test, and a shift that is not yet sure never passes into the baseline.
The past is forgotten once the rate has surely fallen, or it would hide a return to the old rate.
"""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field
from typing import NamedTuple

from veedor_monitoring.evidence import Tally, has_fallen, rate_of, rise

BASELINE = 2000
"""Conversations from which a client's baseline is learnt, and the most that a version lends."""
THIN = 1500
"""Set by simulation. With a smaller baseline, a shift may be found late or not at all."""
_DOUBT = 4
"""A run with this much evidence is no part of what a watch lends or reports as its baseline."""


class Split(NamedTuple):
    evidence: float
    before: Tally
    run: tuple[int, int]


@dataclass(slots=True)
class Watch:
    own: int = 0
    own_faults: int = 0
    """What came before the first run."""
    past: tuple[int, int] = (0, 0)
    """The part of that which has been checked for a fall."""
    lent: float = 0
    """A predecessor's baseline, which fills the place of what is not yet the segment's own."""
    lent_rate: float = 0
    runs: list[tuple[int, int]] = field(default_factory=list)
    """Each has a higher rate than the one before."""
    gap: int = 0
    """Conversations without the fault since the last with it."""
    alert: str | None = None
    """Until it is acknowledged, the watch stands still."""
    new_at: int = 0
    """If its kind of case is new, the number of its first conversation among the client's."""
    limit: int | None = None
    """Of an amount, the step above which a value is a fault."""
    first: list[int] = field(default_factory=list)
    """The steps from which that limit is to be set."""
    run: InitVar[int] = 0
    run_faults: InitVar[int] = 0
    """A stored watch may have a single run in these two."""

    def __post_init__(self, run: int, run_faults: int) -> None:
        if run:
            self.runs = [(run, run_faults)]

    def learn(self, size: int, faults: int) -> None:
        self.own += size
        self.own_faults += faults
        self._forget_worse_times()

    def clean(self, count: int = 1) -> None:
        self.gap += count

    def fault(self) -> None:
        size, faults = self.runs.pop() if self.runs else (0, 0)
        size, self.gap = size + self.gap, 0
        while self.runs and faults * self.runs[-1][0] <= self.runs[-1][1] * size:
            length, found = self.runs.pop()
            size, faults = size + length, faults + found
        start = self._start()
        if self.runs or faults * start[0] > start[1] * size:
            self.runs.append((size, faults))
        else:
            self.learn(size, faults)
        self.runs.append((1, 1))

    def splits(self) -> list[Split]:
        """Those that may be a shift."""
        (size, faults), (length, found), splits = self._start(), self._since(), []
        for passed, passed_faults in self.runs:
            # Pearson's statistic is quick, and never less than the evidence.
            over, both, every = found * size - faults * length, faults + found, size + length
            if over * over * every > _DOUBT * size * length * both * (every - both):
                splits.append(
                    Split(rise((size, faults), (length, found)), (size, faults), (length, found))
                )
            size, faults = size + passed, faults + passed_faults
            length, found = length - passed, found - passed_faults
        return [each for each in splits if each.evidence > _DOUBT]

    def seen(self) -> tuple[int, int]:
        """All of the segment's own."""
        length, found = self._since()
        return self.own + length, self.own_faults + found

    def total(self) -> Tally:
        (size, faults), (length, found) = self._start(), self._since()
        return size + length, faults + found

    def baseline(self) -> Tally:
        if self.alert:
            return self._start()
        doubted = max(self.splits(), default=None)
        return doubted.before if doubted else self.total()

    def stop(self, alert: str, run: tuple[int, int]) -> None:
        size, faults = self.seen()
        self.own, self.own_faults = size - run[0], faults - run[1]
        self.alert, self.runs = alert, [run]

    def rearm(self) -> None:
        self.runs, self.gap, self.alert = [], 0, None

    def heir(self) -> "Watch":
        baseline = self.baseline()
        new_at = self.new_at if baseline[0] < BASELINE else 0
        return Watch(lent=baseline[0], lent_rate=rate_of(baseline), new_at=new_at, limit=self.limit)

    def _forget_worse_times(self) -> None:
        loan = self.lent, self.lent * self.lent_rate
        if self.lent and has_fallen(loan, (self.own, self.own_faults)):
            self.lent = self.lent_rate = 0
        recent = self.own - self.past[0], self.own_faults - self.past[1]
        if recent[0] >= BASELINE:
            if has_fallen(self.past, recent):
                self.own, self.own_faults = recent
            self.past = self.own, self.own_faults

    def _start(self) -> Tally:
        lent = min(self.lent, BASELINE - self.own) if self.own < BASELINE else 0
        return self.own + lent, self.own_faults + lent * self.lent_rate

    def _since(self) -> tuple[int, int]:
        length, found = self.gap, 0
        for size, faults in self.runs:
            length, found = length + size, found + faults
        return length, found


def mixed(heirs: Sequence[tuple[Watch, int]]) -> Watch:
    """The heir for a mix of cases with these weights, of the size that has the same error."""
    known = [(heir, weight) for heir, weight in heirs if heir.lent]
    new_at = min(heir.new_at for heir, _ in heirs)
    if not (total := sum(weight for _, weight in known)):
        return Watch(new_at=new_at)
    return Watch(
        lent=total**2 / sum(weight**2 / heir.lent for heir, weight in known),
        lent_rate=sum(weight * heir.lent_rate for heir, weight in known) / total,
        new_at=new_at,
        limit=max((heir.limit for heir, _ in known if heir.limit is not None), default=None),
    )
