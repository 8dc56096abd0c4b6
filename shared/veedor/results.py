"""The part of a dossier that `results_sha256` covers: sample, verdicts and figures.

It has no times, no wording and nothing about how the input was split or how often a pass failed.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from veedor.canonical import digest

_WHOLE = ("sample", "overall", "dimensions", "rates", "by_version")
_FINDING = ("conversation", "criterion", "turn", "quote", "mechanism")
_CONVERSATION = ("id", "group", "scores", "violated", "not_judged")


def results_sha256(content: Mapping[str, Any]) -> str:
    population, adverse = content["population"], content["adverse"]
    results = {name: content[name] for name in _WHOLE} | {
        "population": [population["size"], population["excluded_no_agent_turn"]],
        "findings": _only(_FINDING, [*content["findings"], *adverse["findings"]]),
        "conversations": _only(_CONVERSATION, content["conversations"]),
    }
    return digest(results)


def _only(names: tuple[str, ...], rows: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    return [{name: row[name] for name in names} for row in rows]
