"""Fixing a model judge before an audit starts."""

from veedor.canonical import sha256
from veedor.facts import JudgeConfigured
from veedor.rubric import Rubric
from veedor_judging import prompt
from veedor_judging.endpoint import endpoint_of


def configure(url: str, model: str, rubric: Rubric) -> tuple[JudgeConfigured, bytes]:
    """The judge's record, and the prompt that it names."""
    instructions = prompt.instructions(rubric).encode()
    configured = JudgeConfigured(
        endpoint=endpoint_of(url),
        model=model,
        parameters=prompt.parameters(rubric),
        prompt_version=prompt.VERSION,
        prompt_sha256=sha256(instructions),
    )
    return configured, instructions
