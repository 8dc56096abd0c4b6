"""Raw conversations in, references to redacted ones out. Nothing raw is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from veedor.canonical import keyed
from veedor.conversation import Conversation
from veedor.errors import CheckFailed
from veedor.events import ConversationsRedacted
from veedor.ports import Ports
from veedor.roster import Batch
from veedor.vault import Vault, intake_of
from veedor_redaction.redactor import redact

Transcript = tuple[bytes, str]
"""A conversation's canonical bytes, and the place where it was read."""


@dataclass(frozen=True)
class TranscriptsRead:
    """Raw text, so it is handed over in memory and never goes on a bus."""

    client: str
    transcripts: Sequence[Transcript] = field(repr=False)


async def redact_transcripts(
    events: Sequence[TranscriptsRead], ports: Ports
) -> list[ConversationsRedacted]:
    redacted = []
    for event in events:
        vault = await Vault.open(ports.intake.contents, intake_of(event.client))
        batch = await ports.cpu(redact_batch, event.transcripts, vault.salt)
        redacted.append(await batch.save(vault, event.client))
    return redacted


def redact_batch(transcripts: Sequence[Transcript], key: bytes) -> Batch:
    batch = Batch()
    for body, place in transcripts:
        raw = Conversation.model_validate_json(body)
        fingerprint = keyed(key, body)[:32]
        # With no id, only its content can tell that a conversation came twice.
        identity = keyed(key, b"id:" + raw.id.encode())[:32] if raw.id else fingerprint
        batch.add(_redacted(raw, place), identity, fingerprint, place)
    return batch


def _redacted(raw: Conversation, place: str) -> Conversation:
    try:
        return redact(raw)
    except Exception as error:
        # The error's own words could quote the text, so only its kind travels on.
        fault = type(error).__name__
    raise CheckFailed(f"{place}: redaction failed ({fault}), so nothing was stored")
