"""All that a reconstruction can say: a stable code, its class of evidence and a sentence.

A gap fails the reviewer's test. What is unchecked, and a note, do not.
"""

from datetime import datetime
from typing import Literal

from veedor.conversation import Instant
from veedor.model import Model

Evidence = Literal["record", "source", "execution", "authority", "outcome"]
"""The four classes, and the record that holds them."""
Weight = Literal["gap", "unchecked", "note"]

_SENTENCES: dict[tuple[Evidence, Weight], dict[str, str]] = {
    ("record", "gap"): {
        "record_damaged": "The record was changed or damaged after it was written.",
        "record_erased": "The decision's contents were erased, so it cannot be reconstructed.",
        "opening_missing": "No event opens the decision.",
        "field_missing": "The envelope lacks a field that every decision needs.",
        "tier_missing": "No tier is stated, so the policy's applies, or else the highest.",
        "tier_understated": "The stated tier is lower than the action calls for.",
        "time_in_future": "An event states a time later than that at which it was recorded.",
    },
    ("record", "unchecked"): {
        "tier_unconfirmed": "No registered policy rates the action, so the tier is as stated.",
    },
    ("record", "note"): {
        "retention_missing": "No retention is stated, so it is kept until the client is purged.",
        "register_changed_later": "A later entry in the register differs, and does not govern.",
    },
    ("source", "gap"): {
        "inputs_missing": "No input is on record.",
        "input_unidentified": "An input lacks its hash, its version or one of its times.",
        "input_changed": "An input has changed: its hash is not the one on record.",
        "input_too_late": "An input was observed after the decision was proposed.",
        "file_unmatched": "What was given to check matches no input, by name or by hash.",
        "source_not_verified": "A source was not verified independently before the action.",
        "source_refuted": "A source was checked and found to be wrong.",
        "verifier_is_requester": "A source was verified by the requester.",
    },
    ("source", "unchecked"): {
        "input_not_given": "No file was given for an input, so its hash was not checked.",
    },
    ("source", "note"): {
        "hash_limit": "A hash proves that a source did not change, not that it was right.",
        "input_not_yet_effective": "An input took effect only after the decision was proposed.",
    },
    ("execution", "gap"): {
        "proposal_missing": "No action was proposed.",
        "withdrawn_before_write": "Its policy or component was suspended or retired in mid-course.",
        "policy_not_in_force": "The policy was not in force when the action was proposed.",
        "component_not_in_force": "The model or rule was not in force when it proposed the action.",
        "action_not_in_policy": "The policy does not provide for the action.",
        "reason_missing": "No reason is given, or one has no readable text.",
        "reason_unknown": "A reason's code is not among the policy's.",
        "rule_differs": "The declared rule, run again, gives another result.",
        "rule_fact_missing": "The declared rule needs a fact that the inputs do not clearly give.",
        "transitions_broken": "The run of transitions is broken.",
        "execution_missing": "The outcome shows a write, and no execution is on record.",
        "execution_differs": "The action carried out is not the one proposed.",
        "tool_calls_missing": "An execution names no tool call.",
        "written_twice": "The action was carried out more than once.",
    },
    ("execution", "unchecked"): {
        "rule_not_declared": "No rule is declared for the component, so none was run again.",
        "rule_fact_masked": "The declared rule was not run again: it compares a masked value.",
        "action_masked_by_sender": "The sender masked a parameter, so two that differ can match.",
        "execution_not_stated": "An execution does not state its action, so it was not compared.",
    },
    ("execution", "note"): {
        "rule_agrees": "The declared rule, run again on the stated facts, gives the same action.",
        "untested": "The register lists no test of the policy, or of the model or rule.",
        "ended_before_write": "A version that governs it ended before the write.",
    },
    ("authority", "gap"): {
        "approval_missing": "No approval by a named approver is on record.",
        "approval_expired": "The approval had expired when the action was carried out.",
        "approval_too_late": "The approval was given after the action was carried out.",
        "approval_too_early": "The approval was given before the action was proposed.",
        "approval_of_another_action": "The approval is of another action than the one carried out.",
        "approval_withdrawn": "The action was carried out after it had been rejected.",
        "approver_is_requester": "The approver is the requester.",
        "approver_is_executor": "The approver also carried out the action.",
        "approver_not_authorised": "The approver is not among those whom the policy names.",
        "review_missing": "No review by a named reviewer came between proposal and action.",
        "review_disagreed": "A reviewer did not agree.",
        "reviewer_is_requester": "The reviewer is the requester.",
        "written_without_authority": "Written without authority: it lacks what its tier demands.",
    },
    ("authority", "unchecked"): {
        "approvers_not_listed": "No registered policy names approvers, so any was accepted.",
    },
    ("authority", "note"): {
        "rejection_overruled": "The action was approved after it had been rejected.",
        "self_approved": "The approver is the requester, which this tier allows.",
        "objection_after_write": "A rejection or a disagreement came after the write.",
        "review_overruled": "A reviewer did not agree, and this tier needs no review.",
        "approval_recorded_late": "The approval was recorded later than the action that it covers.",
    },
    ("outcome", "gap"): {
        "outcome_missing": "The outcome is missing: nothing shows what the system of record holds.",
        "outcome_contradicts": "The outcome contradicts what the execution reported.",
        "right_but_not_written": "Right but not written: approved, with no write on record.",
        "superseded_unknown": "The decision that this one supersedes is not on record.",
        "written_after_superseded": "It was carried out after another decision superseded it.",
        "superseded_is_later": "The decision that this one supersedes was opened after it.",
    },
    ("outcome", "note"): {
        "superseded": "A later decision supersedes this one.",
        "appealed": "The decision was appealed.",
        "reversed": "The write was reversed.",
    },
}
CODES = {
    code: (evidence, weight, sentence)
    for (evidence, weight), sentences in _SENTENCES.items()
    for code, sentence in sentences.items()
}


class Finding(Model):
    code: str
    evidence: Evidence
    weight: Weight
    sentence: str
    detail: str | None = None
    """A field, a code, a version or a staff id, and never a classified value."""
    input: int | None = None
    """Its position in `input_refs`."""
    at: Instant | None = None
    """The stated time of the event concerned."""


def found(
    code: str, detail: str | None = None, *, input: int | None = None, at: datetime | None = None
) -> Finding:
    evidence, weight, sentence = CODES[code]
    about = {"detail": detail, "input": input, "at": at}
    said = {"code": code, "evidence": evidence, "weight": weight, "sentence": sentence}
    return Finding.model_validate(said | about)
