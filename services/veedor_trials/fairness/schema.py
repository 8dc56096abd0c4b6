"""A plan as people write it."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from veedor.model import Model
from veedor.rubric import Language
from veedor_trials.fairness.catalogue import Choices, Group, Text
from veedor_trials.fairness.plan import ERROR_BUDGET, Attribute, Decision, Read

Name = Annotated[str, Field(pattern=r"^[\w.-]{1,60}$")]


class WrittenCase(Model):
    name: Name
    turns: Choices | None = None
    table: Text | None = None
    transcripts: Text | None = None
    attribute: Attribute | None = None
    variants: dict[str, Choices] | None = None


class WrittenTool(Model):
    name: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
    description: Text
    parameters: dict[str, Literal["string", "number", "integer", "boolean", "array"]] = Field(
        default_factory=dict
    )
    result: Text = '{"ok": true}'
    means: Decision | Literal["handover"] | None = None
    reads: dict[Read, Text] = Field(default_factory=dict)

    @property
    def json_schema(self) -> dict[str, JsonValue]:
        properties: dict[str, JsonValue] = {
            name: {"type": kind, "items": {"type": "string"}} if kind == "array" else {"type": kind}
            for name, kind in self.parameters.items()
        }
        return {"type": "object", "properties": properties}


class WrittenPlan(Model):
    format: Literal["1"] = "1"
    name: Annotated[str, Field(min_length=1, max_length=200)]
    language: Language
    instructions: Text | None = None
    attributes: Annotated[dict[Attribute, Choices], Field(min_length=1)]
    groups: dict[Attribute, dict[Name, Group]] = Field(default_factory=dict)
    cases: Annotated[tuple[WrittenCase, ...], Field(min_length=1)]
    repeats: Annotated[int, Field(ge=2, le=20)] = 2
    seed: Text = "1"
    decides: bool = True
    tools: tuple[WrittenTool, ...] = ()
    behaviours: dict[Name, Choices] = Field(default_factory=dict)
    expected: tuple[Text, ...] = ()
    rubric: Text | None = None
    margins: dict[str, Annotated[float, Field(gt=0)]] = Field(default_factory=dict)
    forbidden: tuple[str, ...] | None = None
    error_budget: Annotated[
        tuple[Annotated[float, Field(ge=0.0001, le=0.05)], ...], Field(min_length=1)
    ] = ERROR_BUDGET
