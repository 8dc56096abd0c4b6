"""Other people's text, made fit to show."""

import re

# Controls, direction overrides and lone surrogates: they act on a display instead of showing in it.
_ACTIVE = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]|\r(?!\n)"
)


def code_point(character: re.Match[str]) -> str:
    return f"‹U+{ord(character[0]):04X}›"


def inert(text: str) -> str:
    return _ACTIVE.sub(code_point, text)


def clip(text: str, limit: int) -> str:
    """One line of at most `limit` characters, and a sign where more was left out."""
    line = " ".join(text.split())
    if len(line) <= limit:
        return line
    head = line[:limit]
    whole_words = head.rpartition(" ")[0]
    return f"{whole_words if len(whole_words) > limit * 0.8 else head} […]"


def dotted(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)
