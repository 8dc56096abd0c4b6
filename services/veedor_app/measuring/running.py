"""An evaluation from start to end: kept replies, an endpoint or batch files, and the result."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from veedor.errors import OutsideFailure, require
from veedor.settings import read_settings
from veedor.store import Contents
from veedor.store.sqlite import open_store
from veedor_app.disk import refusal
from veedor_app.failures import meaning_of
from veedor_app.home import Home
from veedor_app.measuring.asking import ByFile, Live
from veedor_app.measuring.evaluation import Evaluating
from veedor_app.measuring.judging import OF_THE_MODEL
from veedor_app.measuring.results import Evaluation
from veedor_app.progress import Progress
from veedor_judging.api import BY_FILE, endpoint_of, open_judge, read_answers

_REPLIES = "evaluations.db"
"""Apart from the audits' store, so that deleting it forgets evaluations and nothing else."""


@dataclass(frozen=True)
class Files:
    out: Path | None
    requests: Path | None
    answers: Sequence[Path]

    def check(self, inputs: Sequence[Path]) -> None:
        """Before anything is paid for."""
        taken = [path.resolve() for path in (*inputs, *self.answers)]
        for option, path in (("--out", self.out), ("--requests", self.requests)):
            if path:
                clash = any(path.resolve().is_relative_to(each) for each in taken)
                require(not clash, f"{option} {path} is among the command's other files")
                fits = path.parent.is_dir() and not path.is_dir()
                require(fits, f"{option} {path}: give a file's name, in a folder that exists")
                taken.append(path.resolve())


async def run(
    evaluating: Evaluating, files: Files, concurrency: int, progress: Progress
) -> Evaluation | int:
    """The result, or how many requests wait for their answers."""
    choice, settings = evaluating.choice, read_settings()
    kept = Home.open(settings.home).path / _REPLIES if choice else None
    result: Evaluation | int | None
    async with open_store(kept) as store:
        if choice is None or choice.by_file:
            result = await _by_file(evaluating, files, store.contents, progress)
        else:
            async with open_judge(settings.judge_key, concurrency, settings.judge_timeout) as judge:
                live = Live(store.contents, endpoint_of(choice.url), judge)
                result = await evaluating.run(live.asker, concurrency, progress)
    assert result is not None, "a live endpoint defers nothing"
    if files.out and isinstance(result, Evaluation):
        _write(files.out, result.model_dump_json(indent=2).encode() + b"\n")
    return result


async def _by_file(
    evaluating: Evaluating, files: Files, contents: Contents, progress: Progress
) -> Evaluation | int:
    batch = ByFile(contents, BY_FILE)
    batch.take(answer for path in files.answers for answer in read_answers(path))
    result = await evaluating.run(batch.asker, 1, progress)
    strays = len(batch.given.keys() - batch.claimed)
    require(
        not strays or strays < len(batch.given),
        "no answer is to a request of this evaluation; give the same set, rubric and judge as "
        "when the requests were written",
    )
    if strays:
        progress.note(f"Answers to no request of this evaluation, left aside: {strays:,}")
    if files.requests:
        # Emptied at the end, so that the last round is not sent twice.
        _write(files.requests, b"".join(batch.pending.values()))
    return result or len(batch.pending)


def _write(path: Path, body: bytes) -> None:
    try:
        path.write_bytes(body)
    except OSError as error:
        raise refusal(str(path), error) from None


def raise_if_cut_short(result: Evaluation) -> None:
    """A model's own failures are part of its measure, and a second run would not change them."""
    failed = {c: n for c, n in result.spent.failed_passes.items() if c not in OF_THE_MODEL}
    if failed:
        lines = [f"  {count} × {meaning_of(cause)}" for cause, count in failed.items()]
        raise OutsideFailure("\n".join(["the figures lack passes that failed:", *lines]))
