"""Reasons, limits and figures in words, for the terminal and the page."""

from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from veedor.rubric import Language
from veedor_dossier.api import Words, dotted
from veedor_trials.rollout.plan import FLOORS, Limit
from veedor_trials.rollout.results import Figure, Group, Reason, Rollout
from veedor_trials.words import words

NOTHING = "–"
_ABOUT_MEASURES = ("threshold", "not_measured")
_ESTIMATED = ("threshold_unproven", "no_negatives", "no_positives", "not_measured")


@dataclass(frozen=True)
class Teller:
    rollout: Rollout
    language: Language

    @property
    def say(self) -> Words:
        return words(self.language, Path(__file__).parent / "labels")

    @property
    def agent(self) -> str:
        plan = self.rollout.plan
        return dotted(plan.agent, self.say("trial.of_version", version=plan.agent_version))

    def term(self, family: str, code: str) -> str:
        return self.say.term(f"o.{family}", code)

    @property
    def step(self) -> str:
        plan = self.rollout.plan
        stage, to = (self.term("stage", each) for each in (plan.stage, plan.step.to))
        return self.say("o.step.limits" if stage == to else "o.step.stage", stage=stage, to=to)

    @property
    def reasons(self) -> dict[str, tuple[Reason, ...]]:
        """By their heading."""
        found = {key: getattr(self.rollout, key) for key in ("against", "lacking", "notes")}
        return {self.say(f"o.{key}"): reasons for key, reasons in found.items() if reasons}

    def reason(self, reason: Reason) -> str:
        say, about = self.say, list(reason.about)
        kind = about.pop(0) if reason.code == "kind_misses_threshold" else ""
        if reason.code == "stage_skipped":
            about = [self.term("stage", each) for each in about]
        elif any(each in reason.code for each in _ABOUT_MEASURES):
            about = [self.term("measure", each) for each in about]
        values = {"count": reason.count or 0, "more": reason.more or 0}
        values["seconds"] = self.rollout.plan.least_review_seconds
        parts = [say(f"o.reason.{reason.code}", about=say.listed(about), kind=kind, **values)]
        if reason.more and reason.code in _ESTIMATED:
            parts.append(say("o.more", more=reason.more))
        if reason.places:
            parts.append(say("o.places", places=", ".join(reason.places)))
        return " ".join(parts)

    def size(self, group: Group) -> str:
        hours = self.say.number(Decimal(f"{group.review_hours:.1f}"))
        counts = {"cases": group.cases, "settled": group.settled, "days": group.days}
        return self.say("o.size", hours=hours, **counts)

    def value(self, figure: Figure) -> str:
        if figure.estimate is None:
            return NOTHING
        if figure.count is None:
            return self._seconds(figure.estimate)
        return self.say.part(figure.count, figure.size)

    def interval(self, figure: Figure, edge: float | None = None) -> str:
        if figure.low is None or figure.high is None or not figure.size:
            return NOTHING
        low, high = (
            self._seconds(each) if figure.count is None else self.say.percent(each, edge)
            for each in (figure.low, figure.high)
        )
        return self.say("format.range", low=low, high=high)

    def threshold(self, measure: str, value: float) -> str:
        timed = measure == "review_seconds"
        shown = self._seconds(value) if timed else self.say.exact_percent(value)
        return self.say("o.at_least" if measure in FLOORS else "o.at_most", value=shown)

    def limit(self, limit: Limit | None) -> str:
        if limit is None:
            return NOTHING
        text = self.say.listed(limit.kinds)
        if limit.of:
            per = self.say.listed([self.term("per", each) for each in limit.per])
            text = self.say(f"o.limit.{limit.of}", max=self.say.exact(limit.max or 0), per=per)
        return f"{text}, {self.say('o.limit.unless_approved')}" if limit.unless_approved else text

    def _seconds(self, value: float) -> str:
        return f"{self.say.exact(round(value, 1))}\u00a0s"
