"""People's names where they are spelt as identifiers: MariaLopez, mlopez, dni_perez.pdf.

The redactor reads prose, so it takes these for codes. Here each word is looked up on its own.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal, NamedTuple
from urllib.parse import unquote

from veedor.conversation import MARKER
from veedor_redaction.api import lexicon

Look = Literal["name", "short", "ambiguous", "unknown", "particle", "plain"]
"""Only ever a name; the same, but as short as an acronym; a name and a word; in no list."""

_LETTER = r"(?:%[Cc][2-5]%[89ABab][\dA-Fa-f]|[^\W\d_])"
_NOBODYS = (
    rf"{MARKER.pattern}|(?<![\w+.-])[\w+.-]+://(?:[\w-]+(?:\.[\w-]+)+(?![\w.@-]))?"
    r"|(?<![^\W_])(?:[\dA-Fa-f]{4,}|(?:[A-Za-z]*\d+){2,}+[A-Za-z]*|\d+[A-Za-z]+\d+)(?![^\W_])"
)
"""A marker, a link's scheme and host, and the letters of a random id."""
_TOKEN = re.compile(rf"{_NOBODYS}|({_LETTER}+)|%[\dA-Fa-f]{{2}}")
_ONE_LETTER = re.compile(_LETTER)
_JOINT = re.compile(r"[-_.+ ']?|%20")
_TO_A_KEY = re.compile(r"[-_./\\:=#]{1,3}|%2[Ff]|")
_A_CODE = re.compile(r"[A-Z]+[-_]?\d")
_OF_PEOPLE = re.compile(
    r"(?:customer|client|supplier|vendor|user|holder|payee|payer|borrower|applicant|employee|member"
    r"|contact|patient|person|cliente|proveedore?|fornecedore?|usuario|titulare?|beneficiario"
    r"|empleado|funcionario|contacto|contato|paciente|persona|pessoa|socio)s?|beneficiary|people"
)
_SAINTS = {"san", "sao", "santa", "santo"}
_OF_THE_TRADE = {"azure", "cassandra", "claude", "fiserv", "jenkins", "kyc"}
_NOT_PEOPLE = lexicon.CALENDAR | lexicon.NEVER_NAMES | _OF_THE_TRADE
_SHORTEST = 5


class _Word(NamedTuple):
    start: int
    end: int
    folded: str
    look: Look


def names_in(text: str) -> Iterator[tuple[int, int]]:
    """Where each one starts and ends."""
    words = list(_words(text))
    for first, last in _runs(text, words):
        run, before = words[first : last + 1], words[first - 1] if first else None
        opening = before if before and _joined(text, before, run[0]) else run[0]
        if _SAINTS & {opening.folded, run[0].folded}:
            continue
        if _is_evident(run) or (before and _is_someones_key(text, before, run)):
            yield run[0].start, run[-1].end


def _words(text: str) -> Iterator[_Word]:
    for token in (each for each in _TOKEN.finditer(text) if each[1]):
        letters = list(_ONE_LETTER.finditer(text, *token.span()))
        upper = [unquote(each[0]).isupper() for each in letters]
        humps = (n for n in range(1, len(upper)) if upper[n] and not all(upper[n - 1 : n + 2]))
        starts = [letters[n].start() for n in (0, *humps)]
        for start, end in pairwise([*starts, token.end()]):
            folded = _folded(text[start:end])
            yield _Word(start, end, folded, _look(folded))


def _folded(word: str) -> str:
    letters = unicodedata.normalize("NFKD", unquote(word).lower())
    return "".join(c for c in letters if not unicodedata.combining(c))


def _look(word: str) -> Look:
    flags = _flags(word)
    if word in lexicon.PARTICLES or len(word) == 1:
        return "particle"
    if word in _NOT_PEOPLE or _OF_PEOPLE.fullmatch(word):
        return "plain"
    if _only_a_name(word):
        return "name" if len(word) >= _SHORTEST else "short"
    if flags & lexicon.LISTED:
        return "plain" if flags & sum(lexicon.FREQUENT.values()) else "ambiguous"
    if flags:
        return "plain"
    if _is_glued(word):
        return "name"
    return "plain" if len(word) < _SHORTEST or _is_compound(word) else "unknown"


def _flags(word: str) -> int:
    return lexicon.lexicon().get(word, 0)


def _only_a_name(word: str) -> bool:
    otherwise = lexicon.ANY_ORDINARY | lexicon.COMMON | lexicon.PLACE
    return bool(_flags(word) & lexicon.LISTED) and not _flags(word) & otherwise


def _is_glued(word: str) -> bool:
    """A surname with a given name or an initial, and nothing between: marialopez, lopezm."""

    def fits(given: str, surname: str) -> bool:
        if not (_only_a_name(surname) and _flags(surname) & lexicon.SURNAME):
            return False
        named = len(given) >= 3 and len(surname) >= 4 and _only_a_name(given)
        return named or (len(given) == 1 and len(surname) >= _SHORTEST)

    return any(fits(one, other) or fits(other, one) for one, other in _halves(word))


def _is_compound(word: str) -> bool:
    """Of two ordinary words, as bankaccount is."""
    return any(
        all(len(half) >= 3 and _flags(half) & lexicon.ANY_ORDINARY for half in halves)
        and not _flags(halves[0]) & lexicon.GIVEN
        for halves in _halves(word)
    )


def _halves(word: str) -> Iterator[tuple[str, str]]:
    return ((word[:at], word[at:]) for at in range(1, len(word)))


def _runs(text: str, words: list[_Word]) -> Iterator[tuple[int, int]]:
    """The first and last of each stretch of joined words that could all be of one name."""
    breaks, number = [], 0
    for before, word in pairwise([*words[:1], *words]):
        number += not _joined(text, before, word) or "plain" in (before.look, word.look)
        breaks.append(number)
    for _, places in groupby(range(len(words)), breaks.__getitem__):
        if named := [at for at in places if words[at].look not in ("plain", "particle")]:
            yield named[0], named[-1]


def _joined(text: str, first: _Word, second: _Word) -> bool:
    return bool(_JOINT.fullmatch(text, first.end, second.start))


def _is_evident(run: list[_Word]) -> bool:
    """One that is only ever a name, or a short given name with another after it: AnaCruz."""
    named = [word for word in run if word.look in ("short", "ambiguous")]
    given = any(word.look == "short" and _flags(word.folded) & lexicon.GIVEN for word in named)
    return any(word.look == "name" for word in run) or (given and len(named) > 1)


def _is_someones_key(text: str, before: _Word, run: list[_Word]) -> bool:
    """What follows customers/ and the like needs less, unless it opens a code, as in CUST-17."""
    start = run[0].start
    cued = _OF_PEOPLE.fullmatch(before.folded) and _TO_A_KEY.fullmatch(text, before.end, start)
    if not cued or _A_CODE.match(text, start):
        return False
    if len(run) > 1 and any(_flags(word.folded) & lexicon.GIVEN for word in run):
        return True
    return any(word.look in ("short", "unknown") and len(word.folded) > 2 for word in run)
