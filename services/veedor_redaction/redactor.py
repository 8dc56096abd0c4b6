"""A conversation with its personal data replaced by markers."""

from collections.abc import Iterable

from veedor.canonical import sha256
from veedor.conversation import Conversation, Turn
from veedor_redaction.detection import unvetoed
from veedor_redaction.identifiers import holds_personal_data, redact_label
from veedor_redaction.known import Known
from veedor_redaction.markers import Markers, key_of, resolve
from veedor_redaction.passage import Finding, Passage
from veedor_redaction.reading import Found, language_in, read, remember, text_of

VERSION = "1"
"""Changes whenever the same input could give another output."""

_ROUNDS = 6
"""A marker shortens the text and can bring a value within reach of its label, so the result is
read again until nothing more is found. The bound keeps time linear."""


def redact(conversation: Conversation) -> Conversation:
    turns, metadata = conversation.turns, sorted(conversation.metadata.items())
    roles: list[str] = [turn.role for turn in turns]
    texts = [turn.text for turn in turns]
    for key, value in metadata:
        roles += "key", "value"
        texts += key, value
    texts, known = _redact_texts(texts, roles)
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


def _redact_texts(raw: list[str], roles: list[str]) -> tuple[list[str], Known]:
    texts = [text_of(each) for each in raw]
    markers, known = Markers(raw), Known(language_in(texts))
    for _ in range(_ROUNDS):
        passages = [text.passage for text in texts]
        stretches = _stretches(passages, list(read(texts, roles)), known)
        if not stretches:
            break
        markers.relate(stretch for each in stretches.values() for stretch in each)
        for index, each in stretches.items():
            texts[index] = text_of(markers.replace(passages[index], each))
    remember(texts)
    return [text.passage.raw for text in texts], known


def _stretches(
    passages: list[Passage], found: list[Found], known: Known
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
        findings = personal.get(index, []) + unvetoed(known.find(passage), found[index].kept)
        if findings and (resolved := resolve(passage, findings)):
            stretches[index] = resolved
    return stretches


def _personal(passages: list[Passage], found: list[Found]) -> dict[int, list[Finding]]:
    """A number that one turn calls an order is not guessed to be a phone in another."""
    personal = {index: each.personal for index, each in enumerate(found) if each.personal}
    references = {kept.key for each in found for kept in each.kept if kept.key} if personal else ()
    if not references:
        return personal
    return {
        index: [f for f in findings if f.sure or key_of(passages[index], f) not in references]
        for index, findings in personal.items()
    }


def _with_text(turn: Turn, text: str) -> Turn:
    return turn if text == turn.text else turn.model_copy(update={"text": text})


def _as_metadata(keys_and_values: Iterable[str]) -> dict[str, str]:
    """Two keys that spelt one value differently now read the same: they share an entry."""
    values: dict[str, list[str]] = {}
    texts = iter(keys_and_values)
    for key, value in zip(texts, texts, strict=True):
        values.setdefault(key, []).append(value)
    return {key: " | ".join(each) for key, each in values.items()}
