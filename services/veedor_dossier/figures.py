"""Scores, rates and their readings, for a sample or for the part of it from one agent version."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from veedor.facts import Stratum
from veedor.method import Method
from veedor.outcome import APPLIED, Outcome, Verdict
from veedor.rubric import DIMENSIONS, Criterion, Dimension, Rubric
from veedor_dossier.content import Band, DimensionResult, Interval, Overall, Rate
from veedor_dossier.estimates import Estimate, Observed, estimate_rate, estimate_score
from veedor_dossier.evidence import Case

_NO_ANSWER: tuple[Verdict, ...] = ("not_judged", "not_evaluated")
Gap = Literal["not_evaluated", "not_judged", "unproven"]


def band_of(score: float, method: Method) -> Band:
    if score >= method.healthy_from:
        return "healthy"
    return "attention" if score >= method.attention_from else "critical"


def _reading(score: float, grave: bool, gaps: bool, method: Method) -> tuple[Band, bool]:
    """The band, and whether a cap lowered it. A missing verdict can hide faults, not undo them."""
    band = band_of(score, method)
    if band != "healthy":
        return band, False
    if grave:
        return "attention", True
    return ("incomplete" if gaps else "healthy"), False


def _interval(estimate: Estimate | None) -> Interval | None:
    return Interval(low=estimate.low, high=estimate.high) if estimate else None


@dataclass(frozen=True)
class Figures:
    strata: Mapping[int, Stratum]
    sample: Sequence[Case]
    adverse: Sequence[Case]
    """These can cap a reading, and enter no estimate."""
    rubric: Rubric
    method: Method

    def rates(self) -> tuple[Rate, ...]:
        return tuple(self._rate(criterion.code) for criterion in self.rubric.criteria)

    def dimensions(self) -> tuple[DimensionResult, ...]:
        return tuple(self._dimension(name) for name in DIMENSIONS)

    def overall(self, dimensions: Sequence[DimensionResult]) -> Overall:
        scores = [each.score for each in dimensions if each.score is not None]
        critical = tuple(each.name for each in dimensions if each.band == "critical")
        findings = self._with_critical_finding(self.rubric.criteria)
        score = round(fmean(scores), 4) if scores else None
        band, capped = None, False
        if score is not None:
            gaps = any(each.gaps for each in dimensions)
            band, capped = _reading(score, bool(critical or findings), gaps, self.method)
        return Overall(
            score=score,
            band=band,
            critical_dimensions=critical,
            critical_findings=findings,
            capped=capped,
        )

    def share(self, code: str, ids: Collection[str]) -> float | None:
        """Of the whole population, as far as criterion `code` was judged."""
        observed = self._observed(
            judged=lambda outcome: outcome.verdicts[code] not in _NO_ANSWER,
            value=lambda case: float(case.id in ids),
        )
        estimate = estimate_rate(observed, self.method.confidence)
        return estimate.value if estimate else None

    def _observed(
        self, judged: Callable[[Outcome], bool], value: Callable[[Case], float | None]
    ) -> list[Observed]:
        values: dict[int | None, list[float | None]] = {at: [] for at in self.strata}
        for case in self.sample:
            if judged(case.outcome):
                values[case.stratum].append(value(case))
        return [
            Observed(s.population, len(values[at]), Counter(v for v in values[at] if v is not None))
            for at, s in self.strata.items()
        ]

    def _rate(self, code: str) -> Rate:
        def case_value(case: Case) -> float | None:
            verdict = case.outcome.verdicts[code]
            return float(verdict == "violated") if verdict in APPLIED else None

        verdicts = Counter(case.outcome.verdicts[code] for case in self.sample)
        observed = self._observed(lambda o: o.verdicts[code] not in _NO_ANSWER, case_value)
        estimate = estimate_rate(observed, self.method.confidence)
        return Rate(
            criterion=code,
            status="evaluated" if estimate else _why_no_rate(verdicts),
            applicable=sum(verdicts[verdict] for verdict in APPLIED),
            violated=verdicts["violated"],
            unproven=verdicts["unproven"],
            not_judged=verdicts["not_judged"],
            rate=estimate.value if estimate else None,
            interval=_interval(estimate),
        )

    def _dimension(self, name: Dimension) -> DimensionResult:
        criteria = [each for each in self.rubric.criteria if each.dimension == name]

        def judged(outcome: Outcome) -> bool:
            return name in outcome.scores or not _any_is("not_judged", criteria, outcome)

        observed = self._observed(judged, lambda case: case.outcome.scores.get(name))
        estimate = estimate_score(observed, self.method.confidence)
        gaps = self._gaps(criteria)
        band, capped = None, False
        if estimate:
            grave = self._with_critical_finding(criteria) > 0
            band, capped = _reading(estimate.value, grave, bool(gaps), self.method)
        return DimensionResult(
            name=name,
            score=estimate.value if estimate else None,
            interval=_interval(estimate),
            band=band,
            conversations=sum(name in case.outcome.scores for case in self.sample),
            criteria=len(criteria),
            criteria_evaluated=sum(self._was_evaluated(each) for each in criteria),
            capped=capped,
            gaps=gaps,
        )

    def _was_evaluated(self, criterion: Criterion) -> bool:
        return any(case.outcome.verdicts[criterion.code] not in _NO_ANSWER for case in self.sample)

    def _gaps(self, criteria: Sequence[Criterion]) -> tuple[Gap, ...]:
        outcomes = [case.outcome for case in self.sample]
        scored = sum(any(o.verdicts[c.code] in APPLIED for c in criteria) for o in outcomes)
        tolerated: dict[Gap, float] = {
            "not_evaluated": 0,
            "not_judged": self.method.max_not_judged_share * len(outcomes),
            "unproven": self.method.max_not_judged_share * scored,
        }
        return tuple(
            gap
            for gap, most in tolerated.items()
            if sum(_any_is(gap, criteria, outcome) for outcome in outcomes) > most
        )

    def _with_critical_finding(self, criteria: Sequence[Criterion]) -> int:
        critical = [each for each in criteria if each.impact == "critical"]
        cases = (*self.sample, *self.adverse)
        return sum(_any_is("violated", critical, case.outcome) for case in cases)


def _any_is(verdict: Verdict, criteria: Sequence[Criterion], outcome: Outcome) -> bool:
    return any(outcome.verdicts[criterion.code] == verdict for criterion in criteria)


def _why_no_rate(
    verdicts: Counter[Verdict],
) -> Literal["never_applied", "not_judged", "not_evaluated"]:
    if verdicts["not_evaluated"]:
        return "not_evaluated"
    return "not_judged" if verdicts["not_judged"] else "never_applied"
