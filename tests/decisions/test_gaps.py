"""Each fault is named, and nothing else is."""

import random

import pytest

from tests.conftest import ROOT
from tests.decisions.story import IBAN, ID, OTHER_IBAN, codes, paying, read, send, story, told
from veedor_decisions import api
from veedor_decisions.rules import Row, run

UNAUTHORISED = "written_without_authority"
LATER = "2025-03-05T09:00:00Z"
MEANWHILE = "2025-03-04T15:00:00Z"
VERSION = {"policy_id": "supplier-bank-changes", "policy_version": "3"}
UNSTATED = {"from_state": None}
UNKNOWN_SOURCE = {"ref": "call-back.txt", "hash": "ab" * 32}
NO_WRITE = {"executed": None, "outcome": None}
UNCONTROLLED = {"verified": None, "reviewed": None, "approved": None}
REVERSIBLE = {
    "policy": {"actions": {"change_bank_account": "reversible_write"}, "approvers": []},
    "opened": {"tier": "reversible_write"},
    "verified": None,
    "reviewed": None,
}


def source(**fields):
    """A further input."""
    first = story()[3]
    return first | {"at": "2025-03-04T09:04:00Z", "input_refs": [first["input_refs"][0] | fields]}


def event(kind, at, **fields):
    return {"event": kind, "at": at} | fields


def rule(**when):
    return {"rule": [{"when": when, "then": "change_bank_account"}, {"then": "refer_to_treasury"}]}


def anyone(**changes):
    return story(policy={"approvers": []}, **changes)


PLANTED = [
    (story(source(hash="ab" * 32)), "input_changed source_not_verified"),
    (story(source(version=None)), "input_unidentified"),
    (
        story(source(ref="late", observed_at=MEANWHILE)),
        "input_too_late source_not_verified",
    ),
    (
        story(source(version="2", hash="ab" * 32, observed_at=MEANWHILE)),
        "input_changed input_too_late source_not_verified",
    ),
    (story(sourced=None), "inputs_missing rule_fact_missing"),
    (story(verified=None), "source_not_verified"),
    (story(verified={"at": LATER}), "source_not_verified"),
    (story(verified={"verifier": "clerk-17"}), "verifier_is_requester"),
    (story(verified={"confirmed": False}), "source_refuted"),
    (anyone(approved={"approver": " Clérk-17"}), f"approver_is_requester {UNAUTHORISED}"),
    (anyone(approved={"approver": "Clerk 17"}), f"approver_is_requester {UNAUTHORISED}"),
    (story(approved={"approver": "controller02"}), f"approver_not_authorised {UNAUTHORISED}"),
    (anyone(proposed={"actor": "controller-02"}), f"approver_is_requester {UNAUTHORISED}"),
    (
        story(event("approved", "2025-03-04T13:00:00Z", approver="clerk-17")),
        "approver_is_requester approver_not_authorised",
    ),
    (story(executed={"actor": "controller-02"}), f"approver_is_executor {UNAUTHORISED}"),
    (story(approved={"approver": "intern-01"}), f"approver_not_authorised {UNAUTHORISED}"),
    (story(approved={"approver": None}), f"approval_missing {UNAUTHORISED}"),
    (story(approved=None), f"approval_missing transitions_broken {UNAUTHORISED}"),
    (story(approved={"expires_at": "2025-03-04"}), f"approval_expired {UNAUTHORISED}"),
    (story(approved={"at": LATER}), f"approval_too_late transitions_broken {UNAUTHORISED}"),
    (
        story(approved={"at": "2025-03-04T09:04:00Z"}),
        f"approval_too_early transitions_broken {UNAUTHORISED}",
    ),
    (
        story(approved={"approved_action": paying(OTHER_IBAN)}),
        f"approval_of_another_action {UNAUTHORISED}",
    ),
    (
        story(executed={"executed_action": paying(OTHER_IBAN)}, approved={"approved_action": None}),
        f"approval_of_another_action execution_differs {UNAUTHORISED}",
    ),
    (
        story(
            event("rejected", "2025-03-04T15:00:00Z", approver="controller-05"), executed=UNSTATED
        ),
        f"approval_withdrawn {UNAUTHORISED}",
    ),
    (story(reviewed=None, approved=UNSTATED), f"review_missing {UNAUTHORISED}"),
    (story(reviewed={"reviewer": "N/A"}), f"review_missing {UNAUTHORISED}"),
    (anyone(approved={"approver": "null"}), f"approval_missing {UNAUTHORISED}"),
    (story(verified={"verifier": "-"}), "source_not_verified"),
    (story(opened={"actor": "Unknown"}), "field_missing"),
    (
        story(event("reviewed", "2025-03-04T11:30:00Z", agreed=False)),
        f"review_disagreed {UNAUTHORISED}",
    ),
    (
        story(event("verified", MEANWHILE, confirmed=False, input_refs=[UNKNOWN_SOURCE])),
        "source_refuted",
    ),
    (
        story(
            event("executed", MEANWHILE, succeeded=False, tool_call_refs=["erp:call/1"]),
            event("outcome", "2025-03-04T15:01:00Z", outcome_ref="revision/14"),
            executed=UNSTATED,
        ),
        "outcome_contradicts",
    ),
    (
        story(event("outcome", LATER, outcome_ref="revision/17"), outcome={"result": "reversed"}),
        "execution_missing",
    ),
    (story(reviewed={"agreed": False}), f"review_disagreed {UNAUTHORISED}"),
    (story(reviewed={"reviewer": "clerk-17"}), f"reviewer_is_requester {UNAUTHORISED}"),
    (story(policy={"in_force_until": "2025-03-03"}), "policy_not_in_force"),
    (story(policy={"in_force_from": "2025-03-05"}), "policy_not_in_force"),
    (story(policy={"in_force_from": "2026-01-01"}), "policy_not_in_force"),
    (story(policy={"state": "draft"}), "policy_not_in_force"),
    (story(proposed={"policy_version": 2}), "policy_not_in_force"),
    (
        story(
            story()[0] | {"policy_version": "4", "in_force_from": "2025-03-01"},
            policy={"in_force_until": None},
        ),
        "policy_not_in_force",
    ),
    (story(proposed={"policy_id": None}), "field_missing"),
    (story(component=None), "component_not_in_force"),
    (story(policy={"actions": {"other": "recommendation"}}), "action_not_in_policy"),
    (story(proposed={"reason_codes": ["HOLDER_MATCHES"]}), "reason_missing"),
    (story(policy={"reason_codes": ["HOLDER_MATCHES"]}), "reason_unknown"),
    (story(component=rule(days_since_last_change={"above": 412})), "rule_differs"),
    (story(component=rule(called_back=True)), "rule_fact_missing"),
    (story(source(facts={"holder_matches": False}, version="2")), "rule_fact_missing"),
    (story(executed={"from_state": "reviewed"}), "transitions_broken"),
    (story(executed={"tool_call_refs": None}), "tool_calls_missing"),
    (story(executed=None, outcome=UNSTATED), "execution_missing"),
    (story(story()[10] | {"at": "2025-03-05T08:01:00Z"} | UNSTATED), "written_twice"),
    (story(outcome=None), "outcome_missing"),
    (story(outcome={"outcome_ref": " "}), "outcome_missing"),
    (story(outcome={"at": "2999-01-01T00:00:00Z"}), "time_in_future"),
    (story(**NO_WRITE), "outcome_missing right_but_not_written"),
    (story(outcome={"result": "not_written"}), "outcome_contradicts right_but_not_written"),
    (
        story(executed={"succeeded": False}, outcome={"result": "not_written"}),
        "right_but_not_written",
    ),
    (story(approved={"approver": "x"}, **NO_WRITE), "approver_not_authorised outcome_missing"),
    (story(opened={"supersedes": "bank-change-0001"}), "superseded_unknown"),
    (story(opened=None, proposed=UNSTATED), "opening_missing tier_missing"),
    (
        story(proposed=None, reviewed=UNSTATED, **NO_WRITE),
        "proposal_missing outcome_missing",
    ),
    (story(opened={"actor": None}), "field_missing"),
    (
        story(opened={"tier": "recommendation"}, verified=None),
        "tier_understated source_not_verified",
    ),
    (
        story(opened={"tier": None}, policy={"actions": {}}, verified=None),
        "tier_missing source_not_verified",
    ),
    (
        story(
            opened={"tier": "recommendation"},
            policy={"actions": {}},
            executed=UNSTATED,
            **UNCONTROLLED,
        ),
        f"tier_understated approval_missing {UNAUTHORISED}",
    ),
]


@pytest.mark.parametrize(("events", "gaps"), PLANTED, ids=[gaps.split()[0] for _, gaps in PLANTED])
async def test_a_planted_fault_is_recorded_and_named(front, events, gaps):
    shown = await told(front, events)
    assert (codes(shown.gaps), shown.ok) == (set(gaps.split()), False)
    for status in (UNAUTHORISED, "right_but_not_written"):
        assert (shown.status == status) == (status in gaps)


SOUND = [
    (story(), "written", ""),
    (story(source(observed_at=MEANWHILE)), "written", ""),
    (anyone(approved={"approver": "clerk-1-7"}), "written", "approvers_not_listed"),
    (story(executed={"executed_action": paying(IBAN.replace(" ", ""))}), "written", ""),
    (story(approved={"expires_at": "2025-03-05"}), "written", ""),
    (story(executed={"executed_action": None}), "written", "execution_not_stated"),
    (story(component={"rule": []}), "written", "rule_not_declared"),
    (
        story(source(facts={"iban": IBAN}), component=rule(iban=IBAN)),
        "written",
        "rule_fact_masked",
    ),
    (
        story(
            proposed={"proposed_action": paying("ES** **** 1332")},
            approved={"approved_action": None},
            executed={"executed_action": paying("ES** **** 1332")},
        ),
        "written",
        "action_masked_by_sender",
    ),
    (story(event("outcome", LATER, outcome_ref="revision/16", result="reversed")), "reversed", ""),
    (story(event("rejected", LATER, approver="controller-02"), **NO_WRITE), "declined", ""),
    (
        story(event("rejected", MEANWHILE), event("reviewed", LATER, reviewer="x"), **NO_WRITE),
        "declined",
        "",
    ),
    (
        story(
            event("rejected", LATER, approver="controller-02"),
            opened={"tier": "recommendation"},
            policy={"actions": {}},
            **UNCONTROLLED | NO_WRITE,
        ),
        "declined",
        "tier_unconfirmed",
    ),
    (
        story(approved={"approver": "clerk-17"} | UNSTATED, **REVERSIBLE),
        "written",
        "approvers_not_listed",
    ),
    (
        story(
            opened={"tier": "recommendation"}, policy={"actions": {}}, **UNCONTROLLED, **NO_WRITE
        ),
        "recommended",
        "tier_unconfirmed",
    ),
]


@pytest.mark.parametrize(("events", "status", "unchecked"), SOUND)
async def test_a_sound_decision_says_what_was_not_checked(front, events, status, unchecked):
    shown = await told(front, events)
    assert (shown.gaps, shown.ok, shown.status) == ((), True, status)
    assert codes(shown.unchecked) == {"input_not_given", *unchecked.split()}
    assert "hash_limit" in codes(shown.notes)


@pytest.mark.parametrize(
    ("approver", "status"), [("controller-02", "unconfirmed"), ("intern-01", UNAUTHORISED)]
)
async def test_an_outcome_from_before_a_retry_does_not_deny_its_write(front, approver, status):
    failed = event("executed", MEANWHILE, succeeded=False, tool_call_refs=["erp:call/1"])
    seen = {"at": "2025-03-04T15:01:00Z", "result": "not_written"} | UNSTATED
    events = story(failed, outcome=seen, executed=UNSTATED, approved={"approver": approver})
    assert (await told(front, events)).status == status


async def test_a_file_is_not_held_against_its_namesake_in_another_folder(front):
    async def gaps(path, sha256):
        shown = await read(front, files=[api.File(path, sha256)])
        return [gap.input for gap in shown.gaps if gap.code == "input_changed"]

    await send(front, story(source(ref="branch/change-request.txt", hash="ab" * 32)))
    assert await gaps("branch/change-request.txt", "ab" * 32) == []
    assert await gaps("held/change-request.txt", "ab" * 32) == []
    assert await gaps("sources/change-request.txt", "ab" * 32) == [0]
    assert await gaps("branch/change-request.txt", "cd" * 32) == [3]
    assert await gaps("held/change-request.txt", "cd" * 32) == [0, 3]


async def test_a_suspension_between_proposal_and_write_is_a_gap(front):
    shown = await told(front, story(event("policy_state", MEANWHILE, state="suspended", **VERSION)))
    (gap,) = (each for each in shown.gaps if each.code == "withdrawn_before_write")
    assert (shown.ok, gap.detail) == (False, "supplier-bank-changes 3: suspended")


async def test_a_suspension_backdated_past_the_proposal_counts_against_a_later_write(front):
    events = story()
    await send(front, events[:10])
    await send(front, [event("policy_state", "2025-03-04", state="suspended", **VERSION)])
    assert codes((await told(front, events[10:])).gaps) == {"withdrawn_before_write"}


async def test_a_change_of_state_of_a_mistyped_version_is_refused(front):
    mistyped = event("policy_state", MEANWHILE, state="suspended", **VERSION)
    with pytest.raises(api.BadEvent, match="event 13: the register has no such version"):
        await send(front, story(mistyped | {"policy_version": "3.0"}))


NOTED = {
    "ended_before_write": story(policy={"in_force_until": "2025-03-04"}),
    "objection_after_write": story(event("rejected", LATER, approver="controller-05")),
    "review_overruled": story(
        event("reviewed", MEANWHILE, reviewer="treasury-03", agreed=False),
        approved=UNSTATED,
        executed=UNSTATED,
        **REVERSIBLE,
    ),
}


@pytest.mark.parametrize("note", NOTED)
async def test_what_is_no_gap_and_would_give_a_reviewer_pause_is_noted(front, note):
    shown = await told(front, NOTED[note])
    assert shown.ok and codes(shown.notes) & set(NOTED) == {note}


async def test_a_write_that_a_later_outcome_denies_was_not_reversed(front):
    denied = event("outcome", LATER, outcome_ref="revision/14", result="not_written")
    shown = await told(front, story(denied, executed={"succeeded": False}))
    assert (shown.status, codes(shown.gaps)) == ("unconfirmed", {"outcome_contradicts"})


@pytest.mark.parametrize(
    ("opened", "more", "first", "second"),
    [
        (MEANWHILE, [], {"written_after_superseded"}, False),
        (MEANWHILE, [event("rejected", MEANWHILE, approver="controller-05")], set(), False),
        (LATER, [], set(), False),
        ("2025-03-01T00:00:00Z", [], set(), True),
    ],
)
async def test_supersession_is_held_to_its_times(front, opened, more, first, second):
    events = [event("opened", opened, supersedes=ID), *more]
    await send(front, [*story(), *(each | {"decision_id": "next"} for each in events)])
    assert codes((await read(front)).gaps) == first
    assert ("superseded_is_later" in codes((await read(front, "next")).gaps)) == second


async def test_two_approvals_of_one_instant_are_told_how_to_differ(front):
    with pytest.raises(api.Conflict, match="give it an event_id"):
        await send(front, story(story()[9] | {"approver": "controller-05"}))


async def test_events_may_come_in_any_order_and_keep_both_times(front):
    events = story()
    late = random.Random(3).sample(events[2:], len(events) - 2)
    for each in (*events[:2], *late):
        await send(front, [each])
    shown = await read(front)
    assert shown.ok and [m.event for m in shown.timeline] == [e["event"] for e in events[2:]]
    arrived = sorted(shown.timeline, key=lambda moment: moment.recorded_at)
    assert [f"{m.at:%FT%TZ}" for m in arrived] == [each["at"] for each in late]


async def test_events_of_one_instant_follow_their_states(front):
    moves = [("closed", "z"), ("z", "m"), ("m", "a")]
    more = [event("transition", LATER, event_id=b, from_state=a, to_state=b) for a, b in moves]
    shown = await told(front, story(*more))
    assert shown.ok and [each.to_state for each in shown.envelope.transitions][-3:] == [*"zma"]


async def test_a_later_change_in_the_register_rewrites_nothing(front):
    await send(front, story())
    await send(front, story(decision="unregistered", proposed={"policy_version": "9"}))
    retired = event("policy_state", "2025-02-01T00:00:00Z", state="retired", **VERSION)
    await send(front, [retired, story()[0] | {"policy_version": "9"}])
    await send(front, story(decision="afterwards"))
    first, second, third = [await read(front, each) for each in (ID, "unregistered", "afterwards")]
    assert first.ok and first.policy.state == "active"
    assert codes(second.gaps) == codes(third.gaps) == {"policy_not_in_force"}
    later = ["register_changed_later" in codes(each.notes) for each in (first, second, third)]
    assert later == [True, True, False]
    listed = await api.register(front, "local", api.OPERATOR)
    assert [each.state for each in listed.policies] == ["retired", "active"]
    with pytest.raises(api.Conflict, match="a further version"):
        await send(front, [story()[0] | {"approvers": ["clerk-17"]}])


async def test_a_correction_and_an_appeal_are_found(front):
    await send(front, story(event("appealed", LATER, appeal_ref="desk/881")))
    await send(front, story(decision="bank-change-0043", opened={"supersedes": ID}))
    first, second = await read(front), await read(front, "bank-change-0043")
    assert (first.superseded_by, first.envelope.appeal_ref) == (("bank-change-0043",), "desk/881")
    assert {"superseded", "appealed"} <= codes(first.notes)
    assert second.ok and second.envelope.supersedes == ID


@pytest.mark.parametrize(
    ("condition", "value", "expected"),
    [
        (1, 1.0, "yes"),
        (1, True, "fact_missing"),
        (True, "true", "fact_missing"),
        ({"none_of": [True]}, "true", "fact_missing"),
        ({"none_of": ["a"]}, "b", "yes"),
        ({"one_of": ["a", None]}, None, "yes"),
        ({"at_least": 0}, 0, "yes"),
        ({"above": 0, "at_most": 5}, 6, "no"),
        ({"below": 5}, "4", "fact_missing"),
        ({"none_of": ["a"]}, "[NAME_1]", "fact_masked"),
        ("__import__('os')", "a", "no"),
    ],
)
def test_a_rule_compares_like_with_like(condition, value, expected):
    result = run([Row(when={"x": condition}, then="yes"), Row(then="no")], {"x": value})
    assert (result.doubt or result.action) == expected


def test_the_manual_lists_every_code():
    manual = (ROOT / "docs" / "decisions.md").read_text(encoding="utf-8")
    assert [code for code in api.CODES if f"`{code}`" not in manual] == []
