"""What monitoring shows of a client: alerts, and each segment's measures, the worst first."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from pydantic import Field

from veedor.errors import require
from veedor.model import Model
from veedor.ports import Ports
from veedor.rubric import Wording
from veedor_monitoring import figures
from veedor_monitoring.alerts import Alert, Where, alerts_of, where
from veedor_monitoring.asking import tokens_spent
from veedor_monitoring.board import Board, Place
from veedor_monitoring.counts import Counts
from veedor_monitoring.cusum import BASELINE, THIN
from veedor_monitoring.figures import Figure
from veedor_monitoring.passed import PassedOver, passed_over
from veedor_monitoring.plan import Watched
from veedor_monitoring.signs import AMOUNTS, RATES

DAYS, MOST_DAYS = 30, 90
NOTICE = "Monitoring, not an audit: nobody has reviewed or calibrated these figures."

_Days = Mapping[date, Mapping[str, Counts]]


class Measure(Model):
    name: str
    """That of a sign, or `criterion`."""
    criterion: str | None = None
    title: Wording | None = None
    unit: Literal["rate", "amount"] = "rate"
    by_model: bool = False


class Series(Measure):
    total: Figure
    days: dict[date, Figure]
    """Those on which it is known of any conversation."""
    baseline_size: int
    thin: bool
    """Its baseline is too small to alert reliably, so the lack of an alert says little."""


class Segment(Where):
    conversations: int
    open_alerts: int
    thin_measures: int
    """Of those that have a figure."""
    passes: dict[str, int]
    """The model's: `drawn`, then `judged`, `failed`, `over_budget`, `no_room` or `not_asked`."""
    stands_out: int | None
    """The position of the measure that is most surely worse here than in the other segments."""
    measures: tuple[Series, ...]


class Settings(Model):
    on: bool
    rubric: str
    rubric_sha256: str
    model_share: float
    daily_tokens: int
    tokens_today: int
    kind_key: str
    webhook: bool


class Report(Model):
    label: Literal["monitoring"] = "monitoring"
    notice: str = NOTICE
    client: str
    settings: Settings | None = None
    """Null if monitoring has not been set since the client's last purge."""
    to_learn: int = BASELINE
    """Conversations still to come before any alert can be raised."""
    first_day: date | None = None
    last_day: date | None = None
    seen_by: dict[str, tuple[date, date]] = Field(default_factory=dict)
    """The days whose figures each person has seen. They are not blind to an audit of those."""
    full_baseline: int = THIN
    """A baseline of fewer conversations is thin."""
    passed_over: tuple[PassedOver, ...] = ()
    """The batches that could not be counted, from the first day on."""
    alerts: tuple[Alert, ...] = ()
    segments: tuple[Segment, ...] = ()


async def report(ports: Ports, client: str, days: int = DAYS) -> Report:
    """The days end with the last on which a conversation began."""
    require(1 <= days <= MOST_DAYS, f"days takes 1 to {MOST_DAYS}")
    if (watched := await Watched.load(ports.store, client, even_if_off=True)) is None:
        return Report(client=client)
    board = await watched.keeper.board()
    alerts, last = await alerts_of(watched, board), board.last_day
    first = last - timedelta(days - 1) if last else None
    counted = await watched.keeper.days(first, last) if first and last else {}
    tags = {tag for day in counted.values() for name in day for tag in Place.named(name)}
    table = _Table(_measures(watched), counted, await watched.names(tags), alerts, board)
    return Report(
        client=client,
        settings=await _settings(watched, ports),
        to_learn=max(0, BASELINE - board.conversations),
        first_day=first,
        last_day=last,
        seen_by=watched.state.shown,
        passed_over=await passed_over(watched.keeper, first),
        alerts=tuple(sorted(alerts, key=lambda alert: alert.acknowledged_by is not None)),
        segments=await ports.cpu(table.segments),
    )


async def _settings(watched: Watched, ports: Ports) -> Settings:
    rubric = watched.plan.rubric
    return Settings(
        on=watched.state.on,
        rubric=f"{rubric.name} {rubric.version}",
        **watched.settings.model_dump(include={"rubric_sha256", "model_share", "daily_tokens"}),
        tokens_today=await tokens_spent(ports.store, watched.client, str(ports.clock().date())),
        kind_key=watched.plan.kind_key,
        webhook=watched.plan.webhook is not None,
    )


def _measures(watched: Watched) -> dict[str, Measure]:
    criteria = {
        watched.criteria[each.code]: Measure(
            name="criterion", criterion=each.code, title=each.title, by_model=each.rule is None
        )
        for each in watched.plan.rubric.criteria
    }
    rates = {name: Measure(name=name) for name in RATES}
    return criteria | rates | {name: Measure(name=name, unit="amount") for name in AMOUNTS}


def _summed(parts: Iterable[Counts]) -> Counts:
    total = Counts()
    for part in parts:
        total.add(part)
    return total


@dataclass(frozen=True)
class _Table:
    measures: Mapping[str, Measure]
    days: _Days
    names: Mapping[str, str]
    alerts: Sequence[Alert]
    board: Board

    def segments(self) -> tuple[Segment, ...]:
        names = sorted({name for day in self.days.values() for name in day})
        totals = {n: _summed(day[n] for day in self.days.values() if n in day) for n in names}
        everything = _summed(totals.values())
        ranked = []
        for name, total in totals.items():
            excesses = [_excess(total, everything, measure) for measure in self.measures]
            worst = max(excesses)
            segment = self._segment(name, total, excesses.index(worst) if worst > 0 else None)
            ranked.append(((-segment.open_alerts, -worst, -total.conversations), segment))
        return tuple(segment for _, segment in sorted(ranked, key=lambda each: each[0]))

    def _segment(self, name: str, total: Counts, stands_out: int | None) -> Segment:
        unanswered = [each for each in self.alerts if each.acknowledged_by is None]
        measures = tuple(self._series(name, total, key) for key in self.measures)
        return Segment(
            **dict(where(name, self.names)),
            conversations=total.conversations,
            open_alerts=sum(each.segment.id == name for each in unanswered),
            thin_measures=sum(each.thin for each in measures if each.total.known),
            passes=dict(total.passes),
            stands_out=stands_out,
            measures=measures,
        )

    def _series(self, segment: str, total: Counts, key: str) -> Series:
        figure = figures.amount if key in AMOUNTS else figures.rate
        days = {day: figure(of[segment], key) for day, of in self.days.items() if segment in of}
        known = {day: each for day, each in days.items() if each.known}
        size = self._baseline_size(segment, key)
        return Series(
            **dict(self.measures[key]),
            total=figure(total, key),
            days=known,
            baseline_size=size,
            thin=size < THIN,
        )

    def _baseline_size(self, segment: str, measure: str) -> int:
        """A segment that has given up its place has none."""
        watches = self.board.segments[segment].watches if segment in self.board.segments else {}
        return round(watches[measure].baseline()[0]) if measure in watches else 0


def _excess(own: Counts, everything: Counts, measure: str) -> float:
    """By how much the segment's interval of faults lies above that of all the others."""
    size, faults = own.judged[measure], own.faults[measure]
    others = everything.judged[measure] - size
    if not (size and others):
        return -1
    rest = figures.interval(everything.faults[measure] - faults, others)
    return figures.interval(faults, size)[0] - rest[1]
