"""`veedor judge check`."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from veedor.commands import AsJson, print_json, printable
from veedor.errors import CheckFailed, OutsideFailure, require
from veedor.rubric import Language
from veedor.settings import read_settings
from veedor_app import jobs
from veedor_app.commands import options
from veedor_app.options import check_concurrency, judge_chosen
from veedor_governance import rubrics
from veedor_judging.api import Choice, open_judge, parameters_given

if TYPE_CHECKING:
    from veedor_app.measuring.checking import Checked, Line

commands = typer.Typer()

_RESULTS = {"pass": "pass", "fail": "FAIL", "not_checked": "not checked"}


@commands.command()
def check(
    rubric: Annotated[
        Path | None, typer.Option(help="Probe the context with this rubric's whole prompt.")
    ] = None,
    lang: Annotated[
        Language | None,
        typer.Option(help="The language of the probes. By default the rubric's, or English."),
    ] = None,
    as_json: AsJson = False,
    judge_url: options.JudgeUrl = None,
    judge_model: options.JudgeModel = None,
    judge_context: options.JudgeContext = None,
    judge_param: options.JudgeParameters = None,
    concurrency: options.Concurrency = 8,
) -> None:
    """Tell, with five made-up conversations, whether a model can judge, and what to change."""
    choice = judge_chosen(
        judge_url, judge_model, judge_context, parameters_given(judge_param or ())
    )
    require(choice and not choice.by_file, "give an endpoint in --judge-url, and --judge-model")
    assert choice
    check_concurrency(concurrency)
    checked = jobs.run(_check(choice, rubric, lang, concurrency))
    if as_json:
        print_json({"ok": checked.ok, "checks": [line.model_dump() for line in checked.lines]})
    else:
        typer.echo("\n".join(map(_shown, checked.lines)))
    if checked.outside:
        raise OutsideFailure("the model could not be checked")
    if not checked.ok:
        names = ", ".join(line.name for line in checked.lines if line.result != "pass")
        raise CheckFailed(f"this judge did not pass: {names}")


async def _check(
    choice: Choice, rubric: Path | None, lang: Language | None, concurrency: int
) -> "Checked":
    from veedor_app.measuring.checking import check_judge
    from veedor_app.measuring.probes import Probes

    own, settings = rubrics.load(rubric) if rubric else None, read_settings()
    language = lang or (own.language if own else "en")
    if choice.context and not own:  # The baseline alone can fill a small context.
        own = rubrics.baseline(language)
    probes = Probes.of(choice, language, own)
    async with open_judge(settings.judge_key, concurrency, settings.judge_timeout) as judge:
        return await check_judge(probes, choice, judge)


def _shown(line: "Line") -> str:
    head = f"{_RESULTS[line.result]:<13}{line.name:<11}"
    said = [
        head + printable(line.detail),
        *([" " * len(head) + line.change] if line.change else []),
    ]
    indent = " " * len(head)
    return "\n".join(
        textwrap.fill(each, 100, subsequent_indent=indent, break_on_hyphens=False) for each in said
    )
