"""Re-execution: ask the judge again about the same sample, and compare each dimension."""

from dataclasses import dataclass
from ipaddress import ip_address
from itertools import count
from urllib.parse import urlsplit

from veedor import facts
from veedor.audit import state_of
from veedor.errors import require
from veedor.events import Event
from veedor.settings import Settings
from veedor.store import Store
from veedor.store.sqlite import open_store
from veedor_app.conduct import conduct
from veedor_app.cpu import one_thread
from veedor_app.home import Home
from veedor_app.progress import Progress
from veedor_app.record import Record
from veedor_app.wiring import ports_for
from veedor_dossier.api import Dossier, latest_dossier
from veedor_governance.opening import Plan, Statement, chain_for
from veedor_judging import api as judging
from veedor_recorder.api import DOSSIER

_OPENING = (
    facts.AuditOpened,
    facts.RubricFrozen,
    facts.JudgeConfigured,
    facts.ClosingRequested,
    facts.PopulationClosed,
)


@dataclass(frozen=True)
class Comparison:
    dimension: str
    original: float | None
    reexecuted: float | None
    difference: float | None
    within_tolerance: bool


@dataclass(frozen=True)
class Reexecution:
    tolerance: float
    within_tolerance: bool
    dimensions: tuple[Comparison, ...]
    endpoint: str | None
    originally_answered_as: tuple[str, ...]
    answered_as: tuple[str, ...]
    changed_conversations: tuple[str, ...]
    """Those whose standing violations are not the same."""
    not_judged: int
    chain: str
    """Where the home's ledger keeps the new replies."""


async def reexecute(
    record: Record, judge_url: str | None, concurrency: int, settings: Settings, progress: Progress
) -> tuple[Reexecution, Dossier]:
    original = Dossier.model_validate_json(record.bundle.read(DOSSIER))
    # Of several draws, only the last stands.
    latest = {event.type: event for event in record.stating(*_OPENING)}.values()
    opening = [_restated(record, event, judge_url) for event in latest]
    family = chain_for("rerun", original.sha256, opening)
    home = Home.open(settings.home)
    async with home.store() as store, open_store(None, "scratch") as intake:
        if (judge := original.content.method.judge) and judge_url is None:
            await _check_trusted(judge.endpoint, original, store, settings)
            progress.note(f"Asking {judge.model} at {judge.endpoint}")
        model = judging.open_judge(settings.judge_key, concurrency, settings.judge_timeout)
        async with home.lock(family, progress), model as asked:
            chain = await _unfinished(store, family)
            plan = Plan(record.events[0].client, chain, opening, original.content.language)
            with one_thread() as cpu:
                ports = ports_for(store, intake, cpu, asked)
                await record.restock(ports)
                await conduct(plan, ports, concurrency, progress)
            again = Dossier.model_validate_json(await latest_dossier(store, chain))
    return _compared(original, again), again


def _restated(record: Record, event: Event, judge_url: str | None) -> Statement:
    fact = event.fact(facts.FACTS[event.type])
    if isinstance(fact, facts.JudgeConfigured):
        endpoint = judging.endpoint_of(fact.endpoint if judge_url is None else judge_url)
        fact = fact.model_copy(update={"endpoint": endpoint})
    if isinstance(fact, facts.OfDraw):
        fact = fact.model_copy(update={"draw": 1})
    return fact, record.contents(event)


async def _check_trusted(
    endpoint: str, original: Dossier, store: Store, settings: Settings
) -> None:
    """Someone else's bundle does not get to say where the user's key is sent."""
    ledger = original.content.ledger
    ours = await store.ledger.lines(ledger.chain, types=[facts.DossierDrafted.TYPE])
    made_here = any(Event.from_line(line).data["sha256"] == original.sha256 for line in ours)
    require(
        settings.judge_key is None or made_here or _is_loopback(urlsplit(endpoint).hostname or ""),
        f"the bundle names the judge {endpoint}; to send your key there, give it as --judge-url",
    )


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


async def _unfinished(store: Store, family: str) -> str:
    """An interrupted re-execution resumes; after a finished one, the judge is asked anew."""
    for number in count(1):
        state = await state_of(store, f"{family}-{number}")
        passes = [each for item in state.items.values() for each in item.passes.values()]
        if not state.drafted or any(each.status == "failed" for each in passes):
            break
    return f"{family}-{number}"


def _compared(original: Dossier, again: Dossier) -> Reexecution:
    before, after = original.content, again.content
    tolerance = before.method.profile.reexecution_tolerance
    dimensions = tuple(
        _comparison(old.name, old.score, new.score, tolerance)
        for old, new in zip(before.dimensions, after.dimensions, strict=True)
    )
    rows = zip(before.conversations, after.conversations, strict=True)
    return Reexecution(
        tolerance=tolerance,
        within_tolerance=all(each.within_tolerance for each in dimensions),
        dimensions=dimensions,
        endpoint=after.method.judge.endpoint if after.method.judge else None,
        originally_answered_as=before.method.judge.answered_as if before.method.judge else (),
        answered_as=after.method.judge.answered_as if after.method.judge else (),
        changed_conversations=tuple(old.id for old, new in rows if old.violated != new.violated),
        not_judged=after.judging.not_judged,
        chain=after.ledger.chain,
    )


def _comparison(name: str, old: float | None, new: float | None, tolerance: float) -> Comparison:
    if old is None or new is None:
        return Comparison(name, old, new, None, within_tolerance=old is new)
    difference = round(new - old, 4)
    return Comparison(name, old, new, difference, abs(difference) <= tolerance)
