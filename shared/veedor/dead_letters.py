"""Messages that a service could not handle, set aside so that they hold up nothing.

The message rests in the content store, as it came. What is listed holds none of it.
"""

from datetime import datetime
from typing import Literal

from veedor.bus import Message
from veedor.canonical import sha256
from veedor.conversation import Instant
from veedor.model import Model
from veedor.store import Slip, Store, discard

_KIND = "letter"


class Letter(Model):
    format: Literal[1] = 1
    id: str
    client: str | None
    topic: str
    cause: str
    parked_at: Instant
    records: int
    """The conversations or turns that it held, as far as its label says."""


async def park(
    store: Store, message: Message, client: str | None, records: int, cause: str, now: datetime
) -> Letter:
    # With the time in its id, one that fails again is not erased with the copy being sent.
    name = sha256(now.isoformat().encode() + message.body)[:16]
    letter = Letter(
        id=name, client=client, topic=message.topic, cause=cause, parked_at=now, records=records
    )
    parts = {"key": message.key.encode(errors="replace"), "body": message.body}
    await store.contents.keep(_owner(letter), parts)
    await store.pending.put(_KIND, Slip(client or "", name, letter.model_dump_json().encode()))
    return letter


async def letters(store: Store, client: str | None = None) -> list[Letter]:
    found = [Letter.model_validate_json(s.body) for s in await store.pending.slips(_KIND, client)]
    return sorted(found, key=lambda letter: letter.parked_at)


async def message_of(store: Store, letter: Letter) -> Message:
    parts = await store.contents.fetch(_owner(letter), ["key", "body"])
    return Message(letter.topic, parts["key"].decode(), parts["body"])


async def remove(store: Store, letter: Letter) -> None:
    await discard(store.pending, _KIND, letter.client or "", letter.id)
    await store.contents.purge(_owner(letter))


def _owner(letter: Letter) -> str:
    return f"letter:{letter.id}"
