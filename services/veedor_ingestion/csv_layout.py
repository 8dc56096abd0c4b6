"""Finds a table's header and separator, and what each column means."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from veedor_ingestion.records import file_fault
from veedor_ingestion.vocabulary import column_named, folded

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_LONGEST_HEADER = 2**16


@dataclass(frozen=True)
class Header:
    line: int
    separator: str
    padded: bool
    """Whether a space follows each separator."""
    cells: list[str]


@dataclass(frozen=True)
class Layout:
    columns: dict[str, int]
    others: list[tuple[str, int]]
    width: int


def _candidates(head: str) -> Iterator[Header]:
    declared = _DECLARED.match(head)
    separators = declared[1] if declared and declared[1] not in '" ' else _SEPARATORS
    for number, line in enumerate(head.split("\n", 100)[:100], start=1):
        for separator in separators if len(line) < _LONGEST_HEADER else "":
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            padded = line.count(separator + " ") >= len(cells) - 1
            yield Header(number, separator, padded, [cell.strip() for cell in cells])


def _names(header: Header) -> set[str]:
    return set(filter(None, map(column_named, header.cells)))


def find_header(head: str, only_complete: bool) -> Header | None:
    """The first line that names every required column, or else the one that comes closest."""
    best, most = None, 1
    for header in _candidates(head):
        names = _names(header)
        if not _missing(names):
            return header
        if len(names) > most:
            best, most = header, len(names)
    return None if only_complete else best


def _missing(names: set[str]) -> list[str]:
    either = {
        "conversation_id": {"conversation_id", "thread_id"},
        "role": {"role"},
        "text": {"text", "message"},
    }
    return [name for name, options in either.items() if not names & options]


def _chosen(name: str, places: list[int], header: Header, file: str) -> int:
    """Among rival columns, the one that has the canonical name."""
    exact = [place for place in places if folded(header.cells[place]) == folded(name)]
    if len(exact or places) > 1:
        numbers = " and ".join(str(place + 1) for place in exact or places)
        raise file_fault(
            file,
            header.line,
            f"Columns {numbers} could each be {name}; give that name to one of them alone.",
        )
    return (exact or places)[0]


def layout_of(header: Header, file: str) -> Layout:
    if missing := _missing(_names(header)):
        raise file_fault(
            file,
            header.line,
            f"The header has no column for {' or '.join(missing)}. "
            "A CSV file needs conversation_id (or thread_id), role and text.",
        )
    rivals: dict[str, list[int]] = {}
    for place, cell in enumerate(header.cells):
        if name := column_named(cell):
            rivals.setdefault(name, []).append(place)
    if "text" not in rivals:
        rivals["text"] = rivals.pop("message")
    if "timestamp" in rivals:
        rivals.pop("date", None)
        rivals.pop("time", None)
    columns = {name: _chosen(name, places, header, file) for name, places in rivals.items()}
    named = [(cell, place) for place, cell in enumerate(header.cells) if cell]
    others = [(cell, place) for cell, place in named if place not in columns.values()]
    return Layout(columns, others, width=named[-1][1] + 1)
