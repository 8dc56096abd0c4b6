"""`veedor engagements`: opening an audit for issue, and taking it as far as its results."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from veedor.commands import DAY, AsJson, print_rows, printable
from veedor.engagement.terms import DivergenceCause, Environment, Ground
from veedor.errors import require
from veedor.rubric import Language
from veedor_governance.commands import telling
from veedor_governance.commands.remote import (
    Id,
    Note,
    Reason,
    act,
    call,
    contents_of,
    path_of,
    present,
    show,
    step_in_words,
)
from veedor_ingestion.api import DayOrder, mapping_text

commands = typer.Typer(
    help="Audits for issue, from their opening to a signature.", no_args_is_help=True
)

Label = Annotated[str | None, typer.Option(help="Left out, the conversations that name none.")]


@commands.command("open")
def open_engagement(
    client: Annotated[str, typer.Argument(help="The client's id.")],
    agent: Label = None,
    channel: Label = None,
    first_day: Annotated[
        datetime | None, typer.Option("--from", formats=DAY, help="The first day.")
    ] = None,
    last_day: Annotated[
        datetime | None, typer.Option("--to", formats=DAY, help="The last day.")
    ] = None,
    timezone: Annotated[str, typer.Option(help="The zone of the period.")] = "UTC",
    include_undated: Annotated[
        bool, typer.Option("--include-undated", help="Also the conversations with no time.")
    ] = False,
    lang: Annotated[Language, typer.Option(help="The dossier's language.")] = "en",
    environment: Annotated[
        Environment, typer.Option(help="Whose server the audit runs on.")
    ] = "auditor",
    as_json: AsJson = False,
) -> None:
    """Open an audit and print its id."""
    asked = {
        "client": client,
        "agent": agent,
        "channel": channel,
        "first_day": first_day and first_day.date(),
        "last_day": last_day and last_day.date(),
        "timezone": timezone,
        "include_undated": include_undated,
        "lang": lang,
        "environment": environment,
    }
    opened = call("POST", "", asked)
    if not first_day:
        typer.echo("With no --from and --to, it covers only conversations with no time.", err=True)
    if as_json:
        show(opened, as_json)
    else:
        typer.echo(printable(opened["id"]))


@commands.command("list")
def list_engagements(as_json: AsJson = False) -> None:
    """List your audits, with the next step of each."""
    found = call("GET", "")["engagements"]
    rows = [
        {
            "id": each["id"],
            "client": each["client"],
            "agent": each["scope"]["agent"],
            "channel": each["scope"]["channel"],
            "last_day": (each["scope"]["period"] or {}).get("last_day"),
            "stage": each["stage"],
            "next": [step_in_words(step) for step in each["next"][:1]],
        }
        for each in found
    ]
    print_rows("engagements", found if as_json else rows, as_json)


@commands.command()
def status(audit: Id, as_json: AsJson = False) -> None:
    """Say where an audit stands, and what stands before its issue. It shows no result."""
    present(call("GET", path_of(audit)), as_json, telling.standing)


@commands.command()
def independence(
    audit: Id,
    independent: Annotated[
        bool, typer.Option("--independent", help="Neither tie below holds.")
    ] = False,
    built_or_ran: Annotated[
        bool, typer.Option("--built-or-ran", help="You built or ran the agent in the last year.")
    ] = False,
    fee_depends: Annotated[
        bool, typer.Option("--fee-depends", help="The fee depends on the result.")
    ] = False,
    note: Note = "",
    as_json: AsJson = False,
) -> None:
    """Declare your independence, or a tie, which stops the audit for good."""
    require(
        independent != (built_or_ran or fee_depends),
        "give either --independent, or a tie: --built-or-ran, --fee-depends",
    )
    ties = {"built_or_ran": built_or_ran, "fee_depends": fee_depends}
    act(as_json, path_of(audit, "independence"), **ties, note=note)


@commands.command()
def stop(
    audit: Id,
    ground: Annotated[Ground, typer.Option(help="Which of the method's grounds it is.")],
    reason: Reason,
    as_json: AsJson = False,
) -> None:
    """Refuse or stop an audit, for good."""
    act(as_json, path_of(audit, "stop"), ground=ground, reason=reason)


@commands.command()
def upload(
    audit: Id,
    file: Annotated[Path, typer.Argument(help="Transcripts. `veedor send` takes larger files.")],
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Go on past bad records.")] = False,
    day_order: Annotated[DayOrder | None, typer.Option(help="For dates like 03/04/2026.")] = None,
    role: Annotated[list[str] | None, typer.Option(help="NAME=ROLE. Repeatable.")] = None,
    sheet: Annotated[list[str] | None, typer.Option(help="A sheet to read. Repeatable.")] = None,
    mapping: Annotated[Path | None, typer.Option(help="For an in-house format.")] = None,
    as_json: AsJson = False,
) -> None:
    """Upload a file of transcripts."""
    path, options = path_of(audit, "transcripts"), {"skip_bad": skip_bad, "day_order": day_order}
    reading = {
        "roles": "\n".join(role or ()) or None,
        "sheets": "\n".join(sheet or ()) or None,
        "mapping": mapping and mapping_text(mapping),
    }
    show(call("POST", path, contents_of(file), name=file.name, **options, **reading), as_json)


@commands.command()
def close(
    audit: Id,
    declared_total: Annotated[
        int | None, typer.Option(help="The client's own count. Without it, EX-08 is needed.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Close the population, and have it drawn from and judged."""
    act(as_json, path_of(audit, "close"), declared_total=declared_total)


@commands.command()
def retry(audit: Id, as_json: AsJson = False) -> None:
    """Ask the model again for the passes that failed, and take up work that was lost."""
    act(as_json, path_of(audit, "retry"))


@commands.command()
def withdraw_sample(
    audit: Id,
    cause: Annotated[
        Literal["filtered_extract", "unrecorded_version"], typer.Option(help="What was found.")
    ],
    reason: Reason,
    as_json: AsJson = False,
) -> None:
    """Void the sample. The next draw keeps the seed."""
    act(as_json, path_of(audit, "withdraw-sample"), cause=cause, reason=reason)


@commands.command()
def results(audit: Id, as_json: AsJson = False) -> None:
    """Show scores and rates. From then on you cannot calibrate, and the rubric cannot change."""
    present(call("GET", path_of(audit, "results")), as_json, telling.results)


@commands.command()
def reexecute(audit: Id, as_json: AsJson = False) -> None:
    """Have the judge asked again about the same sample."""
    act(as_json, path_of(audit, "reexecutions"))


@commands.command()
def reexecutions(audit: Id, as_json: AsJson = False) -> None:
    """Show each re-execution, with its divergence report."""
    show(call("GET", path_of(audit, "reexecutions")), as_json)


@commands.command()
def close_divergence(
    audit: Id,
    number: Annotated[int, typer.Argument(help="The re-execution's.")],
    cause: Annotated[DivergenceCause, typer.Option(help="Why the scores moved.")],
    note: Note = "",
    as_json: AsJson = False,
) -> None:
    """Close a divergence report with its cause."""
    act(as_json, path_of(audit, "reexecutions", number, "close"), cause=cause, note=note)
