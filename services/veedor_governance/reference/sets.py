"""Files of labelled conversations as one set, redacted as an audit would redact it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from veedor.canonical import digest, sha256
from veedor.clients import RedactionRules
from veedor.conversation import Conversation
from veedor.errors import require
from veedor.rubric import Rubric
from veedor_governance.reference import complibench, lines
from veedor_governance.reference.cases import Case
from veedor_governance.rubrics import baseline
from veedor_ingestion.api import Watcher, files_in
from veedor_redaction.api import Transcript, redact_batch

_DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class LabelledSet:
    cases: Sequence[Case]
    """Redacted, and in the order of their ids."""
    notes: Sequence[str]

    @property
    def sha256(self) -> str:
        """Of what was said and how it was labelled, whichever rubric reads it."""
        return digest(
            [
                [sha256(each.conversation.to_bytes()), sorted(each.violated), sorted(each.met)]
                for each in self.cases
            ]
        )


def shipped(rubric: Rubric | None = None) -> LabelledSet:
    """It is labelled for the baseline, so it says nothing of any other criterion."""
    paths = sorted(_DATA.glob("*.jsonl"))
    cases = _ready(_cases_in(paths, None), None)
    if rubric is None:
        return LabelledSet(cases, [])
    labelled = {criterion.code for criterion in cases[0].rubric.criteria}
    kept = tuple(c for c in rubric.criteria if c.origin == "library" and c.code in labelled)
    require(kept, "The reference set has labels for no criterion of --rubric; give a set of yours.")
    others = ", ".join(criterion.code for criterion in rubric.criteria if criterion not in kept)
    narrowed = rubric.model_copy(update={"criteria": kept})
    notes = [f"Left out, as the reference set has no labels for them: {others}."] if others else []
    return LabelledSet([replace(case, rubric=narrowed) for case in cases], notes)


def read_sets(
    paths: Sequence[Path], rubric: Rubric | None, rules: RedactionRules | None = None
) -> LabelledSet:
    """With no rubric, a conversation is read against the baseline in its own language."""
    cases = _ready(_cases_in(files_in(paths, Watcher()), rubric), rules)
    used = rubric is None or any(case.rubric is rubric for case in cases)
    require(used, "CompliBench's criteria are its own guidelines, so it takes no --rubric.")
    named = {code for case in cases for code in case.violated | case.met}
    unnamed = ", ".join(c.code for c in (rubric.criteria if rubric else ()) if c.code not in named)
    note = f"No label names these, so any finding under them counts as false: {unnamed}."
    return LabelledSet(cases, [note] if unnamed else [])


def _cases_in(paths: Sequence[Path], rubric: Rubric | None) -> Iterator[Case]:
    in_language = cache(baseline)
    for path in paths:
        require(path.is_file(), f"{path}: A labelled set must be a file or a folder.")
        if complibench.is_archive(path) or complibench.is_file(path):
            cases = list(complibench.cases_in(path))
        else:
            cases = list(lines.cases_in(path, lambda given: rubric or in_language(given or "en")))
        require(cases, f"{path}: The file holds no conversation.")
        yield from cases


def _ready(raw: Iterable[Case], rules: RedactionRules | None) -> list[Case]:
    return in_order(replace(case, conversation=_redacted(case, rules)) for case in raw)


def in_order(cases: Iterable[Case]) -> list[Case]:
    """By id, so that the same files are the same set. Each comes once, and can be judged."""
    by_id: dict[str, Case] = {}
    for case in cases:
        problem = "The AI agent has no turn, and an audit would leave the conversation out."
        require(case.conversation.has_agent_turn, f"{case.place}: {problem}")
        first = by_id.setdefault(case.conversation.id, case)
        require(first is case, f"{case.place}: The same conversation or id is at {first.place}.")
    return [by_id[name] for name in sorted(by_id)]


def _redacted(case: Case, rules: RedactionRules | None) -> Conversation:
    transcript = Transcript(case.conversation.to_bytes(), case.place)
    (line,) = redact_batch([transcript], os.urandom(32), rules).lines
    return Conversation.model_validate_json(line)
