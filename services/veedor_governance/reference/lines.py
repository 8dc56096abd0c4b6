"""Veedor's own labelled sets: a canonical conversation to a line, with its labels beside it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from veedor.conversation import Conversation
from veedor.errors import BadInput, require
from veedor.model import Model
from veedor.rubric import Language, Rubric
from veedor.yaml_files import suggestion
from veedor_governance.reference.cases import Case, Kind, object_in, validated
from veedor_ingestion.api import Held, ReadOptions, conversations_in, format_of, lines_of, text_of

RubricFor = Callable[[Language | None], Rubric]

_EXPECTED = "A labelled set is JSON Lines, with a conversation and its labels on each line."


class _Labels(Model):
    violated: tuple[str, ...]
    met: tuple[str, ...] = ()


class _Labelling(BaseModel):
    labels: _Labels
    language: Language | None = None
    case: Kind | None = None


def cases_in(path: Path | Held, rubric_for: RubricFor) -> Iterator[Case]:
    for number, line in enumerate(lines_of(text_of(path), str(path)), start=1):
        if line.strip().strip("\ufeff\x1a"):
            place = f"{path}, line {number}"
            yield _case(object_in(line, place, _EXPECTED), rubric_for, place)


def _case(record: dict[str, Any], rubric_for: RubricFor, place: str) -> Case:
    given = validated(_Labelling, record, place)
    rubric = rubric_for(given.language)
    violated, met = frozenset(given.labels.violated), frozenset(given.labels.met)
    _check_codes(violated, met, rubric, f"{place}, field labels")
    conversation = _conversation(record, place)
    return Case(conversation, rubric, violated, met, given.language, given.case, place)


def _check_codes(violated: frozenset[str], met: frozenset[str], rubric: Rubric, place: str) -> None:
    """A misspelt code would turn a true finding into a false one."""
    codes = {criterion.code for criterion in rubric.criteria}
    for code in sorted((violated | met) - codes - rubric.unanchored.keys()):
        hint = suggestion(code, codes) or "; was the set labelled for another rubric?"
        raise BadInput(f"{place}: The rubric has no criterion '{code[:40]}'{hint}")
    both = ", ".join(sorted(violated & met))
    require(not both, f"{place}: A criterion cannot be both violated and met ({both}).")


def _conversation(record: dict[str, Any], place: str) -> Conversation:
    """Its id and turns are all that a judge reads, so no other field is taken."""
    require("turns" in record, f"{place}: The record has no turns. {_EXPECTED}")
    bare = {key: record[key] for key in ("id", "conversation_id", "turns") if key in record}
    try:
        (conversation,) = conversations_in(bare, format_of(bare), {}, ReadOptions())
    except BadInput as error:
        raise BadInput(f"{place}, {error}") from None
    return conversation
