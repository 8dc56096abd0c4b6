"""Carrying out purges. Every step bears being repeated, so a crash anywhere only delays one.

1. Each audit's and decision's chain is ended, and its contents closed to any later write.
2. The topics of intake are waited out. Redaction drops the client's messages meanwhile.
3. The intake is erased and gets a fresh salt, what the practice wrote about the client is erased,
   and the client's chain says that it is complete.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import cast

import structlog

from veedor import clients, dead_letters, monitoring, topics
from veedor.bus import LastingBus
from veedor.canonical import digest
from veedor.chains import is_audit_or_trial
from veedor.clients import ClientState
from veedor.errors import CheckFailed, OutsideFailure
from veedor.events import Proposal
from veedor.ports import Ports
from veedor.practice.records import words_on
from veedor.vault import Vault, intake_of
from veedor_governance.people.clientele import author
from veedor_governance.retention.erasing import ACTOR, endings, erasable_of, erase_audit
from veedor_governance.retention.progress import Overtaken, Record, follow

_ROUNDS = (
    (topics.SEALED, "redaction"),
    (topics.REDACTED, "sampling"),
    (topics.PROPOSED, "recorder"),
)
_IF_MONITORED = ((topics.REDACTED, monitoring.GROUP),)
_HOLD_SECONDS, _REPEAT_SECONDS = 30, 20
_log = structlog.get_logger()


async def notice_expiry(ports: Ports) -> list[Proposal]:
    """It also takes up any purge that is on a client's chain and is not being followed."""
    store, proposals = ports.store, []
    for client in filter(None, map(clients.client_of, await store.ledger.chains())):
        state = await ClientState.load(store, client)
        number, day = len(state.purges) + 1, state.keep_until
        if state.purging:
            await follow(store.pending, client, number)
        elif day and day < ports.clock().date():
            expired = clients.PurgeRequested(number=number, cause="expiry", keep_until=day)
            proposals.append(author(ACTOR, client).propose(expired))
    return proposals


async def advance_purges(ports: Ports) -> list[Proposal]:
    """One that fails, as for a lost key, holds up no other."""
    proposals = []
    for record in await Record.every(ports.store.pending):
        try:
            proposals += await Purging(record, ports).advance()
        except Overtaken:
            continue
        except (CheckFailed, OutsideFailure) as error:
            _log.warning("purge will be tried again", client=record.now.client, cause=str(error))
    return proposals


@dataclass(frozen=True)
class Purging:
    """Ports with no stream are those of a home that no server is using: nothing is in flight."""

    record: Record
    ports: Ports

    async def advance(self) -> list[Proposal]:
        store, now = self.ports.store, self.record.now
        purge = (await ClientState.load(store, now.client)).purging
        if purge is None or purge.number != now.number:
            await self.record.drop()
            return []
        if self.ports.stream and now.held_until > self._time():
            return []
        # Listed first, so that none is erased whose chain has not ended.
        chains = await erasable_of(store, now.client)
        if unended := await endings(store, now.client, purge.cause):
            return await self._unless_just_proposed(unended)
        if len(chains) > now.audits:
            for chain in chains:
                await erase_audit(store, chain)
            await self.record.save(audits=len(chains))
        if not now.erased:
            if not await self._waited_out():
                return []
            await self._erase_alone()
        audits = sum(map(is_audit_or_trial, chains))
        completed = clients.PurgeCompleted(number=now.number, audits=audits)
        return await self._unless_just_proposed([author(ACTOR, now.client).propose(completed)])

    async def _erase_alone(self) -> None:
        try:
            await self._erase_intake()
            await self.record.save(erased=True)
        finally:
            with suppress(OutsideFailure):
                await self.record.save(held_until=0)

    async def _waited_out(self) -> bool:
        if self.ports.stream is None:
            return True
        # A server's offsets are those of its bus.
        bus = cast(LastingBus, self.ports.stream.offsets)
        monitored = await self.ports.store.ledger.head(monitoring.PREFIX + self.record.now.client)
        rounds = _ROUNDS + _IF_MONITORED if monitored else _ROUNDS
        for topic, group in rounds[self.record.now.round :]:
            marks = self.record.now.marks or await bus.marks(topic)
            if not await bus.passed(topic, group, marks):
                await self.record.save(marks=marks)
                return False
            await self.record.save(round=self.record.now.round + 1, marks=None)
        await bus.trim(*_ROUNDS[0])
        return True

    async def _erase_intake(self) -> None:
        intake, client = self.ports.intake, self.record.now.client
        begun = [self.record.now.letter] if self.record.now.letter else []
        for letter in (*begun, *await dead_letters.letters(intake, client)):
            await self._hold(letter=letter)
            await dead_letters.remove(intake, letter)
        await self._hold()
        await self.ports.store.contents.purge(words_on(client))
        await self._hold()
        await intake.contents.purge(intake_of(client))
        await self._hold()
        await intake.population.purge(client)
        await self._hold()
        await intake.pending.purge(client)
        await Vault.create(intake.contents, intake_of(client), self.ports.entropy(32))

    async def _hold(self, **changes: object) -> None:
        await self.record.save(held_until=self._time() + _HOLD_SECONDS, **changes)

    async def _unless_just_proposed(self, proposals: list[Proposal]) -> list[Proposal]:
        """Or a recorder that is away would come back to a pile of copies."""
        asked, (last, then) = digest([each.id for each in proposals]), self.record.now.proposed
        if self.ports.stream and asked == last and self._time() - then < _REPEAT_SECONDS:
            return []
        await self.record.save(proposed=(asked, self._time()))
        return proposals

    def _time(self) -> float:
        return self.ports.clock().timestamp()
