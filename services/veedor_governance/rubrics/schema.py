"""The keys of a rubric file, and validation that explains itself by line."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from veedor.model import Model
from veedor.rubric import LANGUAGES, Dimension, Impact, Language
from veedor.rules import KINDS, Name, Values
from veedor_governance.rubrics.document import Document, Place, suggestion
from veedor_governance.rubrics.library import templates

T = TypeVar("T")

Code = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_.-]{0,39}$")]
Words = Annotated[dict[Language, Name], Field(min_length=1)]


class Head(Model):
    """Lists stay unread here, so that a fault in one entry hides none in another."""

    format: Literal["1"] = "1"
    name: Name
    version: Annotated[str, Field(pattern=r"^[0-9]+\.[0-9]+$")] = "1.0"
    language: Language
    policy: dict[str, Any] | None = None
    requirements: list[Any] = Field(default_factory=list)
    criteria: list[Any] = Field(min_length=1)


class PolicyEntry(Model):
    title: Name
    version: Name
    clauses: list[Any] = Field(min_length=1)


class ClauseEntry(Model):
    id: Name
    text: Name
    kind: Literal["conversation", "elsewhere", "information"] = "conversation"


class RequirementEntry(Model):
    id: Name
    citation: Name
    summary: Words


class Anchored(Model):
    clauses: Values = ()
    requirements: Values = ()


class LibraryEntry(Anchored):
    use: Name
    code: Code | None = None
    title: Words | None = None
    impact: Impact | None = None
    parameters: dict[str, Any] = Field(default_factory=dict)


class OwnEntry(Anchored):
    code: Code
    title: Words
    dimension: Dimension = "policy_adherence"
    impact: Impact = "medium"
    statement: Words | None = None
    applies_when: Words | None = None
    rule: dict[str, Any] | None = None
    question: Words | None = None
    mechanisms: dict[Code, Words] = Field(default_factory=dict)


def validated(document: Document, place: Place, shape: type[T], data: object) -> T | None:
    """`data` as a `shape`, or None with every fault reported."""
    try:
        if isinstance(shape, type) and issubclass(shape, BaseModel):
            return shape.model_validate(data)
        return TypeAdapter(shape).validate_python(data)
    except ValidationError as failure:
        errors = failure.errors()
        for error in errors:
            if not _is_echo(error, errors):
                where = (*place, *error["loc"])
                document.report(where, _cause(error, where, shape))
        return None


def _is_echo(error: ErrorDetails, errors: list[ErrorDetails]) -> bool:
    """A list whose items all failed is also reported as too short."""
    size = len(error["loc"])
    return error["type"] == "too_short" and any(
        other is not error and other["loc"][:size] == error["loc"] for other in errors
    )


def _cause(error: ErrorDetails, place: Place, shape: object) -> str:
    key = next((each for each in reversed(place) if isinstance(each, str) and each != "[key]"), "")
    kind, given = error["type"], error["input"]
    if kind == "extra_forbidden" and given == "":
        return f"unknown key '{key}' with no value; within braces, a comma ends a value"
    if kind == "extra_forbidden":
        known = sorted(_keys(shape, error["loc"][:-1]))
        hint = suggestion(key, known) or _misplaced(key, shape)
        return f"unknown key '{key}'" + (hint or f"; the keys here are {', '.join(known)}")
    if kind == "missing":
        named = len(place) > 1 and isinstance(place[-2], str)
        return f"'{key}' is missing" + (f" from '{place[-2]}'" if named else "")
    if place[-1:] == ("[key]",) and kind == "literal_error":
        return f"'{key}' is not a language here: it must be {error['ctx']['expected']}"
    # A plain text is put under the rubric's language, a key that its author never wrote.
    return _bad_value(error, str(place[-2]) if key in LANGUAGES else key, shape)


def _bad_value(error: ErrorDetails, key: str, shape: object) -> str:
    kind, given = error["type"], error["input"]
    if kind in ("too_short", "string_too_short") or given == "":
        return f"'{key}' is empty"
    if kind == "model_type":
        known = sorted(_keys(shape, error["loc"]))
        return f"{key}: {_MESSAGES[kind]}; the keys here are {', '.join(known)}"
    if kind == "literal_error":
        expected = error["ctx"]["expected"]
        hint = suggestion(given, expected.split("'")[1::2]) if isinstance(given, str) else ""
        return f"'{key}' must be {expected}{hint}"
    if kind == "string_pattern_mismatch":
        version = "MAJOR.MINOR, such as 1.0"
        code = "a letter and up to 39 more letters, digits, dots, hyphens or underscores"
        return f"'{key}' must be {version if key == 'version' else code}"
    message = _MESSAGES.get(kind, error["msg"]).removeprefix("Value error, ")
    return f"{key}: {message.replace('Input should be', 'must be')}"


def _misplaced(key: str, shape: object) -> str:
    if shape is LibraryEntry and any(key in each.parameters for each in templates().values()):
        return "; a parameter goes under 'parameters'"
    if shape is OwnEntry and any(key in each.model_fields for each in KINDS.values()):
        return "; it goes under 'rule'"
    return ""


_MESSAGES = {
    "model_type": "must be a set of 'key: value' lines",
    "dict_type": "must be a set of 'key: value' lines",
    "tuple_type": "must be a list",
    "list_type": "must be a list",
    "string_type": "must be a text; put it in quotes if it holds ': ' or starts with [ or {",
    "int_parsing": "must be a whole number",
    "float_parsing": "must be a number, with no currency or unit",
    "bool_parsing": "must be true or false",
}


def _keys(shape: object, path: Place) -> Iterator[str]:
    """The keys that are allowed at `path` within `shape`."""
    if isinstance(shape, type) and issubclass(shape, BaseModel):
        names = [each for each in path if isinstance(each, str)]
        if not names:
            yield from shape.model_fields
        elif names[0] in shape.model_fields:
            yield from _keys(shape.model_fields[names[0]].annotation, tuple(names[1:]))
    for part in get_args(shape):
        yield from _keys(part, path)
