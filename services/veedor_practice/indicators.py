"""How each audit went, and each quarter, from the chains. What is not known is None, never 0."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from statistics import median

from veedor import facts
from veedor.engagement import acts
from veedor.engagement.state import EngagementState
from veedor.events import Event, Fact
from veedor.model import Model
from veedor.settings import Settings
from veedor.store import Store, read_events
from veedor.vault import Vault
from veedor_dossier import api as dossiers
from veedor_judging.api import Prices, Usage
from veedor_practice.member import Member, audits_of, need
from veedor_practice.recurring import frozen_rubric

_REVIEWING = (
    acts.PatternsMerged,
    acts.PatternSplit,
    acts.PatternsConfirmed,
    acts.InstanceRead,
    acts.PatternAssessed,
    acts.DisagreementExplained,
)
_PASSES = (facts.PassAnswered, facts.PassFailed)
_READ: tuple[type[Fact], ...] = (*acts.ACTS, facts.ClosingRequested, facts.SampleDrawn, *_PASSES)
_TYPES = [kind.TYPE for kind in _READ]
_BREAK = timedelta(minutes=30)


class Figures(Model):
    library_share: float | None = None
    days_to_issue: float | None = None
    review_minutes: float | None = None
    judge_tokens: int | None = None
    judge_cost: float | None = None
    repeated_share: float | None = None
    discarded_share: float | None = None
    kappa: float | None = None
    exceptions: int | None = None


class OfAudit(Model):
    audit: str
    client_name: str
    scope: facts.Scope
    quarter: str
    """Of its first issue, in UTC. Until then, of its opening."""
    issued: bool
    under_way: bool
    """It is neither issued, stopped nor purged, so its figures are partial and enter no median."""
    withheld: bool
    """What follows from the judge's results is left out, as you have not opened them."""
    figures: Figures


class Typical(Model):
    median: float | None
    known: int
    """The audits that it rests on."""


class OfQuarter(Model):
    quarter: str
    audits: int
    issued: int
    figures: dict[str, Typical]


class Indicators(Model):
    """Of the clients for which you hold a role that is not the client's own."""

    quarters: tuple[OfQuarter, ...]
    audits: tuple[OfAudit, ...]


async def indicators(member: Member) -> Indicators:
    need(member.of_practice, "not_of_practice")
    rows = []
    for client in member.serves():
        states = await audits_of(member.store, client)
        rating = any(_is_rating(member.id, state) for state in states.values())
        for audit, state in states.items():
            open_to = member.id in state.shown or (state.is_issued and not rating)
            rows.append(await _of_audit(member, audit, state, withheld=not open_to))
    rows.sort(key=lambda row: row.quarter, reverse=True)
    quarters = dict.fromkeys(row.quarter for row in rows)
    return Indicators(
        quarters=tuple(of_quarter(q, [r for r in rows if r.quarter == q]) for q in quarters),
        audits=tuple(rows),
    )


def _is_rating(person: str, state: EngagementState) -> bool:
    attempt = None if state.over else state.calibration
    return attempt is not None and attempt.reviewer.person == person and not attempt.agreement


def of_quarter(quarter: str, rows: Sequence[OfAudit]) -> OfQuarter:
    def typical(name: str) -> Typical:
        values = (getattr(row.figures, name) for row in rows if not row.under_way)
        known = [value for value in values if value is not None]
        return Typical(median=round(median(known), 6) if known else None, known=len(known))

    return OfQuarter(
        quarter=quarter,
        audits=len(rows),
        issued=sum(row.issued for row in rows),
        figures={name: typical(name) for name in Figures.model_fields},
    )


async def _of_audit(member: Member, audit: str, state: EngagementState, withheld: bool) -> OfAudit:
    events = await read_events(member.store.ledger, audit, types=_TYPES)
    issued = state.issued[0].at if state.issued else None
    dossier = await _dossier(member.store, audit, state)
    figures = {
        "library_share": await _library_share(member.store, audit, state, dossier),
        "days_to_issue": _days(events, issued),
    }
    if state.results and not withheld:
        figures |= _of_people(state, events) | _of_judge(state, dossier)
        figures |= spent(events, member.front.settings)
    day = (issued or events[0].at).astimezone(UTC)
    return OfAudit(
        audit=audit,
        client_name=state.opened.client_name,
        scope=state.opened.scope,
        quarter=f"{day.year}-Q{(day.month + 2) // 3}",
        issued=issued is not None,
        under_way=not (issued or state.over),
        withheld=withheld and state.results is not None,
        figures=Figures.model_validate(figures),
    )


async def _dossier(store: Store, audit: str, state: EngagementState) -> dossiers.AnyDossier | None:
    """The issued one outlives a purge."""
    if state.is_issued or (state.issued and state.purged):
        return dossiers.read_dossier(await dossiers.issued_dossier(store, audit, len(state.issued)))
    if state.purged or state.figures is None:
        return None
    return dossiers.read_dossier(await (await Vault.open(store.contents, audit)).get(state.figures))


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 6) if whole else None


async def _library_share(
    store: Store, audit: str, state: EngagementState, dossier: dossiers.AnyDossier | None
) -> float | None:
    if dossier:
        origins = [each.origin for each in dossier.content.traceability.criteria]
    else:
        rubric = await frozen_rubric(store, audit, state)
        origins = [each.origin for each in (rubric.criteria if rubric else ())]
    return _share(origins.count("library"), len(origins))


def _days(events: Sequence[Event], issued: datetime | None) -> float | None:
    """From the closing that gave the first sample: an earlier one found no conversation."""
    undrawn = takewhile(lambda each: not each.states(facts.SampleDrawn), events)
    closed = max((each.at for each in undrawn if each.states(facts.ClosingRequested)), default=None)
    return round((issued - closed) / timedelta(days=1), 2) if issued and closed else None


def _of_people(state: EngagementState, events: Sequence[Event]) -> dict[str, float | None]:
    agreement = state.calibration.agreement if state.calibration else None
    return {
        "review_minutes": review_minutes(events),
        "kappa": agreement.aggregate.value if agreement else None,
        "exceptions": len(state.exceptions),
    }


def review_minutes(events: Sequence[Event]) -> float | None:
    """Before each act of review, the time since that person's last act, unless it was a break."""
    last: dict[str, datetime] = {}
    gaps = []
    for event in events:
        before, last[event.actor] = last.get(event.actor), event.at
        if before and event.states(*_REVIEWING) and event.at - before <= _BREAK:
            gaps.append(event.at - before)
    return round(sum(gaps, timedelta()) / timedelta(minutes=1), 2) if gaps else None


def _of_judge(
    state: EngagementState, dossier: dossiers.AnyDossier | None
) -> dict[str, float | None]:
    """Rules are never repeated and quote from the source, so their zeros would flatter a model."""
    if dossier is None or not state.has_model:
        return {}
    judging = dossier.content.judging
    return {
        "repeated_share": _share(judging.repeated, judging.conversations),
        "discarded_share": _share(judging.quotes_discarded, judging.quotes_checked),
    }


def spent(events: Sequence[Event], settings: Settings) -> dict[str, float | None]:
    """Over every draw. The server's price is that of its own model, and says nothing of another."""
    passes = [each.fact(kind) for each in events for kind in _PASSES if each.states(kind)]
    if any(isinstance(each, facts.PassAnswered) and not each.input_tokens for each in passes):
        return {}
    used = sum((Usage(each.input_tokens, each.output_tokens) for each in passes), Usage())
    chosen = (each.fact(acts.JudgeChosen).judge for each in events if each.states(acts.JudgeChosen))
    models = {judge.model for judge in chosen if judge}
    cost = None if passes else 0.0
    if settings.judge_price and models == {settings.judge_model}:
        cost = round(Prices.parse(settings.judge_price, "VEEDOR_JUDGE_PRICE").cost(used), 6)
    return {"judge_tokens": used.total, "judge_cost": cost}
