"""`veedor decisions`: an operator's, on the home or on a cluster. They load their code late."""

import hashlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

from veedor.clients import CLIENT_ID, LOCAL, ClientState
from veedor.commands import AsJson, checking, on_server, print_json, print_rows, printable
from veedor.errors import BadInput, CheckFailed, require
from veedor.front import Front
from veedor.settings import read_settings
from veedor_decisions import expiry

if TYPE_CHECKING:
    from veedor_decisions.case import File

T = TypeVar("T")

Client = Annotated[str, typer.Option(help="Whose decisions they are.")]
Id = Annotated[str, typer.Argument(metavar="ID", help="The decision's id, or its chain's name.")]

commands = typer.Typer(help="Record decisions' evidence, and test it.", no_args_is_help=True)


@commands.command("import")
def import_events(
    context: typer.Context,
    file: Annotated[
        Path, typer.Argument(help="Decisions' and the register's events, in JSON Lines.")
    ],
    client: Client = LOCAL,
    as_json: AsJson = False,
) -> None:
    """Mask and record a file's events, all or none. Repeating them changes nothing."""
    from veedor_decisions import api

    lines = api.read_file(file)
    with checking(as_json):
        done = _for(context, client, lambda f: api.append(f, client, api.OPERATOR.actor, lines))
    if as_json:
        print_json(done.model_dump(mode="json"))
        return
    typer.echo(f"Events recorded: {done.recorded:,}. Already on record: {done.repeated:,}.")
    if done.expired:
        typer.echo(f"Left out, as their decision's retention has ended: {done.expired:,}.")
    more = f" and {len(done.decisions) - 10:,} more" if done.decisions[10:] else ""
    typer.echo(printable(f"Decisions: {', '.join(done.decisions[:10]) or 'none'}{more}"))


@commands.command()
def reconstruct(
    context: typer.Context,
    decision: Id,
    inputs: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="A file, or a folder, to check hashes on. Repeatable."),
    ] = None,
    client: Client = LOCAL,
    as_json: AsJson = False,
) -> None:
    """Run the reviewer's test, and name each gap. The exit status is 1 if there is one."""
    from veedor_decisions import api, printing

    files = list(_files(inputs)) if inputs else None
    with checking(as_json):
        shown = _for(
            context, client, lambda f: api.reconstruct(f, client, api.OPERATOR, decision, files)
        )
    if as_json:
        print_json(shown.model_dump(mode="json"))
    else:
        typer.echo(printable(printing.report(shown)))
    if not shown.ok:
        raise typer.Exit(CheckFailed.exit_status)


@commands.command()
def export(
    context: typer.Context,
    decision: Id,
    form: Annotated[Literal["turtle", "json-ld"], typer.Option("--format")] = "turtle",
    client: Client = LOCAL,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format json-ld.")] = False,
) -> None:
    """Print a decision in W3C PROV-O."""
    from veedor_decisions import api

    chosen: api.Format = "json-ld" if as_json else form
    text = _for(context, client, lambda f: api.export(f, client, api.OPERATOR, decision, chosen))
    typer.echo(text.encode(), nl=False)


@commands.command("list")
def list_decisions(
    context: typer.Context,
    about: Annotated[
        str | None,
        typer.Option("--object", metavar="REF", help="Only this object's, or this audit's acts."),
    ] = None,
    client: Client = LOCAL,
    as_json: AsJson = False,
) -> None:
    """List decisions with their gaps, the latest first; an object's, the oldest first."""
    from veedor_decisions import api, printing

    async def work(front: Front) -> list[api.Summary]:
        if about is not None:
            return list(
                map(api.summary_of, await api.of_object(front, client, api.OPERATOR, about))
            )
        pages = [await api.listing(front, client, api.OPERATOR)]
        while start := pages[-1].next:
            pages.append(await api.listing(front, client, api.OPERATOR, start))
        return [each for page in pages for each in page.decisions]

    found = _for(context, client, work)
    rows = [each.model_dump(mode="json") if as_json else printing.row(each) for each in found]
    print_rows("decisions", rows, as_json)


@commands.command()
def register(context: typer.Context, client: Client = LOCAL, as_json: AsJson = False) -> None:
    """List the versions of policies and components, as they stand today."""
    from veedor_decisions import api, printing

    listed = _for(context, client, lambda front: api.register(front, client, api.OPERATOR))
    if as_json:
        print_json(listed.model_dump(mode="json"))
    else:
        print_rows("register", printing.entries(listed), as_json)
    if listed.fault:
        raise CheckFailed(f"the register is damaged: {listed.fault}")


@commands.command()
def expire(context: typer.Context, client: Client = LOCAL, as_json: AsJson = False) -> None:
    """Erase the decisions whose retention has ended, as a running server does by itself."""
    erased = _for(context, client, lambda front: expiry.expire(front, client))
    if as_json:
        print_json({"erased": erased})
    else:
        typer.echo(f"Decisions erased: {len(erased):,}.")


def _for(context: typer.Context, client: str, work: Callable[[Front], Awaitable[T]]) -> T:
    settings = read_settings()
    clustered = settings.kafka_brokers or settings.mongo_url
    require(client != LOCAL or not clustered, "on a cluster, name the client with --client")

    async def checked(front: Front) -> T:
        if client != LOCAL:
            store = front.ports.store
            known = CLIENT_ID.fullmatch(client) and (await ClientState.load(store, client)).name
            require(known, f"there is no client {client[:40]!r}")
        return await work(front)

    return on_server(context, checked)


def _files(paths: Sequence[Path]) -> Iterator["File"]:
    from veedor_decisions.case import File

    for path in paths:
        inside = sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]
        for each in inside:
            try:
                with each.open("rb") as file:
                    sha256 = hashlib.file_digest(file, "sha256").hexdigest()
            except OSError as error:
                raise BadInput(f"--inputs: {each}: {error.strerror}") from None
            name = each.as_posix().encode(errors="replace").decode()
            yield File(name, sha256, named=each is path)
