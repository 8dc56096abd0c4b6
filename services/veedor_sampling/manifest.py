"""The manifest: the population as sorted JSON Lines, one conversation to a line."""

import hashlib
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import NamedTuple

import orjson

from veedor.facts import PopulationClosed, Scope
from veedor.method import Method
from veedor.roster import numbered
from veedor.store import Member, Store
from veedor_sampling.design import Cell
from veedor_sampling.periods import day_of

_PART_LINES = 5000


class Line(NamedTuple):
    digest: str
    flagged: bool
    id: str
    cell: Cell

    def to_bytes(self) -> bytes:
        # Keys are in order and there are no floats, so this is RFC 8785.
        version, week = self.cell
        fields = {"digest": self.digest, "flagged": self.flagged, "id": self.id}
        return orjson.dumps(fields | {"stratum": {"version": version, "week": week}}) + b"\n"


def read_part(part: bytes) -> Iterator[Line]:
    for row in map(orjson.loads, part.splitlines()):
        cell = (row["stratum"]["version"], row["stratum"]["week"])
        yield Line(row["digest"], row["flagged"], row["id"], cell)


class ManifestWriter:
    """Turns members, in digest order, into parts of a fixed length, whatever the store's paging."""

    def __init__(self, scope: Scope, method: Method) -> None:
        self._scope, self._method = scope, method
        self._hash = hashlib.sha256()
        self._size = self._silent = self._outside = 0
        self._previous, self._copy = "", 0

    async def parts(self, intake: Store, client: str) -> AsyncIterator[bytes]:
        lines: list[bytes] = []
        async for page in intake.population.scan(client, self._scope.agent, self._scope.channel):
            lines += self._lines(page)
            while len(lines) >= _PART_LINES:
                yield self._part(lines[:_PART_LINES])
                del lines[:_PART_LINES]
        if lines:
            yield self._part(lines)

    def closed(self) -> PopulationClosed:
        return PopulationClosed(
            size=self._size,
            sha256=self._hash.hexdigest(),
            excluded_no_agent_turn=self._silent,
            outside_period=self._outside,
        )

    def _part(self, lines: list[bytes]) -> bytes:
        part = b"".join(lines)
        self._hash.update(part)
        self._size += len(lines)
        return part

    def _lines(self, members: Iterable[Member]) -> Iterator[bytes]:
        for member in members:
            inside, week = self._week(member)
            if not inside:
                self._outside += 1
            elif not member.has_agent_turn:
                self._silent += 1
            else:
                cell = (member.agent_version, week)
                yield Line(member.digest, member.flagged, self._id(member), cell).to_bytes()

    def _week(self, member: Member) -> tuple[bool, int | None]:
        """Whether the member is in scope, and its week."""
        period = self._scope.period
        if member.started is None:
            return self._scope.takes_undated, None
        if period is None:
            return False, None
        day = (day_of(member.started, period.timezone) - period.first_day).days
        return 0 <= day < period.days, day // self._method.week_days + 1

    def _id(self, member: Member) -> str:
        self._copy = self._copy + 1 if member.digest == self._previous else 1
        self._previous = member.digest
        return numbered(member.id, self._copy)
