"""`veedor audit`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from veedor.commands import DAY, AsJson, print_json, printable
from veedor.rubric import Language
from veedor_app import jobs, spending
from veedor_app.commands import options
from veedor_app.commands.options import JUDGE
from veedor_app.failures import raise_if_passes_failed, warn_of_changed_models, warn_of_parts
from veedor_app.finishing import Finished
from veedor_app.options import DraftOptions, judge_chosen, read_options
from veedor_app.output import FILES, PAGE
from veedor_app.progress import on_stderr
from veedor_app.reading import Reading
from veedor_dossier.api import Dossier, summary
from veedor_judging.api import Budget, Prices, parameters_given

commands = typer.Typer()

_SCOPE = "Scope and sample"
_IN_ALL = "earlier runs of this audit included."


@commands.command()
def audit(
    files: options.Files,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the dossier.")],
    rubric: Annotated[
        Path | None, typer.Option(help="A rubric in YAML. Without one, the built-in baseline.")
    ] = None,
    lang: Annotated[
        Language | None, typer.Option(help="The dossier's language. By default, the rubric's.")
    ] = None,
    as_json: AsJson = False,
    judge_url: options.JudgeUrlOrFile = None,
    judge_model: options.JudgeModel = None,
    judge_context: options.JudgeContext = None,
    judge_param: options.JudgeParameters = None,
    concurrency: options.Concurrency = 8,
    judge_price: options.JudgePrice = None,
    budget: Annotated[
        float | None,
        typer.Option(metavar="AMOUNT", help=f"The most to spend, {_IN_ALL}", rich_help_panel=JUDGE),
    ] = None,
    budget_tokens: Annotated[
        int | None, typer.Option(help=f"The most tokens to use, {_IN_ALL}", rich_help_panel=JUDGE)
    ] = None,
    estimate: Annotated[
        bool,
        typer.Option(
            "--estimate", help="Say what the model would use, and stop.", rich_help_panel=JUDGE
        ),
    ] = False,
    client: Annotated[
        str | None, typer.Option(help="The name to print as the client.", rich_help_panel=_SCOPE)
    ] = None,
    first_day: Annotated[
        datetime | None,
        typer.Option("--from", formats=DAY, help="The first day.", rich_help_panel=_SCOPE),
    ] = None,
    last_day: Annotated[
        datetime | None,
        typer.Option("--to", formats=DAY, help="The last day.", rich_help_panel=_SCOPE),
    ] = None,
    declared_total: Annotated[
        int | None,
        typer.Option(help="How many conversations there should be.", rich_help_panel=_SCOPE),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(help="Another seed for the draw.", rich_help_panel=_SCOPE)
    ] = None,
    skip_bad: options.SkipBad = False,
    timezone: options.Timezone = "UTC",
    agent: options.Agent = None,
    channel: options.Channel = None,
    day_order: options.Days = None,
    role: options.Roles = None,
    mapping: options.MappingFile = None,
    sheet: options.Sheets = None,
    redaction: options.Redaction = None,
) -> None:
    """Turn transcripts into a draft dossier. Run it again to resume."""
    days = first_day.date() if first_day else None, last_day.date() if last_day else None
    judge = judge_chosen(judge_url, judge_model, judge_context, parameters_given(judge_param or ()))
    limit = Budget.given(judge_price, budget, budget_tokens)
    scope = client, *days, declared_total
    asked = DraftOptions(seed, judge, concurrency, lang, *scope, limit, estimate)
    how = read_options(timezone, agent, channel, day_order, role, mapping, sheet)
    with on_stderr() as progress:
        reading = Reading(files, how, skip_bad, progress)
        reading.redaction = jobs.redaction_in(redaction)
        done = jobs.draft_files(reading, rubric, asked, out)
    dossiers = [dossier for _, dossier in done.drafts]
    if as_json:
        audits = [draft_as_json(folder, dossier) for folder, dossier in done.drafts]
        costs = spending.as_json(done.estimate, dossiers, limit.prices) if judge else {}
        print_json({"audits": audits, "waiting": done.waiting, **costs})
    elif estimate:
        typer.echo(spending.estimate_said(done.estimate, limit.prices))
    else:
        _print(done, limit.prices)
    warn_of_changed_models(dossiers)
    warn_of_parts(dossiers)
    raise_if_passes_failed(dossiers)


def _print(done: Finished, prices: Prices | None) -> None:
    for folder, dossier in done.drafts:
        print_draft(folder, dossier)
    if used := spending.used_said([dossier for _, dossier in done.drafts], prices):
        typer.echo(used)
    if done.waiting:
        print_waiting(done.waiting)


def print_waiting(requests: int) -> None:
    typer.echo(f"The dossier is not written yet. Requests that wait for the model: {requests:,}")
    typer.echo("  veedor judge export --out requests.jsonl\n  veedor judge import answers.jsonl")


def print_draft(folder: Path, dossier: Dossier) -> None:
    Console().print(summary(dossier))
    others = ", ".join(name for name in reversed(FILES) if name != PAGE)
    typer.echo(printable(f"\nDossier: {folder / PAGE}\n         + {others}"))
    typer.echo(f"sha256:  {dossier.sha256}\n")


def draft_as_json(folder: Path, dossier: Dossier) -> dict[str, object]:
    content = dossier.content
    shown = content.model_dump(mode="json", include={"status", "scope", "overall", "dimensions"})
    return {
        "folder": str(folder),
        "sha256": dossier.sha256,
        "results_sha256": content.results_sha256,
        "population": content.population.size,
        "sample": content.sample.size,
        "findings": len(content.findings),
        "not_judged": content.judging.not_judged,
        **shown,
    }
