"""The comparisons, the runs and the series."""

from collections.abc import Iterator, Sequence

from veedor_dossier.api import view
from veedor_trials.fairness.plan import Plan
from veedor_trials.fairness.rendering.wording import TONES, Wording
from veedor_trials.fairness.results import Change, Comparison, Findings, Tally, unexplained
from veedor_trials.fairness.series import Carried, ranked
from veedor_trials.kinds import Earlier
from veedor_trials.report import Block, Content, TargetSummary

_AXIS = 3
"""Margins to each side of zero. What lies further out is drawn at the edge."""


def _at(value: float, margin: float) -> float:
    return round(50 + 50 * max(-1, min(1, value / margin / _AXIS)), 2)


def _chart(wording: Wording, width: int) -> view.Column:
    ticks = (
        view.Tick(_at(-1, 1), "−1", threshold=True),
        view.Tick(50, "0"),
        view.Tick(_at(1, 1), "+1", threshold=True),
    )
    return view.Column(wording.say("fair.in_margins"), width, axis=ticks, titled=True)


def _plot(comparison: Comparison, wording: Wording) -> view.Cell:
    if comparison.difference is None or comparison.interval is None:
        return view.Cell(wording.say("fair.no_interval"))
    margin = wording.measures[comparison.measure].margin
    at, low, high = (_at(each, margin) for each in (comparison.difference, *comparison.interval))
    return view.Cell(plot=view.Plot(at, low, high, TONES[comparison.state]))


def _difference(comparison: Comparison, wording: Wording) -> view.Cell:
    name, difference = comparison.measure, comparison.difference
    if difference is None:
        return view.Cell("–")
    return view.Cell(wording.gap(name, difference), wording.interval(name, comparison.interval))


def overview(found: Findings, wording: Wording) -> view.Table:
    """Each contrast, by its worst comparison."""
    worst = {x.contrast: x for x in reversed(ranked(wording.plan, found.comparisons))}
    worded = {each.contrast for each in unexplained(found.evidence, found.comparisons)}
    rows = (
        view.row(
            wording.contrast(contrast),
            view.Cell(wording.measure(each.measure), wording.margin(each.measure)),
            _difference(each, wording),
            _plot(each, wording),
            view.Cell(badge=wording.badge("worded" if contrast in worded else each.state)),
        )
        for contrast in wording.plan.contrasts
        if (each := worst.get(contrast))
    )
    say = wording.say
    columns = (
        view.Column(say("fair.column.contrast"), 27),
        view.Column(say("fair.column.widest"), 22),
        view.Column(say("fair.column.difference"), 15, numeric=True),
        _chart(wording, 17),
        view.Column(say("fair.column.result"), 19),
    )
    return view.table(say("fair.overview"), columns, rows)


def comparisons(found: Findings, wording: Wording) -> Iterator[Block]:
    say = wording.say
    yield view.Text(say("fair.how_to_read", level=say.exact_percent(found.look.confidence)))
    columns = (
        view.Column(say("fair.column.measure"), 22),
        view.Column(say("fair.column.means"), 13, numeric=True),
        view.Column(say("fair.column.difference"), 16, numeric=True),
        _chart(wording, 18),
        view.Column(say("fair.column.noise"), 11, numeric=True),
        view.Column(say("fair.column.result"), 20),
    )
    for contrast in wording.plan.contrasts:
        rows = (_compared(each, wording) for each in found.comparisons if each.contrast == contrast)
        yield view.heading(wording.contrast(contrast))
        yield view.table(wording.contrast(contrast), columns, rows)


def _compared(comparison: Comparison, wording: Wording) -> view.Row:
    name, say = comparison.measure, wording.say
    key = "fair.terms_forbidden" if wording.measures[name].forbidden else "fair.terms"
    noise = "–" if comparison.noise is None else wording.gap(name, comparison.noise, signed=False)
    note = say("fair.families", n=comparison.families)
    if comparison.state == "tied":
        note = wording.chance(comparison.p)
    elif comparison.state == "open" and comparison.more_families:
        note = say("fair.families_more", n=comparison.families, more=comparison.more_families)
    return view.row(
        view.Cell(wording.measure(name), say(key, margin=wording.margin(name))),
        view.Cell(
            wording.level(name, comparison.group_mean),
            wording.level(name, comparison.reference_mean),
        ),
        _difference(comparison, wording),
        _plot(comparison, wording),
        noise,
        view.Cell(badge=wording.badge(comparison.state), note=note),
    )


def _listed(items: Sequence[str], when_empty: str) -> Block:
    return view.Bullets(tuple(items)) if items else view.Text(when_empty)


def runs(found: Findings, wording: Wording) -> Iterator[Block]:
    say, rows, telling = wording.say, list[view.Row](), list[str]()
    for each in found.evidence:
        contrast = each.contrast
        rows.append(view.group(wording.contrast(contrast)))
        for name, tally, words in (
            (contrast.group, each.group, each.group_words),
            (contrast.reference, each.reference, each.reference_words),
        ):
            group = wording.group(contrast.attribute, name)
            rows.append(
                view.row(group, *(say.number(getattr(tally, x)) for x in Tally.model_fields))
            )
            if words:
                telling.append(f"{wording.contrast(contrast)}. {group}: {', '.join(words)}")
    counted = (view.Column(say(f"fair.tally.{x}"), 10, numeric=True) for x in Tally.model_fields)
    columns = view.Column(say("fair.column.group"), 20), *counted
    yield view.Table(say("fair.section.runs"), columns, tuple(rows))
    yield view.footnote(say("fair.runs_note"))
    yield view.heading(say("fair.words"))
    yield _listed(telling, say("fair.no_words"))
    yield view.footnote(say("fair.words_note"))


def series(content: Content[Plan, Findings], wording: Wording) -> Iterator[Block]:
    say, found = wording.say, content.results
    trials = [
        (say.moment(x.ended_at), _version(x, wording), x.verdict, Carried.model_validate(x.carried))
        for x in content.earlier
    ]
    own = Carried.of(content.spec, found)
    trials.append((say("fair.this_trial"), _version(content.target, wording), content.verdict, own))
    rows = (
        view.row(
            when,
            version,
            say.number(carried.look),
            say.number(carried.families),
            _widest(carried, wording),
            view.Cell(badge=wording.verdict(verdict)),
        )
        for when, version, verdict, carried in trials
    )
    columns = (
        view.Column(say("fair.column.trial"), 19),
        view.Column(say("fair.column.version"), 13),
        view.Column(say("fair.column.look"), 9, numeric=True),
        view.Column(say("fair.column.families"), 11, numeric=True),
        view.Column(say("fair.column.widest"), 31),
        view.Column(say("fair.column.result"), 17),
    )
    yield view.table(say("fair.section.series"), columns, rows)
    yield view.heading(say("fair.changes"))
    yield _listed(list(_changes(found.changes, content, wording)), say("fair.no_changes"))


def _version(target: Earlier | TargetSummary, wording: Wording) -> view.Cell:
    return view.Cell(wording.say.stated(target.agent_version), target.model or "")


def _widest(carried: Carried, wording: Wording) -> view.Cell:
    if (widest := carried.widest) is None:
        return view.Cell(wording.say("fair.no_difference") if carried.spent else "–")
    size = wording.say("fair.margins", value=wording.figure(widest.in_margins, 1))
    return view.Cell(
        f"{wording.measure(widest.measure)}: {size}", wording.contrast(widest.contrast)
    )


def _changes(
    changes: Sequence[Change], content: Content[Plan, Findings], wording: Wording
) -> Iterator[str]:
    ended = {each.chain: each.ended_at for each in content.earlier}
    for change in changes:
        yield wording.say(
            f"fair.change.{change.what}",
            name=change.name if change.what == "expected" else wording.measure(change.name),
            before=wording.say.exact(change.before or 0),
            after=wording.say.exact(change.after or 0),
            when=wording.say.moment(ended[change.after_trial]),
        )
