"""Naming the first place in which two JSON documents differ."""

import json
from collections.abc import Iterator
from typing import Any

_ABSENT = object()


def first_difference(recorded: Any, computed: Any) -> str | None:
    """A changed figure is told before the digests that changed with it."""
    found = _differences(recorded, computed, "")
    return min(found, key=lambda place: "sha256:" in place, default=None)


def _differences(recorded: Any, computed: Any, path: str) -> Iterator[str]:
    if isinstance(recorded, dict) and isinstance(computed, dict):
        for key in sorted(recorded.keys() | computed.keys()):
            pair = recorded.get(key, _ABSENT), computed.get(key, _ABSENT)
            yield from _differences(*pair, f"{path}.{key}" if path else key)
    elif isinstance(recorded, list) and isinstance(computed, list):
        if len(recorded) != len(computed):
            yield f"{path}: recorded {len(recorded)} entries, computed {len(computed)}"
        for at, pair in enumerate(zip(recorded, computed, strict=False)):
            yield from _differences(*pair, f"{path}[{at}]")
    elif recorded != computed:
        yield f"{path}: recorded {_shown(recorded)}, computed {_shown(computed)}"


def _shown(value: Any) -> str:
    return "nothing" if value is _ABSENT else json.dumps(value, ensure_ascii=False)[:80]
