"""What people do in an engagement, and the roles that may do it. Free text is always a content."""

from typing import ClassVar, Literal

from veedor.engagement.terms import (
    Cause,
    DataAgreement,
    DivergenceCause,
    EarlierAudit,
    Edition,
    Environment,
    ExceptionCode,
    Ground,
    Marks,
    PreviousPeriod,
    Seat,
)
from veedor.events import Fact
from veedor.facts import JudgeConfigured, Scope
from veedor.method import FullMethod
from veedor.roles import AUDITORS, AUTHORISERS, ROLES, Role
from veedor.rubric import Dimension, Impact, Language

TEAM: tuple[Role, ...] = ("analyst", "technical_reviewer", "technical_lead")
REVIEWERS: tuple[Role, ...] = ("technical_reviewer", "technical_lead")
RATERS: tuple[Role, ...] = ("client_reviewer", "technical_reviewer")
LEAD: tuple[Role, ...] = ("technical_lead",)


class Act(Fact):
    BY: ClassVar[tuple[Role, ...]]
    NEEDS: ClassVar[tuple[str, ...]] = ()
    """The contents that must come with it."""
    by: Seat


class EngagementOpened(Act):
    TYPE, BY = "engagement.opened", TEAM
    client_name: str
    scope: Scope
    language: Language
    environment: Environment
    agreement: DataAgreement | None
    method: FullMethod
    versions: dict[str, str]
    earlier: tuple[EarlierAudit, ...]


class IndependenceDeclared(Act):
    """Either tie stops the audit. Contents, if any: `note`, on other ties."""

    TYPE, BY = "independence.declared", AUDITORS
    built_or_ran: bool
    """The agent, in the last 12 months."""
    fee_depends: bool


class AuditStopped(Act):
    TYPE, BY, NEEDS = "audit.stopped", LEAD, ("reason",)
    ground: Ground


class RubricDrafted(Act):
    TYPE, BY, NEEDS = "rubric.drafted", TEAM, ("draft",)
    revision: int


class RubricSubmitted(Act):
    TYPE, BY, NEEDS = "rubric.submitted", TEAM, ("rubric",)
    revision: int
    edition: Edition


class RubricApproved(Act):
    """It freezes the rubric. A later one starts the evaluation again, or abandons the audit."""

    TYPE, BY, NEEDS = "rubric.approved", ("client_approver",), ("rubric",)
    sha256: str
    abandons: bool
    """The approver knows that, if scores have been shown, this audit can no longer be issued."""


class RecordsSkipped(Act):
    """The bad records of an upload. A later upload of the same file takes its place."""

    TYPE, BY = "records.skipped", (*TEAM, "client_approver")
    file: str
    """A keyed digest of its name and of the ids in it."""
    skipped: dict[str, int]


class JudgeChosen(Act):
    """It comes before each closing. Contents: `wording`, and `prompt` if there is a model."""

    TYPE, BY, NEEDS = "judge.chosen", TEAM, ("wording",)
    rubric: str
    """The SHA-256 of the rubric that the prompt was made from."""
    judge: JudgeConfigured | None


class SampleWithdrawn(Act):
    TYPE, BY, NEEDS = "sample.withdrawn", LEAD, ("reason",)
    cause: Literal["filtered_extract", "unrecorded_version"]


class ResultsShown(Act):
    """The person is about to see a score, a finding or a pattern."""

    TYPE, BY = "results.shown", ROLES


class PatternsMerged(Act):
    TYPE, BY = "patterns.merged", TEAM
    patterns: tuple[str, ...]


class PatternSplit(Act):
    TYPE, BY = "pattern.split", TEAM
    pattern: str
    leaving: dict[str, tuple[int, ...]]
    """The items that go to a new pattern, by the proposed pattern that they are instances of."""


class PatternsConfirmed(Act):
    TYPE, BY = "patterns.confirmed", TEAM


class InstanceRead(Act):
    """A later reading takes its place. Contents, if any: `note`."""

    TYPE, BY = "instance.read", REVIEWERS
    pattern: str
    conversation: int
    confirmed: bool


class PatternAssessed(Act):
    TYPE, BY, NEEDS = "pattern.assessed", REVIEWERS, ("recommendation",)
    pattern: str
    recurrent: bool
    severity: Impact


class CalibrationRequested(Act):
    TYPE, BY = "calibration.requested", TEAM
    reviewer: Seat


class ConversationRated(Act):
    """A later rating takes its place, until the calibration ends."""

    TYPE, BY = "conversation.rated", RATERS
    attempt: int
    conversation: int
    marks: Marks | None
    """None if the reviewer cannot rate it."""


class RatingsImported(Act):
    """From the spreadsheet that the reviewer filled in, which is kept as it came."""

    TYPE, BY, NEEDS = "ratings.imported", ("client_reviewer", *TEAM), ("sheet",)
    attempt: int
    marks: dict[int, Marks | None]
    """By item."""


class CalibrationEnded(Act):
    """With some unrated, only by the technical lead, and with a `reason`."""

    TYPE, BY = "calibration.ended", ("technical_lead", "analyst", *RATERS)
    attempt: int


class MoreRatingsOffered(Act):
    """They narrow the corrected rates, and never enter kappa."""

    TYPE, BY = "more_ratings.offered", ("client_reviewer", *TEAM)
    count: int


class DisagreementExplained(Act):
    """Contents, if any: `note`."""

    TYPE, BY = "disagreement.explained", REVIEWERS
    conversation: int
    dimension: Dimension
    cause: Cause
    habit: bool
    """The reviewer followed a practice that contradicts the written policy. `note` says which."""


class ExceptionDeclared(Act):
    TYPE, BY, NEEDS = "exception.declared", TEAM, ("reason",)
    code: ExceptionCode


class ExceptionAuthorised(Act):
    TYPE, BY = "exception.authorised", AUTHORISERS
    code: ExceptionCode


class AuditReassessed(Act):
    """With these exceptions, the audit is still worth issuing."""

    TYPE, BY, NEEDS = "audit.reassessed", LEAD, ("reason",)
    codes: tuple[ExceptionCode, ...]


class ReexecutionRequested(Act):
    TYPE, BY = "reexecution.requested", (*TEAM, "external_auditor")
    rerun: str
    """The chain on which the judge is asked again."""


class DivergenceClosed(Act):
    """Contents, if any: `note`."""

    TYPE, BY = "divergence.closed", REVIEWERS
    rerun: str
    cause: DivergenceCause


class IssueRequested(Act):
    """Contents, besides: `drafts`, the lead's words on drafts of the period made elsewhere."""

    TYPE, BY, NEEDS = "issue.requested", LEAD, ("conclusion", "wording")
    public_key: str
    drafts: tuple[str, ...]
    """The chains of the drafts over any of the period that this server has made."""
    previous: PreviousPeriod | None


class DossierSigned(Act):
    TYPE, BY = "dossier.signed", LEAD
    sha256: str
    public_key: str
    signature: str


class RectificationOpened(Act):
    TYPE, BY, NEEDS = "rectification.opened", LEAD, ("note",)


ACTS: tuple[type[Act], ...] = tuple(Act.__subclasses__())
