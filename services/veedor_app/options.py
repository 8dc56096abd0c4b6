"""What a user can ask of an audit over files, checked before any work starts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import get_args

from pydantic import JsonValue

from veedor.commands import check_text
from veedor.errors import require
from veedor.facts import is_timezone
from veedor.rubric import LANGUAGES, Language
from veedor_app.progress import Notes
from veedor_ingestion.api import DayOrder, ReadOptions, Watcher, roles_given, with_mapping
from veedor_judging.api import Budget, Choice

MOST_CONCURRENCY = 512


def check_concurrency(concurrency: int) -> None:
    require(1 <= concurrency <= MOST_CONCURRENCY, f"--concurrency takes 1 to {MOST_CONCURRENCY}")


class _Noting(Watcher):
    def passed_over(self, name: str, why: str) -> None:
        Notes().note(f"Passed over {name}: {why}.")


def read_options(
    timezone: str,
    agent: str | None,
    channel: str | None,
    day_order: DayOrder | None,
    roles: Iterable[str] | None = None,
    mapping: Path | None = None,
    sheets: Iterable[str] | None = None,
) -> ReadOptions:
    require(
        is_timezone(timezone),
        f"--timezone {timezone!r} is not a zone's name, such as America/Sao_Paulo",
    )
    require(day_order in (None, *get_args(DayOrder)), "--day-order takes dmy or mdy")
    check_text("--agent", agent)
    check_text("--channel", channel)
    given, named = roles_given(roles or ()), tuple(sheets or ())
    options = ReadOptions(timezone, agent, channel, day_order, given, named, watcher=_Noting())
    return with_mapping(options, mapping) if mapping else options


def judge_chosen(
    url: str | None,
    model: str | None,
    context: int | None = None,
    parameters: Mapping[str, JsonValue] | None = None,
) -> Choice | None:
    require((url is None) == (model is None), "--judge-url and --judge-model go together")
    check_text("--judge-model", model)
    if url is None or model is None:
        unused = context is not None or parameters
        require(not unused, "--judge-context and --judge-param need --judge-url and --judge-model")
        return None
    return Choice(url, model, context, parameters or {})


@dataclass(frozen=True)
class DraftOptions:
    seed: str | None
    judge: Choice | None
    concurrency: int
    lang: Language | None
    client: str | None
    first_day: date | None
    last_day: date | None
    declared_total: int | None
    budget: Budget = field(default_factory=Budget)
    estimate_only: bool = False

    def __post_init__(self) -> None:
        unused = self.judge is None and (self.budget != Budget() or self.estimate_only)
        require(not unused, "a price, a budget and --estimate need --judge-url and --judge-model")
        by_file = self.judge is not None and self.judge.by_file
        unheld = "no budget can be held by file, where Veedor sends nothing; see --estimate"
        require(not (by_file and self.budget.limits), unheld)
        require(self.lang in (None, *LANGUAGES), "--lang takes es, pt or en")
        require(0 <= (self.declared_total or 0) < 2**53, "--declared-total takes a count")
        days = [day for day in (self.first_day, self.last_day) if day]
        require(all(1970 <= day.year < 2200 for day in days), "--from and --to take recent dates")
        require(days == sorted(days), "--from is later than --to")
        check_concurrency(self.concurrency)
        check_text("--seed", self.seed)
        check_text("--client", self.client)
