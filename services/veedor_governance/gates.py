"""What may be appended to an audit's chain, given where the audit stands."""

from pydantic import ValidationError

from veedor import facts
from veedor.events import Fact, Proposal
from veedor.method import RELEASED
from veedor.state import AuditState, ItemState, PassState, attempt_of

# Each step that happens once, and the steps that it may directly follow.
_FOLLOWS: dict[str, tuple[str | None, ...]] = {
    facts.AuditOpened.TYPE: (None,),
    facts.RubricFrozen.TYPE: (facts.AuditOpened.TYPE,),
    facts.JudgeConfigured.TYPE: (facts.RubricFrozen.TYPE,),
    facts.ClosingRequested.TYPE: (facts.RubricFrozen.TYPE, facts.JudgeConfigured.TYPE),
    facts.PopulationClosed.TYPE: (facts.ClosingRequested.TYPE,),
    facts.SampleDrawn.TYPE: (facts.PopulationClosed.TYPE,),
}


def gate(state: AuditState, proposal: Proposal) -> str | None:
    """The reason to refuse `proposal`, or None."""
    kind = facts.FACTS.get(proposal.type)
    if kind is None or proposal.version != kind.VERSION:
        return f"{proposal.type} version {proposal.version} is not a known event"
    try:
        fact = proposal.fact(kind)
    except ValidationError:
        return f"its data is not that of {proposal.type}"
    if proposal.type in _FOLLOWS or isinstance(fact, facts.DossierRequested | facts.DossierDrafted):
        return _about_audit(state, fact) if proposal.item is None else "it is not about one item"
    return _about_item(state, proposal, fact)


def _unless(condition: bool, reason: str) -> str | None:
    return None if condition else reason


def _about_audit(state: AuditState, fact: Fact) -> str | None:
    if isinstance(fact, facts.DossierRequested):
        return _unless(state.has(facts.RubricFrozen), "the audit has no rubric yet")
    if isinstance(fact, facts.DossierDrafted):
        current = state.dossier_due and fact.length == state.length
        return _unless(current, "it does not cover the chain as it stands")
    if isinstance(fact, facts.AuditOpened) and RELEASED.get(fact.method.version) != fact.method:
        return f"its method is not version {fact.method.version} as released"
    last = state.steps[-1] if state.steps else None
    return _unless(last in _FOLLOWS[fact.TYPE], f"it cannot follow {last or 'an empty chain'}")


def _about_item(state: AuditState, proposal: Proposal, fact: Fact) -> str | None:
    if proposal.item is None or not 0 <= proposal.item < state.expected_items:
        return "it is about no conversation of the sample"
    item = state.items.get(proposal.item)
    if isinstance(fact, facts.RulesRequested):
        return _unless(item is None, "the conversation has been sent for judging already")
    if item is None:
        return "the conversation has not been sent for judging"
    if isinstance(fact, facts.RulesChecked):
        return _unless(not item.rules_checked, "the rules have been checked already")
    if isinstance(fact, facts.ConversationVerified):
        current = not item.waiting and not item.verified and fact.answers == item.answers
        return _unless(current, "it does not rest on all of the conversation's answers")
    if not state.has(facts.JudgeConfigured):
        return "the audit has no model judge"
    return _about_pass(item, proposal)


def _about_pass(item: ItemState, proposal: Proposal) -> str | None:
    asked = attempt_of(proposal)
    current = item.passes.get(asked.number)
    if proposal.contents.get("conversation", item.conversation) != item.conversation:
        return "it names another conversation than the one drawn"
    if proposal.states(facts.PassRequested):
        return _unless(current is None and asked.attempt == 1, "the pass was requested already")
    if proposal.states(facts.PassRetried):
        failed = PassState(attempt=asked.attempt - 1, status="failed")
        return _unless(current == failed, "only a failed pass is asked again")
    waiting = PassState(attempt=asked.attempt, status="waiting")
    return _unless(current == waiting, "nothing is waiting for this answer")
