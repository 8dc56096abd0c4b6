"""The model's share: one pass over each drawn conversation, within the client's daily budget."""

from collections.abc import Callable
from dataclasses import dataclass

import structlog

from veedor.conversation import Conversation
from veedor.errors import OutsideFailure
from veedor.exchanges import Exchange, Request, Unreadable
from veedor.ports import Ports
from veedor.replies import assessments_of
from veedor.store import Store
from veedor.tasks import together
from veedor_judging import api as judging
from veedor_monitoring.apart import passing_over
from veedor_monitoring.board import Board, Job
from veedor_monitoring.counts import Faults
from veedor_monitoring.keeping import Keeper, every_board
from veedor_monitoring.observing import verdicts_of
from veedor_monitoring.plan import Watched

AT_ONCE = 2
"""Requests in flight from one replica, on connections that no audit uses."""
_HOLD_SECONDS = 900
_SPENT = "monitoring-spent"
_log = structlog.get_logger()


class _OverBudget(Exception):
    pass


async def ask_model(choice: judging.Choice | None, ports: Ports) -> list[object]:
    """Clients take turns, until no pass is left to make."""
    while True:
        made = []
        for client, board in (await every_board(ports.store)).items():
            if any(job.held_until < ports.clock().timestamp() for job in board.jobs):
                keeper = Keeper(ports.store, client, board.purges)
                with passing_over(client, "the model's share"):
                    made += await together(*(_next(keeper, choice, ports) for _ in range(AT_ONCE)))
        if not any(made):
            return []


async def tokens_spent(store: Store, client: str, day: str) -> int:
    return int(await store.pending.get(_SPENT, client, day) or 0)


async def _next(keeper: Keeper, choice: judging.Choice | None, ports: Ports) -> bool:
    async def take(board: Board) -> Job | None:
        now = ports.clock().timestamp()
        if job := next((each for each in board.jobs if each.held_until < now), None):
            job.held_until = now + _HOLD_SECONDS
        return job

    if (job := await keeper.change(take)) is None:
        return False
    ending, faults = await _ended(keeper, job, choice, ports)

    async def finish(board: Board) -> None:
        board.finish(job, ending, faults)

    await keeper.change(finish)
    return True


async def _ended(
    keeper: Keeper, job: Job, choice: judging.Choice | None, ports: Ports
) -> tuple[str, Faults]:
    try:
        watched = await Watched.load(ports.store, keeper.client)
        asks = watched and watched.settings.model_share and watched.plan.rubric.model_criteria
        if not (watched and asks and choice) or choice.by_file:
            return "not_asked", {}
        return "judged", await _judged(watched, job, choice, ports)
    except _OverBudget:
        return "over_budget", {}
    except Unreadable:
        return "failed", {}
    except OutsideFailure:
        raise
    except Exception as error:
        # It must not stop the service that judges audits.
        _log.error("monitoring could not make a pass", fault=type(error).__name__)
        return "failed", {}


async def _judged(watched: Watched, job: Job, choice: judging.Choice, ports: Ports) -> Faults:
    lines = (await watched.vault.get(job.batch)).split(b"\n")
    conversation = Conversation.model_validate_json(lines[job.position])
    brief = judging.brief_for(choice, watched.plan.rubric)
    purse = _Purse(watched, ports, brief.judge.endpoint, str(ports.clock().date()))
    replies = await judging.make_pass(brief, conversation, 1, purse.ask)
    verdicts = verdicts_of("model", assessments_of(replies, brief.criteria), conversation)
    return {watched.criteria[code]: fault for code, fault in verdicts.items()}


@dataclass(frozen=True)
class _Purse:
    """The worst case is charged before a request goes, so that replicas cannot overspend."""

    watched: Watched
    ports: Ports
    endpoint: str
    day: str

    async def ask(self, request: Request) -> Exchange:
        budget = judging.Budget(tokens=self.watched.settings.daily_tokens)
        worst = judging.most_usage(request).total
        if not await self._charge(worst, lambda total: budget.allows(judging.Usage(total))):
            raise _OverBudget
        exchange = await judging.ask_observed(self.ports.judge, self.endpoint, request)
        # A server that counts no tokens is not thereby free, nor is a reply that came too late.
        uncounted = worst if exchange.status == 200 or exchange.fault == "timed_out" else 0
        await self._charge((judging.used_by([exchange]).total or uncounted) - worst, lambda _: True)
        return exchange

    async def _charge(self, tokens: int, allowed: Callable[[int], bool]) -> bool:
        pending, client = self.ports.store.pending, self.watched.client
        while True:
            saved = await pending.get(_SPENT, client, self.day)
            total = int(saved or 0) + tokens
            if total < 0 or not allowed(total):
                return False
            if await pending.swap(_SPENT, client, self.day, saved, b"%d" % total):
                return True
