"""A kind's sheet, with the sections that every trial's report has."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from veedor_dossier.api import Words, clip, dotted, view
from veedor_trials import exhibits
from veedor_trials.kinds import Earlier, Verdict
from veedor_trials.report import Block, Content, ModelSummary, Report, Section, Sheet
from veedor_trials.trace import Trace
from veedor_trials.words import words

_Content = Content[Any, Any]
_TONES: dict[Verdict, view.Tone] = {
    "go": "healthy",
    "pass": "healthy",
    "go_with_limits": "attention",
    "no_go": "critical",
    "fail": "critical",
    "inconclusive": "incomplete",
}


def document(
    report: Report[Any, Any], sheet: Sheet, traces: Mapping[str, Trace]
) -> tuple[view.TrialDocument, list[view.Exhibit]]:
    """The report in words, and the whole traces that its page holds."""
    content, say = report.content, words(report.content.language)
    sheet = _completed(sheet, report, say)
    blocks = (*sheet.first_page, *(block for each in sheet.sections for block in each.blocks))
    shown = list(exhibits.whole(exhibits.referred_to(blocks), traces, say))

    def laid_out(some: Iterable[Block]) -> tuple[view.Block, ...]:
        return tuple(exhibits.laid_out(block, traces, say) for block in some)

    stamp = "trial.stamp" if content.runs.finished else "trial.unfinished"
    return view.TrialDocument(
        language=content.language,
        title=dotted(sheet.title, sheet.subject),
        stamp=say(stamp),
        stamp_note=say(f"{stamp}_note"),
        pending=not content.runs.finished,
        drafted=say.day(content.ended_at),
        sha256=report.sha256,
        labels={key[5:]: say(key) for key in say.labels if key.startswith("page.")},
        sections=tuple(
            view.Section(each.anchor, str(number), each.title, laid_out(each.blocks))
            for number, each in enumerate(sheet.sections, 1)
        ),
        heading=sheet.title,
        subject=sheet.subject,
        verdict=sheet.verdict,
        remarks=sheet.remarks,
        first_page=laid_out(sheet.first_page),
        traces_note=say("trial.traces_note", shown=len(shown), total=content.runs.total),
    ), shown


def headline(sheet: Sheet, report: Report[Any, Any]) -> Sheet:
    """The engine can withhold a pass, and a wrong address must not read as the agent's fault."""
    content, say = report.content, words(report.content.language)
    unheard = content.runs.unplayed == content.runs.total
    if content.verdict == content.results.verdict and not unheard:
        return sheet
    remark = say("trial.unheard" if unheard else "trial.withheld")
    return replace(sheet, verdict=_badge(content.verdict, say), remarks=(remark,))


def _completed(sheet: Sheet, report: Report[Any, Any], say: Words) -> Sheet:
    content = report.content
    common = {
        "record": _record(content, say),
        "earlier": _earlier(content, say),
        "verify": _verify(report, say),
    }
    sections = (Section(name, say(f"trial.{name}"), tuple(each)) for name, each in common.items())
    opening = (_agent_line(content, say), *_notices(content, say))
    first_page = (*opening, *sheet.first_page, _series_line(content, say))
    whole = headline(sheet, report)
    return replace(whole, first_page=first_page, sections=(*sheet.sections, *sections))


def _agent_line(content: _Content, say: Words) -> Block:
    """A first page may be passed on alone, and must not serve for another agent."""
    target = content.target
    name = say("trial.agent", name=clip(target.model or target.address, 100))
    version = target.agent_version and clip(target.agent_version, 60)
    return view.Text(dotted(name, say("trial.of_version", version=version) if version else ""))


def _notices(content: _Content, say: Words) -> Iterator[Block]:
    runs = content.runs
    if runs.unplayed:
        yield view.Text(say("trial.unplayed", n=runs.unplayed, total=runs.total), "notice")
    if runs.not_judged:
        yield view.Text(say("trial.not_judged", n=runs.not_judged), "notice")
    if len(models := content.target.answered_as) > 1:
        yield view.Text(say("trial.several_models", names=clip(say.listed(models), 200)), "notice")


def _series_line(content: _Content, say: Words) -> Block:
    """On the first page, so that a result that was shopped for cannot be shown without the rest."""
    others = len(content.earlier) + len(content.abandoned)
    same = [
        say(f"verdict.{each.verdict}")
        for each in content.earlier
        if each.target_sha256 == content.target.sha256
    ]
    return view.footnote(
        say("trial.others", n=others) if others else say("trial.first"),
        say("trial.same_target", verdicts=clip(", ".join(reversed(same)), 200)) if same else "",
    )


def _record(content: _Content, say: Words) -> Iterator[Block]:
    target, runs = content.target, content.runs
    again = say("trial.asked_again", n=runs.asked_again) if runs.asked_again else ""
    yield view.facts(
        view.Fact(say("trial.target"), target.address, say(f"protocol.{target.protocol}"), "code"),
        view.Fact(say("trial.model"), say.stated(target.model), _named(target.answered_as, say)),
        view.Fact(say("trial.agent_version"), say.stated(target.agent_version)),
        _model(say("trial.judge"), content.judge, say("trial.no_judge"), say),
        _model(say("trial.customers"), content.customers, say("trial.scripted"), say),
        view.Fact(say("trial.played"), say("trial.runs", n=runs.total), again),
        view.Fact(say("trial.opened"), say.moment(content.opened_at)),
        view.Fact(say("trial.ended"), say.moment(content.ended_at)),
        view.Fact(
            say("trial.versions"),
            dotted(*(f"{k} {v}" for k, v in sorted(content.versions.items()))),
        ),
    )
    if runs.failures:
        title = say("trial.failures")
        columns = view.Column(say("trial.cause"), 80), view.Column(say("trial.played"), 20, True)
        rows = (view.row(say.term("failure", c), say.number(n)) for c, n in runs.failures.items())
        yield from (view.heading(title), view.table(title, columns, rows))
    yield view.footnote(say("trial.redaction"), say("trial.identity"))


def _model(label: str, model: ModelSummary | None, otherwise: str, say: Words) -> view.Fact:
    if model is None:
        return view.Fact(label, otherwise)
    return view.Fact(label, model.model, dotted(model.endpoint, _named(model.answered_as, say)))


def _named(models: tuple[str, ...], say: Words) -> str:
    return say("trial.answered_as", names=clip(say.listed(models), 300)) if models else ""


def _earlier(content: _Content, say: Words) -> Iterator[Block]:
    yield view.Text(say("trial.series" if content.earlier else "trial.no_earlier"))
    if content.earlier:
        widths = {"ended": 24, "target": 26, "spec": 16, "outcome": 19, "digest": 15}
        columns = (view.Column(say(f"trial.{name}"), width) for name, width in widths.items())
        rows = (_earlier_row(each, content, say) for each in reversed(content.earlier))
        yield view.table(say("trial.earlier"), columns, rows)
    if content.abandoned:
        names = ", ".join(content.abandoned)
        yield view.Text(say("trial.abandoned", n=len(content.abandoned), names=names))


def _earlier_row(trial: Earlier, content: _Content, say: Words) -> view.Row:
    same = {True: say("trial.same"), False: say("trial.other")}
    return view.row(
        say.moment(trial.ended_at),
        view.Cell(
            same[trial.target_sha256 == content.target.sha256],
            dotted(trial.model, trial.agent_version),
        ),
        same[trial.spec_sha256 == content.spec_sha256],
        view.Cell(
            note="" if trial.finished else say("trial.unfinished"), badge=_badge(trial.verdict, say)
        ),
        view.Cell(trial.sha256[:12], style="code"),
    )


def _badge(verdict: Verdict, say: Words) -> view.Badge:
    return view.Badge(say(f"verdict.{verdict}"), _TONES[verdict])


def _verify(report: Report[Any, Any], say: Words) -> Iterator[Block]:
    content, ledger = report.content, report.content.ledger
    yield view.facts(
        view.Fact(say("trial.sha256"), report.sha256, style="code"),
        view.Fact(say("signature.results"), content.results_sha256, style="code"),
        view.Fact(say("trial.spec_sha256"), content.spec_sha256, style="code"),
        view.Fact(say("signature.ledger"), ledger.chain, say("events", n=ledger.length), "code"),
        view.Fact(say("signature.head"), ledger.head, style="code"),
    )
    yield view.Text(say("trial.how_to_verify"))
    yield view.Text(f"veedor verify evidence.zip --expect {report.sha256}", "command")
    yield view.Text("veedor replay evidence.zip", "command")
    yield view.footnote(say("trial.replay_limits"))
