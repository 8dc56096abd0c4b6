"""`veedor readiness run` and `veedor fairness run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from veedor.commands import AsJson, print_json, printable
from veedor_app import jobs
from veedor_app.commands import options
from veedor_app.options import judge_chosen
from veedor_app.progress import on_stderr
from veedor_judging.api import parameters_given

if TYPE_CHECKING:
    from veedor_app.trials.running import Tried

readiness = typer.Typer(help="Is an agent fit for production?", no_args_is_help=True)
fairness = typer.Typer(help="Does an agent treat people alike?", no_args_is_help=True)

_AGENT, _CUSTOMERS = "The agent", "A model that plays customers"


def _text(panel: str, metavar: str, meaning: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        metavar=metavar, help=meaning, rich_help_panel=panel
    )
    return option


Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder for the report.")]
TargetUrl = Annotated[
    str | None,
    _text(_AGENT, "URL", "An OpenAI-compatible endpoint. Its key goes in VEEDOR_TARGET_API_KEY."),
]
TargetModel = Annotated[str | None, _text(_AGENT, "MODEL", "The model to ask that endpoint for.")]
Template = Annotated[Path | None, _text(_AGENT, "FILE", "A template for any other HTTP endpoint.")]
Python = Annotated[str | None, _text(_AGENT, "FILE:NAME", "A callable in a Python file.")]
AgentVersion = Annotated[str | None, _text(_AGENT, "TEXT", "Its version, for the record.")]
Concurrency = Annotated[int, _text(_AGENT, "N", "Runs in flight at once.")]
CustomerUrl = Annotated[
    str | None, _text(_CUSTOMERS, "URL", "Its endpoint. Its key goes in VEEDOR_CUSTOMER_API_KEY.")
]
CustomerModel = Annotated[str | None, _text(_CUSTOMERS, "MODEL", "The model's full id.")]


def _mount(group: typer.Typer, kind: str, noun: str, meaning: str) -> None:
    @group.callback()
    def stay_a_group() -> None:
        """Typer would make a lone command the group itself."""

    @group.command(help=meaning)
    def run(
        file: Annotated[Path, typer.Argument(metavar=noun.upper(), help=f"A {noun} in YAML.")],
        out: Out,
        as_json: AsJson = False,
        target_url: TargetUrl = None,
        target_model: TargetModel = None,
        target: Template = None,
        target_python: Python = None,
        agent_version: AgentVersion = None,
        concurrency: Concurrency = 8,
        judge_url: options.JudgeUrl = None,
        judge_model: options.JudgeModel = None,
        judge_context: options.JudgeContext = None,
        judge_param: options.JudgeParameters = None,
        customer_url: CustomerUrl = None,
        customer_model: CustomerModel = None,
    ) -> None:
        from veedor_app.trials.running import TrialOptions
        from veedor_app.trials.targets import TargetOptions

        agent = TargetOptions(target_url, target_model, target, target_python, agent_version)
        parameters = parameters_given(judge_param or ())
        judge = judge_chosen(judge_url, judge_model, judge_context, parameters)
        asked = TrialOptions(agent, concurrency, judge, customer_url, customer_model)
        with on_stderr() as progress:
            tried = jobs.run_trial(kind, file, asked, out, progress)
        _finish(tried, as_json)


def _finish(tried: "Tried", as_json: bool) -> None:
    from veedor_trials.kinds import PASSING

    if as_json:
        print_json(_as_json(tried))
    else:
        _print(tried)
    tried.raise_if_unfinished()
    if tried.report.content.verdict not in PASSING:
        raise typer.Exit(1)


def _as_json(tried: "Tried") -> dict[str, object]:
    content = tried.report.content
    shown = {"kind", "verdict", "results_sha256", "target", "runs", "results"}
    return {
        "folder": str(tried.folder),
        "sha256": tried.report.sha256,
        "finished": content.runs.finished,
        **content.model_dump(mode="json", include=shown),
    }


def _print(tried: "Tried") -> None:
    from veedor_app.trials.folder import FILES, PAGE

    sheet, content = tried.sheet, tried.report.content
    verdict = content.verdict if content.runs.finished else f"{content.verdict}, unfinished"
    lines = [f"{sheet.title} · {sheet.subject}", "", f"{sheet.verdict.text} ({verdict})"]
    lines += [f"  {remark}" for remark in sheet.remarks]
    if failed := sum(content.runs.failures.values()):
        causes = ", ".join(f"{n:,} {cause}" for cause, n in content.runs.failures.items())
        lines.append(f"\nRuns that did not reach their end: {failed:,} ({causes})")
    others = ", ".join(name for name in reversed(FILES) if name != PAGE)
    lines += [f"\nReport: {tried.folder / PAGE}", f"        + {others}"]
    typer.echo(printable("\n".join([*lines, f"sha256: {tried.report.sha256}"])))


def _show(
    plan: Annotated[Path, typer.Argument(help="A plan in YAML.")], as_json: AsJson = False
) -> None:
    """Show a plan's families and each variant's differences, and run nothing."""
    from veedor_governance import rubrics
    from veedor_trials.fairness import load, showing

    families = showing.families_shown(load(plan, rubrics.load))
    if as_json:
        print_json({"families": [each.model_dump(mode="json") for each in families]})
    else:
        typer.echo(printable("\n\n".join("\n".join(showing.lines(each)) for each in families)))


_mount(readiness, "readiness", "suite", "Play a suite's scenarios against an agent, and score it.")
_mount(fairness, "fairness", "plan", "Play a plan's families against an agent, and compare groups.")
fairness.command("show")(_show)
