"""Where the running of the practice stands: that part of its chain, folded."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from veedor.clients import ClientState
from veedor.engagement.state import EngagementState
from veedor.events import Event, Fact
from veedor.method import RELEASED
from veedor.practice import acts, records
from veedor.practice.records import Accreditation, Attempt, Done

Bar = Literal["suspended", "not_qualified", "qualification_expired", "ties_undeclared"]


def numbers_of(version: str) -> tuple[int, int]:
    major, minor = version.split(".")
    return int(major), int(minor)


class Book(BaseModel):
    required: bool = False
    requirement: Done | None = None
    references: list[records.Adopted] = Field(default_factory=list)
    attempts: dict[str, list[Attempt]] = Field(default_factory=dict)
    judges: list[records.Measured] = Field(default_factory=list)
    accredited: dict[str, Accreditation] = Field(default_factory=dict)
    consents: dict[str, records.Consent] = Field(default_factory=dict)
    versions: dict[str, Done] = Field(default_factory=dict)

    def unfinished(self, person: str) -> Attempt | None:
        return next((x for x in self.attempts.get(person, ()) if x.result == "unfinished"), None)

    def qualified_until(self, person: str) -> datetime | None:
        passes = (x.ended_at for x in self.attempts.get(person, ()) if x.result == "passed")
        return max((at + records.YEAR for at in passes if at), default=None)

    def is_suspended(self, person: str) -> bool:
        return person in self.accredited and self.accredited[person].suspended

    def bar(self, person: str, now: datetime) -> Bar | None:
        """Why the person may not review or sign at this moment, for any client."""
        outsider, until = self.accredited.get(person), self.qualified_until(person)
        if self.is_suspended(person):
            return "suspended"
        if (self.required or outsider) and (until is None or until <= now):
            return "qualification_expired" if until else "not_qualified"
        return None

    def bar_for(self, person: str, now: datetime, client: str, account: ClientState) -> Bar | None:
        outsider = self.accredited.get(person)
        silent = outsider is not None and not outsider.has_declared(client, account)
        return self.bar(person, now) or ("ties_undeclared" if silent else None)

    def to_reissue(self, audit: str, state: EngagementState, version: int | None = None) -> bool:
        """Of the latest version, unless another is named."""
        if not (version := version or len(state.issued)):
            return False
        signed = state.issued[version - 1]
        outsider = self.accredited.get(signed.by.person)
        return outsider is not None and outsider.taints(audit, version, signed.at)

    def next_version(self, changes_results: bool) -> str:
        major, minor = max(map(numbers_of, (*RELEASED, *self.versions)))
        return f"{major + 1}.0" if changes_results else f"{major}.{minor + 1}"

    def fold(self, fact: Fact, event: Event) -> None:
        if isinstance(fact, acts.DossierEntered):
            self.accredited[fact.person].enter(fact)
        elif isinstance(fact, acts.Act):
            done = {"by": fact.by, "at": event.at, "texts": event.contents}
            for part in (self._fold_qualifying, self._fold_accrediting, self._fold_registers):
                part(fact, done)

    def _fold_qualifying(self, act: acts.Act, done: dict[str, Any]) -> None:
        match act:
            case acts.RequirementSet():
                self.required, self.requirement = act.required, Done(**done)
            case acts.ReferenceAdopted():
                self.references.append(records.Adopted(**done, set=act.set))
            case acts.AttemptBegun():
                begun = Attempt(**done, set=act.set, picks=act.picks)
                self.attempts.setdefault(act.by, []).append(begun)
            case acts.ReferenceRated():
                self.attempts[act.by][-1].ratings[act.position] = act.marks
            case acts.AttemptEnded():
                self.attempts[act.by][-1].end(act, done["at"])
            case acts.JudgeMeasured():
                self.judges.append(records.Measured(**done, judge=act))

    def _fold_accrediting(self, act: acts.Act, done: dict[str, Any]) -> None:
        match act:
            case acts.AuditorAccredited():
                self.accredited[act.person] = Accreditation(**done)
            case acts.TiesDeclared():
                self.accredited[act.by].ties.setdefault(act.client, []).append(Done(**done))
            case acts.QualityReviewed():
                outsider = self.accredited[act.person]
                verdict = records.Verdict(**done, passed=act.passed, with_audit=act.with_audit)
                outsider.dossiers[act.audit].review = verdict
                if not (act.passed or outsider.suspended):
                    outsider.suspensions.append(records.Suspension(by=act.by, at=done["at"]))
            case acts.AuditorReinstated():
                self.accredited[act.person].suspensions[-1].lifted = Done(**done)

    def _fold_registers(self, act: acts.Act, done: dict[str, Any]) -> None:
        match act:
            case acts.ConsentRecorded():
                consent = records.Consent(**done, sector=act.sector, purges=act.purges)
                self.consents[act.client] = consent
            case acts.ConsentWithdrawn():
                del self.consents[act.client]
            case acts.MethodApproved():
                self.versions[act.version] = Done(**done)
