"""A person at work on one engagement, and the one way in which they act on it."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import AfterValidator, Field

from veedor.clients import ClientState
from veedor.conversation import Conversation
from veedor.engagement import ENGAGEMENT_ID, acts
from veedor.engagement.state import EngagementState
from veedor.engagement.terms import Seat
from veedor.errors import CheckFailed, OutsideFailure
from veedor.events import Author, Proposal
from veedor.front import Front
from veedor.people import PracticeState
from veedor.practice.book import Book
from veedor.roles import Role
from veedor.rubric import Rubric
from veedor.store import Store
from veedor.vault import Vault
from veedor_governance.desk.fitness import unfit
from veedor_governance.desk.siblings import of_same_days
from veedor_governance.gates.engagement import refusal
from veedor_governance.gates.refusals import REFUSALS, Refused
from veedor_governance.gates.reviewing import is_blind
from veedor_governance.people import Denied, Person

_PATIENCE_SECONDS = 60
_WITHOUT_AGREEMENT = (acts.AuditStopped, acts.ResultsShown, acts.ExceptionDeclared)
"""Stopping, reading, and owning up to a fault in an issued dossier outlast the agreement."""


def _tidied(text: str) -> str:
    text = text.replace("\r\n", "\n").strip()
    if any(ord(c) < 32 and c not in "\n\t" for c in text):
        raise ValueError("it must hold no control characters")
    return text


def _said(text: str) -> str:
    if not text:
        raise ValueError("it must not be empty")
    return text


Note = Annotated[str, Field(max_length=10_000), AfterValidator(_tidied)]
"""What a person may write."""
Prose = Annotated[Note, AfterValidator(_said)]
"""What a person must write."""


@dataclass
class Sitting:
    front: Front
    person: Person
    client: str
    chain: str
    account: ClientState
    state: EngagementState
    repeats: Sequence[EngagementState] = ()
    """For a stopped audit, the one that is now under way over some of its days."""
    book: Book = field(default_factory=Book)
    """The practice's, for what is shown. An act reads it afresh."""

    @property
    def store(self) -> Store:
        return self.front.ports.store

    @property
    def roles(self) -> dict[Role, str]:
        return self.account.roles.get(self.person.id, {})

    @property
    def blind(self) -> bool:
        return any(
            is_blind(each, self.person.id, self.roles) for each in (self.state, *self.repeats)
        )

    @property
    def author(self) -> Author:
        return Author(client=self.client, chain=self.chain, actor=self.person.actor)

    def seat(self, roles: Sequence[Role]) -> Seat:
        """The person in the first of these roles that they hold."""
        role = next((each for each in roles if each in self.roles), None)
        if role is None:
            raise Refused("wrong_role")
        person = self.person
        return Seat(person=person.id, name=person.name, role=role, function=self.roles[role])

    def working(self, roles: Sequence[Role] = acts.TEAM) -> Seat:
        """Before costly work, so that none is done for an act that would be refused."""
        seat = self.seat(roles)
        if self.account.agreement is None:
            raise Refused("no_agreement")
        if self.person.id not in self.state.independent:
            raise Refused("not_independent")
        if self.state.over:
            raise Refused("purged" if self.state.purged else "stopped")
        return seat

    async def vault(self) -> Vault:
        if self.state.purged:
            raise Refused("purged")
        return await Vault.open(self.store.contents, self.chain)

    async def text(self, reference: str | None) -> str | None:
        """None once it is purged."""
        if reference is None or self.state.purged:
            return None
        return (await (await self.vault()).get(reference)).decode()

    async def rubric(self) -> Rubric:
        """The one that is frozen."""
        if not self.state.editions:
            raise Refused("rubric_not_frozen")
        return Rubric.model_validate_json(await self.content(self.state.editions[-1].text))

    async def conversation(self, item: int) -> Conversation:
        body = await self.content(self.state.items[item].conversation)
        return Conversation.model_validate_json(body)

    async def content(self, reference: str | None) -> bytes:
        assert reference, "the gate lets no event through without its contents"
        return await (await self.vault()).get(reference)

    async def refresh(self) -> None:
        """Whatever the dossier service has to work out comes first."""
        deadline, pause = time.monotonic() + _PATIENCE_SECONDS, 0.01
        while (state := await EngagementState.load(self.store, self.chain)).due:
            if time.monotonic() > deadline:
                raise OutsideFailure(
                    "the dossier service has not answered; it acts when it is back"
                )
            await asyncio.sleep(pause := min(2 * pause, 0.25))
        self.state = state

    async def act(self, act: acts.Act, **contents: str | bytes) -> None:
        """An empty content is left out."""
        stopping = isinstance(act, acts.AuditStopped)
        if self.state.due and not stopping:
            await self.refresh()
        if self.account.agreement is None and not isinstance(act, _WITHOUT_AGREEMENT):
            raise Refused("no_agreement")
        self.book = (await PracticeState.load(self.store)).book
        now = self.front.ports.clock()
        if code := unfit(self.book, self.state, self.client, self.account, act, now):
            raise Refused(code)
        vault = await self.vault()
        bodies = {k: v.encode() if isinstance(v, str) else v for k, v in contents.items() if v}
        proposal = self.author.act(act, self.state.length, _references(vault, bodies))
        if code := refusal(self.state, proposal, act):
            raise Refused(code)
        await vault.put_all(list(bodies.values()))
        await self.submit([proposal])

    async def submit(self, proposals: Sequence[Proposal]) -> None:
        """The recorder has the last word: the chain may have moved on since it was read."""
        try:
            await self.front.submit(proposals)
        except CheckFailed as error:
            codes = [code for code, text in REFUSALS.items() if str(error).endswith(f": {text}")]
            raise (Refused(codes[0]) if codes else error) from None
        await self.refresh()

    async def look(self) -> None:
        """Comes before anything that shows a score, a finding or a pattern."""
        if self.blind:
            raise Refused("blind")
        if self.person.id not in self.state.shown and not self.state.purged:
            await self.act(acts.ResultsShown(by=self.seat(acts.ResultsShown.BY)))


def _references(vault: Vault, bodies: Mapping[str, bytes]) -> dict[str, str]:
    return {name: vault.reference(body) for name, body in bodies.items()}


async def sit(front: Front, person: Person, chain: str) -> Sitting:
    """An audit of a client for which the person has no role looks the same as none."""
    store = front.ports.store
    head = await store.ledger.head(chain) if ENGAGEMENT_ID.fullmatch(chain) else None
    account = await ClientState.load(store, head.client) if head else None
    if head is None or account is None or not account.roles.get(person.id):
        raise Denied(404, "not_found", "there is no such audit")
    state = EngagementState.from_bytes(head.state)
    others = await of_same_days(store, head.client, state.opened.scope) if state.over else []
    repeats = [each for each in others if not each.over]
    book = (await PracticeState.load(store)).book
    return Sitting(front, person, head.client, chain, account, state, repeats, book)
