"""Re-execution: ask the judge again about the same sample, and compare each dimension."""

from collections.abc import Mapping
from dataclasses import dataclass
from ipaddress import ip_address
from itertools import count
from urllib.parse import urlsplit

from veedor import facts
from veedor.audit import state_of
from veedor.engagement import acts, steps
from veedor.errors import require
from veedor.events import Event, Fact
from veedor.settings import Settings
from veedor.store import Store, read_events
from veedor.store.sqlite import open_store
from veedor_app import conduct
from veedor_app.cpu import one_thread
from veedor_app.home import Home
from veedor_app.progress import Progress
from veedor_app.record import Record
from veedor_app.wiring import ports_for
from veedor_dossier.api import Dossier, latest_dossier
from veedor_governance.opening import Plan, Statement, chain_for
from veedor_governance.reexecution import changed, shifts
from veedor_judging import api as judging
from veedor_recorder.api import DOSSIER

_CLOSING = (facts.ClosingRequested, facts.PopulationClosed)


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
    # Of several draws, rubrics or judges, only the last stands.
    last = {event.type: event for event in record.events}
    original = _original(record, last)
    stated = (
        _of_draft(record, last) if record.verified.status == "draft" else _of_issued(record, last)
    )
    opening = [(_restated(fact, judge_url), contents) for fact, contents in stated]
    family = chain_for("rerun", record.verified.sha256, opening)
    home = Home.open(settings.home)
    async with home.store() as store, open_store(None, "scratch") as intake:
        require(
            not (await state_of(store, record.events[0].chain)).purged,
            "this home has purged that audit, and re-execution would store its conversations "
            "again; use another VEEDOR_HOME",
        )
        if (judge := original.content.method.judge) and judge_url is None:
            await _check_trusted(judge.endpoint, record, store, settings)
            progress.note(f"Asking {judge.model} at {judge.endpoint}")
        model = judging.open_judge(settings.judge_key, concurrency, settings.judge_timeout)
        async with home.lock(family, progress), model as asked:
            chain = await _unfinished(store, family)
            plan = Plan(record.events[0].client, chain, opening, original.content.language)
            with one_thread() as cpu:
                ports = ports_for(store, intake, cpu, asked)
                await record.restock(ports)
                await conduct.draw(plan, ports, progress)
                await conduct.judge(chain, ports, concurrency, progress)
            again = Dossier.model_validate_json(await latest_dossier(store, chain))
    return _compared(original, again), again


def _original(record: Record, last: Mapping[str, Event]) -> Dossier:
    """The judge's own figures, and never those that people's review has corrected."""
    if settled := last.get(steps.ResultsSettled.TYPE):
        return Dossier.model_validate_json(record.contents(settled)["results"])
    return Dossier.model_validate_json(record.bundle.read(DOSSIER))


def _stated(record: Record, last: Mapping[str, Event], *kinds: type[Fact]) -> list[Statement]:
    present = (kind for kind in kinds if kind.TYPE in last)
    return [(last[kind.TYPE].fact(kind), record.contents(last[kind.TYPE])) for kind in present]


def _of_draft(record: Record, last: Mapping[str, Event]) -> list[Statement]:
    set_up = facts.AuditOpened, facts.RubricFrozen, facts.JudgeConfigured
    return _stated(record, last, *set_up, *_CLOSING)


def _of_issued(record: Record, last: Mapping[str, Event]) -> list[Statement]:
    """The opening of a draft with the engagement's rubric, judge, seed and population."""
    approved, chosen = last[acts.RubricApproved.TYPE], last[acts.JudgeChosen.TYPE]
    frozen = facts.RubricFrozen(sha256=approved.fact(acts.RubricApproved).sha256)
    engaged = record.events[0].fact(acts.EngagementOpened)
    kept = {name: getattr(engaged, name) for name in ("client_name", "scope", "method", "versions")}
    seed = last[steps.SeedDrawn.TYPE].fact(steps.SeedDrawn).seed
    opened = facts.AuditOpened(**kept, source="stream", seed=seed)
    opening: list[Statement] = [(opened, {}), (frozen, record.contents(approved))]
    if judge := chosen.fact(acts.JudgeChosen).judge:
        opening.append((judge, {"prompt": record.contents(chosen)["prompt"]}))
    return [*opening, *_stated(record, last, *_CLOSING)]


def _restated(fact: Fact, judge_url: str | None) -> Fact:
    if isinstance(fact, facts.JudgeConfigured):
        live = "re-execution asks a model directly, and this audit was judged by file"
        require(judge_url or not fact.by_file, f"{live}; give --judge-url")
        endpoint = judging.endpoint_of(fact.endpoint if judge_url is None else judge_url)
        return fact.model_copy(update={"endpoint": endpoint})
    return fact.model_copy(update={"draw": 1}) if isinstance(fact, facts.OfDraw) else fact


async def _check_trusted(endpoint: str, record: Record, store: Store, settings: Settings) -> None:
    """Someone else's bundle does not get to say where the user's key is sent."""
    made = [facts.DossierDrafted.TYPE, acts.DossierSigned.TYPE]
    ours = await read_events(store.ledger, record.events[0].chain, types=made)
    made_here = any(event.data["sha256"] == record.verified.sha256 for event in ours)
    keyless = judging.key_for(endpoint, settings.judge_key) is None
    require(
        keyless or made_here or _is_loopback(urlsplit(endpoint).hostname or ""),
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
        unfinished = not state.drafted or any(each.status == "failed" for each in passes)
        if unfinished and not state.purged:
            break
    return f"{family}-{number}"


def _compared(original: Dossier, again: Dossier) -> Reexecution:
    before, after = original.content, again.content
    tolerance = before.method.profile.reexecution_tolerance
    dimensions = tuple(Comparison(**dict(each)) for each in shifts(before, after))
    return Reexecution(
        tolerance=tolerance,
        within_tolerance=all(each.within_tolerance for each in dimensions),
        dimensions=dimensions,
        endpoint=after.method.judge.endpoint if after.method.judge else None,
        originally_answered_as=before.method.judge.answered_as if before.method.judge else (),
        answered_as=after.method.judge.answered_as if after.method.judge else (),
        changed_conversations=changed(before, after),
        not_judged=after.judging.not_judged,
        chain=after.ledger.chain,
    )
