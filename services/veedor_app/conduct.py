"""Taking one audit from wherever it stands to its dossier, on the embedded runner."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from veedor import facts
from veedor.audit import state_of
from veedor.bus import Subscription
from veedor.errors import CheckFailed
from veedor.events import Author, Event, Fact, Proposal, Refusal
from veedor.ports import Ports
from veedor.rubric import Language
from veedor.state import AuditState
from veedor.store import read_events
from veedor.vault import Vault
from veedor_app.embedded import Embedded
from veedor_app.progress import Progress
from veedor_app.wiring import LOG, Route, routes
from veedor_dossier.api import wording
from veedor_recorder.api import record

Statement = tuple[Fact, Mapping[str, bytes]]
"""A fact, with the contents that go with it."""


@dataclass(frozen=True)
class Plan:
    client: str
    chain: str
    opening: Sequence[Statement]
    language: Language


async def conduct(plan: Plan, ports: Ports, concurrency: int, progress: Progress) -> None:
    """The caller holds the chain's lock, which makes this process its one writer."""
    for outcome in await record(await _what_to_ask(plan, ports), ports):
        if isinstance(outcome, Refusal):
            raise CheckFailed(f"the ledger refused {outcome.type}: {outcome.reason}")
    state = await state_of(ports.store, plan.chain)
    if state.drafted:
        return
    progress.show("Drawing the sample", 0, 0)
    runner = Embedded([*routes(concurrency), _watching(plan.chain, progress)], ports)
    events = await read_events(ports.store.ledger, plan.chain)
    unsettled = [e for e in events if e.item is None or not state.items[e.item].verified]
    await runner.run(runner.publish(unsettled))
    if not (await state_of(ports.store, plan.chain)).drafted:
        raise CheckFailed(f"audit {plan.chain} stopped short of its dossier")


async def _what_to_ask(plan: Plan, ports: Ports) -> list[Proposal]:
    vault = await Vault.create(ports.store.contents, plan.chain, os.urandom(32))
    state = await state_of(ports.store, plan.chain)
    author = Author(client=plan.client, chain=plan.chain, actor="operator")
    proposals = retries(state, author)
    for fact, bodies in () if state.steps else plan.opening:
        contents = {name: await vault.put(body) for name, body in bodies.items()}
        proposals.append(author.propose(fact, contents=contents))
    words = await vault.put(wording(plan.language))
    if words != state.wording:
        request = facts.DossierRequested(number=state.dossier_requests + 1, language=plan.language)
        proposals.append(author.propose(request, contents={"wording": words}))
    return proposals


def retries(state: AuditState, author: Author) -> list[Proposal]:
    return [
        author.propose(
            facts.PassRetried(number=number, attempt=failed.attempt + 1),
            item=position,
            contents={"conversation": item.conversation},
        )
        for position, item in state.items.items()
        for number, failed in item.passes.items()
        if failed.status == "failed"
    ]


def _watching(chain: str, progress: Progress) -> Route:
    async def watch(events: Sequence[Event], ports: Ports) -> list[Event]:
        if any(event.states(facts.SampleDrawn, facts.ConversationVerified) for event in events):
            state = await state_of(ports.store, chain)
            progress.show("Judging", state.verified, state.expected_items)
        return []

    return Route(Subscription(LOG, "progress", batch=5000), Event, watch)
