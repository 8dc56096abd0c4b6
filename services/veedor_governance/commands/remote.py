"""Calling the API as a person, and printing what it answers."""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import typer
import yaml

from veedor.commands import print_json, printable
from veedor.engagement import ENGAGEMENT_ID
from veedor.errors import BadInput, CheckFailed, OutsideFailure, VeedorError, require
from veedor.roles import spoken
from veedor.settings import read_settings

Id = Annotated[str, typer.Argument(metavar="ID", help="As `veedor engagements list` gives it.")]
Reason = Annotated[str, typer.Option(help="Why, for the record.")]
Note = Annotated[str, typer.Option(help="A note, for the record.")]

_SECONDS = 600
"""An upload, or a question to the model about each clause, can take minutes."""
_PUBLIC = {("GET", "/v1/practice/method")}
COMMANDS = {
    "record_agreement": "clients agree",
    "declare_independence": "engagements independence",
    "write_rubric": "workbench policy, show, edit, submit",
    "approve_rubric": "workbench show, approve",
    "close_population": "engagements upload, close",
    "wait_for_judging": "engagements status",
    "retry_judging": "engagements retry",
    "reassess": "exceptions reassess",
    "start_calibration": "calibration start",
    "rate": "calibration list, show, rate",
    "end_calibration": "calibration end",
    "calibrate_again": "calibration start",
    "explain_disagreements": "calibration report, disagreement, explain",
    "group_patterns": "patterns list, merge, split, confirm",
    "review_patterns": "patterns show, read, assess",
    "declare_exceptions": "exceptions list, declare",
    "authorise_exceptions": "exceptions authorise",
    "wait_for_reexecution": "engagements reexecutions",
    "close_divergence": "engagements close-divergence",
    "conclude": "engagements conclude",
    "sign": "engagements sign",
    "rectify": "engagements rectify",
}
"""Those with which each task is done."""


def path_of(audit: str, *parts: object) -> str:
    require(ENGAGEMENT_ID.fullmatch(audit), "an ID is engagement- and 24 hexadecimal digits")
    return "".join(f"/{quote(str(part), safe='')}" for part in (audit, *parts))


def fetch(method: str, path: str, body: bytes | None = None, **query: object) -> bytes:
    """An act is not repeated on its own: whether it was recorded is for `status` to say.

    A path that does not start with /v1/ is under /v1/engagements.
    """
    import httpx

    settings = read_settings()
    token = settings.token.get_secret_value().strip() if settings.token else ""
    public = (method, path) in _PUBLIC
    known = public or re.fullmatch(r"[!-~]+", token)
    require(known, "set VEEDOR_TOKEN to what `veedor login` printed")
    path = path if path.startswith("/v1/") else f"/v1/engagements{path}"
    try:
        response = httpx.request(
            method,
            f"{settings.url.rstrip('/')}{path}",
            content=body,
            params={name: str(value) for name, value in query.items() if value is not None},
            headers={} if public else {"Authorization": f"Bearer {token}"},
            timeout=_SECONDS,
        )
    except (httpx.InvalidURL, httpx.UnsupportedProtocol):
        raise BadInput("VEEDOR_URL: it is http:// or https:// and a host") from None
    except httpx.RequestError as error:
        raise OutsideFailure(f"VEEDOR_URL is not taking requests: {error}") from None
    if not response.is_success:
        raise _failure(response.status_code, response.content)
    return response.content


def _failure(status: int, body: bytes) -> VeedorError:
    try:
        problem = json.loads(body)["error"]
        field = f"{problem['field']}: " if problem["field"] else ""
        cause = f"{field}{problem['message']} [{problem['code']}]"
    except (ValueError, LookupError, TypeError):
        cause = f"VEEDOR_URL answered HTTP {status}, and not as Veedor's API does"
    if status == 401:
        cause = "VEEDOR_TOKEN is not a personal token in force; `veedor login` prints one"
        return BadInput(f"{cause} [unauthorised]")
    if status >= 500 or status == 429:
        return OutsideFailure(cause)
    return CheckFailed(cause) if status in (403, 409) else BadInput(cause)


def call(
    method: str, path: str, body: Mapping[str, Any] | bytes | None = None, **query: object
) -> Any:
    sent = json.dumps(body, default=str).encode() if isinstance(body, Mapping) else body
    try:
        return json.loads(fetch(method, path, sent, **query))
    except ValueError:
        raise BadInput("VEEDOR_URL: the answer is not one of Veedor's API") from None


def contents_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def save(path: Path, body: bytes) -> None:
    """Never over another file: it may hold hours of someone's work."""
    try:
        with path.open("xb") as file:
            file.write(body)
    except OSError as error:
        raise BadInput(f"--out {path}: {error.strerror}") from None
    typer.echo(printable(str(path)))


def show(value: object, as_json: bool) -> None:
    if as_json:
        print_json(value)
    else:
        text = yaml.safe_dump(value, sort_keys=False, allow_unicode=True, width=100)
        typer.echo(printable(text), nl=False)


def present(value: Any, as_json: bool, in_words: Callable[[Any], None]) -> None:
    (print_json if as_json else in_words)(value)


def step_in_words(step: Mapping[str, Any]) -> str:
    who = "you" if step["yours"] else " or ".join(map(spoken, step["roles"]))
    return str(step["task"]).replace("_", " ") + (f" ({who})" if who else "")


def tell(standing: Mapping[str, Any], as_json: bool) -> None:
    """What comes next, after an act."""
    if as_json:
        print_json(standing)
        return
    typer.echo(printable(f"Stage: {standing['stage']}"))
    for step in standing["next"]:
        # A later server may have a task that this release does not know.
        how = f": veedor {COMMANDS[step['task']]}" if step["task"] in COMMANDS else ""
        typer.echo(printable(f"Next: {step_in_words(step)}{how}"))


def act(as_json: bool, path: str, /, **fields: object) -> None:
    tell(call("POST", path, fields), as_json)
