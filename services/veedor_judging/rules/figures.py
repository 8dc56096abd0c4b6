"""Reads numbers as people write them: 1.234,56 and 1,234.56, 1 500, 2 mil."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from veedor.rules import Phrases
from veedor_judging.rules.text import Hit, Text

_NUMBER = re.compile(
    r"(?<![\d_])(?<!\d[.,])"
    r"(?P<digits>[1-9]\d{0,2}(?P<group>[.,' ])\d{3}(?:(?P=group)\d{3}){0,4}(?!\d)"
    r"(?:(?!(?P=group))[.,]\d{1,6})?|\d{1,18}(?:[.,]\d{1,20})?)(?!\d)"
    r"(?P<scale>k\b| ?(?:mil|thousand|millon(?:es)?|milh(?:ao|oes)|millions?)\b)?"
)
_HIDDEN = re.compile(r"\[(?!(?:name|email|address|place|birthdate|user)_)[a-z_]+_\d+\]")
_PERCENT = re.compile(r" ?(?:%|por ?ci?ento\b|per ?cent\b)")
_DATE_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d(?:t[\d:.]+)?|\d\d?/\d\d?/\d{2,4}|\d\d?:\d\d(?::\d\d)?")


@dataclass(frozen=True)
class Figure:
    hit: Hit
    value: Decimal
    readings: frozenset[Decimal]
    """`value` takes 1.234 for a thousand and more, but its writer may mean a decimal point."""
    parts: frozenset[Decimal]
    """In a tool's result, 120,450 may also be a list of two."""


def figures(folded: str) -> Iterator[Figure]:
    """Every number in folded text, but for dates, times and the numbers of markers."""
    blanked = _DATE_OR_TIME.sub(lambda match: "#" * len(match[0]), folded)
    return (_figure(match) for match in _NUMBER.finditer(blanked))


def _figure(match: re.Match[str]) -> Figure:
    digits, group, scale = match["digits"], match["group"], (match["scale"] or "").strip()
    value = Decimal((digits.replace(group, "") if group else digits).replace(",", "."))
    others, parts = set[Decimal](), set[Decimal]()
    if group in (".", ",") and len(re.findall(r"\D", digits)) == 1:
        others.add(Decimal(digits.replace(",", ".")))
    if group in (",", " "):
        parts.update(Decimal(part.replace(",", ".")) for part in digits.split(group))
    if scale:
        value *= 1000 if scale in ("k", "mil", "thousand") else 1_000_000
    return Figure(Hit(*match.span()), value, frozenset({value, *others}), frozenset(parts))


def hidden_figures(text: Text) -> list[Hit]:
    """The markers that may stand for a number: redaction can take an amount for an id."""
    return [Hit(*match.span()) for match in _HIDDEN.finditer(text.folded)]


def money(text: Text, currencies: Phrases) -> list[Figure]:
    priced = is_priced(text, currencies)
    return (
        [each for each in figures(text.folded) if priced(each.hit)] if text.find(currencies) else []
    )


def is_priced(text: Text, currencies: Phrases) -> Callable[[Hit], bool]:
    """A test for having a currency straight before or after."""
    signs = text.find(currencies)
    ends, starts = {sign.end for sign in signs}, {sign.start for sign in signs}

    def priced(hit: Hit) -> bool:
        before = hit.start - (text.folded[hit.start - 1 : hit.start] in (" ", "-"))
        gap = next(each for each in (" de ", " ", "") if text.folded.startswith(each, hit.end))
        after = hit.end + len(gap)
        return before in ends or (after in starts and not _opens_amount(text.folded, after))

    return priced


def _opens_amount(folded: str, position: int) -> bool:
    """In "2 $50 vouchers" the sign belongs to the 50."""
    return (
        re.match(r"[^\s\d.,]{1,3}\d|[a-z]{1,2}\$ \d", folded[position : position + 6]) is not None
    )


def percentages(text: Text) -> list[Figure]:
    return [each for each in figures(text.folded) if is_percent(text, each.hit)]


def is_percent(text: Text, hit: Hit) -> bool:
    return _PERCENT.match(text.folded, hit.end) is not None
