"""A conversation with its personal data replaced by markers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from veedor.canonical import sha256
from veedor.conversation import Conversation, Turn
from veedor_redaction.detection import detect, unvetoed
from veedor_redaction.identifiers import holds_personal_data, redact_label
from veedor_redaction.known import Known
from veedor_redaction.labels import asked_for, mentions_secret
from veedor_redaction.lexicon import language_of
from veedor_redaction.markers import Markers, key_of, resolve
from veedor_redaction.passage import Context, Finding, Kind, Passage

VERSION = "1"
"""Changes whenever the same input could give another output."""

_ROUNDS = 6
"""A marker shortens the text and can bring a value within reach of its label, so the result is
read again until nothing more is found. The bound keeps time linear."""
_NOTHING: frozenset[Kind] = frozenset()
_ASKING_ROLES = ("agent", "human_agent", "flow")


class _Place(NamedTuple):
    """Where a text stands: in a turn, or in the metadata as a key or the value of one."""

    role: str
    field: str = ""


def redact(conversation: Conversation) -> Conversation:
    turns, metadata = conversation.turns, sorted(conversation.metadata.items())
    places = [_Place(turn.role) for turn in turns]
    texts = [turn.text for turn in turns]
    for key, value in metadata:
        places += _Place("key"), _Place("value", key)
        texts += key, value
    texts, known = _redact_texts(texts, places)
    redacted = conversation.model_copy(
        update={
            "turns": tuple(map(_with_text, turns, texts)),
            "metadata": _as_metadata(texts[len(turns) :]),
            "agent": redact_label(conversation.agent),
            "agent_version": redact_label(conversation.agent_version),
            "channel": redact_label(conversation.channel),
        }
    )
    if conversation.id and not holds_personal_data(conversation.id, known):
        return redacted
    digest = sha256(redacted.model_copy(update={"id": ""}).to_bytes())
    return redacted.model_copy(update={"id": f"anon-{digest[:20]}"})


def _redact_texts(texts: list[str], places: list[_Place]) -> tuple[list[str], Known]:
    passages = [Passage(text) for text in texts]
    markers, known = Markers(texts), Known(language_of(passages))
    read: list[tuple[Passage, Context] | None] = [None] * len(texts)
    found: list[list[Finding]] = [[] for _ in texts]
    for _ in range(_ROUNDS):
        for index, reading in enumerate(zip(passages, _contexts(passages, places), strict=True)):
            if reading != read[index]:
                read[index], found[index] = reading, detect(*reading, *places[index])
        stretches = _stretches(passages, found, known)
        if not stretches:
            break
        markers.relate(stretch for each in stretches.values() for stretch in each)
        for index, each in stretches.items():
            passages[index] = Passage(markers.replace(passages[index], each))
    return [passage.raw for passage in passages], known


def _contexts(passages: list[Passage], places: list[_Place]) -> Iterator[Context]:
    plain = Context(language_of(passages))
    asked, code_sent = _NOTHING, False
    for passage, place in zip(passages, places, strict=True):
        code_sent = code_sent or mentions_secret(passage)
        if place.role in _ASKING_ROLES:
            asked = asked_for(passage)
        yield Context(plain.language, asked, code_sent) if place.role == "customer" else plain


def _stretches(
    passages: list[Passage], found: list[list[Finding]], known: Known
) -> dict[int, list[Finding]]:
    """What to hide in each passage that has something: what was found in it, or anywhere else."""
    personal = _personal(passages, found)
    if not personal:
        return {}
    for index, findings in personal.items():
        for finding in findings:
            known.learn(passages[index], finding)
    stretches = {}
    for index, passage in enumerate(passages):
        if findings := personal.get(index, []) + unvetoed(known.find(passage), found[index]):
            stretches[index] = resolve(passage, findings)
    return stretches


def _personal(passages: list[Passage], found: list[list[Finding]]) -> dict[int, list[Finding]]:
    """A number that one turn calls an order is not guessed to be a phone in another."""
    references = {each.key for findings in found for each in findings if each.kind == "KEEP"} - {""}
    personal: dict[int, list[Finding]] = {}
    for index, findings in enumerate(found):
        for each in findings:
            if each.kind != "KEEP" and (
                each.sure or key_of(passages[index], each) not in references
            ):
                personal.setdefault(index, []).append(each)
    return personal


def _with_text(turn: Turn, text: str) -> Turn:
    return turn if text == turn.text else turn.model_copy(update={"text": text})


def _as_metadata(keys_and_values: Iterable[str]) -> dict[str, str]:
    """Two keys that spelt one value differently now read the same: they share an entry."""
    values: dict[str, list[str]] = {}
    texts = iter(keys_and_values)
    for key, value in zip(texts, texts, strict=True):
        values.setdefault(key, []).append(value)
    return {key: " | ".join(each) for key, each in values.items()}
