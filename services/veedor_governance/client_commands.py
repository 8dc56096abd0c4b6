"""`veedor clients`: an operator's acts on a client's chain."""

import os
from datetime import date, datetime
from typing import Annotated

import typer

from veedor import clients
from veedor.clients import ClientState
from veedor.commands import DAY, AsJson, check_text, on_server, print_json, print_rows
from veedor.errors import require
from veedor.events import Author, Fact
from veedor.front import Front
from veedor.vault import Vault, intake_of

commands = typer.Typer(help="Clients, their data agreements and their keys.", no_args_is_help=True)

Client = Annotated[str, typer.Argument(help="The client's id: lower-case letters, digits and -.")]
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
    valid = clients.CLIENT_ID.fullmatch(client) and client != clients.LOCAL
    require(valid, "a client's id has up to 40 lower-case letters, digits and -, and is not local")
    check_text("--name", name)
    agreed = _agreement(1, agreement, signed_by, signed_on)
    key, issued = clients.new_key(client, os.urandom(28))

    async def work(front: Front) -> None:
        known = await ClientState.load(front.ports.store, client)
        require(known.name is None, f"{client} exists; `veedor clients new-key` gives it a key")
        await Vault.create(front.ports.intake.contents, intake_of(client), os.urandom(32))
        await state(front, client, clients.ClientCreated(name=name), agreed, issued)

    on_server(context, work)
    _print_key(client, key, issued.key, as_json)


@commands.command("list")
def list_clients(context: typer.Context, as_json: AsJson = False) -> None:
    """List the clients, with their agreements and the names of their keys."""

    async def work(front: Front) -> list[dict[str, object]]:
        store = front.ports.store
        ids = filter(None, map(clients.client_of, await store.ledger.chains()))
        return [_row(client, await ClientState.load(store, client)) for client in ids]

    print_rows("clients", on_server(context, work), as_json)


@commands.command()
def new_key(context: typer.Context, client: Client, as_json: AsJson = False) -> None:
    """Print a further key. Only its hash is kept."""
    key, issued = clients.new_key(client, os.urandom(28))

    async def work(front: Front) -> None:
        await _known(front, client)
        await state(front, client, issued)

    on_server(context, work)
    _print_key(client, key, issued.key, as_json)


@commands.command()
def revoke_key(
    context: typer.Context,
    client: Client,
    key: Annotated[str, typer.Argument(help="The key's name, as `veedor clients list` gives it.")],
) -> None:
    """Refuse a key from now on. What it had sent over HTTP is kept."""

    async def work(front: Front) -> None:
        require(key in (await _known(front, client)).keys, f"{client} has no key of that name")
        await state(front, client, clients.KeyRevoked(key=key))

    on_server(context, work)


@commands.command()
def agree(
    context: typer.Context,
    client: Client,
    agreement: Reference,
    signed_by: SignedBy,
    signed_on: SignedOn,
) -> None:
    """Record a new data agreement, in place of any earlier one."""

    async def work(front: Front) -> None:
        number = (await _known(front, client)).agreements + 1
        await state(front, client, _agreement(number, agreement, signed_by, signed_on))

    on_server(context, work)


@commands.command()
def end_agreement(context: typer.Context, client: Client) -> None:
    """Record that the agreement is over. Intake and new audits are refused; nothing is erased."""

    async def work(front: Front) -> None:
        number = (await _known(front, client)).agreements
        await state(front, client, clients.AgreementEnded(number=number))

    on_server(context, work)


async def state(front: Front, client: str, *facts: Fact) -> None:
    author = Author(client=client, chain=clients.chain_of(client), actor="operator")
    await front.submit([author.propose(fact) for fact in facts])


async def _known(front: Front, client: str) -> ClientState:
    known = await ClientState.load(front.ports.store, client)
    require(known.name is not None, f"there is no client {client!r}")
    return known


def _agreement(number: int, reference: str, by: str, on: datetime) -> clients.AgreementRecorded:
    check_text("--agreement", reference)
    check_text("--signed-by", by)
    require(on.date() <= date.today(), "--signed-on is in the future")  # noqa: DTZ011
    return clients.AgreementRecorded(
        number=number, reference=reference, signed_by=by, signed_on=on.date()
    )


def _row(client: str, known: ClientState) -> dict[str, object]:
    agreement = known.agreement and known.agreement.reference
    return {"client": client, "name": known.name, "agreement": agreement, "keys": list(known.keys)}


def _print_key(client: str, key: str, name: str, as_json: bool) -> None:
    if as_json:
        print_json({"client": client, "key": key, "key_name": name})
    else:
        typer.echo(f"The key of {client}, named {name}. It cannot be shown again.", err=True)
        typer.echo(key)
