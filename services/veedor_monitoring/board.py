"""All that monitoring has in hand for one client, and the pure steps that change it."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from veedor.canonical import digest
from veedor.monitoring import AlertRaised
from veedor_monitoring import limits
from veedor_monitoring.counts import Counts, Faults
from veedor_monitoring.cusum import BASELINE, Watch, mixed
from veedor_monitoring.deciding import Finding, Watches
from veedor_monitoring.evidence import rate_of

REST = "*"
"""In a segment's name, all that found no room of its own."""
MOST_BY_KIND, MOST_SEGMENTS, MOST_WAITING = 48, 64, 1000
_IDLE_DAYS = 7


class Place(NamedTuple):
    """Keyed digests, which only the client's contents turn into names."""

    agent: str
    version: str
    kind: str

    @property
    def name(self) -> str:
        return ".".join(self)

    @classmethod
    def named(cls, name: str) -> "Place":
        return cls(*name.split("."))


@dataclass(frozen=True)
class Observation:
    place: Place
    day: date
    faults: Faults
    amounts: dict[str, float] = field(default_factory=dict)
    drawn: tuple[str, int] | None = None
    """Its batch and position, if the model is to read it."""


@dataclass
class Job:
    batch: str
    position: int
    segment: str
    day: date
    held_until: float = 0


@dataclass
class Notice:
    """An alert that is yet to be recorded, or sent."""

    raised: AlertRaised
    due: float = 0
    tries: int = 0
    delivered: bool | None = None


@dataclass
class Segment:
    seen_on: date
    seen_as: int = 0
    """The number of its latest conversation, among the client's."""
    watches: dict[str, Watch] = field(default_factory=dict)
    judged: Counter[str] = field(default_factory=Counter)
    """By measure. It is the segment's weight in a baseline for several kinds of case."""


@dataclass
class Board:
    purges: int
    format: Literal[1] = 1
    version: int = 0
    conversations: int = 0
    last_day: date | None = None
    measures: list[str] = field(default_factory=list)
    """Those that have been known of any conversation."""
    segments: dict[str, Segment] = field(default_factory=dict)
    usual: dict[str, Counter[int]] = field(default_factory=dict)
    """A stored board may have these: each amount's first values, as one limit for all segments."""
    jobs: list[Job] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    alerts: int = 0
    batches: list[str] = field(default_factory=list)
    added: dict[date, dict[str, Counts]] = field(default_factory=dict)
    """These two are what this version took in, kept here until they are filed elsewhere."""

    def __post_init__(self) -> None:
        while self.usual:
            measure, steps = self.usual.popitem()
            for watches in (each.watches for each in self.segments.values()):
                if measure in watches:
                    watches[measure] = limits.taken_over(watches[measure], steps)

    def observe(self, seen: Observation, today: date) -> None:
        self.conversations += 1
        self.last_day = max(seen.day, self.last_day or seen.day)
        name = self.admit(seen.place, today)
        self.segments[name].seen_on, self.segments[name].seen_as = today, self.conversations
        counts = self._counts(seen.day, name)
        counts.conversations += 1
        counts.note(seen.faults)
        for measure, value in seen.amounts.items():
            counts.measure(measure, value)
        unusual = {m: limits.passed(self.watch(name, m), v) for m, v in seen.amounts.items()}
        self._note(name, seen.faults | unusual)
        if seen.drawn:
            counts.passes["drawn"] += 1
            if len(self.jobs) < MOST_WAITING:
                self.jobs.append(Job(*seen.drawn, name, seen.day))
            else:
                counts.passes["no_room"] += 1

    def finish(self, job: Job, ending: str, faults: Faults) -> None:
        """A pass that two replicas made counts once."""
        others = [
            each for each in self.jobs if (each.batch, each.position) != (job.batch, job.position)
        ]
        if len(others) < len(self.jobs):
            self.jobs = others
            counts = self._counts(job.day, job.segment)
            counts.passes[ending] += 1
            counts.note(faults)
            if job.segment in self.segments:
                self._note(job.segment, faults)

    def follow(self, measures: Collection[str], relearn: Mapping[str, bool]) -> None:
        """Take up what people have done: a change of rubric, and acknowledgements."""
        self.measures = [each for each in self.measures if each in measures]
        for segment in self.segments.values():
            segment.watches = {m: w for m, w in segment.watches.items() if m in measures}
            for measure, watch in segment.watches.items():
                if relearn.get(watch.alert or ""):
                    segment.watches[measure] = Watch()
                elif watch.alert in relearn:
                    watch.rearm()

    def admit(self, place: Place, today: date) -> str:
        """Room is kept for versions, so that too many kinds of case cannot hide a new one."""
        if place.name not in self.segments and len(self.segments) >= MOST_BY_KIND:
            self._retire(today)
        choices = ((place, MOST_BY_KIND), (place._replace(kind=REST), MOST_SEGMENTS - 1))
        fitting = (p for p, most in choices if p.name in self.segments or len(self.segments) < most)
        chosen = next(fitting, Place(REST, REST, REST))
        if chosen.name not in self.segments:
            later = self.conversations > BASELINE
            watches = self._inherited(chosen) or self._untried(chosen) if later else {}
            self.segments[chosen.name] = Segment(today, watches=watches)
        return chosen.name

    def watch(self, segment: str, measure: str) -> Watch:
        if measure not in self.measures:
            self.measures.append(measure)
        watches = self.segments[segment].watches
        return watches.get(measure) or watches.setdefault(measure, Watch())

    def finding(self, watch: Watch, measure: str) -> Finding | None:
        """It is asked at each fault."""
        if not ((splits := watch.splits()) or watch.new_at):
            return None
        every = Watches([each.watches for each in self.segments.values()], self.conversations)
        return every.shift(watch, measure, splits) or every.bad_start(watch, measure)

    def _counts(self, day: date, segment: str) -> Counts:
        return self.added.setdefault(day, {}).setdefault(segment, Counts())

    def _note(self, segment: str, faults: Faults) -> None:
        for measure, fault in faults.items():
            if fault is None:
                continue
            self.segments[segment].judged[measure] += 1
            watch = self.watch(segment, measure)
            if self.conversations <= BASELINE:
                watch.learn(1, fault)
            elif watch.alert:
                continue
            elif not fault:
                watch.clean()
            else:
                watch.fault()
                if finding := self.finding(watch, measure):
                    self._raise(segment, measure, finding)

    def _raise(self, segment: str, measure: str, finding: Finding) -> None:
        self.alerts += 1
        # A segment's name is keyed with the client's salt, so no other board gives this id.
        alert = digest([segment, measure, self.purges, self.conversations, self.alerts])[:12]
        self.watch(segment, measure).stop(alert, finding.run)
        raised = AlertRaised(
            alert=alert,
            purges=self.purges,
            segment=segment,
            measure=measure,
            baseline_rate=round(rate_of(finding.baseline), 6),
            baseline_size=round(finding.baseline[0]),
            faults=finding.run[1],
            size=finding.run[0],
            new_kind=finding.new_kind,
        )
        self.notices.append(Notice(raised))

    def _retire(self, today: date) -> None:
        """The longest idle first, and no more than it takes to make room."""
        for name in sorted(self.segments, key=lambda each: self.segments[each].seen_as):
            idle = (today - self.segments[name].seen_on).days > _IDLE_DAYS
            if not idle or len(self.segments) < MOST_BY_KIND:
                return
            del self.segments[name]

    def _inherited(self, place: Place) -> dict[str, Watch]:
        """A version that comes later is held to the one that last handled the same cases."""
        heirs: dict[str, dict[str, Watch]] = {}
        weights: Counter[tuple[str, str]] = Counter()
        for name, segment in sorted(self.segments.items(), key=lambda each: each[1].seen_as):
            if self._succeeds(place, earlier := Place.named(name)):
                for measure, watch in segment.watches.items():
                    heirs.setdefault(measure, {})[earlier.kind] = watch.heir()
                    weights[measure, earlier.kind] += segment.judged[measure] or 1
        return {
            measure: mixed([(heir, weights[measure, kind]) for kind, heir in by_kind.items()])
            for measure, by_kind in heirs.items()
        }

    def _succeeds(self, place: Place, earlier: Place) -> bool:
        """What gathers a version's kinds takes over each of those that has no room of its own."""
        later = earlier._replace(version=place.version)
        gathered = later._replace(kind=REST) == place and later.name not in self.segments
        return later == place or gathered

    def _untried(self, place: Place) -> dict[str, Watch]:
        """Where kinds have been gathered, one that finds a place may have been among them."""
        gathering = (each for each in map(Place.named, self.segments) if each.kind == REST)
        if place.kind == REST or any(each.agent in (place.agent, REST) for each in gathering):
            return {}
        return {measure: Watch(new_at=self.conversations) for measure in self.measures}
