"""Index conversations as they come; on request, close a population and draw from it."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from veedor import facts
from veedor.audit import Audit, state_of
from veedor.canonical import canonical
from veedor.errors import CheckFailed
from veedor.events import ConversationsRedacted, Event, Proposal
from veedor.ports import Ports
from veedor.roster import read_conversations, read_roster
from veedor.vault import Vault, intake_of
from veedor_sampling.design import Cell
from veedor_sampling.draw import Draw, is_control
from veedor_sampling.manifest import ManifestWriter, read_part

_ACTOR = "sampling"


async def index(events: Sequence[ConversationsRedacted], ports: Ports) -> list[Proposal]:
    for event in events:
        vault = await Vault.open(ports.intake.contents, intake_of(event.client))
        members = await read_roster(vault, event.roster)
        await ports.intake.population.add(event.client, event.roster, members)
    return []


async def sample(events: Sequence[Event], ports: Ports) -> list[Proposal]:
    proposals = []
    for event in events:
        step = _close if event.states(facts.ClosingRequested) else _draw
        proposals += await step(event, await Audit.load(ports.store, event.chain), ports)
    return proposals


async def _close(request: Event, audit: Audit, ports: Ports) -> list[Proposal]:
    if (await state_of(ports.store, audit.chain)).has(facts.PopulationClosed):
        return []
    scope = audit.opened.scope
    writer = ManifestWriter(scope, audit.opened.method)
    members = ports.intake.population.scan(audit.client, scope.agent, scope.channel)
    parts = [await audit.vault.put(part) async for part in writer.parts(members)]
    contents = {f"manifest.{at:05}": part for at, part in enumerate(parts)}
    return [audit.author(_ACTOR).propose(writer.closed(), cause=request, contents=contents)]


async def _draw(closed: Event, audit: Audit, ports: Ports) -> list[Proposal]:
    parts = [reference for _, reference in sorted(closed.contents.items())]
    cells = await _count_cells(audit.vault, parts, closed.fact(facts.PopulationClosed))
    draw = Draw(cells, audit.opened.seed, audit.opened.method)
    for part in parts:
        draw.take(read_part(await audit.vault.get(part)))
    record, items = draw.result()
    listed = {"sample": await audit.vault.put(canonical(items))}
    drawn = audit.author(_ACTOR).propose(record, cause=closed, contents=listed)
    return [drawn, *_requests(audit, drawn, items, await _copy_in(items, audit, ports))]


async def _count_cells(
    vault: Vault, parts: Sequence[str], closed: facts.PopulationClosed
) -> Counter[Cell]:
    cells: Counter[Cell] = Counter()
    whole = hashlib.sha256()
    for reference in parts:
        part = await vault.get(reference)
        whole.update(part)
        cells.update(line.cell for line in read_part(part))
    if (cells.total(), whole.hexdigest()) != (closed.size, closed.sha256):
        raise CheckFailed("the manifest does not have the size and digest that closing recorded")
    return cells


async def _copy_in(items: Sequence[facts.Item], audit: Audit, ports: Ports) -> list[str]:
    """The audit gets its own copy of what it judges, so the two can be erased apart."""
    members = await ports.intake.population.find(audit.client, {item.digest for item in items})
    if missing := [item.id for item in items if item.digest not in members]:
        raise CheckFailed(f"the draw takes conversation {missing[0]!r}, whose text is not there")
    intake = await Vault.open(ports.intake.contents, intake_of(audit.client))
    bodies = await read_conversations(intake, list(members.values()))
    return await audit.vault.put_all([bodies[item.digest] for item in items])


def _requests(
    audit: Audit, drawn: Proposal, items: Sequence[facts.Item], references: Sequence[str]
) -> list[Proposal]:
    author, opened = audit.author(_ACTOR), audit.opened
    first_pass = [facts.PassRequested(number=1, attempt=1)] if audit.judge else []
    return [
        author.propose(fact, cause=drawn, item=at, contents={"conversation": references[at]})
        for at, item in enumerate(items)
        for fact in (
            facts.RulesRequested(control=is_control(opened.seed, item.id, opened.method)),
            *first_pass,
        )
    ]
