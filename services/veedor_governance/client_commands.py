"""`veedor clients`: an operator's acts on a client's chain."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from veedor.canonical import digest
from veedor.clients import ClientState, RedactionRules, RedactionSet
from veedor.commands import DAY, AsJson, print_json, print_rows
from veedor.errors import CheckFailed
from veedor.events import Fact
from veedor.front import Front
from veedor_governance.people import OPERATOR, clientele
from veedor_governance.people.clientele import Agreement, NewKey
from veedor_governance.people.commands import Client, operate
from veedor_governance.redaction_file import read_redaction

commands = typer.Typer(help="Clients, their data agreements and their keys.", no_args_is_help=True)

Reference = Annotated[str, typer.Option(help="Which signed data-processing agreement it is.")]
SignedBy = Annotated[str, typer.Option(help="Who signed it for the client.")]
SignedOn = Annotated[datetime, typer.Option(formats=DAY, help="The day on which it was signed.")]


@commands.command()
def create(
    context: typer.Context,
    client: Client,
    name: Annotated[str, typer.Option(help="The name that dossiers print.")],
    agreement: Reference,
    signed_by: SignedBy,
    signed_on: SignedOn,
    as_json: AsJson = False,
) -> None:
    """Record a new client and its data agreement, and print its first key."""
    agreed = Agreement(agreement=agreement, signed_by=signed_by, signed_on=signed_on.date())
    key = operate(context, lambda front: clientele.create(front, OPERATOR, client, name, agreed))
    _print_key(key, as_json)


@commands.command("list")
def list_clients(context: typer.Context, as_json: AsJson = False) -> None:
    """List the clients, with their agreements and the names of their keys."""
    every = operate(context, clientele.every_client)
    print_rows("clients", [_row(*each) for each in every.items()], as_json)


@commands.command()
def new_key(context: typer.Context, client: Client, as_json: AsJson = False) -> None:
    """Print a further key. Only its hash is kept."""
    _print_key(operate(context, lambda front: clientele.new_key(front, OPERATOR, client)), as_json)


@commands.command()
def revoke_key(
    context: typer.Context,
    client: Client,
    key: Annotated[str, typer.Argument(help="The key's name, as `veedor clients list` gives it.")],
) -> None:
    """Refuse a key from now on. What it had sent over HTTP is kept."""
    operate(context, lambda front: clientele.revoke_key(front, OPERATOR, client, key))


@commands.command()
def agree(
    context: typer.Context,
    client: Client,
    agreement: Reference,
    signed_by: SignedBy,
    signed_on: SignedOn,
) -> None:
    """Record a new data agreement, in place of any earlier one."""
    agreed = Agreement(agreement=agreement, signed_by=signed_by, signed_on=signed_on.date())
    operate(context, lambda front: clientele.agree(front, OPERATOR, client, agreed))


@commands.command()
def end_agreement(context: typer.Context, client: Client) -> None:
    """Record that the agreement is over. Intake and new audits are refused; nothing is erased."""
    operate(context, lambda front: clientele.end_agreement(front, OPERATOR, client))
    typer.echo(f"{client} has no agreement in force. `veedor clients agree` records one.", err=True)


@commands.command()
def redaction(
    context: typer.Context,
    client: Client,
    file: Annotated[Path, typer.Argument(help="Patterns to hide and words to keep, in YAML.")],
    as_json: AsJson = False,
) -> None:
    """Record the client's own redaction rules, in place of any earlier, for all that follows."""
    rules = read_redaction(file)
    operate(context, lambda front: _set_redaction(front, client, rules))
    if as_json:
        print_json({"client": client, "sha256": digest(rules)})
    else:
        counts = f"Patterns to hide: {len(rules.hide)}. Words to keep: {len(rules.keep)}."
        typer.echo(f"{counts} What {client} has sent so far stays as it is.")
        typer.echo(f"sha256: {digest(rules)}")


async def _set_redaction(front: Front, client: str, rules: RedactionRules) -> None:
    number = (await clientele.known(front, client)).redactions + 1
    await state(front, client, RedactionSet(number=number, rules=rules))
    # Two with one number have one id, so the recorder drops the second in silence.
    if ((await clientele.known(front, client)).redaction or RedactionRules()) != rules:
        raise CheckFailed("other redaction rules came first")


async def state(front: Front, client: str, *facts: Fact) -> None:
    await clientele.state(front, OPERATOR, client, *facts)


def _row(client: str, known: ClientState) -> dict[str, object]:
    agreement = known.agreement and known.agreement.reference
    return {"client": client, "name": known.name, "agreement": agreement, "keys": list(known.keys)}


def _print_key(new: NewKey, as_json: bool) -> None:
    if as_json:
        print_json(new.model_dump())
    else:
        about = f"The key of {new.client}, named {new.key_name}. It cannot be shown again."
        typer.echo(about, err=True)
        typer.echo(new.key)
