"""Who allowed it: an approval of that very action, in time and, if sensitive, by someone else."""

from collections.abc import Iterator
from datetime import timedelta

from veedor_decisions import events as e
from veedor_decisions.case import Case, is_named, objects, person, persons, staff_id
from veedor_decisions.findings import Finding, found

Write = e.Executed | e.Outcome | None
"""None while nothing has been tried, when the approval is held against the proposal."""

_SAME_SENDING = timedelta(minutes=5)


def check(case: Case) -> Iterator[Finding]:
    yield from _of_writes(case)
    yield from _objections(case)
    # Someone else's valid approval gives the authority, and does not excuse this one.
    for approval in (step for step in case.all(e.Approved) if is_named(step.approver)):
        yield from (found(c, approval.approver, at=approval.at) for c in _of_person(case, approval))


def _objections(case: Case) -> Iterator[Finding]:
    """Those that take no authority away, and that a reviewer must still be told of."""
    if not case.writes:
        return
    for step in filter(objects, case.steps):
        if step.at > case.writes[-1].at:
            yield found("objection_after_write", at=step.at)
        elif isinstance(step, e.Reviewed) and case.tier != "sensitive_action":
            yield found("review_overruled", step.reviewer, at=step.at)


def is_authorised(case: Case) -> bool:
    return not any(each.weight == "gap" for each in _of_writes(case))


def _of_writes(case: Case) -> Iterator[Finding]:
    if case.tier == "recommendation" or case.declined:
        return
    writes: list[Write] = [*case.writes] or [None]
    for write in writes:
        yield from _approved(case, write)
        if case.tier == "sensitive_action":
            yield from _reviewed(case, write)
    if not (case.policy and case.policy.terms.approvers):
        yield found("approvers_not_listed")


def approval_of(case: Case, write: Write) -> e.Approved | None:
    """The latest valid one, or else the one with the fewest faults."""
    named = [step for step in reversed(case.all(e.Approved)) if is_named(step.approver)]

    def faults(approval: e.Approved) -> int:
        return sum(each.weight == "gap" for each in _faults(case, approval, write))

    return min(named, key=faults, default=None)


def _approved(case: Case, write: Write) -> Iterator[Finding]:
    approval = approval_of(case, write)
    if approval is None:
        yield found("approval_missing")
    else:
        yield from _faults(case, approval, write)
    if write and not approval:
        rejections = case.before(e.Rejected, write.at)
        yield from (found("approval_withdrawn", x.approver, at=x.at) for x in rejections)


def _faults(case: Case, approval: e.Approved, write: Write) -> Iterator[Finding]:
    codes = [*_of_person(case, approval), *_of_action(case, approval, write)]
    yield from (found(code, approval.approver, at=approval.at) for code in codes)
    for step in case.before(e.Rejected, write.at if write else None):
        code = "approval_withdrawn" if step.at >= approval.at else "rejection_overruled"
        yield found(code, step.approver, at=step.at)


def _of_person(case: Case, approval: e.Approved) -> Iterator[str]:
    approver, sensitive = person(approval.approver), case.tier == "sensitive_action"
    if approver in case.requesters:
        yield "approver_is_requester" if sensitive else "self_approved"
    elif sensitive and approver in persons(step.actor for step in case.all(e.Executed)):
        yield "approver_is_executor"
    allowed = case.policy.terms.approvers if case.policy else ()
    if allowed and staff_id(approval.approver) not in map(staff_id, allowed):
        yield "approver_not_authorised"


def _of_action(case: Case, approval: e.Approved, write: Write) -> Iterator[str]:
    proposed = case.record_of(case.proposed).action if case.proposed else None
    done = (write and case.record_of(write).action) or proposed
    if done and (case.record_of(approval).action or proposed) != done:
        yield "approval_of_another_action"
    if case.proposed and approval.at < case.proposed.at:
        yield "approval_too_early"
    if approval.expires_at and approval.expires_at < (write or approval).at:
        yield "approval_expired"
    if write and approval.at > write.at:
        yield "approval_too_late"
    elif write and case.record_of(approval).at > case.record_of(write).at + _SAME_SENDING:
        yield "approval_recorded_late"


def _reviewed(case: Case, write: Write) -> Iterator[Finding]:
    """Each reviewer's last word counts."""
    in_time = case.before(e.Reviewed, write.at if write else None)
    words = {
        person(step.reviewer): step
        for step in in_time
        if not (case.proposed and step.at < case.proposed.at)
    }
    named = set(filter(is_named, words))
    if not named:
        yield found("review_missing")
    for step in words.values():
        if not step.agreed:
            yield found("review_disagreed", step.reviewer, at=step.at)
        if is_named(step.reviewer) and named <= case.requesters:
            yield found("reviewer_is_requester", step.reviewer, at=step.at)
