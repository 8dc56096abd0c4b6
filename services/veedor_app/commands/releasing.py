"""`veedor readiness rollout`, `compare` and `regress`: what follows a trial."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from veedor.canonical import digest, plain
from veedor.commands import AsJson, checking, print_json, print_rows, printable
from veedor.errors import BadInput, require
from veedor_app.disk import refusal
from veedor_app.output import staged

if TYPE_CHECKING:
    from veedor_trials.regressing import Made
    from veedor_trials.rollout import Rollout

commands = typer.Typer()

_REVIEW, _PAGE = "rollout.json", "rollout.html"
_REPORT = "a report.json, an evidence.zip, or their folder."


@commands.command()
def rollout(
    plan: Annotated[Path, typer.Argument(metavar="PLAN", help="A rollout plan in YAML.")],
    logs: Annotated[list[Path], typer.Argument(metavar="LOG", help="JSON Lines or CSV.")],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="A folder for a report.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say, from logged proposals and people's decisions, whether the next step is earned."""
    from veedor_trials.rollout import review

    with checking(as_json):
        reviewed = review(plan, logs)
    sha256 = digest(reviewed)
    if out:
        _write_review(reviewed, sha256, out)
    if as_json:
        print_json({**plain(reviewed), "sha256": sha256})
    else:
        _print_review(reviewed)
        written = f"Report: {out / _PAGE}\n        + {_REVIEW}\n" if out else ""
        typer.echo(printable(f"\n{written}sha256: {sha256}"))
    raise typer.Exit(reviewed.verdict != "earned")


def _write_review(reviewed: "Rollout", sha256: str, out: Path) -> None:
    from veedor_trials.rollout.sheet import page

    body = json.dumps({"content": plain(reviewed), "sha256": sha256}, indent=1, ensure_ascii=False)
    with staged(out) as staging:
        (staging / _PAGE).write_text(page(reviewed, sha256), "utf-8")
        (staging / _REVIEW).write_text(f"{body}\n", "utf-8")
        # While rollout.json is there, the page belongs to it.
        (out / _REVIEW).unlink(missing_ok=True)
        for name in (_PAGE, _REVIEW):
            (staging / name).replace(out / name)


def _print_review(reviewed: "Rollout") -> None:
    from veedor_trials.rollout.sheet import lines, measures

    typer.echo(printable("\n".join(lines(reviewed)) + "\n"))
    print_rows("measures", measures(reviewed), as_json=False)


@commands.command()
def compare(
    old: Annotated[Path, typer.Argument(metavar="OLD", help=f"The earlier trial: {_REPORT}")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help=f"The later trial: {_REPORT}")],
    as_json: AsJson = False,
) -> None:
    """Compare two trials scenario by scenario, and fail on a regression or a laxer suite."""
    from veedor_trials import comparing
    from veedor_trials.comparing import wording
    from veedor_trials.handed_in import read_report

    with checking(as_json):
        comparison = comparing.compare(read_report(old), read_report(new))
    if as_json:
        print_json(plain(comparison))
    else:
        typer.echo(printable("\n".join(wording.lines(comparison))))
        print_rows("measures", list(map(wording.row, comparison.measures)), as_json=False)
    raise typer.Exit(bool(comparison.reasons))


@commands.command()
def regress(
    bundle: Annotated[
        Path, typer.Argument(metavar="BUNDLE", help="A trial's or an audit's evidence.zip.")
    ],
    which: Annotated[
        str | None,
        typer.Argument(
            metavar="WHICH", help="A failed run, or a finding's number. With none, list them."
        ),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="A new YAML file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Turn a trial's failed run, or an audit's finding, into a scenario for a suite."""
    from veedor_trials.regressing import opened

    require(
        (which is None) == (out is None), "WHICH and --out go together; give neither for a list"
    )
    with checking(as_json), opened(bundle) as source:
        if which is None or out is None:
            print_rows("failures", source.failures(), as_json)
            return
        made = source.make(which)
    _write_scenario(made, out)
    name, origin = made.scenario.name, made.scenario.origin
    if as_json:
        print_json({"file": str(out), "scenario": name, "origin": origin, "notes": made.notes})
    else:
        said = f"Wrote the scenario {name} to {out}. Name that file under `include` in a suite."
        typer.echo(printable("\n".join((said, *made.notes))))


def _write_scenario(made: "Made", out: Path) -> None:
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with out.open("x", encoding="utf-8") as file:
            file.write(made.text)
    except OSError as error:
        if out.exists() and isinstance(error, FileExistsError):
            raise BadInput(f"{out} exists, and may have been edited; change --out") from None
        raise refusal(f"--out {out}", error) from None
