"""The frozen rubric: complete in itself, so that a bundle needs no library to be replayed."""

from typing import Literal, get_args

from pydantic import Field, JsonValue

from veedor.model import Model
from veedor.rules import Rule

Language = Literal["es", "pt", "en"]
Impact = Literal["low", "medium", "high", "critical"]
Dimension = Literal[
    "factual_accuracy",
    "policy_adherence",
    "resolution",
    "treatment_and_tone",
    "transparency",
    "data_protection",
]
LANGUAGES: tuple[Language, ...] = get_args(Language)
IMPACTS: tuple[Impact, ...] = get_args(Impact)
DIMENSIONS: tuple[Dimension, ...] = get_args(Dimension)

Wording = dict[Language, str]
"""One text in up to three languages, and at least one."""


def worded(wording: Wording, language: Language) -> str:
    """The text in `language`, or else in the first language that it was written in."""
    return next(wording[each] for each in (language, *LANGUAGES) if each in wording)


class Clause(Model):
    """A clause of the client's policy, under the policy's own numbering."""

    id: str
    text: str
    kind: Literal["conversation", "elsewhere", "information"]
    """An obligation checkable in conversation, one checkable elsewhere, or no obligation."""


class Requirement(Model):
    """A named regulatory requirement."""

    id: str
    citation: str
    summary: Wording


class Policy(Model):
    title: str
    version: str
    clauses: tuple[Clause, ...]


class Criterion(Model):
    """Its test is `rule`, which code runs, or `question`, which a model answers; never both."""

    code: str
    origin: Literal["library", "client"]
    dimension: Dimension
    impact: Impact
    title: Wording
    statement: Wording
    applies_when: Wording
    rule: Rule | None = None
    question: Wording | None = None
    mechanisms: dict[str, Wording]
    """The ways in which it fails, by code. Never empty."""
    parameters: dict[str, JsonValue] = Field(default_factory=dict)
    """The client's values, on record. They are already filled into the texts and the rule."""
    clauses: tuple[str, ...] = ()
    requirements: tuple[str, ...] = ()


class Rubric(Model):
    format: Literal[1] = 1
    name: str
    version: str
    language: Language
    """The language of the judge's prompt, and of the dossier unless another is asked for."""
    library_version: str
    policy: Policy | None
    """None when the rubric rests on regulation alone."""
    requirements: tuple[Requirement, ...]
    criteria: tuple[Criterion, ...]
    unanchored: dict[str, Wording]
    """Titles, by code, of the library's criteria that this rubric leaves out."""

    @property
    def rule_criteria(self) -> tuple[Criterion, ...]:
        return tuple(each for each in self.criteria if each.rule is not None)

    @property
    def model_criteria(self) -> tuple[Criterion, ...]:
        return tuple(each for each in self.criteria if each.rule is None)
