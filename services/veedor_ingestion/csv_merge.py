"""Puts one conversation's rows in order, counting once those that several files share."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations, groupby

from veedor_ingestion.assembly import Draft
from veedor_ingestion.records import Rejected

_Said = tuple[object, ...]


@dataclass(slots=True)
class Row:
    part: tuple[int, int]
    """The file, and the section of it, that the row came from."""
    place: str
    number: int | None
    turn: Draft
    heading: dict[str, str]
    flagged: bool
    others: list[tuple[str, str]]

    @property
    def said(self) -> _Said:
        return tuple(map(self.turn.get, ("at", "role", "text", "tool", "caller", "message")))


class RowFault(Exception):
    def __init__(self, place: str, fault: Rejected) -> None:
        self.place, self.fault = place, fault


def conflict(row: Row, other: Row, field: str, cause: str) -> RowFault:
    return RowFault(row.place, Rejected("bad_value", field, f"{cause} (see {other.place})."))


def in_order(rows: list[Row]) -> list[Row]:
    if any(row.number is not None for row in rows):
        return _by_number(rows)
    parts = [list(part) for _, part in groupby(rows, key=lambda row: row.part)]
    if all(row.turn.get("at") for row in rows):
        return _by_time([sorted(part, key=_at) for part in parts])
    return _as_listed(parts)


def _at(row: Row) -> datetime:
    at: datetime = row.turn["at"]
    return at


def _by_number(rows: list[Row]) -> list[Row]:
    numbered: dict[int, Row] = {}
    for row in rows:
        if row.number is None:
            cause = "The row has no turn number, though others of its conversation do."
            raise RowFault(row.place, Rejected("missing_field", "turn", cause))
        first = numbered.setdefault(row.number, row)
        if first is not row and first.said != row.said:
            raise conflict(row, first, "turn", "Two different rows have the same turn number")
    return [numbered[number] for number in sorted(numbered)]


def _as_listed(parts: list[list[Row]]) -> list[Row]:
    """With nothing to sort by, one file must hold the whole, and the others a stretch of it."""
    whole = max(parts, key=len)
    for part in parts:
        if part is not whole and not _contains(whole, part):
            raise conflict(
                part[0],
                whole[0],
                "conversation_id",
                "Two files give this id different rows, with no turn numbers or times to join them",
            )
    return whole


def _contains(whole: list[Row], part: list[Row]) -> bool:
    outer, inner = [row.said for row in whole], [row.said for row in part]
    starts = range(len(outer) - len(inner) + 1)
    return any(outer[i] == inner[0] and outer[i : i + len(inner)] == inner for i in starts)


def _by_time(parts: list[list[Row]]) -> list[Row]:
    """A row counts as often as the one file that repeats it most."""
    if len(parts) == 1:
        return parts[0]
    parts.sort(key=lambda part: (_at(part[0]), _at(part[-1])))
    for one, other in combinations(parts, 2):
        if _disagree(one, other):
            cause = "Two files give this id different conversations"
            raise conflict(other[0], one[0], "conversation_id", cause)
    kept: dict[tuple[_Said, int], Row] = {}
    for part in parts:
        seen: Counter[_Said] = Counter()
        for row in part:
            seen[row.said] += 1
            kept.setdefault((row.said, seen[row.said]), row)
    return sorted(kept.values(), key=_at)


def _disagree(one: list[Row], other: list[Row]) -> bool:
    """Whether two files tell the same moments differently, rather than different moments."""
    ours, theirs = {row.said for row in one}, {row.said for row in other}
    if not ours & theirs:
        slots = [[(_at(row), row.turn["role"]) for row in part] for part in (one, other)]
        return len(set(slots[0])) > 1 and slots[0] == slots[1]
    only_ours = {_at(row) for row in one if row.said not in theirs}
    only_theirs = {_at(row) for row in other if row.said not in ours}
    return bool(only_ours & only_theirs) and not (_runs_into(one, other) or _runs_into(other, one))


def _runs_into(one: list[Row], other: list[Row]) -> bool:
    """Whether `one` ends as `other` begins, as exports do that overlap amid rows of equal time."""
    ours, theirs = [row.said for row in one], [row.said for row in other]
    return any(
        said == theirs[0] and ours[i:] == theirs[: len(ours) - i] for i, said in enumerate(ours)
    )
