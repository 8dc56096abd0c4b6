"""Personal names: a word with enough evidence starts one, and its neighbours extend it."""

import re
from collections.abc import Iterator
from functools import cache
from string import ascii_lowercase

from veedor_redaction.lexicon import (
    CALENDAR,
    COMMON,
    FREQUENT,
    GIVEN,
    NEVER_NAMES,
    ORDINARY,
    PARTICLES,
    PLACE,
    PROPER,
    SURNAME,
    lexicon,
)
from veedor_redaction.name_cues import CUE_WORDS, LEADS, NOT_FIRST, TITLES, VENUES, Cue, cue_before
from veedor_redaction.passage import HIDDEN, Context, Finding, Passage, compact, vocabulary

_LISTED = GIVEN | SURNAME
_ANY_ORDINARY = sum(ORDINARY.values())
_LONGEST_NAME = 8
_SHORT_REPLY = 4
_LONG_REPLY = 16
_INFLECTED = re.compile(
    r"[a-z]{3}(?:[aei]ndo(?:[lmst][aeo]s?)?|[aei]r[ao][mn]|mente|cao|coes|cion|ciones|[aei]mos|ou|ei"
    r"|[ai]d[oa]s?|[aei]r(?:[lmst][aeo]s?)?|ing|tion|ed|ly|avel|ivel|agem|mento|nh[oa]s|[aei]me)$"
    r"|(.)\1\1|^[^aeiouy]+$|(?:j[aeiu]|h[ae]|rs){2}"
)
_NOUN = re.compile(
    r"[a-z]{3}(?:cao|coes|cion|ciones|logia|grafia|dade|mente|encia|tion|tions|ismo)$"
)
_NAME_ENDING = re.compile(
    r"[a-z]{2}(?:son|ton|ley|lei|eide|ilda|aldo|ildo|lene|lina|[aeiou]l[yi]|[aeiou]n[yi]|mar|th|sha|ette|iel)$"
)
_PREPOSITIONS = vocabulary("a con com para pra pro pa de do da o la el y e with for to from and by")
_LETTERS = frozenset(ascii_lowercase)
_NEVER = NEVER_NAMES | _LETTERS
_GENERATIONS = vocabulary("filho filha neto neta sobrinho hijo junior")
_SPELT = re.compile(r"(?<![^\W_])(?<!')[a-z](?:([ -])[a-z](?![^\W_]))(?:\1[a-z](?![^\W_])){2,30}")
_SENTENCE_GAP = re.compile(r"[^\w ,&'\x00(/]|\d")
_CLAUSE_END = re.compile(r" ?(?:[,.!?;:)\n\x00\d]|[^\w\s]|$|x$)")
_LIST_GAP = re.compile(r",? (?:y|e|and|&|or|o|ou|not) |, ")


@cache
def _telling_flags(language: str) -> list[bool]:
    """For each set of flags, whether such a word can start a name without a cue."""
    return [
        bool(flags & GIVEN)
        or not (flags & ORDINARY[language] or (flags & _ANY_ORDINARY and not flags & SURNAME))
        for flags in range(2 * COMMON)
    ]


def find_names(passage: Passage, context: Context) -> Iterator[Finding]:
    flags_of, telling = lexicon().get, _telling_flags(context.language)
    notable = {w for w in passage.words - _NEVER if telling[flags_of(w, 0)] and w.isalpha()}
    cued = not CUE_WORDS.isdisjoint(passage.words)
    asked = "NAME" in context.asked
    if not (notable or cued or asked):
        return
    reading = _Reading(passage, context)
    words, done, previous = reading.words, 0, ""
    for index, (_, word) in enumerate(words):
        worth_a_look = word in notable or (
            (asked or (cued and previous in LEADS)) and word not in _NEVER
        )
        previous = word
        if worth_a_look and index >= done and (cue := reading.starts_name(index)) is not None:
            first, last = reading.extent(index, done, cue)
            done = reading.after_name = last + 1
            yield Finding(words[first][0], reading.end(last), "NAME", sure=False)


def find_spelt(passage: Passage) -> Iterator[Finding]:
    """Letters given one by one, unless they spell an ordinary word."""
    if len(passage.words & _LETTERS) > 2:
        for letters in _SPELT.finditer(passage.folded):
            flags = lexicon().get(compact(letters[0]), 0)
            if flags & _LISTED or not flags:
                yield Finding(*letters.span(), "NAME", sure=False)


def looks_like_name(passage: Passage) -> bool:
    """For the value of a field called just "name", which may as well be a product's."""
    flags = [lexicon().get(word, 0) for word in passage.tokens if word not in PARTICLES]
    if passage.has_digit or not 0 < len(flags) <= _LONGEST_NAME or "_" in passage.folded:
        return False
    return (
        all(each & _LISTED or not each & (COMMON | PLACE) for each in flags)
        and any(each & _LISTED or not each for each in flags)
        or passage.tokens[0] in TITLES
    )


class _Reading:
    """The words of a passage, with what their spelling and the lexicon say of each."""

    def __init__(self, passage: Passage, context: Context) -> None:
        self.text, self.folded = passage.text, passage.folded
        self.words = list(passage.located())
        self.flags = lexicon().get
        self.ordinary = ORDINARY[context.language]
        self.frequent = FREQUENT[context.language]
        self.asked = "NAME" in context.asked
        self.shouted = passage.text.isupper()
        self.after_name = -1

    def end(self, index: int) -> int:
        start, word = self.words[index]
        return start + len(word)

    def gap(self, index: int) -> str:
        """What stands between a word and the one before."""
        return self.folded[self.end(index - 1) if index else 0 : self.words[index][0]]

    def capital(self, index: int) -> bool:
        start, word = self.words[index]
        return self.text[start].isupper() and not self.text[start : start + len(word)].isupper()

    def upper(self, index: int) -> bool:
        return self.text[self.words[index][0]].isupper()

    def marked(self, index: int) -> bool:
        """Capitalised where the start of a sentence does not explain it."""
        if not self.capital(index):
            return False
        gap = self.gap(index)
        return (index > 0 or HIDDEN in gap) and not _SENTENCE_GAP.search(gap)

    def eligible(self, index: int) -> bool:
        start, word = self.words[index]
        if len(word) < 2 or word in NEVER_NAMES or word in TITLES or not word.isalpha():
            return False
        end = start + len(word)
        in_code = self.folded[start - 1 : start].isdigit() or self.folded[end : end + 1].isdigit()
        return not in_code and not self.folded.startswith("'t", end)

    def unknown(self, index: int) -> bool:
        """In no list, and not shaped like a verb form, an acronym or laughter."""
        word = self.words[index][1]
        if self.flags(word) or len(word) < 3 or not word.isalpha() or self.acronym(index):
            return False
        return not (_NOUN if self.marked(index) else _INFLECTED).search(word[-24:])

    def acronym(self, index: int) -> bool:
        short = len(self.words[index][1]) < 5
        return short and self.upper(index) and not self.capital(index) and not self.shouted

    def rare(self, index: int) -> bool:
        """Short and seldom used, as nicknames are, even those that happen to be words."""
        word = self.words[index][1]
        if self.flags(word, 0) & (COMMON | PLACE) or self.acronym(index):
            return False
        return len(word) < 8 and not _INFLECTED.search(word)

    def clear_name(self, index: int) -> bool:
        """A listed name that is no ordinary word of the conversation's language."""
        word = self.words[index][1]
        flags = self.flags(word, 0)
        if flags & (self.ordinary | PLACE) or word in CALENDAR or not flags & _LISTED:
            return False
        return not flags & _ANY_ORDINARY or self.capital(index)

    def starts_name(self, index: int) -> Cue | None:
        word = self.words[index][1]
        if not self.eligible(index) or (word in NOT_FIRST and not self._surname_first(index)):
            return None
        cue = cue_before(self.folded, self.words, index)
        if cue < Cue.PERSON and self._names_a_place(index, cue):
            return None
        if cue < Cue.PERSON and index == self.after_name + 1 and self._listed_after_name(index):
            cue = Cue.PERSON
        found = (
            (cue > Cue.NONE and self._fits_cue(index, cue))
            or (self.asked and self._answers(index))
            or self._stands_alone(index)
        )
        return cue if found else None

    def _surname_first(self, index: int) -> bool:
        """Neto, Primo and De open a name only where one is announced and they are capitalised."""
        return self.capital(index) and cue_before(self.folded, self.words, index) == Cue.NAMED

    def _names_a_place(self, index: int, cue: Cue) -> bool:
        if cue == Cue.AGAINST:
            return not (self.asked and len(self.words) <= _SHORT_REPLY)
        if cue == Cue.WHERE:
            return not self.flags(self.words[index][1], 0) & GIVEN
        following = index + 1 < len(self.words) and self.gap(index + 1) == " "
        return following and self.words[index + 1][1] in VENUES and self.upper(index + 1)

    def _listed_after_name(self, index: int) -> bool:
        between = self.folded[self.end(index - 2) : self.words[index][0]] if index > 1 else ""
        return self.after_name > 0 and bool(_LIST_GAP.fullmatch(between))

    def _fits_cue(self, index: int, cue: Cue) -> bool:
        word = self.words[index][1]
        flags, capital = self.flags(word, 0), self.capital(index)
        if flags & self.frequent and not (capital and flags & _LISTED):
            return bool(flags & GIVEN) and cue > Cue.ADDRESSED and self._completed(index, cue)
        if cue == Cue.NAMED:
            listed = bool(flags & (_LISTED | PROPER)) and not (
                self.acronym(index) and not flags & _LISTED
            )
            return capital or listed or self.unknown(index) or self.rare(index)
        if flags & PLACE or (word in CALENDAR and not flags & GIVEN):
            return cue == Cue.PERSON and bool(flags & GIVEN)
        if cue == Cue.PERSON:
            rare = not flags & self.ordinary and (
                capital or self.rare(index) or self.clear_name(index)
            )
            return (
                bool(flags & GIVEN or (capital and flags & SURNAME)) or rare or self.unknown(index)
            )
        if not self._ends_clause(index) or self.words[index - 1][1] in (
            "para",
            "con",
            "com",
            "with",
        ):
            return capital and bool(flags & GIVEN) and word not in CALENDAR
        return bool(flags & GIVEN) or (capital and not flags & self.ordinary)

    def _completed(self, index: int, cue: Cue) -> bool:
        return self._followed_by_name(index) or (cue == Cue.NAMED and self._ends_clause(index))

    def _answers(self, index: int) -> bool:
        word = self.words[index][1]
        flags, short = self.flags(word, 0), len(self.words) <= _SHORT_REPLY
        if flags & self.frequent:
            return bool(flags & _LISTED) and (len(self.words) == 1 or self._followed_by_name(index))
        if flags & PLACE or word in CALENDAR:
            return short and bool(flags & _LISTED)
        if self.clear_name(index) or self.unknown(index):
            return True
        if len(self.words) > _LONG_REPLY:
            return False
        if flags & GIVEN or (
            short and self.rare(index) and (len(self.words) == 1 or flags & PROPER)
        ):
            return True
        if flags & (SURNAME | PROPER):
            return (short and not self.acronym(index)) or self._followed_by_name(index)
        return short and self.capital(index) and self._followed_by_name(index)

    def _stands_alone(self, index: int) -> bool:
        word = self.words[index][1]
        flags = self.flags(word, 0)
        if self.upper(index) and not self.capital(index) and len(word) < 4:
            return bool(flags & GIVEN) and len(word) == 3 and self._followed_by_name(index)
        if self.clear_name(index):
            return self.capital(index) or len(word) > (2 if flags & GIVEN else 4)
        if self.unknown(index):
            if self.capital(index):
                return self.text[self.words[index][0] + 1 : self.end(index)].islower()
            governed = index > 0 and self.words[index - 1][1] in _PREPOSITIONS
            named = governed and bool(_NAME_ENDING.search(word[-8:]))
            return named or self._followed_by_name(index, unknown=False)
        if flags & GIVEN:
            return self._ambiguous_given(index, flags)
        if flags & (SURNAME | PROPER) and not flags & PLACE and self.capital(index):
            joins = not flags & self.ordinary or (bool(flags & SURNAME) and self.marked(index))
            return joins and self._followed_by_name(index, unknown=bool(flags & SURNAME))
        return False

    def _ambiguous_given(self, index: int, flags: int) -> bool:
        """Rosa, Luz, Will, June: a name only by its capital or its company."""
        if flags & self.frequent and not self.capital(index):
            return False
        if self._followed_by_name(index):
            return True
        if flags & PLACE or self.words[index][1] in CALENDAR:
            return False
        if not self.capital(index):
            return not flags & self.ordinary and len(self.words[index][1]) > 3
        following = index + 1 < len(self.words) and self.gap(index + 1) == " "
        if following and self.capital(index + 1):
            return bool(self.flags(self.words[index + 1][1], 0) & _LISTED)
        if self.marked(index):
            return index == 0 or self.gap(index) != " " or not self.marked(index - 1)
        return not flags & self.frequent and self.folded.startswith(",", self.end(index))

    def _ends_clause(self, index: int) -> bool:
        return bool(_CLAUSE_END.match(self.folded, self.end(index)))

    def _followed_by_name(self, index: int, *, unknown: bool = True) -> bool:
        following = self._next(index)
        if following is None or not self.eligible(following):
            return False
        if following > index + 1 and not self.upper(index):
            return False
        if self.upper(index) and not self.upper(following):
            return False
        return self.clear_name(following) or (unknown and self.unknown(following))

    def _next(self, index: int) -> int | None:
        """The next word that could belong to the same name, past initials and particles."""
        for following in range(index + 1, min(index + 4, len(self.words))):
            gap, word = self.gap(following), self.words[following][1]
            after_initial = following > index + 1 and len(self.words[following - 1][1]) == 1
            if gap not in (" ", "-", "'", "  ") and not (after_initial and gap in (". ", ".")):
                return None
            if word in ("y", "e", "el", "al") and not self.upper(following):
                return None
            initial = len(word) == 1 and self.upper(following) and word.isalpha()
            if not (initial or word in PARTICLES) or (len(word) > 1 and self._is_last(following)):
                return following
        return None

    def _is_last(self, index: int) -> bool:
        return self.capital(index) and self._ends_clause(index)

    def extent(self, index: int, floor: int, cue: Cue) -> tuple[int, int]:
        first = last = index
        announced = self.asked or cue >= Cue.PERSON
        for _ in range(_LONGEST_NAME):
            following = self._next(last)
            if following is None or not self._continues(last, following, announced):
                break
            last = following
        while first > max(floor, index - 3) and self._precedes(first):
            first -= 1
        return first, last

    def _continues(self, last: int, index: int, announced: bool) -> bool:
        if not self.eligible(index):
            return False
        word = self.words[index][1]
        flags = self.flags(word, 0)
        if self.gap(index) in ("'", "-"):
            return len(word) > 2
        if self.folded.startswith(":", self.end(index)) and flags & self.ordinary:
            return False
        if word in CALENDAR and not (announced and flags & _LISTED):
            return False
        if word in VENUES:
            return False
        if self.capital(index) or (self.upper(last) and self.upper(index) and not self.shouted):
            if index > last + 1 and flags & PLACE:
                return bool(flags & SURNAME) and announced
            return not flags & self.frequent or bool(flags & _LISTED) or word in _GENERATIONS
        if (
            self.upper(last)
            and not self.upper(index)
            and not (announced and self._ends_clause(index))
        ):
            surname = bool(flags & SURNAME) and not flags & self.frequent and index == last + 1
            return self.clear_name(index) or (announced and (surname or self.unknown(index)))
        if flags & self.frequent:
            last_word = index + 1 == len(self.words) or self.gap(index + 1) != " "
            return bool(flags & _LISTED) and announced and last_word
        if flags & _LISTED or self.unknown(index):
            return True
        if self.asked and len(self.words) <= min(index + 2, _LONGEST_NAME - 2):
            return index + 1 == len(self.words) or self._ends_clause(index + 1)
        return (announced and self.rare(index)) or (
            not flags & _ANY_ORDINARY and bool(flags) and index == last + 1
        )

    def _precedes(self, index: int) -> bool:
        """Whether the word before a name's first is part of it too."""
        word, gap = self.words[index - 1][1], self.gap(index)
        if len(word) == 1:
            initial = gap in (". ", ".") or (gap == " " and word not in "aeioy")
            return (gap == "'" and word in "od") or (
                initial and self.upper(index - 1) and word != "d"
            )
        if gap not in (" ", "-") or not self.eligible(index - 1) or word in NOT_FIRST:
            return False
        flags = self.flags(word, 0)
        if flags & self.frequent or word in CALENDAR:
            return bool(flags & _LISTED) and self.marked(index - 1)
        if self.capital(index - 1):
            return (
                bool(flags & GIVEN or (flags & SURNAME and self.marked(index - 1)))
                or not flags & _ANY_ORDINARY
                or gap == "-"
            )
        return not self.capital(index) and (bool(flags & GIVEN) or self.unknown(index - 1))
