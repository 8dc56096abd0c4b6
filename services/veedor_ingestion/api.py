"""Files and requests in; raw, canonical conversations out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from veedor.errors import BadInput
from veedor_ingestion.csv_conversations import Tables
from veedor_ingestion.csv_layout import find_header
from veedor_ingestion.formats import expected_formats
from veedor_ingestion.json_file import is_json_lines, read_json
from veedor_ingestion.records import BadRecord, DayOrder, ReadOptions, Record
from veedor_ingestion.source import check_present, head_of, text_of
from veedor_ingestion.spill import Grouper

if TYPE_CHECKING:
    from fastapi import APIRouter

__all__ = ["BadRecord", "DayOrder", "ReadOptions", "Record", "read", "router"]


def read(
    paths: Sequence[Path], options: ReadOptions, on_bytes: Callable[[int], None] | None = None
) -> Iterator[Record | BadRecord]:
    """Streams the conversations of `paths`; those of CSV files come last, once all are grouped.

    A fault of a whole file raises BadInput, possibly after some of its records. `on_bytes` is
    given the size of each piece read from disk, and the sizes add up to those of the files.
    """
    for path in paths:
        check_present(path)
    with closing(Grouper()) as grouper:
        tables = Tables(grouper, options)
        for path in paths:
            yield from _read_file(path, text_of(path, on_bytes), tables, options)
        yield from tables.records()


def _read_file(
    path: Path, rest: Iterator[str], tables: Tables, options: ReadOptions
) -> Iterator[Record | BadRecord]:
    head = head_of(rest)
    text = chain([head], rest)
    if not (opening := head.lstrip()[:1]):
        raise BadInput(f"{path}: The file is empty.")
    if is_json_lines(head):
        yield from read_json(text, path, True, options)
    elif header := find_header(head, only_complete=opening in "{["):
        tables.add(text, str(path), header)
    elif opening in "{[":
        yield from read_json(text, path, False, options)
    else:
        raise BadInput(
            f"{path}, line 1: The format is unknown: this is not JSON, and no line near the top "
            f"names the columns conversation_id, role and text. {expected_formats()}"
        )


def router() -> "APIRouter":
    """Intake over HTTP. Only a server pays for loading it."""
    from veedor_ingestion import routes

    return routes.router
