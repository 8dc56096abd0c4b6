import pytest

from tests.support.rubrics import criterion, rubric_of
from veedor.assessment import Assessment, Claim
from veedor.conversation import Conversation, Turn
from veedor.method import METHOD
from veedor_verification.passes import Pass, check_pass, triggers_of
from veedor_verification.settle import settle

RUBRIC = rubric_of(*(criterion(i, impact=i) for i in ("low", "medium", "high", "critical")))
CONVERSATION = Conversation(
    id="c", turns=(Turn(role="customer", text="Help me"), Turn(role="agent", text="Go away now"))
)
TRUE = Claim(turn=1, quote="Go away", mechanism="fault")
INVENTED = Claim(turn=1, quote="Never call again", mechanism="fault")
CUSTOMER = Claim(turn=0, quote="Help me", mechanism="fault")


def a_pass(default="met", unsure=False, **said):
    """For each criterion named: a verdict, or the claims of a violation."""

    def assessed(code):
        answer = said.get(code, default)
        if isinstance(answer, str):
            return Assessment(criterion=code, verdict=answer, unsure=unsure)
        return Assessment(criterion=code, verdict="violated", claims=answer)

    return check_pass("model", 1, [assessed(c.code) for c in RUBRIC.criteria], CONVERSATION, METHOD)


def settled(*passes):
    return settle(Pass("rules", 0), passes, (), RUBRIC, METHOD)


@pytest.mark.parametrize(
    ("violated", "score"),
    [([], 100), (["low"], 90), (["medium"], 80), (["low", "high"], 50), (["high", "critical"], 0)],
)
def test_each_violated_criterion_costs_its_impact_once(violated, score):
    twice = [TRUE, Claim(turn=1, quote="away now", mechanism="fault")]
    assert settled(a_pass(**dict.fromkeys(violated, twice))).scores == {"resolution": score}


def test_no_criterion_applied_means_no_score():
    assert settled(a_pass("not_applicable")).scores == {}


@pytest.mark.parametrize(
    ("claims", "cause"),
    [([INVENTED], "not_in_turn"), ([CUSTOMER], "not_the_agent"), ([], "no_quote")],
)
def test_a_violation_without_proof_is_a_discard_and_no_finding(claims, cause):
    outcome = settled(a_pass(high=claims))
    assert (outcome.verdicts["high"], outcome.findings) == ("unproven", ())
    assert [discard.cause for discard in outcome.discards] == [cause]
    assert outcome.scores == {"resolution": 100}


def test_one_true_quote_is_enough_and_the_customer_s_words_are_context():
    outcome = settled(a_pass(high=[CUSTOMER, INVENTED, TRUE]))
    assert [finding.quote for finding in outcome.findings] == ["Go away"]
    assert [discard.cause for discard in outcome.discards] == ["not_in_turn"]


@pytest.mark.parametrize(
    ("first", "control", "triggers"),
    [
        ({}, False, ()),
        ({"medium": [TRUE]}, False, ()),
        ({"high": [TRUE]}, False, ("grave_finding",)),
        ({"critical": [TRUE]}, True, ("grave_finding", "control")),
        ({"low": [INVENTED]}, False, ("discarded_quote",)),
        ({"unsure": True}, False, ("unsure",)),
    ],
)
def test_what_calls_for_more_passes(first, control, triggers):
    assert triggers_of(a_pass(**first), control, RUBRIC, METHOD) == triggers


def test_a_finding_stands_when_most_passes_prove_it():
    outcome = settled(a_pass(critical=[TRUE]), a_pass(high=[TRUE]), a_pass(high=[TRUE]))
    assert [finding.criterion for finding in outcome.findings] == ["high"]
    assert (outcome.scores, outcome.flagged_for_review) == ({"resolution": 60}, False)


def test_a_median_that_no_standing_finding_explains_is_flagged():
    outcome = settled(a_pass(high=[TRUE]), a_pass(medium=[TRUE]), a_pass())
    assert (outcome.findings, outcome.scores) == ((), {"resolution": 80})
    assert outcome.flagged_for_review


def test_a_failed_pass_is_no_vote():
    assert set(settled(None).verdicts.values()) == {"not_judged"}
    assert settled(a_pass(high=[TRUE]), None, None).scores == {}
    split = settled(a_pass(high=[TRUE]), a_pass(), None)
    assert (split.verdicts["high"], split.verdicts["low"], split.not_judged) == (
        "not_judged",
        "met",
        True,
    )


def test_a_proven_violation_that_failed_passes_leave_unsettled_is_unconfirmed():
    proved = a_pass(high=[TRUE], low=[INVENTED])
    assert settled(proved, None, None).unconfirmed == ("high",)
    assert settled(a_pass(), proved, None).unconfirmed == ("high",)
    assert settled(proved, proved, None).unconfirmed == ()
    assert settled(proved, a_pass(), a_pass()).unconfirmed == ()


def test_two_passes_that_agree_need_no_third():
    outcome = settled(a_pass(high=[TRUE]), None, a_pass(high=[TRUE]))
    assert (outcome.verdicts["high"], outcome.not_judged) == ("violated", False)


def test_with_no_model_its_criteria_are_not_evaluated():
    assert (set(settled().verdicts.values()), settled().scores) == ({"not_evaluated"}, {})
