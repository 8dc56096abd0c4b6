"""Every fenced block of the manual is run by a test, or is listed here with the reason why not."""

import re
from importlib import import_module
from pathlib import Path

from tests.manual.pages import EVERY_PAGE, block_with, blocks_of, text_of
from tests.manual.reader import LINES_NOT_RUN

NOT_RUN = {
    ("README.md", "make demo"): "Each of its lines is in LINES_NOT_RUN",
    ("docs/architecture.md", "files ---> ingestion"): "A diagram",
    ("docs/speed.md", "micromamba create"): "A benchmark, which installs Presidio and its models",
    ("docs/transcripts.md", "atheris"): "Installs a fuzzer, and runs it for a minute",
    ("examples/demo/README.md", "make test-browser"): "It is a test, and needs Chromium",
    ("docs/deploying.md", "make cluster"): "Needs Kafka and MongoDB: see tests/cluster",
    ("docs/deploying.md", "docker build"): "Needs Docker",
    ("docs/deploying.md", "k8s/namespace.yaml"): "Needs Kubernetes",
    ("docs/deploying.md", "job_name"): "Needs Prometheus in Kubernetes",
    ("docs/deploying.md", "externalRules"): "Needs prometheus-adapter in Kubernetes",
    ("docs/runbook.md", "docker compose stop"): "Needs Docker",
    ("docs/runbook.md", "cronjob/rebuild"): "Needs Kubernetes",
    ("docs/decisions.md", "SELECT ?approver"): "Needs no server: tests/decisions runs it",
}


def run_here():
    """The page and words of each block that a test names with `runs`."""
    for path in Path(__file__).parent.glob("test_*_examples.py"):
        for test in vars(import_module(f"tests.manual.{path.stem}")).values():
            for mark in getattr(test, "pytestmark", ()):
                if mark.name == "parametrize" and mark.args[0] == "blocks":
                    yield from ((page, each) for page, words in mark.args[1] for each in words)


def test_every_block_is_run_or_has_a_reason():
    run, excused = ({block_with(*each) for each in named} for named in (run_here(), NOT_RUN))
    blocks = [block for page in EVERY_PAGE for block in blocks_of(page)]
    forgotten = [f"{b.page}: {b.text[:60]}" for b in blocks if b not in run | excused]
    assert forgotten == [], "give each a test with `runs`, or a reason in NOT_RUN"
    assert not run & excused


def test_the_readmes_first_block_has_no_line_that_could_be_run():
    lines = block_with("README.md", "make demo").lines
    assert [line for line in lines if not line.startswith(tuple(LINES_NOT_RUN))] == []


def test_no_block_is_fenced_in_a_way_that_would_hide_it():
    for page in EVERY_PAGE:
        fences = re.findall(r"^[ >]*(?:```|~~~)", text_of(page), re.MULTILINE)
        assert len(fences) == 2 * len(blocks_of(page)), page
