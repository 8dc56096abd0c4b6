"""`veedor dead-letters`: list them, send them again, or give them up on the record."""

from typing import Annotated

import typer

from veedor import dead_letters
from veedor.clients import ClientState, LetterWrittenOff
from veedor.commands import AsJson, check_text, on_server, print_rows
from veedor.dead_letters import Letter
from veedor.errors import require
from veedor.front import Front
from veedor_governance.client_commands import state

commands = typer.Typer(help="Messages that a service could not handle.", no_args_is_help=True)

Ids = Annotated[list[str] | None, typer.Argument(metavar="ID", help="From the list.")]
OfClient = Annotated[str | None, typer.Option(help="Only this client's.")]


@commands.command("list")
def list_letters(context: typer.Context, client: OfClient = None, as_json: AsJson = False) -> None:
    """List them, oldest first. A client's dead letters block the closing of its audits."""
    letters = on_server(context, lambda front: _chosen(front, None, client))
    _print("dead_letters", letters, as_json)


@commands.command()
def resend(
    context: typer.Context,
    ids: Ids = None,
    every: Annotated[bool, typer.Option("--all", help="All of them, or all of --client.")] = False,
    client: OfClient = None,
    as_json: AsJson = False,
) -> None:
    """Put them back on their topics. One that fails again is listed again, under a new id."""
    require(bool(ids) != every, "give either ids or --all")

    async def work(front: Front) -> list[Letter]:
        letters = await _chosen(front, ids, client)
        for letter in letters:
            await front.bus.publish([await dead_letters.message_of(front.ports.store, letter)])
            await dead_letters.remove(front.ports.store, letter)
        return letters

    _print(
        "resent", on_server(context, work), as_json, "Sent again. List them to see if any fails."
    )


@commands.command()
def write_off(
    context: typer.Context,
    ids: Annotated[list[str], typer.Argument(metavar="ID", help="From the list.")],
    reason: Annotated[str, typer.Option(help="Why. It stays in the client's chain for ever.")],
    as_json: AsJson = False,
) -> None:
    """Erase them. The client's later dossiers count their records as skipped."""
    check_text("--reason", reason)

    async def work(front: Front) -> list[Letter]:
        letters = await _chosen(front, ids, None)
        for letter in letters:
            if letter.client and (await ClientState.load(front.ports.store, letter.client)).name:
                given_up = LetterWrittenOff(
                    letter=letter.id,
                    records=letter.records,
                    parked_at=letter.parked_at,
                    reason=reason,
                )
                await state(front, letter.client, given_up)
            await dead_letters.remove(front.ports.store, letter)
        return letters

    _print("written_off", on_server(context, work), as_json, "Erased.")


async def _chosen(front: Front, ids: list[str] | None, client: str | None) -> list[Letter]:
    letters = await dead_letters.letters(front.ports.store, client)
    if client and not letters:
        # Otherwise a misspelt id would say that nothing is waiting.
        known = await ClientState.load(front.ports.store, client)
        require(known.name, "--client: there is no such client; see `veedor clients list`")
    unknown = set(ids or ()) - {letter.id for letter in letters}
    require(not unknown, f"no such dead letter: {', '.join(sorted(unknown))}")
    return [letter for letter in letters if not ids or letter.id in ids]


def _print(name: str, letters: list[Letter], as_json: bool, done: str = "") -> None:
    rows = [letter.model_dump(mode="json", exclude={"format"}) for letter in letters]
    print_rows(name, rows, as_json)
    if done and letters and not as_json:
        typer.echo(done, err=True)
