"""One criterion on a few conversations, judged and checked as an audit's first pass is."""

from collections.abc import Sequence

from veedor.assessment import Assessment
from veedor.conversation import Conversation
from veedor.errors import BadInput
from veedor.exchanges import Unreadable
from veedor.method import METHOD
from veedor.model import Model
from veedor.outcome import JudgeKind, Verdict
from veedor.ports import Judge
from veedor.rubric import Rubric
from veedor.tasks import together
from veedor_governance.rubrics import library
from veedor_governance.workbench.draft import Draft, DraftPolicy, changed
from veedor_governance.workbench.problems import loaded, refusal
from veedor_judging.api import Choice, assess_once, check
from veedor_verification.api import check_pass


class TrialProof(Model):
    turn: int
    start: int
    end: int
    quote: str


class Trial(Model):
    conversation: str
    verdict: Verdict
    proofs: tuple[TrialProof, ...] = ()
    discarded: int = 0
    """Claims whose quote did not hold."""
    reason: str = ""
    """The model's own words or, under `not_judged`, the code of the failure."""


async def tried(
    draft: Draft,
    code: str,
    conversations: Sequence[Conversation],
    judge: Judge,
    choice: Choice | None,
) -> tuple[Trial, ...]:
    """The conversations go to the model as they are, so they must be redacted already."""
    rubric = _alone(draft, code)
    if rubric.rule_criteria:
        return tuple(_trial("rules", check(each, rubric), each) for each in conversations)
    if choice is None or choice.by_file:
        raise BadInput(f"criterion {code}: a model answers its question, and none can be asked")
    asked = (_by_model(each, rubric, judge, choice) for each in conversations)
    return tuple(await together(*asked))


def _alone(draft: Draft, code: str) -> Rubric:
    """A rubric of that criterion, with a stand-in for all that no judge sees."""
    criterion = draft.criterion(code)
    if criterion is None:
        raise BadInput(f"criterion {code}: the draft has no such criterion")
    clauses = tuple(each for each in draft.clauses if each.id in criterion.clauses)
    alone = Draft(
        name=code or "-",
        language=draft.language,
        policy=DraftPolicy(title="-", version="-") if clauses else None,
        clauses=clauses,
        criteria=(changed(criterion, requirements=(next(iter(library.requirements())),)),),
    )
    rubric, faults = loaded(alone)
    if rubric is None:
        raise refusal(faults)
    return rubric


async def _by_model(
    conversation: Conversation, rubric: Rubric, judge: Judge, choice: Choice
) -> Trial:
    try:
        assessments = await assess_once(conversation, rubric, judge, choice)
    except Unreadable as failure:
        return Trial(conversation=conversation.id, verdict="not_judged", reason=failure.cause)
    return _trial("model", assessments, conversation)


def _trial(kind: JudgeKind, assessments: Sequence[Assessment], conversation: Conversation) -> Trial:
    (assessment,) = assessments
    checked = check_pass(kind, 1, assessments, conversation, METHOD)
    return Trial(
        conversation=conversation.id,
        verdict=checked.verdicts[assessment.criterion],
        proofs=tuple(
            TrialProof(turn=each.turn, start=each.start, end=each.end, quote=each.quote)
            for each in checked.findings
        ),
        discarded=len(checked.discards),
        reason=assessment.reason if kind == "model" else "",
    )
