"""Reads the data in a call or a result: JSON, or the same as Python writes it. Nothing is run."""

import json
import re
from decimal import Decimal

from veedor.conversation import MARKER

_STRING = r'"(?:[^"\\]|\\.)*+"?'
_STRING_OR_MARKER = re.compile(rf"({_STRING})|{MARKER.pattern}")
_PYTHON = re.compile(
    rf"{_STRING}|'(?P<text>(?:[^'\\]|\\.)*+)(?P<closed>')?"
    r"|\b(?P<keyword>\w++)\s*+=|\b(?:True|False|None)\b"
)
_CONSTANTS = {"True": "true", "False": "false", "None": "null"}
_ESCAPES = {'"': '\\"', "\\'": "'", "\\x": "\\u00"}


def parsed(text: str) -> object:
    """Data with exact numbers, or None. A marker that stands for a number is read as text."""
    data = _from_json(text)
    if data is None and text.lstrip().startswith(("{", "[")):
        return _from_json(_PYTHON.sub(_as_json, text))
    return data


def arguments_in(written: str) -> object:
    """What follows a tool's name: `{"a": 1}`, `{'a': 1}`, `(a=1)`, `a=1` or `({"a": 1})`."""
    written = written.strip()
    if written.startswith("(") and written.endswith(")"):
        written = written[1:-1]
    before, brace, rest = written.partition("{")
    if "=" in before or not written:
        return parsed(f"{{{written}}}")
    # A number before the object is an argument with no name, which may be the one that matters.
    return None if re.search(r"\b\d|\[", before) else parsed(brace + rest)


def _from_json(text: str) -> object:
    quoted = _STRING_OR_MARKER.sub(lambda match: match[1] or f'"{match[0]}"', text)
    try:
        return json.loads(quoted, parse_float=Decimal, parse_int=Decimal)
    except (ValueError, RecursionError, ArithmeticError):
        return None


def _as_json(token: re.Match[str]) -> str:
    if token["closed"]:
        text = re.sub(r'\\.|"', lambda each: _ESCAPES.get(each[0], each[0]), token["text"])
        return f'"{text}"'
    if token["keyword"]:
        return f'"{token["keyword"]}":'
    return _CONSTANTS.get(token[0], token[0])
