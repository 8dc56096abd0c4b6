"""Who has read what. A decision's reads are on its own chain.

The register's would slow every reconstruction there, and an act's would move its audit's chain, so
each of those has a chain for its reads alone.
"""

from dataclasses import dataclass
from itertools import count
from typing import Self

from veedor.canonical import digest
from veedor.decisions import READS, ChainBegun, DecisionRead, Purpose
from veedor.events import Author
from veedor.front import Front
from veedor.store import Store
from veedor_decisions.chains import Chain
from veedor_decisions.envelope import Read
from veedor_decisions.showing import Reader

_LISTS: tuple[Purpose, ...] = ("list", "object")


@dataclass(frozen=True)
class ReadsOf:
    chain: str
    """The one that takes the next read."""
    reads: tuple[Read, ...]
    fault: str | None

    @classmethod
    async def load(cls, store: Store, client: str, subject: str) -> Self:
        """A purge ends such a chain while an audit's acts stay, so another follows it."""
        chains: list[Chain] = []
        for generation in count():
            name = READS + digest([client, subject, generation])[:32]
            if (head := await store.ledger.head(name)) is None:
                break
            chains.append(await Chain.load(store, name, head))
            if not chains[-1].state.purged:
                break
        faults = (f"among its reads, {each.fault}" for each in chains if each.fault)
        reads = tuple(read for each in chains for read in reads_on(each))
        return cls(name, reads, next(faults, None))


def reads_on(chain: Chain) -> tuple[Read, ...]:
    facts = ((e, e.fact(DecisionRead)) for e in chain.events if e.states(DecisionRead))
    return tuple(
        Read(at=event.at, reader=event.actor, **read.model_dump(exclude={"nonce"}))
        for event, read in facts
    )


@dataclass(frozen=True)
class Reading:
    front: Front
    client: str
    reader: Reader
    purpose: Purpose

    async def record(self, chain: str, sha256: str = "", *, withheld: bool = False) -> None:
        """`sha256` is that of the envelope shown."""
        roles = tuple(sorted(self.reader.roles))
        nonce = self._nonce([*roles, sha256])
        read = DecisionRead(purpose=self.purpose, roles=roles, withheld=withheld, nonce=nonce)
        author = Author(client=self.client, chain=chain, actor=self.reader.actor)
        ledger, proposal = self.front.ports.store.ledger, author.propose(read)
        if await ledger.head(chain) is None:
            await self.front.submit([author.propose(ChainBegun()), proposal])
        elif not await ledger.lines(chain, ids={proposal.id}):
            await self.front.submit([proposal])

    def _nonce(self, seen: list[str]) -> str:
        """Lists that show someone the same thing on the same day are one read."""
        if self.purpose not in _LISTS:
            return self.front.ports.entropy(16).hex()
        today = str(self.front.ports.clock().date())
        return digest([self.reader.actor, self.purpose, today, *seen])[:32]
