"""What the system of record shows, and whatever corrected it."""

from collections.abc import Iterator
from itertools import pairwise

from veedor_decisions import events as e
from veedor_decisions.case import Case
from veedor_decisions.findings import Finding, found


def check(case: Case) -> Iterator[Finding]:
    if not (case.tier == "recommendation" or case.declined):
        yield from _shown(case)
        yield from _earlier(case)
    yield from _superseded(case)
    yield from (found("appealed", at=step.at) for step in case.all(e.Appealed))
    yield from (found("reversed", at=s.at) for s in case.all(e.Outcome) if s.result == "reversed")


def _shown(case: Case) -> Iterator[Finding]:
    outcome, executions = case.outcome, case.all(e.Executed)
    if not (outcome and outcome.outcome_ref) or case.unconfirmed:
        yield found("outcome_missing")
    elif executions and any(s.succeeded for s in executions) != (outcome.result != "not_written"):
        yield found("outcome_contradicts", outcome.result, at=outcome.at)


def _earlier(case: Case) -> Iterator[Finding]:
    """A last outcome that fits does not undo what the system of record showed before it."""
    outcomes, executions = case.all(e.Outcome), case.all(e.Executed)
    for outcome in (each for each in outcomes if each.result != "not_written"):
        tried = case.before(e.Executed, outcome.at)
        if tried and not any(step.succeeded for step in tried):
            yield found("outcome_contradicts", outcome.result, at=outcome.at)
    for first, then in pairwise(outcomes):
        redone = any(first.at < step.at <= then.at for step in executions)
        if (first.result, then.result) == ("reversed", "written") and not redone:
            yield found("execution_missing", at=then.at)


def _superseded(case: Case) -> Iterator[Finding]:
    if not case.supersedes_known:
        yield found("superseded_unknown")
    elif case.opened and case.superseded_opened and case.superseded_opened > case.opened.at:
        yield found("superseded_is_later", at=case.superseded_opened)
    for later in case.superseded_by:
        yield found("superseded", later.name)
        if later.since and case.opened and case.opened.at <= later.since:
            late = (x for x in case.all(e.Executed) if x.succeeded and x.at > later.since)
            yield from (found("written_after_superseded", later.name, at=x.at) for x in late)
