"""What the commands of every package have in common."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from veedor.errors import CheckFailed

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Expect = Annotated[
    str | None,
    typer.Option(metavar="SHA256", help="The dossier's digest, from a source that you trust."),
]


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, ensure_ascii=False, indent=2, default=str))


@contextmanager
def checking(as_json: bool) -> Iterator[None]:
    """A failed check is a result too, so `--json` prints it."""
    try:
        yield
    except CheckFailed as error:
        if as_json:
            print_json({"ok": False, "error": str(error)})
        raise


def standing(authenticated: bool) -> str:
    if authenticated:
        return "consistent, and authenticated by the expected digest"
    return "consistent, not authenticated (only --expect SHA256 can expose a rewrite of everything)"
