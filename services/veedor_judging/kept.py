"""What a pass has been told, stored as it arrives so that nothing is paid for twice."""

import asyncio
from dataclasses import dataclass, field
from typing import Self

import orjson

from veedor.audit import Audit
from veedor.canonical import canonical, digest, sha256
from veedor.conversation import Conversation
from veedor.engagement import is_engagement
from veedor.errors import OutsideFailure
from veedor.events import Event
from veedor.exchanges import Exchange, Request
from veedor.ports import Ports
from veedor.replies import Replies, failure_of
from veedor.state import attempt_of
from veedor.store import Contents
from veedor.vault import Vault
from veedor_judging.configure import Brief
from veedor_judging.passes import Ask, make_pass

_GOOD = "answered:"
"""What is kept under this serves any later attempt or draw that asks the same."""
SAID = "said:"
_SECONDS_BETWEEN_TRIES = 1


@dataclass
class KeptPass:
    """One attempt at a pass. It asks only what the store cannot answer."""

    event: Event
    audit: Audit
    brief: Brief
    ports: Ports
    _unsaved: dict[str, bytes] = field(default_factory=dict)
    _reused: list[Exchange] = field(default_factory=list)

    @classmethod
    async def of(cls, event: Event, audit: Audit, ports: Ports) -> Self:
        assert audit.judge and audit.prompt, "the gate lets no pass through without a judge"
        instructions = (await audit.vault.get(audit.prompt)).decode()
        brief = Brief(audit.judge, instructions, audit.rubric.model_criteria)
        return cls(event, audit, brief, ports)

    async def replies(self, ask: Ask) -> bytes:
        contents, chain = self.audit.vault.contents, self.audit.chain
        failed, good = f"failed:{self.event.id}", self._shared_name()
        if not (kept := await contents.fetch(chain, [failed, good])):
            made = await self._made(ask)
            name = good if made.answers else failed
            # A pass that failed leaves its good parts to the next attempt.
            await self._keep({name: canonical(made)} | ({} if made.answers else self._unsaved))
            kept = await contents.fetch(chain, [name])
        return kept.get(failed) or kept[good]

    def name_of(self, request: Request) -> str:
        """Unique among all audits, and short enough for any batch API."""
        asked = attempt_of(self.event)
        which = digest([self.event.id, _digest_of(request)])[:24]
        return f"veedor-{self.event.item}-{asked.number}-{asked.attempt}-{which}"

    async def keep(self, request: Request, exchange: Exchange) -> None:
        await self._keep(self._entries(request, exchange))

    async def _made(self, ask: Ask) -> Replies:
        async def once(request: Request) -> Exchange:
            await self._keep(self._unsaved)
            self._unsaved = {}
            if exchange := await self._stored(request):
                return exchange
            exchange = await ask(request)
            # Most passes end here, and are stored whole in one write.
            self._unsaved = self._entries(request, exchange)
            return exchange

        body = await self.audit.vault.get(self.event.contents["conversation"])
        number = attempt_of(self.event).number
        made = await make_pass(self.brief, Conversation.model_validate_json(body), number, once)
        # By identity, since a part that was just paid for can have an answer equal to an old one.
        old = set(map(id, self._reused))
        reused = (at for at, each in enumerate(made.exchanges) if id(each) in old)
        return made.model_copy(update={"reused": tuple(reused)})

    async def _stored(self, request: Request) -> Exchange | None:
        own, shared = self._names(request)
        found = await self.audit.vault.contents.fetch(self.audit.chain, [own, shared])
        if not found:
            return None
        exchange = Exchange.model_validate_json(found.get(own) or found[shared])
        if own not in found and attempt_of(self.event).attempt > 1:
            self._reused.append(exchange)
        return exchange

    def _entries(self, request: Request, exchange: Exchange) -> dict[str, bytes]:
        own, shared = self._names(request)
        names = [own] if failure_of(exchange, self.brief.criteria) else [own, shared]
        return dict.fromkeys(names, exchange.model_dump_json().encode())

    def _names(self, request: Request) -> tuple[str, str]:
        name = self.name_of(request)
        return f"{SAID}{name}", f"{self._shared_name()}:{_digest_of(request)}"

    def _shared_name(self) -> str:
        name = f"{_GOOD}{self.event.contents['conversation']}:{attempt_of(self.event).number}"
        if is_engagement(self.audit.chain):
            name += f":{digest([self.audit.rubric_sha256, self.audit.judge])}"
        return name

    async def _keep(self, named: dict[str, bytes]) -> None:
        """A server holds on to what was paid for while its store is away. A command stops."""
        while named:
            try:
                await self.audit.vault.contents.keep(self.audit.chain, named)
                return
            except OutsideFailure:
                if self.ports.stream is None:
                    raise
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)


def _digest_of(request: Request) -> str:
    """A name in the store alone, for which canonical bytes would cost more than the request."""
    return sha256(orjson.dumps(request, option=orjson.OPT_SORT_KEYS))


async def share_replies(contents: Contents, giver: str, taker: str) -> None:
    """Between two chains that ask the same of the same judge. They come to share a salt too."""
    await Vault.create(contents, taker, (await Vault.open(contents, giver)).salt)
    await contents.keep(taker, await contents.fetch(giver, await contents.names(giver, _GOOD)))
