"""The review in words: the verdict and its reasons, and then each stage's measures."""

from collections.abc import Iterable, Iterator

from veedor_dossier.api import Words, dotted, trial_html
from veedor_dossier.api import view as v
from veedor_trials.exhibits import laid_out
from veedor_trials.report import Block, Section, Sheet
from veedor_trials.rollout.plan import STAGES
from veedor_trials.rollout.results import Figure, Group, Rollout, StageResult
from veedor_trials.rollout.wording import Teller

_TONES: dict[str, v.Tone] = {
    "earned": "healthy",
    "met": "healthy",
    "needs_evidence": "incomplete",
    "unproven": "incomplete",
    "not_earned": "critical",
    "missed": "critical",
}
_CAVEATS = ("log", "alike", "looks", "owner")


def view(rollout: Rollout) -> Sheet:
    t, plan = Teller(rollout, rollout.plan.language), rollout.plan
    stages = [rollout.stages[stage] for stage in reversed(STAGES) if stage in rollout.stages]
    caveats = v.Bullets(tuple(t.term("caveat", each) for each in _CAVEATS))
    return Sheet(
        title=t.say("o.title"),
        subject=t.agent,
        verdict=_badge(t, "verdict", rollout.verdict),
        remarks=(t.step, t.size(rollout.stages[plan.stage].overall), t.say("o.held")),
        first_page=(*_reasons(t), v.heading(t.say("o.measures")), _thresholds(t)),
        sections=(
            *(_stage(t, each) for each in stages),
            Section("plan", t.term("section", "plan"), tuple(_plan(t))),
            Section("caveats", t.term("section", "caveats"), (caveats,)),
        ),
    )


def _badge(t: Teller, family: str, code: str) -> v.Badge:
    return v.Badge(t.term(family, code), _TONES[code])


def _columns(t: Teller, **widths: int) -> list[v.Column]:
    numeric = ("value", "interval", "threshold")
    return [v.Column(t.term("column", key), size, key in numeric) for key, size in widths.items()]


def _reasons(t: Teller) -> Iterator[Block]:
    for title, reasons in t.reasons.items():
        yield v.heading(title)
        yield v.Bullets(tuple(map(t.reason, reasons)))


def _cells(t: Teller, name: str, figure: Figure, edge: float | None = None) -> list[v.Cell]:
    unknown = t.say("o.open", n=figure.open) if figure.open else ""
    value = v.Cell(t.value(figure), unknown)
    return [v.Cell(t.term("measure", name)), value, v.Cell(t.interval(figure, edge))]


def _thresholds(t: Teller) -> v.Table:
    """Each of the present stage's measures, beside its threshold if it has one."""
    checks, found = {each.measure: each for each in t.rollout.checks}, []
    for name, figure in t.rollout.stages[t.rollout.plan.stage].overall.figures.items():
        if check := checks.get(name):
            held = t.threshold(name, check.threshold)
            status = v.Cell(badge=_badge(t, "status", check.status))
            found.append(v.row(*_cells(t, name, figure, check.threshold), held, status))
        else:
            found.append(v.row(*_cells(t, name, figure), "", ""))
    columns = _columns(t, measure=22, value=22, interval=19, threshold=19, result=18)
    return v.table(t.term("column", "threshold"), columns, found)


def _stage(t: Teller, result: StageResult) -> Section:
    title = t.say("o.section.stage", stage=t.term("stage", result.stage))
    groups = [(t.say("o.all_kinds"), result.overall), *result.by_kind.items()]
    if t.rollout.newly_allowed and result.stage == t.rollout.plan.stage:
        groups.append((t.say("o.newly_allowed"), t.rollout.newly_allowed))
    rows = tuple(row for name, group in groups for row in _rows(t, name, group))
    table = v.Table(title, tuple(_columns(t, measure=44, value=28, interval=28)), rows)
    first, last = result.first_day, result.last_day
    days = (v.Text(t.say.span(first, last)),) if first and last else ()
    return Section(result.stage, title, (*days, table))


def _rows(t: Teller, title: str, group: Group) -> Iterator[v.Row]:
    yield v.group(title, t.size(group))
    for name, figure in group.figures.items():
        if figure.size:
            yield v.row(*_cells(t, name, figure))


def _plan(t: Teller) -> Iterator[Block]:
    plan, trial = t.rollout.plan, t.rollout.readiness
    yield v.facts(
        v.Fact(t.say("o.agent"), t.agent),
        v.Fact(t.say("o.owner"), plan.owner),
        v.Fact(t.say("o.timezone"), plan.timezone),
        v.Fact(t.say("o.readiness"), trial.sha256, trial.verdict, "code") if trial else None,
        *(v.Fact(each.name, each.sha256, "SHA-256", "code") for each in t.rollout.inputs),
    )
    if names := plan.limits | plan.next_limits:
        both = (plan.limits, plan.next_limits)
        rows = (v.row(name, *(t.limit(each.get(name)) for each in both)) for name in names)
        yield v.table(t.term("column", "limit"), _columns(t, limit=24, now=38, next=38), rows)


def page(rollout: Rollout, sha256: str) -> str:
    sheet, say = view(rollout), Teller(rollout, rollout.plan.language).say
    last = rollout.stages[rollout.plan.stage].last_day
    document = v.TrialDocument(
        language=say.language,
        title=dotted(sheet.title, sheet.subject),
        stamp=say("o.stamp"),
        stamp_note=say("o.stamp_note"),
        pending=False,
        drafted=say("o.until", day=say.day(last)) if last else "",
        sha256=sha256,
        labels={key[5:]: say(key) for key in say.labels if key.startswith("page.")},
        sections=tuple(
            v.Section(each.anchor, str(number), each.title, _laid_out(each.blocks, say))
            for number, each in enumerate(sheet.sections, 1)
        ),
        heading=sheet.title,
        subject=sheet.subject,
        verdict=sheet.verdict,
        remarks=sheet.remarks,
        first_page=_laid_out(sheet.first_page, say),
        traces_note=say("o.no_cases"),
    )
    return trial_html(document, ())


def _laid_out(blocks: Iterable[Block], say: Words) -> tuple[v.Block, ...]:
    return tuple(laid_out(block, {}, say) for block in blocks)


def lines(rollout: Rollout) -> Iterator[str]:
    """For the terminal, which speaks English."""
    t, plan = Teller(rollout, "en"), rollout.plan
    yield from (dotted(t.say("o.title"), t.agent), "")
    yield f"{t.term('verdict', rollout.verdict)} ({rollout.verdict})"
    yield from (f"  {t.step}", f"  {t.size(rollout.stages[plan.stage].overall)}")
    for title, reasons in t.reasons.items():
        yield f"\n{title}:"
        yield from (f"  {t.reason(each)} ({each.code})" for each in reasons)


def measures(rollout: Rollout) -> list[dict[str, object]]:
    table = _thresholds(Teller(rollout, "en"))
    titles = [column.title for column in table.columns]
    return [dict(zip(titles, map(_text, row.cells), strict=True)) for row in table.rows]


def _text(cell: v.Cell) -> str:
    return cell.badge.text if cell.badge else dotted(cell.text, cell.note).replace("\u00a0", " ")
