"""`veedor calibration`: checking the judge against a blind reviewer."""

from pathlib import Path
from typing import Annotated

import typer

from veedor.commands import AsJson
from veedor.engagement.terms import Cause
from veedor.errors import require
from veedor.rubric import Language
from veedor_governance.commands import telling
from veedor_governance.commands.remote import (
    Id,
    Note,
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

commands = typer.Typer(help="An engagement's blind calibration.", no_args_is_help=True)

Position = Annotated[int, typer.Argument(help="The conversation's, from 1.")]
Number = Annotated[int, typer.Argument(help="The disagreement's, from 1.")]
Codes = Annotated[str, typer.Option(metavar="CODES", help="Criteria, separated by commas.")]


@commands.command()
def start(
    audit: Id,
    reviewer: Annotated[str, typer.Option(help="The id of the person who will rate.")],
    as_json: AsJson = False,
) -> None:
    """Draw the conversations for a reviewer who has seen no result."""
    act(as_json, path_of(audit, "calibration", "start"), reviewer=reviewer)


@commands.command("list")
def list_ratings(audit: Id, as_json: AsJson = False) -> None:
    """List the criteria, and the conversations that you are to rate."""
    present(call("GET", path_of(audit, "ratings")), as_json, telling.ratings)


@commands.command("show")
def show_conversation(audit: Id, position: Position, as_json: AsJson = False) -> None:
    """Show a conversation to rate."""
    present(call("GET", path_of(audit, "ratings", position)), as_json, telling.conversation)


@commands.command()
def rate(
    audit: Id,
    position: Position,
    met: Codes = "",
    violated: Codes = "",
    not_applicable: Codes = "",
    cannot_rate: Annotated[bool, typer.Option("--cannot-rate", help="Leave it out.")] = False,
    as_json: AsJson = False,
) -> None:
    """Rate a conversation. Every criterion goes in one of the three lists."""
    lists = {"met": met, "violated": violated, "not_applicable": not_applicable}
    pairs = [
        (c.strip(), answer)
        for answer, codes in lists.items()
        for c in codes.split(",")
        if c.strip()
    ]
    require(len(dict(pairs)) == len(pairs), "a criterion is named twice")
    require(cannot_rate != bool(pairs), "give either the criteria or --cannot-rate")
    answers = None if cannot_rate else dict(pairs)
    tell(call("PUT", path_of(audit, "ratings", position), {"answers": answers}), as_json)


@commands.command("export")
def export_sheet(
    audit: Id,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A new .xlsx file.")],
    lang: Annotated[Language | None, typer.Option(help="By default, the dossier's.")] = None,
) -> None:
    """Save the conversations to rate as a spreadsheet, for a reviewer who will not log in."""
    save(out, fetch("GET", path_of(audit, "ratings.xlsx"), None, lang=lang))


@commands.command("import")
def import_sheet(
    audit: Id,
    file: Annotated[Path, typer.Argument(help="The spreadsheet.")],
    as_json: AsJson = False,
) -> None:
    """Take the ratings from the spreadsheet that the reviewer filled in."""
    show(call("PUT", path_of(audit, "ratings.xlsx"), contents_of(file), name=file.name), as_json)


@commands.command()
def end(
    audit: Id,
    reason: Annotated[str, typer.Option(help="The technical lead's, if some are unrated.")] = "",
    as_json: AsJson = False,
) -> None:
    """End the calibration, and have kappa measured."""
    standing = call("POST", path_of(audit, "calibration", "end"), {"reason": reason})
    if not as_json:
        show({name: standing["calibrations"][-1][name] for name in ("result", "kappa")}, as_json)
    tell(standing, as_json)


@commands.command()
def more(
    audit: Id, count: Annotated[int, typer.Argument(help="How many.")], as_json: AsJson = False
) -> None:
    """Draw further conversations to rate, which narrow the corrected rates."""
    act(as_json, path_of(audit, "calibration", "more"), count=count)


@commands.command()
def report(audit: Id, as_json: AsJson = False) -> None:
    """Show the kappas, tables and disagreements. From then on you cannot rate."""
    present(call("GET", path_of(audit, "calibration")), as_json, telling.calibration)


@commands.command()
def disagreement(audit: Id, number: Number, as_json: AsJson = False) -> None:
    """Show a disagreement, with its conversation and both sets of verdicts."""
    present(call("GET", path_of(audit, "disagreements", number)), as_json, telling.conversation)


@commands.command()
def explain(
    audit: Id,
    number: Number,
    cause: Annotated[Cause, typer.Option(help="Why they disagree.")],
    habit: Annotated[
        bool, typer.Option("--habit", help="The reviewer's practice contradicts the policy.")
    ] = False,
    note: Note = "",
    as_json: AsJson = False,
) -> None:
    """Give a disagreement its cause."""
    said = {"cause": cause, "habit": habit, "note": note}
    tell(call("PUT", path_of(audit, "disagreements", number), said), as_json)
