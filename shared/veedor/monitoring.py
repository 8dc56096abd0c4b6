"""A client's monitoring chain: its settings, its alerts, and who has looked.

It holds numbers and keyed digests. Whatever names something is among the client's contents.
"""

from datetime import date
from typing import Self

from pydantic import Field

from veedor.events import Event, Fact, Proposal
from veedor.state import ChainState
from veedor.store import Store

PREFIX = "monitoring-"
GROUP = "monitoring"
"""Its consumer group, and the actor of what it proposes."""


class MonitoringSet(Fact):
    """It takes the place of any earlier settings."""

    TYPE = "monitoring.set"
    number: int
    purges: int
    """The client's so far. The next one ends these settings."""
    plan: str
    """The keyed digest of the rubric, the key of the kind of case and the webhook."""
    rubric_sha256: str
    model_share: float = Field(ge=0, le=1)
    daily_tokens: int = Field(ge=0)

    def identity(self) -> tuple[str | int, ...]:
        return (self.number,)


class MonitoringEnded(Fact):
    TYPE = "monitoring.ended"
    number: int

    def identity(self) -> tuple[str | int, ...]:
        return (self.number,)


class _AboutAlert(Fact):
    alert: str

    def identity(self) -> tuple[str | int, ...]:
        return (self.alert,)


class AlertRaised(_AboutAlert):
    TYPE = "alert.raised"
    purges: int
    segment: str
    measure: str
    baseline_rate: float
    baseline_size: int
    faults: int
    size: int
    """The run of judged conversations that raised it."""
    new_kind: bool = Field(default=False, exclude_if=lambda new: not new)
    """A new kind of case has started badly. The baseline is then that of the other segments."""


class AlertSent(_AboutAlert):
    TYPE = "alert.sent"
    delivered: bool
    tries: int


class AlertAcknowledged(_AboutAlert):
    TYPE = "alert.acknowledged"
    relearn: bool


class MonitoringShown(Fact):
    """Recorded when a person first sees figures that reach beyond those they have seen."""

    TYPE = "monitoring.shown"
    person: str
    first_day: date
    last_day: date

    def identity(self) -> tuple[str | int, ...]:
        return (self.person, str(self.first_day), str(self.last_day))


FACTS: dict[str, type[Fact]] = {
    kind.TYPE: kind
    for kind in (
        MonitoringSet,
        MonitoringEnded,
        AlertRaised,
        AlertSent,
        AlertAcknowledged,
        MonitoringShown,
    )
}


class MonitoringState(ChainState):
    settings: MonitoringSet | None = None
    on: bool = False
    open: dict[str, int] = Field(default_factory=dict)
    """The alerts that nobody has acknowledged, each with the client's purges before it."""
    relearn: dict[str, bool] = Field(default_factory=dict)
    """By acknowledged alert, whether its baseline is to be learnt again."""
    shown: dict[str, tuple[date, date]] = Field(default_factory=dict)
    """By person, the first and the last day whose figures they have seen."""

    @classmethod
    async def load(cls, store: Store, client: str) -> Self:
        head = await store.ledger.head(PREFIX + client)
        return cls.from_bytes(head.state if head else None)

    def fold(self, event: Event) -> None:
        super().fold(event)
        match event.fact(FACTS[event.type]):
            case MonitoringSet() as settings:
                self.settings, self.on = settings, True
            case MonitoringEnded():
                self.on = False
            case AlertRaised(alert=alert, purges=purges):
                self.open[alert] = purges
            case AlertAcknowledged(alert=alert, relearn=relearn):
                del self.open[alert]
                self.relearn[alert] = relearn
            case MonitoringShown(person=person, first_day=first, last_day=last):
                days = (first, last, *self.shown.get(person, ()))
                self.shown[person] = (min(days), max(days))


def about_monitoring(state: MonitoringState, proposal: Proposal) -> str | None:
    """The reason to refuse `proposal`, or None."""
    kind = FACTS.get(proposal.type)
    if kind is None or proposal.version != kind.VERSION:
        return f"its type, in version {proposal.version}, is not a known event of this chain"
    if proposal.chain != PREFIX + proposal.client:
        return "the chain belongs to another client"
    try:
        return _about_fact(state, proposal.fact(kind))
    except ValueError:
        return f"its data is not that of {proposal.type}"


def _about_fact(state: MonitoringState, fact: Fact) -> str | None:
    latest = state.settings.number if state.settings else 0
    match fact:
        case MonitoringSet(number=number):
            return None if number == latest + 1 else "other settings came first"
        case MonitoringEnded(number=number) if number != latest:
            return "those are not the settings in force"
        case AlertAcknowledged(alert=alert) if alert not in state.open:
            return "no such alert is open"
    return None if latest else "monitoring was never turned on"
