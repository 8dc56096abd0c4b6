"""An audit's own acts as envelopes, derived from its chain: freezing, exceptions and issue.

They hold digests, codes and people, and none of the audit's figures or words.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from veedor.canonical import digest, sha256
from veedor.engagement import ENGAGEMENT_ID, acts
from veedor.engagement.state import EngagementState
from veedor.engagement.terms import authorisers
from veedor.events import Event
from veedor.people import actor_of
from veedor.store import Store
from veedor_decisions.case import Case
from veedor_decisions.chains import Recorded, linked
from veedor_decisions.envelope import Integrity, Reconstruction
from veedor_decisions.events import KINDS
from veedor_decisions.readers import ReadsOf
from veedor_decisions.reconstructing import reconstructed
from veedor_decisions.register import Register
from veedor_decisions.showing import Reader
from veedor_decisions.values import STORED

_POLICY, _GATES = "veedor-method", "veedor-gates"
_REASONS = {
    "freeze_rubric": "The client's approver freezes the rubric before anything is judged.",
    "grant_exception": "The audit departs from the method, and its dossier says what that costs.",
    "issue_dossier": "The technical lead issues a dossier that has passed every gate.",
}


@dataclass(frozen=True)
class _Act:
    name: str
    action: str
    parameters: dict[str, str]
    asked: Event
    basis: tuple[str, str]
    """The name and the SHA-256 of what it was decided on."""
    approvals: Sequence[Event]
    done: bool


async def acts_of(store: Store, client: str, chain: str, reader: Reader) -> list[Reconstruction]:
    """None for what is not one of the client's audits."""
    head = await store.ledger.head(chain) if ENGAGEMENT_ID.fullmatch(chain) else None
    if head is None or head.client != client:
        return []
    state = EngagementState.from_bytes(head.state)
    events, fault = await linked(store, chain, head)
    found = list(_freezings(events))
    # A repeat of this audit shares its conversations, so blindness there counts here.
    others = [each for each in await _engagements(store, client) if not each.over]
    if not any(_may_be_blind(each, reader) for each in (state, *others)):
        found += [*_exceptions(events), *_issues(events)]
    record = Integrity(chain=chain, length=head.length, head=head.hash, intact=not fault)
    register = _register(events[0], state.method.version)
    wholes = []
    for act in sorted(found, key=lambda act: act.asked.seq):
        earlier = await ReadsOf.load(store, client, f"{chain}:{act.name}")
        case = Case(list(_steps(act, state.method.version)), register, fault=fault or earlier.fault)
        wholes.append(_as_an_act(reconstructed(case, record), earlier))
    return wholes


def _as_an_act(whole: Reconstruction, earlier: ReadsOf) -> Reconstruction:
    """The audit's gates held its approvers to their roles, and its chain outlasts a purge."""
    unchecked = tuple(each for each in whole.unchecked if each.code != "approvers_not_listed")
    notes = tuple(each for each in whole.notes if each.code != "retention_missing")
    return whole.model_copy(update={"unchecked": unchecked, "notes": notes, "reads": earlier.reads})


async def _engagements(store: Store, client: str) -> list[EngagementState]:
    chains = filter(ENGAGEMENT_ID.fullmatch, await store.ledger.chains(client))
    return [await EngagementState.load(store, chain) for chain in chains]


def _may_be_blind(state: EngagementState, reader: Reader) -> bool:
    """An exception can tell how a calibration or a re-execution went."""
    raters = [each.reviewer for each in state.calibrations[-1:] if not each.agreement]
    raters += [seat for seat in state.seats if seat.role == "client_reviewer"]
    rates = any(actor_of(seat.person) == reader.actor for seat in raters)
    return not state.is_issued and (rates or "client_reviewer" in reader.roles)


def _freezings(events: Sequence[Event]) -> Iterator[_Act]:
    submitted, number = events[0], 0
    for event in events:
        if event.states(acts.RubricSubmitted):
            submitted = event
        elif event.states(acts.RubricApproved):
            edition, number = submitted.fact(acts.RubricSubmitted).edition, number + 1
            basis, version = ("rubric", edition.sha256), {"rubric_version": edition.version}
            yield _Act(
                f"freeze-{number}", "freeze_rubric", version, submitted, basis, [event], True
            )


def _exceptions(events: Sequence[Event]) -> Iterator[_Act]:
    declared = [event for event in events if event.states(acts.ExceptionDeclared)]
    for number, event in enumerate(declared, 1):
        code = event.fact(acts.ExceptionDeclared).code
        again = [each.seq for each in declared[number:] if each.data["code"] == code]
        after = events[event.seq + 1 : min(again, default=len(events))]
        given = [x for x in after if x.states(acts.ExceptionAuthorised) and x.data["code"] == code]
        roles = {each.fact(acts.ExceptionAuthorised).by.role for each in given}
        done = bool(given) and roles >= set(authorisers(code))
        basis = "declaration", sha256(event.to_line())
        name = f"exception-{number}"
        yield _Act(name, "grant_exception", {"code": code}, event, basis, given, done)


def _issues(events: Sequence[Event]) -> Iterator[_Act]:
    asked, number = events[0], 0
    for event in events:
        if event.states(acts.IssueRequested):
            asked = event
        elif event.states(acts.DossierSigned):
            number, signed = number + 1, event.fact(acts.DossierSigned).sha256
            basis, dossier = ("chain", asked.prev), {"dossier_sha256": signed}
            yield _Act(f"issue-{number}", "issue_dossier", dossier, asked, basis, [event], True)


def _register(opening: Event, version: str) -> Register:
    terms = {"owner": "method_owner", "in_force_from": opening.at, "tests": ["veedor replay"]}
    policy = {"policy_id": _POLICY, "policy_version": version}
    policy_actions = {"actions": dict.fromkeys(_REASONS, "reversible_write")}
    component = {"model_or_rule_version": f"{_GATES}/{version}"}
    return Register(
        [
            _recorded(opening, "policy", terms | policy | policy_actions),
            _recorded(opening, "component", terms | component),
        ]
    )


def _steps(act: _Act, version: str) -> Iterator[Recorded]:
    def step(source: Event, kind: str, **fields: object) -> Recorded:
        about = {"decision_id": f"{source.chain}:{act.name}", "at": source.at}
        return _recorded(source, kind, about | fields)

    asked, action = act.asked, {"name": act.action, "parameters": act.parameters}
    kind = {"tier": "reversible_write", "classification": "internal"}
    source = {"ref": f"{asked.chain}/{act.basis[0]}", "hash": act.basis[1], "version": asked.seq}
    times = {"observed_at": asked.at, "effective_at": asked.at}
    yield step(asked, "opened", object_ref=asked.chain, actor=asked.actor, **kind)
    yield step(asked, "sourced", input_refs=[source | times])
    yield step(
        asked,
        "proposed",
        policy_id=_POLICY,
        policy_version=version,
        model_or_rule_version=f"{_GATES}/{version}",
        proposed_action=action,
        reason_codes=[{"code": act.action.upper(), "text": _REASONS[act.action]}],
    )
    yield from (step(each, "approved", approver=each.actor) for each in act.approvals)
    if act.done:
        last = act.approvals[-1]
        link = f"{last.chain}/{last.seq}"
        yield step(last, "executed", executed_action=action, tool_call_refs=[link])
        yield step(last, "outcome", outcome_ref=f"sha256:{sha256(last.to_line())}")


def _recorded(source: Event, kind: str, fields: dict[str, Any]) -> Recorded:
    statement = KINDS[kind].model_validate({"event": kind} | fields, context=STORED)
    return Recorded(statement, digest(statement), 0, source.at, source.actor, register_length=1)
