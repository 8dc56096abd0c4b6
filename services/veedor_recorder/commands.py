"""`veedor verify`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from veedor.commands import AsJson, Expect, checking, print_json, standing
from veedor_recorder.verify import verify

commands = typer.Typer()


@commands.command("verify")
def verify_command(
    path: Annotated[Path, typer.Argument(help="A dossier.json or an evidence.zip.")],
    expect: Expect = None,
    as_json: AsJson = False,
) -> None:
    """Check that a dossier, or a whole evidence bundle, is intact."""
    with checking(as_json):
        verified = verify(path, expect)
    if as_json:
        print_json({"ok": True, **asdict(verified)})
        return
    checked = f"{verified.events} events, their contents and the dossier"
    typer.echo(f"Verified: {standing(verified.authenticated)}")
    typer.echo(f"Checked: {checked if verified.events else 'the dossier alone, not its ledger'}")
    typer.echo(f"Status: {verified.status}")
    typer.echo(f"sha256: {verified.sha256}\nresults_sha256: {verified.results_sha256}")
