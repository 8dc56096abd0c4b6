"""The kinds of value in an event, each with a bound that no document fits in."""

import re
import unicodedata
from datetime import date, datetime, timedelta
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from veedor.conversation import Instant

STORED = {"stored": True}
"""The context for reading what was masked, which can be longer than what was sent."""
NOT_A_TIME = "it must be a time with its zone, such as 2025-03-04T09:30:00Z"

Tier = Literal["recommendation", "reversible_write", "sensitive_action"]
TIERS: tuple[Tier, ...] = get_args(Tier)
Classification = Literal["public", "internal", "confidential", "restricted"]
Standing = Literal["draft", "active", "suspended", "retired"]

_DAY = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_ZONE_IN_HOURS = re.compile(r".*:\d\d(?:\.\d+)?[-+]\d\d", re.ASCII)
"""As PostgreSQL writes it."""
_PERIOD = re.compile(r"P(?=\d)(?:(\d{1,2})Y)?(?:(\d{1,3})M)?(?:(\d{1,5})D)?", re.ASCII)
_SHA256 = re.compile(r"(?:sha-?256:)?([0-9a-f]{64})")
_LONGEST_VALUE = 200


def _short(most: int, *, prose: bool = False) -> AfterValidator:
    def check(text: str, info: ValidationInfo) -> str:
        if info.context == STORED:
            return text
        text = unicodedata.normalize("NFC", text.strip())
        if not 0 < len(text) <= most:
            raise ValueError(f"it takes 1 to {most} characters; send a reference, not a document")
        if not (_is_prose(text) if prose else text.isprintable()):
            raise ValueError("it holds a control character or an invisible one")
        return text

    return AfterValidator(check)


def _is_prose(text: str) -> bool:
    return all(c in "\n\t" or unicodedata.category(c) not in ("Cc", "Cs") for c in text)


def _whole_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _sha256(text: str) -> str:
    if not (found := _SHA256.fullmatch(text.strip().lower())):
        raise ValueError("it must be a SHA-256, as 64 hexadecimal digits")
    return f"sha256:{found[1]}"


def _spelt_time(alone: str = "") -> BeforeValidator:
    """`alone` is the time for a bare day. A number is refused: 20250304 would be in 1970."""

    def check(value: object) -> object:
        if isinstance(value, str) and _DAY.match(value := value.strip()):
            if _ZONE_IN_HOURS.fullmatch(value):
                return f"{value}:00"
            return value + alone if _DAY.fullmatch(value) else value
        if not isinstance(value, datetime):
            raise ValueError(NOT_A_TIME)
        return value

    return BeforeValidator(check)


def _scalar(value: Any, info: ValidationInfo) -> Any:
    if isinstance(value, str):
        if info.context != STORED and not (len(value) <= _LONGEST_VALUE and _is_prose(value)):
            raise ValueError(f"it takes up to {_LONGEST_VALUE} characters, and no control ones")
        return unicodedata.normalize("NFC", value)
    if not isinstance(value, int | float | None):
        raise ValueError("it must be a text, a number, true, false or null")
    if isinstance(value, float) and not abs(value) < 2**53:
        raise ValueError("the number is too large, or is none")
    # Canonical JSON cannot hold it as a number, and one so long is an identifier.
    return _scalar(str(value), info) if isinstance(value, int) and abs(value) >= 2**53 else value


def _retention(text: str) -> str:
    if not (_PERIOD.fullmatch(text) or _DAY.fullmatch(text)):
        raise ValueError("it must be a last day, as 2035-12-31, or a period, as P10Y, P18M or P90D")
    last_day(text, date.min)
    return text


def last_day(retention: str, opened: date) -> date:
    """A period of months that starts on a day which its last month lacks runs into the next."""
    if not (period := _PERIOD.fullmatch(retention)):
        return date.fromisoformat(retention)
    years, months, days = (int(part or 0) for part in period.groups())
    year, month = divmod(12 * (opened.year + years) + opened.month - 1 + months, 12)
    return date(year, month + 1, 1) + timedelta(days=opened.day - 1 + days)


Name = Annotated[str, BeforeValidator(_whole_as_text), _short(120)]
"""A code, a version or the id of a member of staff."""
Ref = Annotated[str, BeforeValidator(_whole_as_text), _short(300)]
Text = Annotated[str, _short(500, prose=True)]
Hash = Annotated[str, AfterValidator(_sha256)]
Time = Annotated[Instant, _spelt_time()]
Start = Annotated[Instant, _spelt_time("T00:00:00Z")]
End = Annotated[Instant, _spelt_time("T23:59:59.999999Z")]
Retention = Annotated[str, AfterValidator(_retention)]
Scalar = Annotated[bool | int | float | str | None, BeforeValidator(_scalar)]
Values = Annotated[dict[Name, Scalar], Field(max_length=30)]
