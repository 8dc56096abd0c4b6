"""What the commands of every package have in common."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated, TypeVar

import typer

from veedor.errors import CheckFailed, require
from veedor.front import Front

T = TypeVar("T")

DAY = ["%Y-%m-%d"]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Expect = Annotated[
    str | None,
    typer.Option(metavar="SHA256", help="The dossier's digest, from a source that you trust."),
]


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, ensure_ascii=False, indent=2, default=str))


def printable(text: str) -> str:
    """Names from users' files can hold terminal escapes."""
    spaced = text.replace("\u00a0", " ")
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in spaced)


def print_rows(name: str, rows: Sequence[Mapping[str, object]], as_json: bool) -> None:
    if as_json:
        print_json({name: rows})
    elif not rows:
        typer.echo("None.", err=True)
    else:
        cells = [list(rows[0]), *([_cell(value) for value in row.values()] for row in rows)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        for line in cells:
            typer.echo("  ".join(map(str.ljust, line, widths)).rstrip())


def _cell(value: object) -> str:
    """On one line, so that a text cannot pass for a row."""
    text = ", ".join(map(str, value)) if isinstance(value, list) else value
    return "-" if text in (None, "") else printable(" ".join(str(text).split()))


def check_text(option: str, text: str | None) -> None:
    fits = text is None or (text.strip() and text.isprintable() and len(text) <= 200)
    require(fits, f"{option} takes 1 to 200 printable characters")


def on_server(context: typer.Context, work: Callable[[Front], Awaitable[T]]) -> T:
    """Do an operator's work on the store and bus that the app opens for it."""

    async def run() -> T:
        async with context.obj() as front:
            return await work(front)

    return asyncio.run(run())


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
