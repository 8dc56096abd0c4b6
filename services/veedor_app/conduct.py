"""Taking one audit from wherever it stands to its dossier, on the embedded runner."""

from collections.abc import Sequence

from veedor import facts, topics
from veedor.audit import state_of
from veedor.bus import Subscription
from veedor.errors import CheckFailed
from veedor.events import Author, Event, Refusal
from veedor.ports import Ports
from veedor_app.embedded import Embedded
from veedor_app.progress import Progress
from veedor_app.wiring import Route, routes
from veedor_governance.opening import Plan, proposals_for, retries, unsettled
from veedor_recorder.api import record

_ACTOR = "operator"


async def conduct(plan: Plan, ports: Ports, concurrency: int, progress: Progress) -> None:
    """The caller holds the chain's lock, which makes this process its one writer."""
    author = Author(client=plan.client, chain=plan.chain, actor=_ACTOR)
    asked = retries(await state_of(ports.store, plan.chain), author)
    asked += await proposals_for(plan, ports.store, _ACTOR)
    for outcome in await record(asked, ports):
        if isinstance(outcome, Refusal):
            raise CheckFailed(f"the ledger refused {outcome.type}: {outcome.reason}")
    if (await state_of(ports.store, plan.chain)).drafted:
        return
    progress.show("Drawing the sample", 0, 0)
    runner = Embedded([*routes(concurrency), _watching(plan.chain, progress)], ports)
    await runner.run(runner.publish(await unsettled(ports.store, plan.chain)))
    if not (await state_of(ports.store, plan.chain)).drafted:
        raise CheckFailed(f"audit {plan.chain} stopped short of its dossier")


def _watching(chain: str, progress: Progress) -> Route:
    async def watch(events: Sequence[Event], ports: Ports) -> list[Event]:
        if any(event.states(facts.SampleDrawn, facts.ConversationVerified) for event in events):
            state = await state_of(ports.store, chain)
            progress.show("Judging", state.verified, state.expected_items)
        return []

    return Route(Subscription(topics.LOG, "progress", batch=5000), Event.from_line, watch)
