"""A whole file from a browser. It is read in memory, and nothing is sent until all of it is."""

import asyncio
import sys
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from typing import TYPE_CHECKING, NamedTuple
from zoneinfo import ZoneInfo

from pydantic import Field

from veedor.errors import BadInput, require
from veedor.model import Model
from veedor_ingestion.files import records_of
from veedor_ingestion.finding import Workbook, contents_of
from veedor_ingestion.network import within_limit
from veedor_ingestion.records import BadRecord, Code, ReadOptions, Record, Rejected
from veedor_ingestion.source import Held, bytes_of
from veedor_ingestion.spill import Grouper
from veedor_ingestion.watcher import Watcher

if TYPE_CHECKING:
    from veedor.front import Front

LARGEST_UPLOAD = 50_000_000
LARGEST_UNPACKED = 100_000_000
"""Bytes of a file once decompressed, and of its conversations in canonical form."""
_PROBLEMS_SHOWN = 10
_LONGEST_NAME = 100

RedactLabel = Callable[[str | None], str | None]


class Group(Model):
    """The conversations of one agent and channel, labelled as an audit's scope labels them."""

    agent: str | None
    channel: str | None
    conversations: int
    undated: int
    first_day: date | None
    last_day: date | None
    """Both in the time zone that the file was read with."""


class Uploaded(Model):
    accepted: int
    repeats: int
    """Further copies of an accepted conversation, which count once."""
    skipped: dict[Code, int]
    problems: tuple[str, ...]
    """The place and cause of the first few that were skipped, then any files or sheets not read."""
    groups: tuple[Group, ...]
    """The largest first."""
    held: frozenset[bytes] = Field(default=frozenset(), exclude=True, repr=False)
    """The id of each accepted conversation, or else its content. They are not redacted."""


async def upload(
    front: "Front",
    client: str,
    name: str,
    data: bytes,
    options: ReadOptions,
    skip_bad: bool,
    redact_label: RedactLabel,
) -> Uploaded:
    """Sealed and on the bus when it returns. The caller checks the role and the agreement.

    `redact_label` is that of `veedor_redaction.api`, which one service cannot import of another.
    """
    from veedor_ingestion.sealer import Sealer

    sealer, file = await Sealer.of(front, client), Held(_shown(name), data)
    # In a thread of its own: on that of the ports, every other request would wait for it.
    bodies, uploaded = await asyncio.to_thread(_read, file, options, skip_bad, redact_label)
    await sealer.send_conversations(bodies)
    return uploaded


def _shown(name: str) -> str:
    last = name.replace("\\", "/").rpartition("/")[2]
    return "".join(filter(str.isprintable, last))[-_LONGEST_NAME:] or "The file"


def _read(
    file: Held, options: ReadOptions, skip_bad: bool, redact_label: RedactLabel
) -> tuple[list[bytes], Uploaded]:
    _check_size(file)
    sifting = _Sifting(file, ZoneInfo(options.timezone), skip_bad)
    options = replace(options, watcher=sifting, largest_workbook=LARGEST_UNPACKED)
    for record in records_of([file], options, Grouper(memory=sys.maxsize)):
        sifting.take(record)
    # Every version goes, or the order of the file would choose among them.
    kept = {key: each for key, each in sifting.found.items() if key not in sifting.clashing}
    if not kept:
        first = "".join(f" {problem}" for problem in sifting.problems[:1])
        raise BadInput(f"{file}: The file holds no conversation that can be taken.{first}")
    return [each.body for each in kept.values()], Uploaded(
        accepted=len(kept),
        repeats=sifting.repeats,
        skipped=sifting.skipped,
        problems=(*sifting.problems, *sifting.aside),
        groups=_groups(kept.values(), cache(redact_label)),
        held=frozenset(key.encode() if isinstance(key, str) else key for key in kept),
    )


def _check_size(file: Held) -> None:
    require(
        len(file.data) <= LARGEST_UPLOAD,
        f"{file}: The file is over {LARGEST_UPLOAD:,} bytes; compress it with gzip, or split it.",
    )
    size = 0
    # Damage is left to the reader, which can tell its line.
    with suppress(EOFError, OSError, zlib.error, zipfile.BadZipFile):
        for part in _unpacked_sizes(file):
            _check_unpacked(file, size := size + part)


def _unpacked_sizes(file: Held) -> Iterator[int]:
    for inner, _ in contents_of(file, Watcher(), None):
        if not isinstance(inner, Workbook):
            yield from map(len, bytes_of(inner, None))
        else:
            yield inner.unpacked


def _check_unpacked(file: Held, size: int) -> None:
    if size > LARGEST_UNPACKED:
        raise BadInput(f"{file}: Unpacked, the file is over {LARGEST_UNPACKED:,} bytes; split it.")


class _Found(NamedTuple):
    body: bytes
    place: str
    agent: str | None
    channel: str | None
    day: date | None


@dataclass(repr=False)
class _Sifting(Watcher):
    file: Held
    zone: ZoneInfo
    skip_bad: bool
    found: dict[str | bytes, _Found] = field(default_factory=dict)
    """By id, or by content for those that have none."""
    clashing: set[str | bytes] = field(default_factory=set)
    skipped: Counter[Code] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    aside: list[str] = field(default_factory=list)
    repeats: int = 0
    size: int = 0

    def passed_over(self, name: str, why: str) -> None:
        if len(self.aside) < _PROBLEMS_SHOWN:
            self.aside.append(f"Passed over {name}: {why}.")

    def take(self, record: Record | BadRecord) -> None:
        if isinstance(record, Record):
            try:
                return self._keep(record, within_limit(record.conversation.to_bytes()))
            except Rejected as fault:
                record = fault.at(record.place)
        return self._reject(record)

    def _keep(self, record: Record, body: bytes) -> None:
        self.size += len(body)
        _check_unpacked(self.file, self.size)
        sent, key = record.conversation, record.conversation.id or body
        day = sent.started_at.astimezone(self.zone).date() if sent.started_at else None
        if (first := self.found.get(key)) is None:
            self.found[key] = _Found(body, record.place, sent.agent, sent.channel, day)
        elif first.body == body:
            self.repeats += 1
        elif key not in self.clashing:
            self.clashing.add(key)
            raise Rejected(
                "conflicting_id", "id", f"The same id has other content at {first.place}."
            )

    def _reject(self, bad: BadRecord) -> None:
        if not self.skip_bad:
            raise BadInput(f"{bad} Nothing was taken: mend the record, or skip bad records.")
        self.skipped[bad.code] += 1
        if len(self.problems) < _PROBLEMS_SHOWN:
            self.problems.append(str(bad))


def _groups(kept: Iterable[_Found], redact_label: RedactLabel) -> tuple[Group, ...]:
    days: dict[tuple[str | None, str | None], list[date | None]] = {}
    for each in kept:
        days.setdefault((redact_label(each.agent), redact_label(each.channel)), []).append(each.day)
    groups = (
        Group(
            agent=agent,
            channel=channel,
            conversations=len(theirs),
            undated=theirs.count(None),
            first_day=min(filter(None, theirs), default=None),
            last_day=max(filter(None, theirs), default=None),
        )
        for (agent, channel), theirs in days.items()
    )
    return tuple(sorted(groups, key=lambda group: -group.conversations))
