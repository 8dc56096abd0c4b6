"""Alerts as people and webhooks are told of them."""

from collections.abc import Mapping
from typing import Literal

from veedor.conversation import Instant
from veedor.events import Event
from veedor.model import Model
from veedor.monitoring import PREFIX, AlertAcknowledged, AlertRaised, AlertSent
from veedor.store import read_events
from veedor_monitoring.board import REST, Board, Place
from veedor_monitoring.plan import Watched

_KINDS = (AlertRaised, AlertSent, AlertAcknowledged)


class Where(Model):
    """A segment. A name is null where the client gave none, or where `rest` covers it."""

    id: str
    agent: str | None
    agent_version: str | None
    kind: str | None
    rest: Literal["kinds", "all"] | None
    """It gathers what found no room: a version's further kinds of case, or anything."""


class Alert(Model):
    id: str
    raised_at: Instant
    segment: Where
    measure: str
    """The name of a sign, or `criterion`."""
    criterion: str | None
    new_kind: bool
    """A new kind of case has started badly. The baseline is then that of the other segments."""
    baseline_rate: float
    baseline_size: int
    faults: int
    size: int
    """The run that raised it. It was picked for being bad, so its rate overstates the shift."""
    delivered: bool | None
    """False if it was given up. Null while the webhook is being tried, or if there is none."""
    tries: int
    """Of the webhook, so far."""
    acknowledged_by: str | None
    relearn: bool | None


def where(segment: str, names: Mapping[str, str]) -> Where:
    place = Place.named(segment)
    return Where(
        id=segment,
        agent=names.get(place.agent),
        agent_version=names.get(place.version),
        kind=names.get(place.kind),
        rest="all" if place.agent == REST else "kinds" if place.kind == REST else None,
    )


async def alerts_of(watched: Watched, board: Board) -> list[Alert]:
    """Since the last purge, the latest first."""
    types = [kind.TYPE for kind in _KINDS]
    events = await read_events(watched.store.ledger, PREFIX + watched.client, types=types)
    purges, later = watched.settings.purges, {(e.type, str(e.data["alert"])): e for e in events}
    raised = [e for e in events if e.states(AlertRaised) and e.data["purges"] == purges]
    facts = [event.fact(AlertRaised) for event in raised]
    tags = {tag for each in facts for tag in (each.measure, *Place.named(each.segment))}
    names = await watched.names(tags)
    tries = {notice.raised.alert: notice.tries for notice in board.notices}
    return [_alert(event, later, names, tries) for event in reversed(raised)]


def _alert(
    event: Event,
    later: Mapping[tuple[str, str], Event],
    names: Mapping[str, str],
    tries: Mapping[str, int],
) -> Alert:
    raised = event.fact(AlertRaised)
    sent, seen = (later.get((kind.TYPE, raised.alert)) for kind in _KINDS[1:])
    return Alert(
        id=raised.alert,
        raised_at=event.at,
        segment=where(raised.segment, names),
        measure="criterion" if raised.measure in names else raised.measure,
        criterion=names.get(raised.measure),
        new_kind=raised.new_kind,
        **raised.model_dump(include={"baseline_rate", "baseline_size", "faults", "size"}),
        delivered=sent.fact(AlertSent).delivered if sent else None,
        tries=sent.fact(AlertSent).tries if sent else tries.get(raised.alert, 0),
        acknowledged_by=seen.actor if seen else None,
        relearn=seen.fact(AlertAcknowledged).relearn if seen else None,
    )
