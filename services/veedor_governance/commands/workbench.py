"""`veedor workbench`: from a policy to a frozen rubric."""

from pathlib import Path
from typing import Annotated

import typer
import yaml

from veedor.commands import AsJson, printable
from veedor.errors import BadInput
from veedor.yaml_files import decode
from veedor_governance.commands import telling
from veedor_governance.commands.remote import (
    Id,
    act,
    call,
    contents_of,
    fetch,
    path_of,
    present,
    save,
    show,
    tell,
)

commands = typer.Typer(
    help="An engagement's rubric, from its policy to its freezing.", no_args_is_help=True
)


@commands.command("show")
def show_workbench(audit: Id, as_json: AsJson = False) -> None:
    """Show the matrix, both gap lists, what is left to do, and the versions."""
    present(call("GET", path_of(audit, "rubric")), as_json, telling.bench)


@commands.command()
def policy(
    audit: Id,
    file: Annotated[Path, typer.Argument(help="Markdown, text, Word or PDF.")],
    as_json: AsJson = False,
) -> None:
    """Read a policy into clauses, and propose a class and criteria for each."""
    tell(call("PUT", path_of(audit, "policy"), contents_of(file), name=file.name), as_json)


@commands.command()
def pack(
    audit: Id,
    name: Annotated[str, typer.Argument(metavar="PACK", help="As `veedor rubric packs` lists it.")],
    jurisdiction: Annotated[list[str], typer.Option(help="Where the client operates. Repeat it.")],
    as_json: AsJson = False,
) -> None:
    """Add a sector pack's criteria, for you to confirm."""
    act(as_json, path_of(audit, "rubric", "pack"), pack=name, jurisdictions=jurisdiction)


@commands.command()
def propose(audit: Id, as_json: AsJson = False) -> None:
    """Ask the server's model for better proposals, for the clauses that are not confirmed."""
    proposed = call("POST", path_of(audit, "rubric", "propose"))
    show(proposed, as_json)
    if proposed["unanswered"]:
        told = "The model gave nothing usable for those clauses, which keep their earlier proposal."
        typer.echo(told, err=True)


@commands.command()
def edit(
    audit: Id,
    file: Annotated[Path, typer.Argument(help="A list of edits, in YAML or JSON.")],
    as_json: AsJson = False,
) -> None:
    """Confirm or change clauses and criteria."""
    try:
        edits = yaml.load(decode(str(file), contents_of(file)), Loader=_TextLoader)
    except yaml.YAMLError as error:
        raise BadInput(f"{file}: not valid YAML: {error}") from None
    act(as_json, path_of(audit, "rubric", "edits"), edits=edits)


class _TextLoader(yaml.SafeLoader):
    """Clause 2.10 is not the number 2.1, so only null is told from text."""

    yaml_implicit_resolvers = {  # noqa: RUF012 (PyYAML's own attribute)
        first: [each for each in resolvers if each[0].endswith(":null")]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


@commands.command("export")
def export_rubric(
    audit: Id, out: Annotated[Path, typer.Option(metavar="FILE", help="A new file.")]
) -> None:
    """Save the draft as a rubric in YAML."""
    save(out, fetch("GET", path_of(audit, "rubric.yaml")))


@commands.command("import")
def import_rubric(
    audit: Id,
    file: Annotated[Path, typer.Argument(help="A rubric in YAML.")],
    as_json: AsJson = False,
) -> None:
    """Put a rubric in the place of the draft, all of it confirmed."""
    tell(call("PUT", path_of(audit, "rubric.yaml"), contents_of(file), name=file.name), as_json)


@commands.command("try")
def try_criterion(
    audit: Id,
    criterion: Annotated[str, typer.Argument(help="Its code.")],
    count: Annotated[int, typer.Option(help="How many conversations to show.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Try a criterion on conversations of another period."""
    show(
        call("POST", path_of(audit, "rubric", "try"), {"criterion": criterion, "count": count}),
        as_json,
    )


@commands.command()
def submit(audit: Id, as_json: AsJson = False) -> None:
    """Put the rubric to the client's approver, and print its version and digest."""
    call("POST", path_of(audit, "rubric", "submit"))
    bench = call("GET", path_of(audit, "rubric"))
    edition = bench["submitted"]["edition"]
    if as_json:
        show(edition | {"differences": bench["differences"]}, as_json)
    else:
        typer.echo(
            printable(
                f"Version: {edition['version']} ({edition['change']})\nsha256: {edition['sha256']}"
            )
        )


@commands.command()
def approve(
    audit: Id,
    sha256: Annotated[str, typer.Argument(help="The digest of the rubric that you read.")],
    abandon: Annotated[
        bool, typer.Option("--abandon", help="Even if scores were shown, which ends the audit.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Freeze the submitted rubric."""
    act(as_json, path_of(audit, "rubric", "approve"), sha256=sha256, abandon=abandon)
