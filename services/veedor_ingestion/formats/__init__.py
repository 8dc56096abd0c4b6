"""The shapes that a JSON record can have. Each module here defines one, as `FORMAT`."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from veedor.conversation import Conversation
from veedor_ingestion.fields import Fields
from veedor_ingestion.records import ReadOptions, Rejected


@dataclass(frozen=True)
class Format:
    name: str
    rank: int
    """Formats are tried from the lowest rank, so a narrow one goes before a broad one."""
    recognises: Callable[[Any], bool]
    read: Callable[[Any, Fields, ReadOptions], list[Conversation]]
    """Takes the record and the fields of the object that wraps it."""
    wrappers: tuple[str, ...] = ()
    """Keys under which a document lists records."""
    claims: str | None = None
    """A wrapper key that marks its records as this format's, however few fields they have."""
    needs: tuple[str, ...] = ()
    """Fields of the wrapping object that `read` must see, even if they follow the records."""


@cache
def known_formats() -> tuple[Format, ...]:
    names = (module.name for module in pkgutil.iter_modules(__path__))
    found = (importlib.import_module(f"{__name__}.{name}").FORMAT for name in names)
    return tuple(sorted(found, key=lambda shape: (shape.rank, shape.name)))


def format_of(value: object) -> Format | None:
    return next((shape for shape in known_formats() if shape.recognises(value)), None)


def conversations_in(
    value: object, shape: Format | None, wrapper: Fields, options: ReadOptions
) -> list[Conversation]:
    if shape is None:
        if isinstance(value, dict) and "id" in value:
            raise Rejected("missing_field", "turns", "The record has neither turns nor messages.")
        raise Rejected("unknown_format", None, f"This is not a conversation. {expected_formats()}")
    try:
        return shape.read(value, wrapper, options)
    except RecursionError:
        raise Rejected("bad_value", None, "The record is nested too deeply.") from None


def expected_formats() -> str:
    names = ", ".join(shape.name for shape in known_formats())
    return f"Veedor reads these formats: {names}, and CSV with a row per turn."
