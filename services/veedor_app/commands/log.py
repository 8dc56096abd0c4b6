"""`veedor log`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from veedor.commands import AsJson, on_server, print_json
from veedor_app.output import BUNDLE, check_replaceable, check_writable, staged
from veedor_app.serving import rebuild as rebuilding
from veedor_recorder.api import verify

commands = typer.Typer(help="Work from audit.log and the contents alone.", no_args_is_help=True)


@commands.command()
def export(
    context: typer.Context,
    audit: Annotated[str, typer.Argument(help="The audit's id.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The bundle to write.")] = Path(BUNDLE),
    as_json: AsJson = False,
) -> None:
    """Write an audit's evidence bundle, without reading the ledger in the store."""
    check_writable(out.parent)
    check_replaceable(out, is_bundle=True)
    with staged(out.parent) as staging:
        with (staging / BUNDLE).open("wb") as file:
            on_server(context, lambda front: rebuilding.export(front, audit, file))
        verified = verify(staging / BUNDLE)
        (staging / BUNDLE).replace(out)
    if as_json:
        print_json({"bundle": out, **asdict(verified)})
    else:
        typer.echo(f"Wrote {verified.events} events to {out}\nsha256: {verified.sha256}")


@commands.command()
def rebuild(context: typer.Context, as_json: AsJson = False) -> None:
    """Make the ledger and the population's index again. Stop the services first."""
    rebuilt = asdict(on_server(context, rebuilding.rebuild))
    if as_json:
        print_json(rebuilt)
    else:
        typer.echo("\n".join(f"{name.replace('_', ' ')}: {n:,}" for name, n in rebuilt.items()))
