"""Secrets and customers' data out of an event, before anything is stored.

The redactor numbers markers within one conversation, so two accounts in two events would both be
[ACCOUNT_1]. Here a marker's number is a keyed digest of what it hides.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import unquote

from veedor.canonical import canonical, keyed
from veedor.clients import RedactionRules
from veedor.conversation import MARKER, Conversation, Turn
from veedor.errors import CheckFailed
from veedor.model import Model
from veedor_decisions.events import Action, Statement
from veedor_decisions.naming import names_in
from veedor_decisions.reading import Line
from veedor_redaction.api import VERSION, compiled, redact, redact_label

Hides = Callable[[str, str, str], bool]
"""Given a marker's kind, the stretch that it would hide and the whole text."""

_DIGITS = 15
_AS_GIVEN = re.compile(
    r"event|hash|tier|classification|retention|state|result|(\w+_)?at|in_force_\w+"
)
_REFERENCES = re.compile(r"\w*refs?|decision_id|event_id|supersedes|tests")
_STAFF_OR_VERSION = re.compile(r"actor|verifier|reviewer|approvers?|owner|\w*version")
_PROSE = ("note", "text")
_VALUES = ("facts", "parameters")
_GUESSES = ("NAME", "ADDRESS", "USER", "DIGITS", "BIRTHDATE")
_OF_A_PERSON = re.compile(
    r"(?i)(?<![a-z])(?:tel|phone|whatsapp|wa\b|sms|m[oó]vil|celular|custom|client|user)"
)
_GROUPED_NUMBER = re.compile(r"[A-Z]{0,4}\d[A-Z\d]*(?: [A-Z\d]+)+")
_WORDS = re.compile(r"[-_][A-Za-z]+(?:[-_/][A-Za-z]+|[-_/]\d{1,8})*")
_WORD = re.compile(r"((?:%[Cc][2-5]%[89ABab][\dA-Fa-f]|[^\W\d_])+)|%[\dA-Fa-f]{2}")
_JOINED = re.compile(r"(?:%[\dA-Fa-f]{2}|[^\W\d]|[-.+])+")
_AN_IDENTIFIER = re.compile(r"(?<!\S)\S*?(?:\w[/:=]\S|[a-zà-ÿ][A-ZÀ-Þ][a-zà-ÿ])\S*")
_IN_A_URL = re.compile(
    r"(?i)(://[^\s/:@]*:(?=[^\s/?#]+@)|[?&](?:[a-z-]+-)?(?:sig|signature|credential)=)"
    r"((?<=:)[^\s/?#]+(?=@)|(?<==)[^\s&#]+)"
)
_FOREIGN_MASK = re.compile(rf"\[[A-Z][A-Z_]*(?:_\d{{1,{_DIGITS - 1}}})?\]|[*•]{{3}}|[Xx]{{4}}")


class Masked(Model):
    """A statement as it is stored."""

    statement: dict[str, Any]
    action: str | None = None
    """A keyed digest of its action before masking, so that comparing two needs no masked value."""
    redactor: str


def mask_all(lines: Sequence[Line], salt: bytes, rules: RedactionRules | None) -> list[bytes]:
    masker = Masker(salt, rules)
    return [canonical(masker.line(line)) for line in lines]


@dataclass
class Masker:
    salt: bytes = field(repr=False)
    rules: RedactionRules | None = None
    _seen: dict[tuple[str, Hides], str] = field(default_factory=dict, repr=False)

    def line(self, line: Line) -> Masked:
        try:
            fields = line.statement.model_dump(mode="json", exclude_defaults=True)
            action = self._action_digest(line.statement)
            return Masked(statement=self._walk("", fields), action=action, redactor=VERSION)
        except Exception as error:
            # The error's own words could quote the text, so only its kind travels on.
            fault = type(error).__name__
        raise CheckFailed(f"{line.place}: masking failed ({fault}), so nothing was stored")

    def reference(self, text: str) -> str:
        return self._unnamed(_JOINED.sub(self._without_names, self._text(text, _in_reference)))

    def spellings(self, path: str) -> tuple[str, ...]:
        """A file's name loses more in a reference that has it under a customer."""
        filed = self.reference(f"customer/{path.rpartition('/')[2]}").partition("/")[2]
        return path, self.reference(path), filed

    def _unnamed(self, text: str) -> str:
        for start, end in reversed(list(names_in(text))):
            text = text[:start] + self._marker("NAME", text[start:end]) + text[end:]
        return text

    def _with_references(self, text: str) -> str:
        """Those that stand in a note or a value."""
        return _AN_IDENTIFIER.sub(lambda found: self._unnamed(found[0]), text)

    def _without_names(self, joined: re.Match[str]) -> str:
        """As in customer/marta-ruiz. One word is not enough: mark-paid names nobody."""
        text, words = joined[0], [each for each in _WORD.finditer(joined[0]) if each[1]]
        if len(words) < 2:
            return text
        spaced = " ".join(unquote(word[0]).lower() for word in words)
        redacted = self._text(spaced, _names_alone)
        first, *between = MARKER.split(redacted)
        found = zip(MARKER.findall(redacted), _spans(spaced, len(first), between), strict=True)
        for marker, span in reversed(list(found)):
            one, last = (words[spaced.count(" ", 0, at)] for at in (span.start, span.end))
            if marker.startswith("[NAME_") and one is not last:
                name = self._marker("NAME", text[one.start() : last.end()])
                text = text[: one.start()] + name + text[last.end() :]
        return text

    def _without_credentials(self, text: str) -> str:
        """A URL's password, and the signature that makes a link open for anyone."""

        def hidden(found: re.Match[str]) -> str:
            masked = MARKER.fullmatch(found[2])
            return found[0] if masked else found[1] + self._marker("SECRET", found[2])

        return _IN_A_URL.sub(hidden, text)

    def _walk(self, key: str, value: Any) -> Any:
        if key in _VALUES:
            return self._values(value)
        if key == "when":
            return {self._name(fact): self._condition(fact, each) for fact, each in value.items()}
        if key == "actions":
            return {self._name(action): tier for action, tier in value.items()}
        if isinstance(value, dict):
            return {name: self._walk(name, each) for name, each in value.items()}
        if isinstance(value, list):
            return [self._walk(key, each) for each in value]
        if not isinstance(value, str) or _AS_GIVEN.fullmatch(key):
            return value
        if key in _PROSE:
            return self._with_references(self._text(value, _always))
        if _STAFF_OR_VERSION.fullmatch(key):
            return self._text(value, _in_name)
        return self.reference(value) if _REFERENCES.fullmatch(key) else self._name(value)

    def _name(self, text: str) -> str:
        return self._text(text, _in_code)

    def _condition(self, fact: str, condition: dict[str, Any]) -> dict[str, Any]:
        return {
            test: [self._value(fact, v) for v in each] if isinstance(each, list) else each
            for test, each in condition.items()
        }

    def _values(self, values: dict[str, Any]) -> dict[str, Any]:
        return {self._name(key): self._value(key, value) for key, value in values.items()}

    def _value(self, key: str, value: Any) -> Any:
        """With its key, which tells a PIN from an amount; alone, so that it always reads alike."""
        if value is None or isinstance(value, bool):
            return value
        raw = canonical(value).decode() if isinstance(value, int | float) else value
        (redacted,) = self._redacted(metadata={key: raw}).metadata.values()
        masked = self._without_credentials(self._remarked(raw, redacted, _always))
        masked = self._with_references(masked)
        return value if masked == raw else masked

    def _text(self, raw: str, hides: Hides) -> str:
        if (raw, hides) not in self._seen:
            turn = Turn(role="human_agent" if hides is _always else "tool_result", text=raw)
            (redacted,) = self._redacted(turns=(turn,)).turns
            masked = self._remarked(raw, redacted.text, hides)
            self._seen[raw, hides] = self._without_credentials(masked)
        return self._seen[raw, hides]

    def _redacted(self, **parts: Any) -> Conversation:
        own = compiled(self.rules) if self.rules else None
        return redact(Conversation(**{"id": "event", "turns": ()} | parts), own=own)

    def _remarked(self, raw: str, redacted: str, hides: Hides) -> str:
        first, *between = MARKER.split(redacted)
        markers = MARKER.findall(redacted)
        kinds = [marker[1:].rpartition("_")[0] for marker in markers]
        spans = list(_spans(raw, len(first), between))
        hidden = [hides(k, raw[s.start : s.reach], raw) for k, s in zip(kinds, spans, strict=True)]
        if any(span.end != span.reach for span in spans):
            # Where one stretch ends is in doubt, so giving any back could give part of another.
            hidden = [any(hidden)] * len(hidden)
        for marker, kind, span, hide, after in zip(
            markers, kinds, spans, hidden, between, strict=True
        ):
            stretch = raw[span.start : span.end]
            first += (
                self._marker(kind, stretch) if hide and stretch != marker else stretch
            ) + after
        return first

    def _marker(self, kind: str, stretch: str) -> str:
        number = int(keyed(self.salt, _bare(stretch).encode()), 16) % 10**_DIGITS
        return f"[{kind}_{number:0{_DIGITS}}]"

    def _action_digest(self, statement: Statement) -> str | None:
        for action in (value for _, value in statement if isinstance(value, Action)):
            given = action.parameters.items()
            bare = {key: _bare(value) if isinstance(value, str) else value for key, value in given}
            return keyed(self.salt, canonical([action.name, bare]))
        return None


def masked_by_sender(value: object) -> bool:
    """Two such values can look alike and differ."""
    return isinstance(value, str) and bool(_FOREIGN_MASK.search(value))


class _Span(NamedTuple):
    start: int
    end: int
    reach: int
    """The earliest and the latest at which it can end."""


def _spans(raw: str, start: int, between: Sequence[str]) -> Iterator[_Span]:
    """What each marker replaced. The text between markers is as it was."""
    reaches: list[int] = []
    for after in reversed(between):
        reaches.append(raw.rindex(after, 0, reaches[-1] - 1) if reaches else len(raw) - len(after))
    for after, reach in zip(between, reversed(reaches), strict=True):
        end = reach if reach == reaches[0] else raw.index(after, start + 1)
        yield _Span(start, end, reach)
        start = end + len(after)


def _bare(value: str) -> str:
    """An account is the same one with and without its spaces."""
    grouped = _GROUPED_NUMBER.fullmatch(value) and sum(map(str.isdigit, value)) >= 10
    return value.replace(" ", "") if grouped else value


def _ends_a_word(stretch: str, text: str) -> bool:
    """As in password-reset/7781, where nothing after the label is a secret."""
    return bool(_WORDS.fullmatch(stretch)) and text[: text.find(stretch)][-1:].isalpha()


def _always(kind: str, stretch: str, text: str) -> bool:
    return True


def _names_alone(kind: str, stretch: str, text: str) -> bool:
    return kind == "NAME"


def _in_name(kind: str, stretch: str, text: str) -> bool:
    """Codes, versions and staff ids look like much else, so only what is unmistakable goes."""
    digits = sum(map(str.isdigit, stretch))
    if kind == "SECRET":
        return len(stretch) >= 20 and digits > 0 and not _ends_a_word(stretch, text)
    return kind in ("CARD", "ACCOUNT") and digits >= 13


def _in_code(kind: str, stretch: str, text: str) -> bool:
    """A staff id can be an e-mail address. Anywhere else, one is a customer's."""
    return kind == "EMAIL" or _in_name(kind, stretch, text)


def _in_reference(kind: str, stretch: str, text: str) -> bool:
    """A serial number is not taken for a phone, nor a word of a path for a name."""
    if kind in _GUESSES:
        return " " in stretch
    if kind == "PHONE":
        told = stretch.startswith("+") or " " in stretch or bool(_OF_A_PERSON.search(text))
        return told and redact_label(text) != text
    if kind == "ACCOUNT":
        return sum(map(str.isdigit, stretch)) >= 8
    return not (kind == "SECRET" and _ends_a_word(stretch, text))
