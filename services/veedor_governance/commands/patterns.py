"""`veedor patterns`: reviewing what the judge found."""

from typing import Annotated, Literal

import typer

from veedor.commands import AsJson
from veedor.rubric import Impact
from veedor_governance.commands import telling
from veedor_governance.commands.remote import Id, Note, act, call, path_of, present

commands = typer.Typer(
    help="An engagement's failure patterns, and their review.", no_args_is_help=True
)

Pattern = Annotated[str, typer.Argument(help="Its id, such as P1.")]
Instance = Annotated[int, typer.Argument(help="Its number, from 1, in the order drawn.")]


@commands.command("list")
def list_patterns(audit: Id, as_json: AsJson = False) -> None:
    """List the patterns. From then on you cannot calibrate, and the rubric cannot change."""
    present(call("GET", path_of(audit, "patterns")), as_json, telling.patterns)


@commands.command()
def merge(
    audit: Id,
    patterns: Annotated[list[str], typer.Argument(help="Of one criterion. The first id stays.")],
    as_json: AsJson = False,
) -> None:
    """Make one pattern of several."""
    act(as_json, path_of(audit, "patterns", "merge"), patterns=patterns)


@commands.command()
def split(
    audit: Id,
    pattern: Pattern,
    by: Annotated[
        Literal["manifestation", "agent_version", "week"],
        typer.Option(help="What tells them apart. `patterns list` has the values."),
    ],
    value: Annotated[list[str], typer.Option(help="Those with this value leave. Repeat it.")],
    as_json: AsJson = False,
) -> None:
    """Move some of a pattern's instances to a new one."""
    act(as_json, path_of(audit, "patterns", pattern, "split"), by=by, values=value)


@commands.command()
def confirm(audit: Id, as_json: AsJson = False) -> None:
    """Confirm the patterns as they are grouped, which draws the instances to read."""
    act(as_json, path_of(audit, "patterns", "confirm"))


@commands.command("show")
def show_instance(audit: Id, pattern: Pattern, instance: Instance, as_json: AsJson = False) -> None:
    """Show a drawn instance, with its conversation."""
    found = call("GET", path_of(audit, "patterns", pattern, "instances", instance))
    present(found, as_json, telling.conversation)


@commands.command()
def read(
    audit: Id,
    pattern: Pattern,
    instance: Instance,
    verdict: Annotated[
        Literal["confirm", "reject"], typer.Argument(help="Whether it is a true one.")
    ],
    note: Note = "",
    as_json: AsJson = False,
) -> None:
    """Confirm or reject a drawn instance."""
    path = path_of(audit, "patterns", pattern, "read")
    act(as_json, path, instance=instance, confirmed=verdict == "confirm", note=note)


@commands.command()
def assess(
    audit: Id,
    pattern: Pattern,
    frequency: Annotated[
        Literal["recurrent", "residual"],
        typer.Option(help="Whether it is a habit of the agent's, or the odd case."),
    ],
    severity: Annotated[Impact, typer.Option(help="The severity that the dossier gives it.")],
    recommendation: Annotated[str, typer.Option(help="The dossier prints it.")],
    as_json: AsJson = False,
) -> None:
    """Set a pattern's severity and write its recommendation."""
    said = {"recurrent": frequency == "recurrent", "severity": severity}
    act(
        as_json,
        path_of(audit, "patterns", pattern, "assess"),
        **said,
        recommendation=recommendation,
    )
