"""What is finally known of one conversation: verification writes it, the dossier adds it up."""

from typing import Literal

from veedor.model import Model
from veedor.rubric import Dimension

JudgeKind = Literal["rules", "model"]
Verdict = Literal[
    "met", "violated", "not_applicable", "unproven", "unchecked", "not_judged", "not_evaluated"
]
"""`unproven`: said to be violated, with no quote that held. `unchecked`: a rule could not read its
input. `not_judged`: the model's passes failed. `not_evaluated`: no model ran."""
APPLIED: tuple[Verdict, ...] = ("met", "violated", "unproven")
DiscardCause = Literal["no_quote", "no_such_turn", "too_short", "not_in_turn", "not_the_agent"]
Scores = dict[Dimension, float]


class Proof(Model):
    """A claim whose quote code has found in a turn of the agent."""

    criterion: str
    turn: int
    quote: str
    start: int
    end: int
    """The quote is `text[start:end]` of its turn, in code points."""
    mechanism: str
    manifestation: str
    judge: JudgeKind
    reason: str
    """The model's own words; empty for a rule."""


class Discarded(Model):
    """A claim that failed. Its words stay in the recorded reply."""

    criterion: str
    judge: JudgeKind
    pass_number: int
    turn: int | None
    cause: DiscardCause


class Outcome(Model):
    format: Literal[1] = 1
    verdicts: dict[str, Verdict]
    unconfirmed: tuple[str, ...]
    """Criteria not judged, though a pass that was answered proved them violated."""
    findings: tuple[Proof, ...]
    discards: tuple[Discarded, ...]
    quotes_checked: int
    pass_scores: tuple[Scores | None, ...]
    """Of each model pass, None for one that failed."""
    triggers: tuple[str, ...]
    scores: Scores
    flagged_for_review: bool

    @property
    def not_judged(self) -> bool:
        return "not_judged" in self.verdicts.values()
