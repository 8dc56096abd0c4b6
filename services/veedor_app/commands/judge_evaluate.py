"""`veedor judge evaluate` and `veedor judge compare`. NumPy and SciPy load only when they run."""

from pathlib import Path
from typing import Annotated

import typer

from veedor.commands import AsJson, print_json, printable
from veedor.errors import require
from veedor_app import jobs
from veedor_app.commands import options
from veedor_app.options import check_concurrency, judge_chosen
from veedor_app.progress import on_stderr
from veedor_governance import rubrics
from veedor_judging.api import BY_FILE, Prices, parameters_given

commands = typer.Typer()

_BY_FILE = f"Judging by file, with --judge-url {BY_FILE}"


@commands.command()
def evaluate(
    sets: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="SET",
            help="Labelled conversations: JSON Lines, or CompliBench's files, folder or archive. "
            "With none, the reference set.",
        ),
    ] = None,
    rubric: Annotated[
        Path | None,
        typer.Option(help="A rubric in YAML. Without one, the baseline in each one's language."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Judge a seeded subset of this size.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the result, for `veedor judge compare`."),
    ] = None,
    redaction: options.Redaction = None,
    as_json: AsJson = False,
    judge_url: options.JudgeUrlOrFile = None,
    judge_model: options.JudgeModel = None,
    judge_context: options.JudgeContext = None,
    judge_param: options.JudgeParameters = None,
    judge_price: options.JudgePrice = None,
    concurrency: options.Concurrency = 8,
    requests: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write the pending requests here.", rich_help_panel=_BY_FILE
        ),
    ] = None,
    answers: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="Take a batch's answers. Repeatable.", rich_help_panel=_BY_FILE
        ),
    ] = None,
) -> None:
    """Measure a judge against labelled conversations. With no model, the rules alone."""
    from veedor_app.measuring.evaluation import Evaluating
    from veedor_app.measuring.report import evaluation_text
    from veedor_app.measuring.running import Files, raise_if_cut_short, run
    from veedor_governance.reference import read_sets, shipped

    choice = judge_chosen(
        judge_url, judge_model, judge_context, parameters_given(judge_param or ())
    )
    prices = None if judge_price is None else Prices.parse(judge_price)
    check_concurrency(concurrency)
    by_file = judge_url == BY_FILE
    require(requests or not by_file, f"--judge-url {BY_FILE} needs --requests FILE")
    require(by_file or not (requests or answers), f"batch files need --judge-url {BY_FILE}")
    require(sets or not redaction, "--redaction is for a set of your own")
    files = Files(out, requests, answers or [])
    files.check([*(sets or ()), *filter(None, (rubric, redaction))])
    own = rubrics.load(rubric) if rubric else None
    with on_stderr() as progress:
        progress.show("Reading and redacting", 0, 0)
        labelled = read_sets(sets, own, jobs.redaction_in(redaction)) if sets else shipped(own)
        for note in labelled.notes:
            progress.note(note)
        name = ", ".join(path.resolve().name for path in sets) if sets else "the reference set"
        evaluating = Evaluating(name, labelled, limit, choice, prices)
        result = jobs.run(run(evaluating, files, concurrency, progress))
    if isinstance(result, int):
        _print_waiting(result, requests, as_json)
        return
    if as_json:
        print_json(result.model_dump(mode="json"))
    else:
        typer.echo(evaluation_text(result))
    raise_if_cut_short(result)


def _print_waiting(count: int, requests: Path | None, as_json: bool) -> None:
    if as_json:
        print_json({"waiting": count, "requests": requests})
    else:
        typer.echo(printable(f"Requests written to {requests}: {count:,}"))
        typer.echo("Have them answered, and run the same command with --answers FILE.")


@commands.command()
def compare(
    first: Annotated[Path, typer.Argument(help="A result that `judge evaluate --out` saved.")],
    second: Annotated[Path, typer.Argument(help="Another, of the same set.")],
    as_json: AsJson = False,
) -> None:
    """Put two evaluated judges side by side, paired on the same conversations."""
    from veedor_app.measuring import comparison
    from veedor_app.measuring.report import comparison_text

    result = comparison.compare(*map(comparison.read_evaluation, (first, second)))
    if as_json:
        print_json(result.model_dump(mode="json"))
    else:
        typer.echo(comparison_text(result))
