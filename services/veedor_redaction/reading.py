"""The texts of one conversation, each read in the light of those before it."""

from collections.abc import Iterator
from typing import NamedTuple

from veedor.conversation import MARKER
from veedor_redaction.cards import mentions_card, mentions_expiry
from veedor_redaction.detection import detect
from veedor_redaction.firms import Firm, find_firms
from veedor_redaction.labels import asked_for, mentions_secret
from veedor_redaction.lexicon import hallmarks, language_of
from veedor_redaction.passage import Context, Finding, Kind, Passage

_TOPIC_TURNS = 6
_ASKING_ROLES = ("agent", "human_agent", "flow")
_NOTHING: frozenset[Kind] = frozenset()
_STOCK_LENGTH = 400
_STOCK_SIZE = 8000


class Found(NamedTuple):
    personal: list[Finding]
    kept: list[Finding]
    firms: list[Firm]
    name_asked: bool


class Text:
    """A passage, with all that has been worked out about it."""

    __slots__ = (
        "_asks",
        "_found",
        "about_card",
        "about_expiry",
        "about_secret",
        "hallmarks",
        "passage",
    )

    def __init__(self, raw: str) -> None:
        self.passage = Passage(raw)
        self.about_secret = mentions_secret(self.passage)
        self.about_card = mentions_card(self.passage)
        self.about_expiry = mentions_expiry(self.passage)
        self.hallmarks = hallmarks(self.passage)
        self._asks: frozenset[Kind] | None = None
        self._found: dict[tuple[Context, str], Found] = {}

    def asks(self) -> frozenset[Kind]:
        if self._asks is None:
            self._asks = asked_for(self.passage)
        return self._asks

    def found(self, context: Context, role: str, field: str = "") -> Found:
        found = None if field else self._found.get((context, role))
        if found is None:
            findings = detect(self.passage, context, role, field)
            personal = [each for each in findings if each.kind != "KEEP"]
            kept = [each for each in findings if each.kind == "KEEP"]
            firms = list(find_firms(self.passage, by_staff=role in _ASKING_ROLES))
            found = Found(personal, kept, firms, "NAME" in context.asked)
            if not field:
                self._found[context, role] = found
        return found


_stock: dict[str, Text] = {}
"""Agents repeat their phrases, so each is analysed once. Only text that has come out of the
redactor is remembered, and no result depends on what is."""


def text_of(raw: str) -> Text:
    return _stock.get(raw) or Text(raw)


def remember(redacted: list[Text]) -> None:
    if len(_stock) > _STOCK_SIZE:
        _stock.clear()
    for text in redacted:
        if len(text.passage.raw) <= _STOCK_LENGTH:
            _stock[text.passage.raw] = text


def language_in(texts: list[Text]) -> str:
    return language_of(frozenset().union(*[text.hallmarks for text in texts]))


def read(texts: list[Text], roles: list[str]) -> Iterator[Found]:
    """A metadata entry is two texts in a row, with the roles "key" and "value"."""
    language = language_in(texts)
    asking: Text | None = None
    since_secret = since_card = _TOPIC_TURNS
    for index, (text, role) in enumerate(zip(texts, roles, strict=True)):
        since_secret = 0 if text.about_secret else since_secret + 1
        since_card = 0 if text.about_card else since_card + 1
        question = asking if role == "customer" else texts[index - 1] if role == "value" else None
        about_expiry = text.about_expiry or (question is not None and question.about_expiry)
        plain = Context(language, expiry_due=about_expiry and since_card < _TOPIC_TURNS)
        if role == "customer":
            asked = asking.asks() if asking else _NOTHING
            code_sent = since_secret < _TOPIC_TURNS
            yield text.found(Context(language, asked, code_sent, plain.expiry_due), role)
        elif role == "value":
            yield text.found(plain, role, MARKER.sub("", texts[index - 1].passage.text))
        else:
            asking = text if role in _ASKING_ROLES else asking
            yield text.found(plain, role)
