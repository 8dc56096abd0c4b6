"""Which audits a client's conversations make: one for each agent, channel and sub-period."""

import hashlib
import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from veedor.facts import Period, Scope
from veedor.method import Method
from veedor.store import Population


@dataclass(frozen=True)
class Window:
    """The dates asked for. An open end follows the data."""

    timezone: str
    first_day: date | None = None
    last_day: date | None = None

    def holds(self, day: date) -> bool:
        return (self.first_day or day) <= day <= (self.last_day or day)


@dataclass(frozen=True)
class Survey:
    scopes: dict[Scope, str]
    """Each scope, with a digest that changes whenever its conversations do."""
    outside: int
    """Conversations of no scope, because they are outside the window."""
    unanswered: int
    """Conversations of no scope, because the agent has no turn in their whole period."""


def day_of(seconds: int, timezone: str) -> date:
    return datetime.fromtimestamp(seconds, ZoneInfo(timezone)).date()


def split(first_day: date, last_day: date, timezone: str, method: Method) -> list[Period]:
    """Equal sub-periods; where the days do not divide evenly, the first ones are a day longer."""
    days = (last_day - first_day).days + 1
    parts = math.ceil(days / method.max_period_days)
    length, longer = divmod(days, parts)
    starts = [first_day + timedelta(at * length + min(at, longer)) for at in range(parts + 1)]
    return [
        Period(
            first_day=starts[at],
            last_day=starts[at + 1] - timedelta(1),
            timezone=timezone,
            part=at + 1,
            parts=parts,
        )
        for at in range(parts)
    ]


async def survey(population: Population, client: str, window: Window, method: Method) -> Survey:
    scopes: dict[Scope, str] = {}
    outside = unanswered = 0
    for agent, channel in await population.groups(client):
        state = hashlib.sha256()
        days: dict[date | None, int] = {}
        active: set[date | None] = set()
        async for page in population.scan(client, agent, channel):
            for member in page:
                state.update(member.digest.encode())
                day = None if member.started is None else day_of(member.started, window.timezone)
                days[day] = days.get(day, 0) + 1
                if member.has_agent_turn:
                    active.add(day)
        found = list(_scopes(agent, channel, days, active, window, method))
        scopes |= dict.fromkeys(found, state.hexdigest())
        for day, count in days.items():
            if day and not window.holds(day):
                outside += count
            elif not any(_takes(scope, day) for scope in found):
                unanswered += count
    return Survey(scopes, outside, unanswered)


def holds(scope: Scope, started: int | None) -> bool:
    """Whether a conversation that started then, in seconds, is of the scope's period."""
    timezone = scope.period.timezone if scope.period else "UTC"
    return _takes(scope, None if started is None else day_of(started, timezone))


def _takes(scope: Scope, day: date | None) -> bool:
    if day is None:
        return scope.takes_undated
    return scope.period is not None and scope.period.first_day <= day <= scope.period.last_day


def _scopes(
    agent: str | None,
    channel: str | None,
    days: Collection[date | None],
    active: Collection[date | None],
    window: Window,
    method: Method,
) -> Iterator[Scope]:
    """Conversations with no time join a single period; among several, they are audited apart."""
    dated = [day for day in days if day and window.holds(day)]
    first = window.first_day or min(dated, default=None)
    last = window.last_day or max(dated, default=None)
    periods = split(first, last, window.timezone, method) if first and last else []
    single = len(periods) == 1
    for period in periods if single else [*periods, None]:
        scope = Scope(
            agent=agent, channel=channel, period=period, takes_undated=single or not period
        )
        if any(_takes(scope, day) for day in active):
            yield scope
