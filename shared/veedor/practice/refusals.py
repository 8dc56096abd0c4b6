"""Every reason for which an act in running the practice is refused."""

from veedor.errors import CheckFailed

BARS = {
    "suspended": "you are suspended, and may neither review nor sign until you are reinstated",
    "not_qualified": "you must qualify on the practice's reference set before you review or sign",
    "qualification_expired": "your qualification has expired; renew it before you review or sign",
    "ties_undeclared": "as an outside auditor, declare your prior ties to this client first",
}
_FORBIDDEN = {
    **BARS,
    "not_yourself": "an act names the active person who does it",
    "not_steward": "that is for an administrator or a method owner, and never an outside auditor",
    "not_method_owner": "only a method owner approves a version of the method",
    "not_of_practice": "that is for the practice's own people",
    "not_for_client": "you hold no role for such a client that allows this",
    "own_case": "nobody accredits, reviews or reinstates themselves",
    "held_to_it": "nobody lifts the requirement while it bars them; qualify first",
    "knows_labels": "whoever brought in a reference set cannot qualify on it",
}
REASONS = _FORBIDDEN | {
    "words_missing": "it comes without a text that it needs",
    "no_such_person": "no active person has that id",
    "attempt_open": "finish or give up the attempt that you have begun",
    "no_attempt": "you have no such attempt under way",
    "too_many_attempts": "you have begun three attempts in 30 days; wait before another",
    "too_few_examples": "the reference set has too few conversations in those languages",
    "no_such_position": "the attempt has no such conversation",
    "unrated": "some conversations have no rating yet",
    "already_accredited": "that person is accredited already",
    "administers": "an administrator cannot be accredited as an outside auditor",
    "not_accredited": "that is for an accredited outside auditor",
    "not_entering": "that dossier is not one that enters the draw",
    "not_awaiting_review": "no such dossier awaits your quality review",
    "dossier_unread": "open the dossier before you review it",
    "not_suspended": "that person is not suspended",
    "purge_under_way": "the client is being purged; try again once that is complete",
    "no_consent": "the client has no consent on record",
    "consent_needs_agreement": "the client has no data-processing agreement in force",
    "not_next_version": (
        "a version is the next MAJOR if it can change a result, and otherwise the next MINOR"
    ),
    "names_a_client": "the register is public, so its texts must name no client",
}


class Declined(CheckFailed):
    def __init__(self, code: str) -> None:
        super().__init__(REASONS[code])
        self.code = code
        self.status = 403 if code in _FORBIDDEN else 409
