"""The one writer: it drops known ids, asks the gate, links, appends and passes events on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from veedor.audit import by_chain
from veedor.canonical import sha256
from veedor.events import GENESIS, Event, Proposal, Refusal
from veedor.ports import Gate, Ports
from veedor.state import AuditState
from veedor.store import Head


async def record(proposals: Sequence[Proposal], ports: Ports) -> list[Event | Refusal]:
    chains = by_chain(proposals).items()
    return [each for chain, batch in chains for each in await _record(chain, batch, ports)]


async def _record(chain: str, proposals: Sequence[Proposal], ports: Ports) -> list[Event | Refusal]:
    ledger = ports.store.ledger
    # A known event is passed on again: a crash may have come between its append and its publishing.
    known = [Event.from_line(x) for x in await ledger.lines(chain, ids={p.id for p in proposals})]
    head = await ledger.head(chain) or Head(proposals[0].client, 0, GENESIS, b"")
    tip = _Tip(head.client, head.hash, AuditState.from_bytes(head.state), {e.id for e in known})
    now = ports.clock()
    for proposal in proposals:
        tip.consider(proposal, ports.gate, now)
    if tip.accepted:
        await ledger.append(chain, tip.accepted, tip.head())
    return [*known, *(event for event, _ in tip.accepted), *tip.refused]


@dataclass
class _Tip:
    """The growing end of a chain."""

    client: str
    hash: str
    state: AuditState
    ids: set[str]
    accepted: list[tuple[Event, bytes]] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)

    def consider(self, proposal: Proposal, gate: Gate, now: datetime) -> None:
        if proposal.client != self.client:
            self._refuse(proposal, "the chain belongs to another client")
        elif proposal.id in self.ids:
            return
        elif reason := gate(self.state, proposal):
            self._refuse(proposal, reason)
        else:
            self._link(Event(**dict(proposal), seq=self.state.length, at=now, prev=self.hash))

    def head(self) -> Head:
        return Head(self.client, self.state.length, self.hash, self.state.to_bytes())

    def _link(self, event: Event) -> None:
        line = event.to_line()
        self.accepted.append((event, line))
        self.ids.add(event.id)
        self.hash = sha256(line)
        self.state.fold(event)

    def _refuse(self, proposal: Proposal, reason: str) -> None:
        about = {"client": proposal.client, "chain": proposal.chain, "type": proposal.type}
        self.refused.append(Refusal(**about, proposal=proposal.id, reason=reason))
