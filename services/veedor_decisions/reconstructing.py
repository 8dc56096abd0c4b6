"""From a chain to all that can be said of its decision, before any field is withheld."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from veedor.clients import ClientState
from veedor.decisions import EvidenceState, EvidenceStated
from veedor.ports import Ports
from veedor.store import Store
from veedor_decisions.books import CHAIN, Books
from veedor_decisions.case import Case, File, Successor
from veedor_decisions.chains import Chain
from veedor_decisions.checks import review
from veedor_decisions.envelope import (
    Envelope,
    Integrity,
    Reconstruction,
    digest_of,
    envelope_of,
    timeline_of,
)
from veedor_decisions.findings import found
from veedor_decisions.masking import Masker
from veedor_decisions.readers import reads_on
from veedor_decisions.register import Register
from veedor_decisions.showing import OPERATOR, Reader


@dataclass(frozen=True)
class Archive:
    """One client's decisions."""

    store: Store
    client: str
    books: Books | None
    register: Register
    today: date

    @classmethod
    async def open(cls, ports: Ports, client: str) -> Self:
        store = ports.store
        books, register = await Books.find(store, client), await Register.load(store, client)
        return cls(store, client, books, register, ports.clock().date())

    async def chain_of(self, decision: str) -> str | None:
        """Given its id, or its chain's name."""
        if CHAIN.fullmatch(decision):
            return decision
        return await self.books.named(decision) if self.books else None

    async def reconstruction(
        self, name: str, files: Sequence[File] | None = None, reader: Reader = OPERATOR
    ) -> Reconstruction | None:
        if (chain := await self._chain(name)) is None:
            return None
        if chain.state.purged or chain.state.expired(self.today):
            return _erased(chain)
        case = Case(chain.statements, self.register, files, fault=chain.fault)
        # A match by name would confirm a guess at a reference that is withheld.
        if reader.is_cleared(case.classification):
            case = replace(case, files=await self._spelt(files))
        whole = reconstructed(await self._with_corrections(case, name), _integrity(chain))
        kept = {"keep_until": chain.state.keep_until, "reads": reads_on(chain)}
        return whole.model_copy(update=kept)

    async def _chain(self, name: str) -> Chain | None:
        head = await self.store.ledger.head(name)
        if head is None or head.client != self.client:
            return None
        state = EvidenceState.from_bytes(head.state)
        if not state.fingerprints:
            return None
        return await Chain.load(self.store, name, head, contents=not state.expired(self.today))

    async def _spelt(self, files: Sequence[File] | None) -> Sequence[File] | None:
        """As references are masked, or a file named after an account would match none."""
        if not (files and self.books):
            return files
        rules = (await ClientState.load(self.store, self.client)).redaction
        masker = Masker(self.books.vault.salt, rules)
        return [replace(file, spellings=masker.spellings(file.path)) for file in files]

    async def _with_corrections(self, case: Case, name: str) -> Case:
        if self.books is None:
            return case
        later = await self._others(self.books, self.books.superseding(name), name)
        case = replace(case, superseded_by=[x for chain in later for x in self._successor(chain)])
        if not (case.opened and case.opened.supersedes):
            return case
        earlier = await self._others(self.books, self.books.superseded(name), name)
        openings = (Case(chain.statements, self.register).opened for chain in earlier)
        opened = next((each.at for each in openings if each), None)
        return replace(case, supersedes_known=bool(earlier), superseded_opened=opened)

    async def _others(self, books: Books, prefix: str, own: str) -> list[Chain]:
        names = (name for name in await books.chains(prefix) if name != own)
        return [chain for name in names if (chain := await self._chain(name))]

    def _successor(self, chain: Chain) -> list[Successor]:
        """By its id, or by its chain's name once that is erased."""
        if not chain.statements:
            return [Successor(chain.name, None)]
        case = Case(chain.statements, self.register)
        if not (case.opened and case.opened.supersedes):
            return []
        return [Successor(case.opened.decision_id, None if case.declined else case.opened.at)]


def reconstructed(case: Case, record: Integrity) -> Reconstruction:
    status, findings = review(case)
    gaps, unchecked, notes = (
        tuple(each for each in findings if each.weight == weight)
        for weight in ("gap", "unchecked", "note")
    )
    given = {f"sha256:{file.sha256}" for file in case.files or ()}
    return Reconstruction(
        ok=not gaps,
        status=status,
        tier=case.tier,
        envelope=envelope_of(case, case.steps[0].decision_id if case.steps else record.chain),
        sha256=digest_of([each.reference for each in case.recorded]),
        gaps=gaps,
        unchecked=unchecked,
        notes=notes,
        files_checked=tuple(n for n, source in enumerate(case.inputs) if source.hash in given),
        policy=case.policy,
        component=case.component,
        timeline=timeline_of(case),
        superseded_by=tuple(each.name for each in case.superseded_by),
        record=record,
    )


def _erased(chain: Chain) -> Reconstruction:
    stated = (event for event in chain.events if event.states(EvidenceStated))
    cause = chain.events[-1].data.get("cause") if chain.state.purged and chain.events else None
    why = "the client was purged" if cause == "request" else "its retention ended"
    damage = [found("record_damaged", chain.fault)] if chain.fault else []
    waiting = "" if chain.state.purged else "; `veedor decisions expire` has yet to delete them"
    return Reconstruction(
        ok=False,
        status="erased",
        tier=None,
        envelope=Envelope(decision_id=chain.name),
        sha256=digest_of([event.contents.get("statement", "") for event in stated]),
        gaps=(found("record_erased", why + waiting), *damage),
        keep_until=chain.state.keep_until,
        reads=reads_on(chain),
        record=_integrity(chain),
    )


def _integrity(chain: Chain) -> Integrity:
    length, intact = chain.state.length, chain.fault is None
    return Integrity(chain=chain.name, length=length, head=chain.head, intact=intact)
