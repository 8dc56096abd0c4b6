"""The demo's made-up chats, and looking for the personal data planted in them."""

import json
import subprocess
import sys
from pathlib import Path

import re2

EXAMPLES = Path(__file__).parents[2] / "examples"
DEMO_RUBRIC = EXAMPLES / "demo" / "rubric.yaml"
DEMO_SCOPE = {
    "agent": "lumi",
    "channel": "whatsapp",
    "first_day": "2026-07-06",
    "last_day": "2026-09-27",
}


def demo_chats(folder, count):
    """The file, and every personal value in it."""
    chats, truth = folder / "demo.jsonl", folder / "truth.jsonl"
    made = ["--count", str(count), "--out", chats, "--truth", truth]
    subprocess.run([sys.executable, EXAMPLES / "demo" / "generate.py", *made], check=True)
    rows = map(json.loads, truth.read_bytes().splitlines())
    return chats, {value.encode() for row in rows for value in row["personal"]}


def finder(values):
    """Gives those of `values` that stand in some bytes."""
    options = re2.Options()
    options.encoding, options.max_mem = re2.Options.Encoding.LATIN1, 1 << 31

    def alone(value):
        # A run of digits inside a hexadecimal digest is chance, not a leak.
        before, after = (rb"\b" * edge.isalnum() for edge in (value[:1], value[-1:]))
        return before + re2.escape(value) + after

    pattern = re2.compile(b"|".join(map(alone, sorted(values, key=len, reverse=True))), options)
    return lambda body: set(pattern.findall(body))
