"""What routes and commands get from a server, to act for a person or a client's system."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from veedor.bus import LastingBus
from veedor.errors import CheckFailed, OutsideFailure
from veedor.events import Proposal, Refusal
from veedor.ports import Ports
from veedor.settings import Settings
from veedor.store import discard

_PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Front:
    ports: Ports
    bus: LastingBus
    settings: Settings
    publish: Callable[[Sequence[object]], Awaitable[None]]

    async def submit(self, proposals: Sequence[Proposal]) -> None:
        """Propose events to one chain, and wait until the recorder accepts or refuses them."""
        store = self.ports.store
        for proposal in proposals:
            await discard(store.pending, Refusal.SLIP, proposal.client, proposal.id)
        await self.publish(proposals)
        ids, pause = {proposal.id for proposal in proposals}, 0.02
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while ids and len(await store.ledger.lines(proposals[0].chain, ids=ids)) < len(ids):
            await self._raise_if_refused(proposals[0].client, ids)
            if time.monotonic() > deadline:
                raise OutsideFailure("the recorder has not answered; it will act when it is back")
            await asyncio.sleep(pause := min(2 * pause, 0.5))

    async def _raise_if_refused(self, client: str, ids: set[str]) -> None:
        pending = self.ports.store.pending
        slips = [slip for slip in await pending.slips(Refusal.SLIP, client) if slip.name in ids]
        for slip in slips:
            await discard(pending, Refusal.SLIP, client, slip.name)
        if slips:
            refusal = Refusal.model_validate_json(slips[0].body)
            raise CheckFailed(f"the ledger refused {refusal.type}: {refusal.reason}")
