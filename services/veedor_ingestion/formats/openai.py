"""OpenAI's Chat Completions and Responses messages, in an object or as a bare list."""

from typing import Any

from veedor.conversation import Conversation
from veedor_ingestion.assembly import assembled, heading_of
from veedor_ingestion.fields import Fields, each, object_of
from veedor_ingestion.formats import Format
from veedor_ingestion.messages import is_message, turns_of
from veedor_ingestion.records import ReadOptions

_RESPONSES = ("items", "input", "output")
_OWN_IDS = ("conversation_id", "thread_id", "session_id", "chat_id")


def _is_messages(value: object) -> bool:
    return isinstance(value, list) and any(map(is_message, value))


def _recognises(value: object) -> bool:
    if isinstance(value, dict):
        return "messages" in value or any(_is_messages(value.get(key)) for key in _RESPONSES)
    if not isinstance(value, list) or not _is_messages(value):
        return False
    # Rows that name their conversations are a table, and must not pass for one long chat.
    rows = [item for item in value if isinstance(item, dict)]
    return not any(key in row for row in rows for key in (*_OWN_IDS, "turns", "messages"))


def _sections(record: Fields) -> dict[str, Any]:
    """The lists of messages that the record holds, by key, in the order of the conversation."""
    if "messages" in record:
        sections = {"messages": record["messages"]}
        if record.get("choices"):
            sections["choices"] = each(record["choices"], "choices", lambda c: c.get("message"))[:1]
        return sections
    roles = {"instructions": "system", "items": "user", "input": "user", "output": "assistant"}
    return {
        key: [{"role": role, "content": value}] if isinstance(value, str) else value
        for key, role in roles.items()
        if (value := record.get(key)) is not None
    }


def _read(value: object, _wrapper: Fields, options: ReadOptions) -> list[Conversation]:
    record = {"messages": value} if isinstance(value, list) else object_of(value)
    sections = _sections(record)
    turns = turns_of(sections, options)
    return [assembled(heading_of(record, list(sections), options), turns, options)]


FORMAT = Format(name="OpenAI messages", rank=90, recognises=_recognises, read=_read)
