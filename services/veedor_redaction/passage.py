"""A piece of text as the detectors read it, and what they report about it."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote

from veedor.conversation import MARKER

Kind = Literal[
    "NAME", "ID", "CARD", "ACCOUNT", "EMAIL", "PHONE", "SECRET", "USER", "ADDRESS", "BIRTHDATE",
    "DIGITS", "KEEP",
]  # fmt: skip
"""A kind of marker, or KEEP for a stretch that the judge needs and no guess may hide."""

HIDDEN = "\x00"
"""Fills the place of a marker in folded text, so that no detector reads the marker as words."""

TOKEN = re.compile(r"[^\W\d_]+|\d+")

_INVISIBLE = "\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff"
_URL_ENCODED = (
    r"(?i:%(?:25){0,2}(?:0[9ad]|2[0-9a-f]|3[a-f]|40|5[b-f]|7[b-e]"
    r"|(?:c[2-9a-f]|e2%(?:25){0,2}8[01])%(?:25){0,2}[89ab][0-9a-f]))"
)
"""Signs and accented letters only: "10%de" and "5%612345678" are not encoded."""
_DISGUISE = re.compile(rf"[\\%{_INVISIBLE}]")
_DISGUISED = re.compile(
    rf"\\++(?:u([0-9a-fA-F]{{4}})|x([0-9a-fA-F]{{2}})|([nrt\"'/]))?|[{_INVISIBLE}]"
    rf"|({_URL_ENCODED})"
)
_IS_INVISIBLE = re.compile(f"[{_INVISIBLE}]").match
_CONTROLS = {"n": "\n", "r": "\n", "t": " "}
_LOOKALIKES = dict(zip("’‘´“”‐‑‒–—−ºªøłđıØŁĐ", "'''\"\"------°°oldiold", strict=True))


class Finding(NamedTuple):
    start: int
    end: int
    kind: Kind
    sure: bool = True
    """False for a guess, which gives way to a KEEP."""
    key: str = ""
    """The value apart from its spelling, where its letters and digits do not say it."""


class _Folding(dict[int, str]):
    """Lower case and no accents, one character for one, so that positions hold."""

    def __missing__(self, point: int) -> str:
        char = chr(point)
        base = unicodedata.normalize("NFKD", char)[0] if char.isalpha() or point > 0xFF00 else char
        if char.isdecimal():
            base = str(int(char))
        elif char.isspace() and char != "\n":
            base = " "
        self[point] = folded = _LOOKALIKES.get(char, base).lower()[0]
        return folded


_FOLDING = _Folding()


def fold(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_FOLDING)


def compact(folded: str) -> str:
    return folded if folded.isalnum() else "".join(TOKEN.findall(folded))


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(fold(words).split())


def _unescaped(match: re.Match[str]) -> str:
    code, letter = match[1] or match[2], match[3]
    if match[4]:
        code = f"{ord(unquote(unquote(unquote(match[4])))):x}"
    char = chr(int(code, 16)) if code else _CONTROLS.get(letter, letter) or match[0][0]
    return "" if _IS_INVISIBLE(char) else char


def _undisguised(raw: str) -> tuple[str, list[int]]:
    """`raw` without escapes, loose accents or invisible marks, and each character's place in it."""
    pieces: list[str] = []
    places: list[int] = []
    done = 0
    for match in _DISGUISED.finditer(raw):
        char = _unescaped(match)
        pieces += raw[done : match.start()], char
        places += range(done, match.start() + len(char))
        done = match.end()
    places += range(done, len(raw) + 1)
    return "".join(pieces) + raw[done:], places


class Passage:
    """`text` and `folded` have the same positions; findings are given in those."""

    __slots__ = ("_places", "folded", "has_digit", "raw", "text", "tokens", "words")

    def __init__(self, raw: str) -> None:
        self.raw = raw
        self.text, self._places = _undisguised(raw) if _DISGUISE.search(raw) else (raw, [])
        self.folded = fold(MARKER.sub(_blank, self.text) if "[" in raw else self.text)
        self.tokens: list[str] = TOKEN.findall(self.folded)
        self.words = set(self.tokens)
        self.has_digit = bool(self.tokens) and not "".join(self.tokens).isalpha()

    def in_raw(self, position: int) -> int:
        return self._places[position] if self._places else position

    def from_raw(self, position: int) -> int:
        return bisect_left(self._places, position) if self._places else position

    def located(self) -> Iterator[tuple[int, str]]:
        """Each token with its position."""
        find, position = self.folded.find, 0
        for token in self.tokens:
            position = find(token, position)
            yield position, token
            position += len(token)


def _blank(marker: re.Match[str]) -> str:
    return HIDDEN * len(marker[0])


class Context(NamedTuple):
    """What the rest of the conversation says about a passage."""

    language: str
    asked: frozenset[Kind] = frozenset()
    """What the other side has just asked for."""
    code_sent: bool = False
    """Whether a password or a one-time code has come up in the last few turns."""
    expiry_due: bool = False
    """Whether a card has come up lately, and this turn or its question speaks of expiry."""
