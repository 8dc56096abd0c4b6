"""What a client states: the events of a decision, and the entries of its register.

Little is required. Evidence that is incomplete, or shows misconduct, is still evidence.
"""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import BeforeValidator, Field, StrictBool, model_validator

from veedor.model import Model
from veedor_decisions.rules import Row
from veedor_decisions.values import (
    Classification,
    End,
    Hash,
    Name,
    Ref,
    Retention,
    Standing,
    Start,
    Text,
    Tier,
    Time,
    Values,
)

_MOST = 50
_NO_END = "9999-12-31"
"""As systems of record write it."""


class _Typed(Model):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: object) -> object:
        """A blank is an absence, except where absence would stand for something, such as true."""
        if not isinstance(given, dict):
            return given
        optional = {
            name
            for name, field in cls.model_fields.items()
            if field.default_factory or field.default in (None, ())
        }
        return {k: v for k, v in given.items() if not (k in optional and _is_blank(k, v))}


def _is_blank(field: str, value: object) -> bool:
    if field in ("expires_at", "in_force_until") and str(value).startswith(_NO_END):
        return True
    return value is None or (isinstance(value, str) and not value.strip())


class InputRef(_Typed):
    ref: Ref
    hash: Hash | None = None
    version: Name | None = None
    observed_at: Time | None = None
    effective_at: Start | None = None
    facts: Values = Field(default_factory=dict)
    """What the sender read from it, for a declared rule."""


class CheckedRef(Model):
    ref: Ref
    hash: Hash


class Action(_Typed):
    name: Name
    parameters: Values = Field(default_factory=dict)


class Reason(_Typed):
    code: Name
    text: Text | None = None


def _or_just(field: str) -> BeforeValidator:
    return BeforeValidator(lambda value: {field: value} if isinstance(value, str) else value)


AnyAction = Annotated[Action, _or_just("name")]
Refs = Annotated[tuple[Ref, ...], Field(max_length=_MOST)]


class Step(_Typed):
    """Something that happened to a decision."""

    STATE: ClassVar[str | None] = None
    """Where it leaves the decision, unless `to_state` says otherwise."""
    event: str
    decision_id: Ref
    at: Time
    """When it happened, as stated. The chain has the time at which it was recorded."""
    event_id: Ref | None = None
    """Needed only to tell apart two events of one kind at one instant."""
    from_state: Name | None = None
    to_state: Name | None = None
    note: Text | None = None

    @property
    def leads_to(self) -> str | None:
        return self.to_state or self.STATE

    def identity(self) -> list[object]:
        return [self.event_id] if self.event_id else [self.event, self.at.isoformat()]


class _Once(Step):
    def identity(self) -> list[object]:
        return [None, self.event]


class Opened(_Once):
    STATE = "opened"
    event: Literal["opened"]
    object_ref: Ref | None = None
    tier: Tier | None = None
    actor: Name | None = None
    """Who asked for it."""
    supersedes: Ref | None = None
    appeal_ref: Ref | None = None
    classification: Classification | None = None
    retention: Retention | None = None


class Sourced(Step):
    event: Literal["sourced"]
    input_refs: tuple[InputRef, ...] = Field(min_length=1, max_length=_MOST)

    def identity(self) -> list[object]:
        refs = [] if self.event_id else sorted(each.ref for each in self.input_refs)
        return [*super().identity(), *refs]


class Proposed(_Once):
    STATE = "proposed"
    event: Literal["proposed"]
    actor: Name | None = None
    policy_id: Name | None = None
    policy_version: Name | None = None
    model_or_rule_version: Name | None = None
    proposed_action: AnyAction
    reason_codes: tuple[Annotated[Reason, _or_just("code")], ...] = Field((), max_length=_MOST)
    tool_call_refs: Refs = ()


class Verified(Step):
    """Someone checked these sources by other means than reading them."""

    event: Literal["verified"]
    verifier: Name | None = None
    input_refs: tuple[CheckedRef, ...] = Field(min_length=1, max_length=_MOST)
    confirmed: StrictBool = True

    def identity(self) -> list[object]:
        refs = [] if self.event_id else sorted(each.ref for each in self.input_refs)
        return [*super().identity(), *refs]


class Reviewed(Step):
    STATE = "reviewed"
    event: Literal["reviewed"]
    reviewer: Name | None = None
    agreed: StrictBool = True


class Approved(Step):
    STATE = "approved"
    event: Literal["approved"]
    approver: Name | None = None
    approved_action: AnyAction | None = None
    """The proposed one, if left out."""
    expires_at: End | None = None


class Rejected(Step):
    """It also withdraws any approval that came before."""

    STATE = "rejected"
    event: Literal["rejected"]
    approver: Name | None = None


class Executed(Step):
    event: Literal["executed"]
    actor: Name | None = None
    executed_action: AnyAction | None = None
    tool_call_refs: Refs = ()
    succeeded: StrictBool = True

    @property
    def leads_to(self) -> str:
        return self.to_state or ("executed" if self.succeeded else "failed")


class Outcome(Step):
    """What the system of record shows, as against what the tool answered."""

    STATE = "closed"
    event: Literal["outcome"]
    outcome_ref: Ref | None = None
    result: Literal["written", "not_written", "reversed"] = "written"


class Appealed(Step):
    event: Literal["appealed"]
    appeal_ref: Ref


class Moved(Step):
    event: Literal["transition"]
    to_state: Name


class Terms(_Typed):
    """A version of something in the register. It never changes, but for its state."""

    owner: Name
    state: Standing = "active"
    in_force_from: Start
    in_force_until: End | None = None
    tests: Refs = ()


class _OfPolicy(Model):
    event: str
    policy_id: Name
    policy_version: Name

    @property
    def subject(self) -> tuple[str, ...]:
        return self.policy_id, self.policy_version


class _OfComponent(Model):
    event: str
    model_or_rule_version: Name

    @property
    def subject(self) -> tuple[str, ...]:
        return (self.model_or_rule_version,)


class Policy(Terms, _OfPolicy):
    event: Literal["policy"]
    actions: dict[Name, Tier] = Field(default_factory=dict, max_length=100)
    """Those that it allows, each with its tier."""
    approvers: tuple[Name, ...] = Field((), max_length=200)
    reason_codes: tuple[Name, ...] = Field((), max_length=200)


class Component(Terms, _OfComponent):
    event: Literal["component"]
    rule: tuple[Row, ...] = Field((), max_length=100)
    """Empty for a model, which cannot be run again."""


class Change(Model):
    state: Standing
    at: Start


class PolicyChanged(Change, _OfPolicy):
    event: Literal["policy_state"]


class ComponentChanged(Change, _OfComponent):
    event: Literal["component_state"]


AnyStep = (
    Opened
    | Sourced
    | Proposed
    | Verified
    | Reviewed
    | Approved
    | Rejected
    | Executed
    | Outcome
    | Appealed
    | Moved
)
"""In the order in which events of one instant are taken to have happened."""
Entry = Policy | Component | PolicyChanged | ComponentChanged
Statement = AnyStep | Entry
KINDS: dict[str, type[Statement]] = {
    get_args(kind.model_fields["event"].annotation)[0]: kind for kind in get_args(Statement)
}


def identity_of(statement: Statement) -> list[object]:
    """Two statements that share this, in one decision or register, must say the same."""
    if isinstance(statement, Step):
        return statement.identity()
    when = [statement.at.isoformat()] if isinstance(statement, Change) else []
    return [statement.event, *statement.subject, *when]
