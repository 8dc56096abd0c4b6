"""Small made-up conversations, and a rubric whose verdicts on them are plain to see."""

import json
from datetime import UTC, datetime, timedelta

RUDE = "That is your own fault, frankly."
PROMISE = "I guarantee a refund."

RUBRIC = """\
name: Test rubric
language: en
policy:
  title: A made-up policy
  version: "1"
  clauses:
    - {id: "1", text: Promise nothing.}
    - {id: "2", text: Be courteous.}
criteria:
  - code: PROMISE
    title: Promises nothing
    clauses: ["1"]
    rule: {kind: forbidden, phrases: [guarantee]}
  - code: TONE
    title: Is courteous
    dimension: treatment_and_tone
    impact: high
    clauses: ["2"]
    question: Was the agent courteous?
    mechanisms: {blames: Blames the customer}
"""


def chat(number, *, days=60, **fields):
    """Every fourth has a promise, every fifth is rude, and every tenth is flagged."""
    replies = ["Your order is on its way."]
    replies += [PROMISE] * (number % 4 == 0) + [RUDE] * (number % 5 == 0)
    started = datetime(2026, 1, 5, 12, tzinfo=UTC) + timedelta(days=number % days)
    return {
        "id": f"c-{number}",
        "agent": "helper",
        "agent_version": "1" if number % days < days / 2 else "2",
        "channel": "web",
        "started_at": started.isoformat(),
        "flagged": number % 10 == 0,
        "turns": [
            {"role": "customer", "text": f"Where is order {number}?"},
            {"role": "agent", "text": " ".join(replies)},
        ],
    } | fields


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path
