"""Fixing a model judge before any work starts."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import JsonValue

from veedor.canonical import canonical, sha256
from veedor.errors import BadInput, require
from veedor.facts import BY_FILE, JudgeConfigured
from veedor.rubric import Criterion, Rubric
from veedor.settings import Settings
from veedor_judging import prompt
from veedor_judging.endpoint import endpoint_of

SMALLEST_CONTEXT = 1024
_OURS = ("model", "messages", "system", "response_format", "stream", "n", "tools")
_LIMITS = ("max_tokens", "max_completion_tokens")
_SECRET = ("key", "secret", "password", "authorization", "access_token")


@dataclass(frozen=True)
class Choice:
    """All that a user says of a judge. It is frozen with the audit, and printed in the dossier."""

    url: str
    model: str
    context: int | None = None
    """The tokens that the model takes, prompt and answer together."""
    parameters: Mapping[str, JsonValue] = field(default_factory=dict)
    """Sent besides Veedor's own, or in their place. None takes one out."""

    def __post_init__(self) -> None:
        fits = self.context is None or SMALLEST_CONTEXT <= self.context < 2**31
        require(fits, f"the judge's context is a count of tokens, from {SMALLEST_CONTEXT}")
        for name, value in self.parameters.items():
            _check_parameter(name, value)

    @property
    def by_file(self) -> bool:
        return self.url == BY_FILE


@dataclass(frozen=True)
class Brief:
    """What is the same in every request of an audit."""

    judge: JudgeConfigured
    instructions: str
    criteria: Sequence[Criterion]


def _check_parameter(name: str, value: JsonValue) -> None:
    place = f"the judge's parameter {name!r}"
    require(name not in _OURS, f"{place} is Veedor's to set")
    secret = name != "prompt_cache_key" and name.lower().endswith(_SECRET)
    require(not secret, f"{place} would be printed in the dossier; use VEEDOR_JUDGE_API_KEY")
    if name == "seed" or name in _LIMITS:
        whole = type(value) is int and (name != "seed") <= value < 2**31
        require(whole or (value is None and name == "seed"), f"{place} takes a whole number")
    try:
        canonical({name: value})
    except ValueError:
        raise BadInput(f"{place} has a value that JSON cannot hold") from None


def parameters_given(pairs: Iterable[str]) -> dict[str, JsonValue]:
    """From NAME=VALUE, where a value that is not JSON is text."""
    given: dict[str, JsonValue] = {}
    for pair in pairs:
        name, _, text = (each.strip() for each in pair.partition("="))
        require(name and text, "--judge-param takes NAME=VALUE, such as reasoning_effort=low")
        require(name not in given, f"--judge-param has {name!r} twice")
        try:
            given[name] = json.loads(text)
        except (ValueError, RecursionError):
            require(text[0] not in '{["', f"--judge-param {name}: its value is not valid JSON")
            given[name] = text
    return given


def choice_of(settings: Settings) -> Choice | None:
    """A server's judge."""
    if settings.judge_url is None or settings.judge_model is None:
        return None
    return Choice(
        settings.judge_url, settings.judge_model, settings.judge_context, settings.judge_parameters
    )


def brief_for(choice: Choice, rubric: Rubric) -> Brief:
    instructions, own = prompt.instructions(rubric), prompt.parameters(rubric)
    if choice.context:
        own["max_tokens"] = min(int(str(own["max_tokens"])), choice.context // 4)
    if "max_completion_tokens" in choice.parameters:
        del own["max_tokens"]
    merged = own | dict(choice.parameters)
    judge = JudgeConfigured(
        endpoint=BY_FILE if choice.by_file else endpoint_of(choice.url),
        model=choice.model,
        parameters={name: value for name, value in merged.items() if value is not None},
        prompt_version=prompt.VERSION,
        prompt_sha256=sha256(instructions.encode()),
        context=choice.context,
    )
    return Brief(judge, instructions, rubric.model_criteria)
