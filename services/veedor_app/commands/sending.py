"""Files to a server: over HTTP, or sealed here and straight to Kafka."""

import asyncio
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PublicKey

from veedor import sealing
from veedor.canonical import sha256
from veedor.clients import key_parts
from veedor.conversation import microseconds
from veedor.errors import BadInput
from veedor.settings import Settings, read_settings
from veedor_app.commands.remote import api_key, connected
from veedor_app.progress import Progress
from veedor_app.reading import Reading
from veedor_app.redacting import Seen
from veedor_app.wiring import all_messages
from veedor_ingestion.api import BadRecord
from veedor_redaction.api import Transcript

if TYPE_CHECKING:
    from veedor.client import Client

Deliver = Callable[[Sequence[Transcript]], list[BadRecord]]
"""Gives back those that were rejected. The others are durable."""

_TOO_LARGE = f"It is over {sealing.LARGEST_RECORD:,} bytes in canonical form."


@dataclass
class Sending(Reading):
    accepted: int = 0
    repeats: int = 0
    rejected: list[BadRecord] = field(default_factory=list)

    def send(self, deliver: Deliver) -> None:
        seen, size = Seen(self), self.size()
        self.progress.show("Sending", 0, size)
        for batch in self.batches():
            if due := [transcript for transcript in batch if self._is_due(transcript, seen)]:
                refused = deliver(due)
                self.accepted += len(due) - len(refused)
                for bad in refused:
                    self.reject(bad)
            self.progress.show("Sending", self.bytes_read, size)

    def reject(self, bad: BadRecord) -> None:
        """Every one is named, since no dossier will count what never reached the server."""
        self.rejected.append(bad)
        if self.skip_bad:
            self.progress.note(f"Skipped {bad}")
        else:
            super().reject(bad)

    def _is_due(self, transcript: Transcript, seen: Seen) -> bool:
        if len(transcript.body) > sealing.LARGEST_RECORD:
            self.reject(BadRecord(transcript.place, None, _TOO_LARGE, "too_large"))
            return False
        name, fingerprint = json.loads(transcript.body)["id"], sha256(transcript.body)
        rejected = len(self.rejected)
        if seen.is_new(f"id:{name}" if name else fingerprint, fingerprint, transcript.place):
            return True
        self.repeats += len(self.rejected) == rejected
        return False


@contextmanager
def over_http(url: str | None, progress: Progress) -> Iterator[Deliver]:
    with connected(url, progress) as client:
        yield partial(_post, client)


def _post(client: "Client", transcripts: Sequence[Transcript]) -> list[BadRecord]:
    answers = client.send_many(json.loads(transcript.body) for transcript in transcripts)
    return [
        BadRecord(transcript.place, error.get("field"), error["message"], error["code"])
        for transcript, answer in zip(transcripts, answers, strict=True)
        if (error := answer["error"])
    ]


@contextmanager
def over_kafka(url: str | None, progress: Progress) -> Iterator[Deliver]:
    from veedor.bus.kafka import open_kafka

    settings = read_settings()
    key = api_key(settings)
    if (parts := key_parts(key)) is None:
        raise BadInput("VEEDOR_API_KEY is not a key as `veedor clients` prints it")
    if not settings.kafka_brokers:
        raise BadInput("--kafka needs VEEDOR_KAFKA_BROKERS")
    client, to = parts[0], _sealing_key(settings, url, progress)

    def publish(transcripts: Sequence[Transcript]) -> list[BadRecord]:
        now = microseconds(datetime.now(UTC))
        label = sealing.Label(client=client, kind="conversations", records=0, received=now)
        sealed = sealing.seal_conversations((each.body for each in transcripts), label, key, to)
        runner.run(bus.publish(all_messages(sealed)))
        return []

    with asyncio.Runner() as runner:
        opened = AsyncExitStack()
        bus = runner.run(opened.enter_async_context(open_kafka(settings, topics=[])))
        try:
            yield publish
        finally:
            runner.run(opened.aclose())


def _sealing_key(settings: Settings, url: str | None, progress: Progress) -> X25519PublicKey:
    from veedor.client import sealing_key_of

    if settings.sealing_public_key:
        return sealing.public_key(settings.sealing_public_key)
    with connected(url, progress) as client:
        return sealing.public_key(sealing_key_of(client))
