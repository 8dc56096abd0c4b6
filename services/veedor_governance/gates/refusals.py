"""Every reason for which an act in an engagement is refused. Callers tell them apart by code."""

from veedor.errors import CheckFailed
from veedor.practice.refusals import BARS

REFUSALS = {
    # Anywhere
    "already_open": "this audit has been opened already",
    "not_open": "there is no such audit",
    "no_agreement": (
        "the client has no signed data-processing agreement (EX-04), which nobody can waive"
    ),
    "unreleased_method": "its method is not a released version",
    "wrong_role": "this act belongs to another role",
    "role_clash": "one person cannot act in both of those roles in one audit",
    "not_independent": "declare your independence before you work on this audit",
    "already_declared": "you have declared your independence already",
    "stopped": "the audit has been stopped",
    "purged": "the audit's contents have been purged",
    "issued": "the dossier is issued; the technical lead can open a rectification",
    "busy": "the last step is still being worked out; try again in a moment",
    "stale": "the audit has changed since this was prepared; look again",
    "incomplete": "it comes without a text that it needs",
    "overlapping_audit": "another audit of this agent and channel covers some of those days",
    # The rubric and the sample
    "nothing_submitted": "no rubric is waiting for approval",
    "rubric_unchanged": "this rubric is the one that is frozen",
    "would_abandon": (
        "scores have been shown, so approving another rubric abandons this audit; say that you "
        "mean to"
    ),
    "rubric_changed": (
        "the rubric changed after scores were shown, so this audit cannot be issued; open a new one"
    ),
    "rubric_not_frozen": "the client's approver has not frozen the rubric",
    "needs_model": "the rubric has criteria for a model, and the server has no model judge",
    "no_model": "the server has no model judge",
    "drawing": "the sample is being drawn; try again in a moment",
    "closed": (
        "the population is closed; the judge changes only after failing calibration or leaving "
        "too much not judged"
    ),
    "no_sample": "there is no valid sample",
    "judging": "judging has not finished",
    "too_many_not_judged": "too much of the sample is not judged; ask the judge again",
    "review_begun": "review or calibration has begun, so the judge's results stay as they are",
    "nothing_to_try_on": "there are no conversations of this agent and channel from another period",
    # The practice
    **BARS,
    "reference_sampled": "the sample has a conversation of a reference set, so it cannot be issued",
    "reviewer_unfit": (
        "that reviewer is unqualified or suspended, or has not declared their ties to the client"
    ),
    # Review
    "blind": "until calibration ends, a reviewer sees no score, finding or pattern",
    "not_shown": "open the results first",
    "grouping_confirmed": "the patterns are confirmed, and can no longer be merged or split",
    "grouping_unconfirmed": "confirm, merge or split the patterns before reading any instance",
    "no_such_pattern": "there is no such pattern",
    "cannot_merge": "merging takes two or more patterns of one criterion and one stratum",
    "cannot_split": "a split must leave instances on both sides",
    "not_drawn": "that conversation is not the one drawn",
    "reading_unfinished": "read the drawn instances first",
    "nothing_stands": "no instance of this pattern stands",
    "patterns_unreviewed": "not every pattern has been reviewed",
    # Calibration
    "not_blind": "whoever has seen a score, finding or pattern of the audit cannot calibrate it",
    "no_such_reviewer": "that person is neither a client's reviewer nor a technical reviewer here",
    "no_calibration": "no calibration has been started on this sample",
    "calibrated": "calibration has passed",
    "same_conditions": "calibrating again needs a changed judge, rubric or reviewer",
    "not_the_reviewer": "only the reviewer of this calibration rates its conversations",
    "bad_marks": "a rating names criteria of the rubric, and a violated criterion applies",
    "overwrites_ratings": "the sheet would change ratings that the reviewer gave in person",
    "ratings_missing": "some conversations have no rating yet",
    "calibration_ended": "the calibration has ended",
    "nothing_left": "every conversation of the sample has been drawn for rating",
    "no_such_disagreement": "the reviewer and the judge do not disagree there",
    "not_calibrated": "calibration has not ended",
    "kappa_too_low": "the aggregate kappa is under the method's least, and no exception lifts that",
    "disagreements_unexplained": "a disagreement has no cause yet",
    # Exceptions and issue
    "exception_declared": "that exception is declared already",
    "exception_undeclared": "an exception has not been declared",
    "exception_unauthorised": "an exception has not been authorised",
    "already_authorised": "that role has authorised it already",
    "two_people": "the two roles that this needs must be two people",
    "halted": "with this many exceptions, work waits for the technical lead's reassessment",
    "not_halted": "there is nothing to reassess",
    "reexecution_running": "a re-execution is under way",
    "divergence_open": "a divergence report has no cause yet",
    "no_divergence": "no such divergence report is open",
    "unqualified": "the technical lead has no qualification or no signing key on record",
    "not_prepared": "no dossier waits for your signature; prepare it again",
    "bad_signature": "the signature is not that of your key on this dossier",
    "not_issued": "no dossier has been issued",
}


_FORBIDDEN = ("wrong_role", "role_clash", "blind", "not_the_reviewer", "no_agreement", *BARS)


class Refused(CheckFailed):
    def __init__(self, code: str, about: str = "") -> None:
        super().__init__(f"{REFUSALS[code]}: {about}" if about else REFUSALS[code])
        self.code = code
        self.status = 403 if code in _FORBIDDEN else 409
