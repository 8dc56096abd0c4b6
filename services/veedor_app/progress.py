"""Telling the user how long work is going, on stderr."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console

from veedor.commands import printable

_SECONDS_BETWEEN_LINES = 5


class Progress:
    """Says nothing."""

    def show(self, stage: str, done: int, total: int) -> None:
        pass

    def note(self, text: str) -> None:
        pass


class Notes(Progress):
    """For a command whose own output shows that it is moving."""

    def note(self, text: str) -> None:
        print(printable(text), file=sys.stderr, flush=True)


class _Lines(Notes):
    """For a log file: a line when a stage starts, and then now and again."""

    def __init__(self) -> None:
        self._stage, self._at = "", 0.0

    def show(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage or time.monotonic() - self._at > _SECONDS_BETWEEN_LINES:
            self.note(f"{stage}: {done / total:.0%}" if done and total else f"{stage}...")
            self._stage, self._at = stage, time.monotonic()


class _Bar(Progress):
    def __init__(self, bar: rich.progress.Progress) -> None:
        self._bar, self._stage = bar, ""

    def show(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage:
            for task in self._bar.task_ids:
                self._bar.remove_task(task)
            self._stage, self._task = stage, self._bar.add_task(stage, total=None)
        self._bar.update(self._task, completed=done, total=total or None)

    def note(self, text: str) -> None:
        self._bar.console.print(printable(text), markup=False, highlight=False, emoji=False)


@contextmanager
def on_stderr() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    console = Console(stderr=True)
    with rich.progress.Progress(console=console, transient=True, redirect_stdout=False) as bar:
        yield _Bar(bar)
