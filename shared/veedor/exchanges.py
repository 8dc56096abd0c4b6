"""One request to a model as recorded, and the message in the provider's answer."""

import json
from typing import Any

from pydantic import Field, JsonValue

from veedor.model import Model

Request = dict[str, JsonValue]
"""In the form of OpenAI's chat completions, whatever the provider."""


class Exchange(Model):
    """One request to the model, and what came of it."""

    parameters: dict[str, JsonValue]
    """As really sent."""
    duration_ms: int
    status: int | None
    body: str
    fault: str | None = None
    """Why there is no completion in `body`."""
    late: int = Field(default=0, exclude_if=lambda count: not count)
    """Tries that timed out. A provider may have charged for each."""


class Unreadable(Exception):
    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def encodable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()


def object_in(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def objects_in(value: object) -> list[dict[str, Any]]:
    return [object_in(each) for each in value] if isinstance(value, list) else []


def fields_in(body: str) -> dict[str, Any]:
    try:
        return object_in(json.loads(body))
    except (ValueError, RecursionError):
        return {}


def text_in(content: object) -> str | None:
    """Of a string, or of a list of parts, among which a model's thoughts are not its answer."""
    if isinstance(content, str):
        return content
    parts = (part for part in objects_in(content) if part.get("type") in ("text", "output_text"))
    texts = [part["text"] for part in parts if isinstance(part.get("text"), str)]
    return "".join(texts) if texts else None


def message_in(body: str) -> str:
    finish, message = _ending(fields_in(body))
    content = message.get("content")
    if finish in ("length", "max_tokens", "model_length", "model_context_window_exceeded"):
        raise Unreadable("cut_off")
    declined = any(part.get("type") == "refusal" for part in objects_in(content))
    if declined or message.get("refusal") or finish in ("content_filter", "refusal"):
        raise Unreadable("refused")
    if finish == "schema_enforcement_failed":
        raise Unreadable("off_schema")
    if (text := text_in(content)) is None:
        raise Unreadable("not_json")
    return text


def _ending(fields: dict[str, Any]) -> tuple[object, dict[str, Any]]:
    """Why the model stopped, and its message, in Anthropic's form or in OpenAI's."""
    if "choices" not in fields and fields.get("type") == "message":
        return fields.get("stop_reason"), fields
    choices = objects_in(fields.get("choices"))
    if not choices or not isinstance(choices[0].get("message"), dict):
        raise Unreadable("not_a_completion")
    return choices[0].get("finish_reason"), choices[0]["message"]
