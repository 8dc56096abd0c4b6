"""A reconstruction's parts in the reader's words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from veedor.canonical import canonical
from veedor_console.language import Words
from veedor_decisions.api import WITHHELD, Finding, Read, Reconstruction

__all__ = [
    "WITHHELD",
    "detail",
    "flattened",
    "instant",
    "readers",
    "sentence",
    "source_state",
    "value",
]

_TERMS = {
    "tier_missing": "tier",
    "tier_understated": "tier",
    "time_in_future": "event",
    "outcome_contradicts": "result",
    "input_changed": "detail",
    "record_erased": "detail",
}
"""The findings whose detail is the product's own word, with the family that has it."""
_OUT_OF_FORCE = ("policy_not_in_force", "component_not_in_force", "withdrawn_before_write")
_LEAVES = re.compile(r"(\w+) leaves (.+), but the state was (.+)")
_BEFORE = re.compile(r"(\w+) comes before (\w+)")


def sentence(t: Words, finding: Finding) -> str:
    return t(f"decisions.code.{finding.code}")


def detail(t: Words, finding: Finding) -> str:
    code, said = finding.code, finding.detail or ""
    if code in _TERMS:
        return t.term(f"decisions.{_TERMS[code]}", said.partition("; `")[0])
    if (code, said) == ("rule_differs", "no action"):
        return t("decisions.no_action")
    if code in _OUT_OF_FORCE:
        version, _, why = said.rpartition(": ")
        return f"{version}: {t.term('decisions.detail', why)}"
    return _transition(t, said) if code == "transitions_broken" else said


def _transition(t: Words, said: str) -> str:
    if found := _LEAVES.fullmatch(said):
        event = t.term("decisions.event", found[1])
        actual = t("decisions.no_state") if found[3] == "none" else found[3]
        return t("decisions.leaves", event=event, stated=found[2], actual=actual)
    if found := _BEFORE.fullmatch(said):
        first, second = (t.term("decisions.event", each) for each in found.groups())
        return t("decisions.comes_before", first=first, second=second)
    return said


def source_state(shown: Reconstruction, number: int) -> str:
    if any(gap.code == "input_changed" and gap.input == number for gap in shown.gaps):
        return "changed"
    return "matches" if number in shown.files_checked else "unchecked"


def instant(stated: str) -> datetime:
    return datetime.fromisoformat(stated)


def value(stated: object) -> str:
    if isinstance(stated, tuple):
        return ", ".join(canonical(each).decode() for each in stated)
    return stated if isinstance(stated, str) else canonical(stated).decode()


def flattened(stated: object, path: str = "") -> Iterator[tuple[str, object]]:
    """Each value of an event, under the name that its sender gave it."""
    if isinstance(stated, dict):
        for name, each in stated.items():
            yield from flattened(each, f"{path}.{name}" if path else name)
    elif isinstance(stated, list):
        for number, each in enumerate(stated, 1):
            yield from flattened(each, f"{path}.{number}" if stated[1:] else path)
    elif stated is not None:
        yield path, stated


class Reading(NamedTuple):
    reader: str
    roles: tuple[str, ...]
    withheld: bool
    purposes: Counter[str]
    last: datetime


def readers(reads: Sequence[Read]) -> list[Reading]:
    """The latest first, with a row for each reader and their roles."""
    rows: dict[tuple[str, tuple[str, ...], bool], Reading] = {}
    for read in reversed(reads):
        who = read.reader, read.roles, read.withheld
        rows.setdefault(who, Reading(*who, Counter(), read.at)).purposes[read.purpose] += 1
    return list(rows.values())
