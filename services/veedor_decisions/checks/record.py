"""Whether the record is sound, and says what kind of decision it is."""

from collections.abc import Iterator
from datetime import timedelta

from veedor_decisions.case import Case, is_named, step_of
from veedor_decisions.findings import Finding, found

_CLOCKS_DIFFER = timedelta(minutes=5)


def check(case: Case) -> Iterator[Finding]:
    if case.fault:
        yield found("record_damaged", case.fault)
    if case.register.fault:
        yield found("record_damaged", f"in the register, {case.register.fault}")
    yield from _opening(case)
    yield from _tier(case)
    for each in case.ordered:
        if (step := step_of(each)).at > each.at + _CLOCKS_DIFFER:
            yield found("time_in_future", step.event, at=step.at)
    now = case.policy_in(case.register), case.component_in(case.register)
    then = case.policy, case.component
    if [each and each.in_force for each in now] != [each and each.in_force for each in then]:
        yield found("register_changed_later")


def _opening(case: Case) -> Iterator[Finding]:
    if case.opened is None:
        yield found("opening_missing")
        return
    if case.opened.object_ref is None:
        yield found("field_missing", "object_ref")
    if not is_named(case.opened.actor):
        yield found("field_missing", "actor")
    if case.opened.retention is None:
        yield found("retention_missing")


def _tier(case: Case) -> Iterator[Finding]:
    if case.stated_tier is None:
        yield found("tier_missing", case.tier)
    elif case.stated_tier != case.tier:
        yield found("tier_understated", case.tier)
    if case.tier != "sensitive_action" and not (case.policy and case.policy.terms.actions):
        yield found("tier_unconfirmed")
