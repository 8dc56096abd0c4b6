"""A person at work on the practice's own affairs, and the one way in which they act on them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, Field

from veedor import people
from veedor.clients import ClientState, client_of
from veedor.engagement import is_engagement
from veedor.engagement.state import EngagementState
from veedor.errors import CheckFailed
from veedor.events import Author
from veedor.front import Front
from veedor.people import PracticeState
from veedor.practice.acts import Act
from veedor.practice.book import Book
from veedor.practice.records import Done, words_on
from veedor.practice.reference import Library
from veedor.practice.refusals import REASONS, Declined
from veedor.roles import AUDITORS, Role
from veedor.store import Store
from veedor.vault import Vault

INSIDERS: tuple[Role, ...] = (*AUDITORS, "external_auditor")
"""Every role but the client's own."""


def _tidied(text: str) -> str:
    text = text.replace("\r\n", "\n").strip()
    if not (text and text.replace("\n", " ").replace("\t", " ").replace("\xa0", " ").isprintable()):
        raise ValueError("it must be some printable text")
    return text


Prose = Annotated[str, Field(max_length=10_000), AfterValidator(_tidied)]


@dataclass
class Member:
    front: Front
    id: str
    library: Library
    state: PracticeState
    clients: dict[str, ClientState]
    """Every client, whether or not the person may know of it."""

    @property
    def store(self) -> Store:
        return self.front.ports.store

    @property
    def book(self) -> Book:
        return self.state.book

    @property
    def now(self) -> datetime:
        return self.front.ports.clock()

    @property
    def administrator(self) -> bool:
        return self.state.people[self.id].administrator

    def name_of(self, person: str) -> str:
        return self.state.people[person].name

    def serves(self, roles: Collection[Role] = INSIDERS, person: str | None = None) -> list[str]:
        """The clients for which this person, or another, holds any of the roles."""
        held = {name: each.roles.get(person or self.id, {}) for name, each in self.clients.items()}
        return [name for name, theirs in held.items() if theirs.keys() & set(roles)]

    @property
    def of_practice(self) -> bool:
        return bool(self.administrator or self.serves() or self.id in self.book.accredited)

    @property
    def owns_method(self) -> bool:
        return bool(self.serves(["method_owner"])) and self.id not in self.book.accredited

    @property
    def steward(self) -> bool:
        return self.owns_method or (self.administrator and self.id not in self.book.accredited)

    async def vault(self, owner: str = people.CHAIN) -> Vault:
        if await self.store.contents.names(owner, "salt"):
            return await Vault.open(self.store.contents, owner)
        return await Vault.create(self.store.contents, owner, self.front.ports.entropy(32))

    async def vault_on(self, client: str) -> Vault:
        """For words about a client, which its purge erases."""
        need(self.clients[client].purging is None, "purge_under_way")
        return await self.vault(words_on(client))

    async def said_on(self, client: str, done: Done, name: str) -> str | None:
        """None once it is purged. An older home has it in the practice's own vault, for good."""
        reference = done.texts[name]
        if await self.store.contents.names(people.CHAIN, reference):
            return await text_of(self.store, reference)
        if done.precedes_purge(self.clients[client]):
            return None
        return await text_of(self.store, reference, words_on(client))

    async def act(self, act: Act, vault: Vault | None = None, /, **contents: str | bytes) -> None:
        """Its contents go to the practice's vault, unless another is given."""
        vault = vault or await self.vault()
        bodies = {k: v.encode() if isinstance(v, str) else v for k, v in contents.items() if v}
        author = Author(client=people.OWNER, chain=people.CHAIN, actor=people.actor_of(self.id))
        references = {name: vault.reference(body) for name, body in bodies.items()}
        proposal = author.act(act, self.state.length, references)
        if reason := self.front.ports.gate(self.state, proposal):
            raise _declined(CheckFailed(reason))
        await vault.put_all(list(bodies.values()))
        try:
            await self.front.submit([proposal])
        except CheckFailed as error:
            raise _declined(error) from None
        self.state = await PracticeState.load(self.store)


def _declined(error: CheckFailed) -> CheckFailed:
    codes = (code for code, text in REASONS.items() if str(error).endswith(text))
    return next(map(Declined, codes), error)


def need(holds: object, code: str) -> None:
    if not holds:
        raise Declined(code)


async def member(front: Front, person: str, library: Library) -> Member:
    """For someone whom the caller has authenticated."""
    store = front.ports.store
    return Member(front, person, library, await PracticeState.load(store), await clients_in(store))


async def clients_in(store: Store) -> dict[str, ClientState]:
    names = filter(None, map(client_of, await store.ledger.chains()))
    return {name: await ClientState.load(store, name) for name in names}


async def audits_of(store: Store, client: str) -> dict[str, EngagementState]:
    chains = filter(is_engagement, await store.ledger.chains(client))
    return {chain: await EngagementState.load(store, chain) for chain in chains}


async def text_of(store: Store, reference: str, owner: str = people.CHAIN) -> str:
    return (await (await Vault.open(store.contents, owner)).get(reference)).decode()
