"""The reviewer's test: each class of evidence apart, and then where the decision stands."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from veedor_decisions.case import Case
from veedor_decisions.checks import authority, execution, meanwhile, outcome, record, sources
from veedor_decisions.findings import Finding, found

Status = Literal[
    "recommended",
    "declined",
    "written",
    "unconfirmed",
    "reversed",
    "not_written",
    "right_but_not_written",
    "written_without_authority",
    "damaged",
    "erased",
]


class Review(NamedTuple):
    status: Status
    findings: list[Finding]


def review(case: Case) -> Review:
    parts = (record, sources, execution, meanwhile, authority, outcome)
    findings = list(dict.fromkeys(each for part in parts for each in part.check(case)))
    status = _status(case, [each for each in findings if each.weight == "gap"])
    if status in ("right_but_not_written", "written_without_authority"):
        findings.append(found(status))
    return Review(status, findings)


def _status(case: Case, gaps: Sequence[Finding]) -> Status:
    if case.fault or case.register.fault:
        return "damaged"
    if case.declined:
        return "declined"
    if case.tier == "recommendation":
        return "recommended"
    if not case.written:
        right = all(gap.evidence == "outcome" for gap in gaps)
        return "right_but_not_written" if right else "not_written"
    if not authority.is_authorised(case):
        return "written_without_authority"
    if case.outcome is None or case.outcome.outcome_ref is None or case.unconfirmed:
        return "unconfirmed"
    return "unconfirmed" if case.outcome.result == "not_written" else case.outcome.result
