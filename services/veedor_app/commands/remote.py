"""What the commands that call a server share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from veedor.errors import BadInput
from veedor.settings import Settings, read_settings
from veedor_app.progress import Notes, Progress

if TYPE_CHECKING:
    from veedor.client import Client

RETRY_SECONDS = 120.0

Url = Annotated[
    str | None,
    typer.Option(
        "--url",
        metavar="URL",
        help="The server. By default, VEEDOR_URL. The key goes in VEEDOR_API_KEY.",
    ),
]


def api_key(settings: Settings) -> str:
    if settings.api_key is None:
        raise BadInput("set VEEDOR_API_KEY to a key that `veedor clients` printed")
    return settings.api_key.get_secret_value().strip()


@contextmanager
def connected(url: str | None, progress: Progress | None = None) -> Iterator["Client"]:
    from veedor.client import Client

    settings = read_settings()
    address, key = settings.url if url is None else url, api_key(settings)
    with (
        _retries_noted(progress or Notes()),
        Client(address, key, retry_seconds=RETRY_SECONDS) as client,
    ):
        yield client


@contextmanager
def _retries_noted(progress: Progress) -> Iterator[None]:
    """Otherwise a wrong address would look like a hang."""
    logger, said = logging.getLogger("veedor.client"), set[str]()

    def note(record: logging.LogRecord) -> bool:
        if (text := record.getMessage()) not in said:
            said.add(text)
            progress.note(text)
        return False

    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addFilter(note)
    try:
        yield
    finally:
        logger.removeFilter(note)
        logger.setLevel(level)
