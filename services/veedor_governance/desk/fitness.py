"""Whether the practice lets a person review, conclude or sign, at the moment of the act.

It is no gate of the engagement's, since the answer is on another chain, which no bundle holds.
"""

from datetime import datetime

from veedor.clients import ClientState
from veedor.engagement import acts
from veedor.engagement.state import EngagementState
from veedor.engagement.terms import Seat
from veedor.practice.book import Bar, Book

_JUDGEMENTS = (
    acts.SampleWithdrawn,
    acts.PatternsMerged,
    acts.PatternSplit,
    acts.PatternsConfirmed,
    acts.InstanceRead,
    acts.PatternAssessed,
    acts.ConversationRated,
    acts.RatingsImported,
    acts.DisagreementExplained,
    acts.DivergenceClosed,
    acts.ExceptionAuthorised,
    acts.AuditReassessed,
    acts.IssueRequested,
    acts.DossierSigned,
)


def unfit(
    book: Book,
    state: EngagementState,
    client: str,
    account: ClientState,
    act: acts.Act,
    now: datetime,
) -> str | None:
    """The code of the refusal, if there is one."""

    def bar(seat: Seat) -> Bar | None:
        """The practice does not qualify a client's people, and a method owner rates nothing."""
        exempt = seat.role not in acts.TEAM and seat.person not in book.accredited
        return None if exempt else book.bar_for(seat.person, now, client, account)

    if _is_judgement(act, state) and (code := bar(act.by)):
        return code
    reviewer = _reviewer_in(act, state)
    if reviewer is None or (code := bar(reviewer)) is None:
        return None
    return code if reviewer.person == act.by.person else "reviewer_unfit"


def _is_judgement(act: acts.Act, state: EngagementState) -> bool:
    """To end a calibration with some unrated is to choose what its kappa rests on."""
    if isinstance(act, acts.CalibrationEnded):
        return bool(state.calibration and state.calibration.unrated)
    return isinstance(act, _JUDGEMENTS)


def _reviewer_in(act: acts.Act, state: EngagementState) -> Seat | None:
    """Whose ratings an act asks for, or brings in."""
    if isinstance(act, acts.CalibrationRequested):
        return act.reviewer
    attempt = state.calibration
    return attempt.reviewer if attempt and isinstance(act, acts.RatingsImported) else None
