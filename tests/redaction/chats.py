"""Made-up conversations in a line."""

from veedor.conversation import Conversation
from veedor_redaction.redactor import redact

ROLES = {"A: ": "agent", "CALL: ": "tool_call", "RESULT: ": "tool_result", "SYSTEM: ": "system"}


def turn(line):
    for prefix, role in ROLES.items():
        if line.startswith(prefix):
            return {"role": role, "text": line.removeprefix(prefix)}
    return {"role": "customer", "text": line}


def chat(*lines, **fields):
    return Conversation(**{"id": "c-1", **fields}, turns=[turn(line) for line in lines])


def redacted(*lines):
    return [each.text for each in redact(chat(*lines)).turns]
