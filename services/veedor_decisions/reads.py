"""Every way to read decisions. A read is on record before anything is shown."""

from collections.abc import Sequence

from veedor.conversation import Instant
from veedor.decisions import DECISION, Purpose
from veedor.errors import BadInput
from veedor.front import Front
from veedor.model import Model
from veedor.tasks import together
from veedor_decisions.audits import acts_of
from veedor_decisions.case import File
from veedor_decisions.checks import Status
from veedor_decisions.envelope import Read, Reconstruction
from veedor_decisions.readers import Reading, ReadsOf
from veedor_decisions.reconstructing import Archive
from veedor_decisions.register import Listing, Register
from veedor_decisions.showing import Reader, shown_to
from veedor_decisions.values import Tier

PAGE = 50
RANKED = 4 * PAGE


class NoSuchDecision(BadInput):
    """Another client's looks the same as none."""

    def __init__(self, client: str) -> None:
        super().__init__(
            f"client {client[:40]} has no decision with that id. After a purge of the client, "
            "only a chain's name finds one"
        )


class Summary(Model):
    decision_id: str
    key: str
    """What to ask for it by. It names nothing, and holds even if the id was masked or erased."""
    opened_at: Instant | None
    object_ref: str | None
    action: str | None
    tier: Tier | None
    status: Status
    approver: str | None
    gaps: tuple[str, ...]
    intact: bool


class Page(Model):
    decisions: tuple[Summary, ...]
    next: int | None
    """The `start` of the page that follows."""


class Ranking(Page):
    total: int
    ranked: tuple[int, int]
    """The first and the last, counted from 1 and from the latest opened, that were ranked."""
    with_gaps: int
    """Of those."""


class Consulted(Listing):
    reads: tuple[Read, ...]
    """Those before this one."""


async def reconstruct(
    front: Front,
    client: str,
    reader: Reader,
    decision: str,
    files: Sequence[File] | None = None,
    purpose: Purpose = "reconstruct",
) -> Reconstruction:
    """`decision` is an id or a summary's key. With no files, no hash is checked."""
    reading = Reading(front, client, reader, purpose)
    for act in await acts_of(front.ports.store, client, decision.partition(":")[0], reader):
        if act.envelope.decision_id == decision:
            return await _read(reading, act)
    archive = await Archive.open(front.ports, client)
    chain = await archive.chain_of(decision)
    if not (whole := chain and await archive.reconstruction(chain, files, reader)):
        raise NoSuchDecision(client)
    return await _read(reading, whole)


async def view(front: Front, client: str, reader: Reader, decision: str) -> Reconstruction:
    return await reconstruct(front, client, reader, decision, purpose="view")


async def listing(front: Front, client: str, reader: Reader, start: int = 0) -> Page:
    """The latest opened first; then those with no opening, or whose index a purge erased."""
    archive = await Archive.open(front.ports, client)
    chains = await _latest_first(archive)
    found = [await archive.reconstruction(chain) for chain in chains[start : start + PAGE]]
    shown = await _read_all(Reading(front, client, reader, "list"), list(filter(None, found)))
    following = start + PAGE if start + PAGE < len(chains) else None
    return Page(decisions=tuple(map(summary_of, shown)), next=following)


async def gaps_first(front: Front, client: str, reader: Reader, start: int = 0) -> Ranking:
    """A gap is known only by running the test, so decisions are ranked `RANKED` at a time."""
    archive = await Archive.open(front.ports, client)
    chains, within = await _latest_first(archive), start % RANKED
    run = chains[start - within :][:RANKED]
    found = [whole for chain in run if (whole := await archive.reconstruction(chain))]
    found.sort(key=lambda whole: not _is_wanting(whole))
    shown = await _read_all(Reading(front, client, reader, "list"), found[within : within + PAGE])
    return Ranking(
        decisions=tuple(map(summary_of, shown)),
        next=start + PAGE if start + PAGE < len(chains) else None,
        total=len(chains),
        ranked=(start - within + 1, start - within + len(run)),
        with_gaps=sum(map(_is_wanting, found)),
    )


def _is_wanting(whole: Reconstruction) -> bool:
    """Erasure is no fault of the decision's."""
    return any(gap.code != "record_erased" for gap in whole.gaps)


async def _latest_first(archive: Archive) -> list[str]:
    opened = await archive.books.chains("opened/") if archive.books else []
    every = await archive.store.ledger.chains(archive.client)
    return list(dict.fromkeys([*reversed(opened), *(c for c in every if c.startswith(DECISION))]))


async def of_object(
    front: Front, client: str, reader: Reader, object_ref: str
) -> list[Reconstruction]:
    """Oldest first. One whose object the reader may not see is left out, as listing it would tell.

    For an audit's id, these include the audit's own acts.
    """
    archive = await Archive.open(front.ports, client)
    books = archive.books
    chains = await books.chains(books.about(object_ref)) if books else []
    found = [
        whole
        for chain in chains
        if (whole := await archive.reconstruction(chain))
        and whole.envelope.object_ref
        and reader.is_cleared(whole.envelope.classification)
    ]
    found.sort(key=lambda whole: (whole.timeline[0].at, whole.envelope.decision_id))
    acts = await acts_of(front.ports.store, client, object_ref, reader)
    return await _read_all(Reading(front, client, reader, "object"), [*acts, *found])


async def register(front: Front, client: str, reader: Reader) -> Consulted:
    """As it stands today. It is not classified, and while it is empty there is nothing to read."""
    whole = await Register.load(front.ports.store, client)
    earlier = await ReadsOf.load(front.ports.store, client, "register")
    if whole.entries:
        await Reading(front, client, reader, "view").record(earlier.chain)
    listed = dict(whole.listing(front.ports.clock()))
    return Consulted(**listed | {"fault": whole.fault or earlier.fault}, reads=earlier.reads)


def summary_of(shown: Reconstruction) -> Summary:
    envelope, chain = shown.envelope, shown.record.chain
    return Summary(
        decision_id=envelope.decision_id,
        key=chain if chain.startswith(DECISION) else envelope.decision_id,
        opened_at=next((each.at for each in shown.timeline if each.event == "opened"), None),
        object_ref=envelope.object_ref,
        action=envelope.proposed_action.name if envelope.proposed_action else None,
        tier=shown.tier,
        status=shown.status,
        approver=envelope.approver,
        gaps=tuple(dict.fromkeys(gap.code for gap in shown.gaps)),
        intact=shown.record.intact,
    )


async def _read(reading: Reading, whole: Reconstruction) -> Reconstruction:
    """An erased decision's chain has ended, and nothing of it is left to show."""
    shown, chain = shown_to(reading.reader, whole), whole.record.chain
    if not chain.startswith(DECISION):
        store = reading.front.ports.store
        chain = (await ReadsOf.load(store, reading.client, whole.envelope.decision_id)).chain
    if whole.status != "erased":
        await reading.record(chain, whole.sha256, withheld=bool(shown.withheld))
    return shown


async def _read_all(reading: Reading, wholes: Sequence[Reconstruction]) -> list[Reconstruction]:
    shown: list[Reconstruction] = []
    for start in range(0, len(wholes), PAGE):
        shown += await together(*(_read(reading, each) for each in wholes[start : start + PAGE]))
    return shown
