"""Taking one audit from wherever it stands to its dossier, on the embedded runner.

The caller holds the chain's lock, which makes this process its one writer.
"""

from collections.abc import Sequence

from veedor import facts, topics
from veedor.audit import Audit, state_of
from veedor.bus import Subscription
from veedor.errors import CheckFailed
from veedor.events import Author, Event, Refusal
from veedor.ports import Ports
from veedor.state import AuditState
from veedor_app.embedded import Embedded
from veedor_app.progress import Progress
from veedor_app.wiring import Route, Service, routes
from veedor_governance.opening import Plan, proposals_for, retries, unsettled
from veedor_recorder.api import record

_ACTOR = "operator"
_DRAWING: tuple[Service, ...] = ("recorder", "sampling")
_JUDGING: tuple[Service, ...] = ("recorder", "judging", "verification", "dossier")


async def draw(plan: Plan, ports: Ports, progress: Progress) -> None:
    """All that comes before a model is asked."""
    author = Author(client=plan.client, chain=plan.chain, actor=_ACTOR)
    asked = retries(await state_of(ports.store, plan.chain), author)
    asked += await proposals_for(plan, ports.store, _ACTOR)
    for outcome in await record(asked, ports):
        if isinstance(outcome, Refusal):
            raise CheckFailed(f"the ledger refused {outcome.type}: {outcome.reason}")
    if not (await state_of(ports.store, plan.chain)).drafted:
        progress.show("Drawing the sample", 0, 0)
        await _run(plan.chain, _of(_DRAWING, 1), ports)


async def judge(chain: str, ports: Ports, concurrency: int, progress: Progress) -> bool:
    """Whether it reached the dossier. Only an audit that is judged by file may stop before."""
    if not (state := await state_of(ports.store, chain)).drafted:
        progress.show("Judging", state.verified, state.expected_items)
        await _run(chain, [*_of(_JUDGING, concurrency), _watching(state, progress)], ports)
    if (await state_of(ports.store, chain)).drafted:
        return True
    configured = (await Audit.load(ports.store, chain)).judge
    if configured and configured.by_file:
        return False
    raise CheckFailed(f"audit {chain} stopped short of its dossier")


def _of(services: Sequence[Service], concurrency: int) -> list[Route]:
    return [route for route in routes(concurrency) if route.subscription.group in services]


async def _run(chain: str, chosen: Sequence[Route], ports: Ports) -> None:
    runner = Embedded(chosen, ports)
    await runner.run(runner.publish(await unsettled(ports.store, chain)))


def _watching(start: AuditState, progress: Progress) -> Route:
    settled = {position for position, item in start.items.items() if item.verified}

    async def watch(events: Sequence[Event], ports: Ports) -> list[Event]:
        for event in events:
            if event.item is not None:
                verified = event.states(facts.ConversationVerified)
                (settled.add if verified else settled.discard)(event.item)
        progress.show("Judging", len(settled), start.expected_items)
        return []

    return Route(Subscription(topics.LOG, "progress", batch=5000), Event.from_line, watch)
