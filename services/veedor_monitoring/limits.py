"""Cost and latency as faults: a value above nearly all of its own segment's first ones."""

from collections import Counter

from veedor_monitoring.counts import step_at, step_of
from veedor_monitoring.cusum import Watch
from veedor_monitoring.evidence import rate_of

_FIRST, _USUAL = 100, 0.95
_SUITS = 0.01, 0.25
"""A limit suits a segment that passes it at a rate between these."""


def passed(watch: Watch, value: float) -> bool | None:
    """None until the watch has a limit."""
    if watch.limit is not None:
        return step_of(value) > watch.limit
    watch.first.append(step_of(value))
    if len(watch.first) == _FIRST:
        limit = _limit(Counter(watch.first))
        # The value that sets a limit is as likely as any other to have been above it.
        watch.learn(_FIRST, sum(step > limit for step in watch.first) + 1)
        # What is dear or slow for one kind of case is not so for another.
        watch.limit, watch.first, watch.new_at = limit, [], 0
    return None


def taken_over(watch: Watch, steps: Counter[int]) -> Watch:
    """From a stored board whose segments shared the limit of these steps."""
    if not (watch.alert or _SUITS[0] <= rate_of(watch.baseline()) <= _SUITS[1]):
        return Watch()
    watch.limit = _limit(steps)
    return watch


def _limit(steps: Counter[int]) -> int:
    return step_at(steps, round(_USUAL * steps.total()))
