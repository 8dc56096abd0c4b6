"""An open audit, as a handler sees it: what was fixed at its start, and its contents."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Self, TypeVar

from veedor import facts
from veedor.errors import CheckFailed
from veedor.events import Author, Event, Proposal
from veedor.rubric import Rubric
from veedor.state import AuditState
from veedor.store import Store, read_events
from veedor.vault import Vault

P = TypeVar("P", bound=Proposal)

_SET_UP = (facts.AuditOpened.TYPE, facts.RubricFrozen.TYPE, facts.JudgeConfigured.TYPE)


@dataclass(frozen=True)
class Audit:
    client: str
    chain: str
    opened: facts.AuditOpened
    rubric: Rubric
    judge: facts.JudgeConfigured | None
    prompt: str | None
    """The reference of the prompt's text."""
    vault: Vault

    @classmethod
    async def load(cls, store: Store, chain: str) -> Self:
        set_up = await read_events(store.ledger, chain, types=_SET_UP)
        if len(set_up) < 2:
            raise CheckFailed("it is about an audit that the ledger does not have")
        opened, frozen, *configured = set_up
        vault = await Vault.open(store.contents, chain)
        return cls(
            client=opened.client,
            chain=chain,
            opened=opened.fact(facts.AuditOpened),
            rubric=_rubric(await vault.get(frozen.contents["rubric"])),
            judge=configured[0].fact(facts.JudgeConfigured) if configured else None,
            prompt=configured[0].contents["prompt"] if configured else None,
            vault=vault,
        )

    def author(self, actor: str) -> Author:
        return Author(client=self.client, chain=self.chain, actor=actor)


@lru_cache(maxsize=8)
def _rubric(frozen: bytes) -> Rubric:
    return Rubric.model_validate_json(frozen)


async def state_of(store: Store, chain: str) -> AuditState:
    head = await store.ledger.head(chain)
    return AuditState.from_bytes(head.state if head else None)


def by_chain(events: Iterable[P]) -> dict[str, list[P]]:
    chains: dict[str, list[P]] = {}
    for event in events:
        chains.setdefault(event.chain, []).append(event)
    return chains


def by_item(events: Iterable[Event]) -> dict[int, list[Event]]:
    items: dict[int, list[Event]] = {}
    for event in events:
        if event.item is not None:
            items.setdefault(event.item, []).append(event)
    return items
