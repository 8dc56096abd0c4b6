"""An error as a reader is told it."""

from contextlib import suppress
from dataclasses import dataclass

import structlog
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from veedor.access import HttpError
from veedor.errors import BadInput, CheckFailed, OutsideFailure
from veedor_console.language import Words

REFUSALS = (BadInput, CheckFailed, OutsideFailure, HttpError, ValidationError)
"""What a form is shown again for."""
EXPECTED = (*REFUSALS, HTTPException, RequestValidationError, ClientDisconnect)

_log = structlog.get_logger()


@dataclass(frozen=True)
class Problem:
    status: int
    code: str
    message: str
    field: str | None
    headers: dict[str, str] | None


def problem_of(error: Exception, t: Words) -> Problem:
    known = _as_http_error(error)
    code, message = known.problem.code, known.problem.message
    with suppress(KeyError):
        message = t(f"error.{code}", **{"cause": message} | getattr(error, "values", {}))
    return Problem(known.status, code, message, known.problem.field, known.headers)


def _as_http_error(error: Exception) -> HttpError:
    match error:
        case HttpError():
            return error
        case BadInput():
            return _coded(error, 422, "bad_value")
        case CheckFailed():
            return _coded(error, 409, "refused")
        case OutsideFailure():
            _log.warning("request could not be served", cause=str(error))
            return HttpError(503, getattr(error, "code", "unavailable"), str(error))
        case ValidationError():
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"]))[:100]
            return HttpError(422, "bad_value", f"{field}: {first['msg']}".lstrip(": "), field)
        case HTTPException() | RequestValidationError():
            return HttpError(404, "no_page", "")
        case ClientDisconnect():
            return HttpError(400, "bad_form", "")
    # Its own words could quote a transcript.
    return HttpError(500, "fault", "")


def _coded(error: Exception, status: int, code: str) -> HttpError:
    return HttpError(
        getattr(error, "status", status),
        getattr(error, "code", None) or code,
        str(error),
        getattr(error, "field", None),
        getattr(error, "headers", None),
    )
