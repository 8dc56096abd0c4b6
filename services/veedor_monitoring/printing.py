"""A report, for a terminal."""

import typer

from veedor.commands import print_rows, printable
from veedor_monitoring.alerts import Alert, Where
from veedor_monitoring.report import Report, Segment, Series


def print_report(report: Report) -> None:
    if (settings := report.settings) is None:
        command = f"veedor monitoring set {report.client} --rubric FILE"
        typer.echo(f"Monitoring is off for {report.client}. `{command}` turns it on.")
        return
    typer.echo(report.notice)
    typer.echo(printable(f"It is {'on' if settings.on else 'off'}. Rubric: {settings.rubric}."))
    if settings.model_share:
        spent = f"{settings.tokens_today:,} of {settings.daily_tokens:,} tokens used today"
        typer.echo(f"The model's share is {settings.model_share:g}, with {spent}.")
    if report.to_learn:
        typer.echo(f"Learning the baseline: no alert for {report.to_learn:,} more conversations.")
    _print_gaps(report)
    if report.alerts:
        typer.echo()
        print_rows("alerts", [_alert_row(alert) for alert in report.alerts], as_json=False)
    for segment in report.segments:
        typer.echo(printable(f"\n{_heading(segment)}, {report.first_day} to {report.last_day}"))
        if segment.stands_out is not None:
            worst = segment.measures[segment.stands_out]
            typer.echo(printable(f"Worse than the rest in {worst.criterion or worst.name}."))
        print_rows("measures", [_row(series) for series in segment.measures], as_json=False)


def _print_gaps(report: Report) -> None:
    if thin := sum(bool(each.thin_measures) for each in report.segments):
        typer.echo(
            f"Segments with a thin baseline, under {report.full_baseline:,} conversations: {thin}"
            f" of {len(report.segments)}. A shift there may alert late or never, so read the rates."
        )
    for each in report.passed_over:
        sizes = f"batches {each.batches:,}, records {each.records:,}"
        typer.echo(f"Passed over on {each.day}, and so in no figure or alert: {sizes}.")


def _named(where: Where) -> str:
    if where.rest == "all":
        return "all the rest"
    kind = "the other kinds" if where.rest else where.kind or "no kind"
    return f"{where.agent or 'no agent'} / {where.agent_version or 'no version'} / {kind}"


def _heading(segment: Segment) -> str:
    drawn, judged = (segment.passes.get(name, 0) for name in ("drawn", "judged"))
    passes = f" (the model judged {judged:,} of {drawn:,} drawn)" if drawn else ""
    return f"{_named(segment)}: {segment.conversations:,} conversations{passes}"


def _alert_row(alert: Alert) -> dict[str, object]:
    return {
        "alert": alert.id,
        "raised": f"{alert.raised_at:%Y-%m-%d %H:%M}",
        "segment": _named(alert.segment),
        "measure": alert.criterion or alert.measure,
        "faults": f"{alert.faults} of {alert.size}",
        "baseline": _percent(alert.baseline_rate) + " in other segments" * alert.new_kind,
        "cause": "new kind, bad start" if alert.new_kind else "got worse",
        "webhook": _delivery(alert),
        "acknowledged by": alert.acknowledged_by,
    }


def _delivery(alert: Alert) -> str | None:
    if alert.delivered is None:
        return f"not yet taken, at try {alert.tries}" if alert.tries else None
    return "delivered" if alert.delivered else f"given up after try {alert.tries}"


def _percent(share: float) -> str:
    shown = f"{share:.1%}"
    return "<0.1%" if 0 < share < 0.0005 else ">99.9%" if 0.9995 <= share < 1 else shown


def _row(series: Series) -> dict[str, object]:
    total, spelt = series.total, _percent if series.unit == "rate" else "{:,.10g}".format
    bounds = [spelt(each) for each in (total.low, total.high) if each is not None]
    missing = "unknown" if total.unknown else "not applicable"
    name = series.criterion or series.name
    return {
        "measure": name if series.unit == "rate" else f"{name} (median)",
        "value": missing if total.value is None else spelt(total.value),
        "95% interval": " to ".join(bounds),
        "cases": total.cases,
        "known": total.known,
        "unknown": total.unknown,
        "baseline size": f"{series.baseline_size:,}" + " (thin)" * series.thin
        if total.known
        else None,
    }
