"""Where a client's decisions are: their chains' names, and an index of them.

Names are keyed with the salt of the client's register, which a purge erases. The index is a set of
empty contents of the register. It is written first, so an entry may name what was never recorded.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Self

from veedor.canonical import canonical, digest
from veedor.conversation import MARKER
from veedor.decisions import DECISION, REGISTER, ChainBegun, EvidenceState
from veedor.events import Author
from veedor.front import Front
from veedor.store import Store
from veedor.vault import Vault

CHAIN = re.compile(rf"{DECISION}[0-9a-f]{{32}}")


async def register_of(store: Store, client: str) -> str:
    """A purge ends a register, and the client then starts another."""
    for generation in count():
        chain = REGISTER + digest([client, generation])[:32]
        if not (await EvidenceState.load(store, chain)).purged:
            break
    return chain


async def begun(front: Front, author: Author) -> Vault:
    store = front.ports.store
    if await store.ledger.head(author.chain) is None:
        await front.submit([author.propose(ChainBegun())])
    return await Vault.create(store.contents, author.chain, front.ports.entropy(32))


@dataclass(frozen=True)
class Books:
    vault: Vault
    """The register's."""

    @classmethod
    async def find(cls, store: Store, client: str) -> Self | None:
        chain = await register_of(store, client)
        if not await store.contents.names(chain, "salt"):
            return None
        return cls(await Vault.open(store.contents, chain))

    def chain_of(self, decision_id: str) -> str:
        return DECISION + self._keyed("decision", decision_id)

    async def named(self, decision_id: str) -> str:
        """The chain of an id, as it was sent or as it is shown once masked."""
        masked = await self.chains(self.masked(decision_id)) if MARKER.search(decision_id) else []
        return masked[0] if masked else self.chain_of(decision_id)

    def masked(self, decision_id: str, chain: str = "") -> str:
        return f"masked/{self._keyed('decision', decision_id)}/{chain}"

    def opened(self, chain: str, at: datetime) -> str:
        return f"opened/{at:%Y%m%d%H%M%S%f}/{chain}"

    def about(self, object_ref: str, chain: str = "") -> str:
        return f"object/{self._keyed('object', object_ref)}/{chain}"

    def superseding(self, earlier: str, chain: str = "") -> str:
        return f"supersedes/{earlier}/{chain}"

    def superseded(self, later: str, chain: str = "") -> str:
        return f"superseded/{later}/{chain}"

    async def note(self, entries: Iterable[str]) -> None:
        if named := dict.fromkeys(entries, b""):
            await self.vault.contents.keep(self.vault.owner, named)

    async def chains(self, prefix: str) -> list[str]:
        names = await self.vault.contents.names(self.vault.owner, prefix)
        return list(dict.fromkeys(name.rpartition("/")[2] for name in names))

    def _keyed(self, kind: str, text: str) -> str:
        tidy = unicodedata.normalize("NFC", text.strip()).encode(errors="replace").decode()
        return self.vault.reference(canonical([kind, tidy]))[:32]
