"""Raw text in transit: sealed to the redactor's public key, with HPKE (RFC 9180).

A message is a header in JSON, a line feed, and the ciphertext, which is bound to that header.
Inside are lines: a credential, and then what was sent.
"""

import base64
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from pydantic import Field

from veedor.canonical import keyed
from veedor.clients import CLIENT_ID
from veedor.conversation import Conversation
from veedor.errors import BadInput, CheckFailed
from veedor.model import Model

LARGEST_RECORD = 900_000
"""Bytes of one canonical conversation or turn. Sealed, it fits a broker's default limit."""
MOST_TURNS = 5000
_MOST_RECORDS = 250
_SUITE = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_256_GCM)


class Label(Model):
    """What anyone on the bus can read of a sealed message."""

    format: Literal[1] = 1
    client: str = Field(pattern=f"^{CLIENT_ID.pattern}$")
    kind: Literal["conversations", "piece", "idle"]
    records: int = Field(ge=0, le=_MOST_RECORDS)
    received: int = Field(ge=0, lt=2**53)
    """Microseconds since 1970."""
    thread: str | None = Field(default=None, pattern="^[0-9a-f]{32}$")
    """For a conversation that comes turn by turn, a keyed digest of its id."""
    trace: str | None = Field(default=None, max_length=100)


class Piece(Model):
    """Part of a conversation that comes turn by turn: one turn, its end, or both."""

    conversation: Conversation
    index: int | None = Field(ge=0, lt=MOST_TURNS)
    closes: bool
    turns: int | None = Field(ge=1, le=MOST_TURNS)
    """How many turns the whole has, if the sender says."""


@dataclass(frozen=True)
class Sealed:
    label: Label
    message: bytes = field(repr=False)

    @classmethod
    def parse(cls, message: bytes) -> Self:
        return cls(Label.model_validate_json(message.partition(b"\n")[0]), message)

    @property
    def key(self) -> str:
        """On the bus. The turns of one conversation stay together; all else spreads out."""
        return f"{self.label.client}/{self.label.thread or self.label.received}"

    @classmethod
    def empty(cls, label: Label) -> Self:
        return cls(label, label.model_dump_json().encode() + b"\n")

    @classmethod
    def around(
        cls, lines: Sequence[bytes], label: Label, credential: str, to: X25519PublicKey
    ) -> Self:
        header = label.model_dump_json().encode()
        ciphertext = _SUITE.encrypt(b"\n".join([credential.encode(), *lines]), to, info=header)
        return cls(label, header + b"\n" + ciphertext)

    def open(self, key: X25519PrivateKey) -> tuple[str, list[bytes]]:
        """The credential, and the lines."""
        header, _, ciphertext = self.message.partition(b"\n")
        try:
            credential, *lines = _SUITE.decrypt(ciphertext, key, info=header).split(b"\n")
        except (InvalidTag, ValueError):
            raise CheckFailed("it is damaged, or sealed to another key") from None
        return credential.decode(errors="replace"), lines


def seal_conversations(
    bodies: Iterable[bytes], label: Label, credential: str, to: X25519PublicKey
) -> Iterator[Sealed]:
    """As few messages as fit. Each conversation counts as received just after the one before."""
    received = label.received
    for lines in _in_groups(bodies):
        labelled = label.model_copy(update={"records": len(lines), "received": received})
        yield Sealed.around(lines, labelled, credential, to)
        received += len(lines)


def _in_groups(bodies: Iterable[bytes]) -> Iterator[list[bytes]]:
    group: list[bytes] = []
    size = 0
    for body in bodies:
        if group and (size + len(body) > LARGEST_RECORD or len(group) == _MOST_RECORDS):
            yield group
            group, size = [], 0
        group.append(body)
        size += len(body)
    if group:
        yield group


def voucher(salt: bytes) -> str:
    """The credential of intake itself, which outlasts the revocation of the key that it checked."""
    return keyed(salt, b"voucher")


def key_of(conversation_id: str, salt: bytes) -> str:
    """What stands for a conversation's raw id in message keys and in the population's index."""
    return keyed(salt, b"id:" + conversation_id.encode())[:32]


def spelt(key: X25519PrivateKey | X25519PublicKey) -> str:
    raw = key.private_bytes_raw() if isinstance(key, X25519PrivateKey) else key.public_bytes_raw()
    return base64.b64encode(raw).decode()


def public_key(text: str | None) -> X25519PublicKey:
    return X25519PublicKey.from_public_bytes(_raw(text, "VEEDOR_SEALING_PUBLIC_KEY"))


def private_key(text: str | None) -> X25519PrivateKey:
    return X25519PrivateKey.from_private_bytes(_raw(text, "VEEDOR_SEALING_PRIVATE_KEY"))


def _raw(text: str | None, setting: str) -> bytes:
    try:
        raw = base64.b64decode((text or "").strip(), validate=True)
    except ValueError:
        raw = b""
    if len(raw) != 32:
        raise BadInput(f"{setting} must be a key as `veedor sealing-keys` prints it")
    return raw
