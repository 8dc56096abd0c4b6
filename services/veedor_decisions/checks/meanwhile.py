"""What became of a decision's versions between its proposal and its last write."""

from collections.abc import Iterator
from datetime import datetime

from veedor_decisions import events as e
from veedor_decisions.case import Case
from veedor_decisions.findings import Finding, found
from veedor_decisions.register import Register, Version

AnyVersion = Version[e.Policy] | Version[e.Component]


def check(case: Case) -> Iterator[Finding]:
    if not (case.proposed and case.writes):
        return
    proposed, write = case.proposed.at, case.writes[-1]
    at_the_write = case.register.as_of(case.record_of(write).register_length)
    for governing in (each for each in (case.policy, case.component) if each):
        name = " ".join(governing.terms.subject)
        today = _as_in(case.register, governing, write.at)
        changes = [x for x in today.changes if x.state != "active" and proposed < x.at <= write.at]
        if governing.in_force and not changes:
            # A bare day backdates a suspension to before that morning's proposals.
            known = _as_in(at_the_write, governing, write.at)
            past = [each for each in known.changes if each.at <= write.at]
            changes = past[-1:] if known.state != "active" else []
        for change in changes:
            yield found("withdrawn_before_write", f"{name}: {change.state}", at=change.at)
        if governing.in_force and today.state == "active" and not today.in_force:
            yield found("ended_before_write", name)


def _as_in(register: Register, version: AnyVersion, at: datetime) -> AnyVersion:
    """Itself, if the register did not have it yet."""
    name, same = version.terms.subject[0], version.terms.subject
    every: list[AnyVersion] = [*register.policies(at, name), *register.components(at, name)]
    return next((each for each in every if each.terms.subject == same), version)
