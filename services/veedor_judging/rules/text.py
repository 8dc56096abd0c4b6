"""Finds a rubric's phrases in a turn, and gives back the turn's own words as the quote."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any

from veedor.conversation import MARKER
from veedor.rules import Phrases, compile_pattern, pattern_of

QUOTE_LENGTH = 300
LIST_ITEM = re.compile(r"\A(?:[-•·]|\d+[.)])")
_SHORT_QUOTE = 12
_LONG_TOKEN = 60
# Compact JSON has no spaces, so commas and braces part its tokens. Within a long one, words do.
_TOKENS = (re.compile(r"(?:[^\s,{}]|(?<=\d),(?=\d))+"), re.compile(rf"{MARKER.pattern}|\w+"))
_BREAK = re.compile(
    r"(?<=[.!?…])(?<!\b[SD]r\.)(?<!\b[SD]ra\.)(?<!\bM[rs]\.)(?<!\bMrs\.)(?<!\bUd\.)(?<!S/\.)"
    r"(?<!^\d\.)\s+|[\n\r\u2028\u2029]\s*",
    re.MULTILINE,
)
_EMPHASIS = re.compile(r"(?<!\*)\*{1,3}(?!\*)")
_APOSTROPHES = str.maketrans("’‘´`", "''''")
_NEGATION_REACH = 80


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES))
    return "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf", "Cs"))


def fold(text: str) -> str:
    """`text` without case, accents, Markdown emphasis or runs of white space."""
    return " ".join(_EMPHASIS.sub("", unaccented(text)).casefold().split())


@dataclass(frozen=True, order=True)
class Hit:
    """Where a phrase is, in folded text."""

    start: int
    end: int
    phrase: str = ""
    """Empty for a pattern, which would mean nothing to the reader of a dossier."""


class Text:
    """A turn's text, folded, with one sentence on each line."""

    def __init__(self, raw: str) -> None:
        self.raw = raw
        edges = [0, *(edge for gap in _BREAK.finditer(raw) for edge in gap.span()), len(raw)]
        self._spans = list(zip(edges[::2], edges[1::2], strict=True))
        self.sentences = [fold(raw[start:end]) for start, end in self._spans]
        self.starts = [0, *accumulate(len(each) + 1 for each in self.sentences)]
        self.folded = "\n".join(self.sentences)
        self._found: dict[Phrases, list[Hit]] = {}

    def sentence_at(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def find(self, phrases: Phrases) -> list[Hit]:
        if phrases not in self._found:
            self._found[phrases] = sorted(hits(self.folded, phrases))
        return self._found[phrases]

    def beside(self, hit: Hit, phrases: Phrases) -> list[Hit]:
        """The occurrences of `phrases` that start in the sentence of `hit`."""
        found, sentence = self.find(phrases), self.sentence_at(hit.start)
        first, last = (bisect_left(found, Hit(self.starts[sentence + n], 0)) for n in (0, 1))
        return found[first:last]

    def negated(self, hit: Hit, negations: Phrases) -> bool:
        start = max(self.starts[self.sentence_at(hit.start)], hit.start - _NEGATION_REACH)
        lead = self.folded[start : hit.start].rstrip(" \"'«“")
        return any(each.end == len(lead) for each in hits(lead, negations))

    def says(self, phrases: Phrases, negations: Phrases, except_with: Phrases = ()) -> list[Hit]:
        return [
            hit
            for hit in self.find(phrases)
            if not self.negated(hit, negations) and not self.beside(hit, except_with)
        ]

    def quote(self, hit: Hit) -> str:
        first, last = self.sentence_at(hit.start), self.sentence_at(max(hit.start, hit.end - 1))
        start, end = self._spans[first][0], self._spans[last][1]
        if end - start < _SHORT_QUOTE:
            start = self._spans[max(first - 1, 0)][0]
            end = self._spans[min(last + 1, len(self._spans) - 1)][1]
        opens, closes = self._raw_position(first, hit.start), self._raw_position(last, hit.end)
        return excerpt(self.raw[start:end], opens - start, closes - start)

    def _raw_position(self, sentence: int, position: int) -> int:
        start, end = self._spans[sentence]
        offset = position - self.starts[sentence]
        return start + bisect_left(
            range(start, end), offset, key=lambda edge: len(fold(self.raw[start:edge]))
        )


def excerpt(text: str, first: int = 0, last: int = 0) -> str:
    """A literal piece of `text`, short enough to read, that shows `text[first:last]` if it fits."""
    if len(text) <= QUOTE_LENGTH:
        return text.strip()
    lead = max(0, QUOTE_LENGTH - max(0, last - first)) // 3
    start = max(0, min(first - lead, len(text) - QUOTE_LENGTH))
    end = start + QUOTE_LENGTH
    shown = last if last <= end else 0
    return text[min(_cut(text, start)[1], first) : max(_cut(text, end)[0], shown)].strip()


def _cut(text: str, at: int) -> tuple[int, int]:
    """The nearest places before and after `at` that split no word, number or marker."""
    for token in _TOKENS:
        near = token.finditer(text, max(0, at - _LONG_TOKEN), at + _LONG_TOKEN)
        start, end = next(
            (each.span() for each in near if each.start() < at < each.end()), (at, at)
        )
        if end - start < _LONG_TOKEN:
            return start, end
    return at, at


def hits(folded: str, phrases: Phrases) -> Iterator[Hit]:
    for phrase in phrases:
        name = phrase if pattern_of(phrase) is None else ""
        for match in _compiled(phrase).finditer(folded):
            if match.end() > match.start():
                yield Hit(match.start(), match.end(), name)


def holds(folded: str, phrases: Phrases) -> bool:
    return any(hits(folded, phrases))


@lru_cache(maxsize=8192)
def _compiled(phrase: str) -> Any:
    pattern = pattern_of(phrase)
    if pattern is not None:
        return compile_pattern(unaccented(pattern))
    words = unaccented(phrase).casefold().replace(",", " , ").split()
    body = _joined([word for word in words if word != ","])
    before = r"(?<!\w)" if re.match(r"\w", words[0] if words else "") else ""
    after = r"(?!\w)" if re.search(r"[\w*]$", words[-1] if words else "") else ""
    return re.compile(before + body + after)


def _joined(words: list[str]) -> str:
    """Commas between words are optional, and `...` skips up to four words of the sentence."""
    parts: list[str] = []
    for word in words:
        if word == "...":
            parts.append(r"(?:,? \S+){0,4}?" if parts else "")
        else:
            gap = r"(?: ?,\s*|\s+)" if any(parts) else ""
            stem = re.escape(word.strip("*")).replace(",", r",\s?")
            parts.append(gap + stem + (r"\w*" if word.endswith("*") else ""))
    return "".join(parts)
