"""A decision's events in the order in which they happened, and what governed it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, TypeVar, cast

from veedor_decisions import events as e
from veedor_decisions.chains import Recorded
from veedor_decisions.register import Register, Version
from veedor_decisions.values import TIERS, Classification, Tier

S = TypeVar("S", bound=e.Step)

_RANK = {kind: rank for rank, kind in enumerate(e.KINDS)}
_NOBODY = ("", "na", "nan", "none", "null", "undefined", "unknown", "tbd")
_PUNCTUATION = re.compile(r"(?<!\d)[\W_]+|[\W_]+(?!\d)")


@dataclass(frozen=True)
class File:
    """One that the reviewer holds."""

    path: str
    """With slashes."""
    sha256: str
    named: bool = True
    """False for one that merely lies in a folder that was given."""
    spellings: tuple[str, ...] = ()
    """How its path could stand in a masked reference. With none, only its hash is compared."""


class Successor(NamedTuple):
    """A decision that supersedes another."""

    name: str
    since: datetime | None
    """None if it was declined, or is erased."""


@dataclass(frozen=True)
class Case:
    recorded: Sequence[Recorded]
    register: Register
    files: Sequence[File] | None = None
    superseded_by: Sequence[Successor] = ()
    supersedes_known: bool = True
    superseded_opened: datetime | None = None
    """When the decision that this one supersedes was opened."""
    fault: str | None = None

    @cached_property
    def ordered(self) -> list[Recorded]:
        """The order of arrival counts for nothing. Within an instant, the states give it."""
        ordered: list[Recorded] = []
        state = None
        for _, group in groupby(sorted(self.recorded, key=_order), lambda each: step_of(each).at):
            left = list(group)
            while left:
                fitting = (each for each in left if step_of(each).from_state in (None, state))
                left.remove(following := next(fitting, left[0]))
                ordered.append(following)
                state = step_of(following).leads_to or state
        return ordered

    @cached_property
    def steps(self) -> list[e.Step]:
        return list(map(step_of, self.ordered))

    def all(self, kind: type[S]) -> list[S]:
        return [step for step in self.steps if isinstance(step, kind)]

    def record_of(self, step: e.Step) -> Recorded:
        return next(each for each in self.ordered if each.statement is step)

    @cached_property
    def opened(self) -> e.Opened | None:
        return next(iter(self.all(e.Opened)), None)

    @property
    def classification(self) -> Classification:
        return (self.opened and self.opened.classification) or "restricted"

    @cached_property
    def proposed(self) -> e.Proposed | None:
        return next(iter(self.all(e.Proposed)), None)

    @cached_property
    def inputs(self) -> list[e.InputRef]:
        return [each for step in self.all(e.Sourced) for each in step.input_refs]

    @cached_property
    def outcome(self) -> e.Outcome | None:
        return next(reversed(self.all(e.Outcome)), None)

    @cached_property
    def unconfirmed(self) -> list[e.Executed]:
        """An outcome from before an attempt says nothing of what that attempt left."""
        return [s for s in self.all(e.Executed) if self.outcome is None or s.at > self.outcome.at]

    @cached_property
    def governing(self) -> Register:
        """As it stood when the proposal was recorded."""
        length = self.record_of(self.proposed).register_length if self.proposed else 0
        return self.register.as_of(length)

    @cached_property
    def policy(self) -> Version[e.Policy] | None:
        return self.policy_in(self.governing)

    @cached_property
    def component(self) -> Version[e.Component] | None:
        return self.component_in(self.governing)

    def policy_in(self, register: Register) -> Version[e.Policy] | None:
        if not (proposed := self.proposed) or not proposed.policy_id:
            return None
        versions = register.policies(proposed.at, proposed.policy_id)
        return next(
            (v for v in versions if v.terms.policy_version == proposed.policy_version), None
        )

    def component_in(self, register: Register) -> Version[e.Component] | None:
        if not (proposed := self.proposed) or not proposed.model_or_rule_version:
            return None
        return next(iter(register.components(proposed.at, proposed.model_or_rule_version)), None)

    @cached_property
    def action_names(self) -> set[str]:
        executed = (step.executed_action for step in self.all(e.Executed))
        actions = (self.proposed and self.proposed.proposed_action, *executed)
        return {action.name for action in actions if action}

    @cached_property
    def writes(self) -> list[e.Executed | e.Outcome]:
        """The writes that were tried. With none on record, an outcome may yet show one."""
        shown = [step for step in self.all(e.Outcome) if step.result != "not_written"]
        return [*self.all(e.Executed)] or [*shown[:1]]

    @cached_property
    def written(self) -> bool:
        """The system of record has the last word over the tool."""
        shown = any(step.result != "not_written" for step in self.all(e.Outcome))
        return shown or any(step.succeeded for step in self.unconfirmed)

    @cached_property
    def declined(self) -> bool:
        """A reviewer who agrees lifts no rejection."""
        words = [s for s in self.steps if isinstance(s, e.Approved | e.Rejected | e.Reviewed)]
        rulings = [step for step in words if not isinstance(step, e.Reviewed)]
        return not self.writes and any(map(objects, (*words[-1:], *rulings[-1:])))

    @cached_property
    def stated_tier(self) -> Tier | None:
        return self.opened.tier if self.opened else None

    @cached_property
    def tier(self) -> Tier:
        """The highest that anything calls for. An action that nothing rates is sensitive."""
        rated = self.policy.terms.actions if self.policy else {}
        otherwise = self.stated_tier or "sensitive_action"
        tiers: list[Tier] = [rated.get(name, otherwise) for name in self.action_names]
        tiers += [self.stated_tier or TIERS[0]] if tiers else [otherwise]
        tiers += ["reversible_write"] if self.writes else []
        return max(tiers, key=TIERS.index)

    @cached_property
    def requesters(self) -> set[str]:
        """Whoever asked for it, and whoever or whatever proposed the action."""
        actors = [step.actor for step in (self.opened, self.proposed) if step]
        return persons([*actors, self.proposed.model_or_rule_version if self.proposed else None])

    def before(self, kind: type[S], moment: datetime | None) -> list[S]:
        return [step for step in self.all(kind) if moment is None or step.at <= moment]


def step_of(recorded: Recorded) -> e.Step:
    return cast(e.Step, recorded.statement)


def objects(step: e.Step) -> bool:
    return isinstance(step, e.Rejected) or (isinstance(step, e.Reviewed) and not step.agreed)


def _order(recorded: Recorded) -> tuple[datetime, int, str]:
    step = step_of(recorded)
    return step.at, _RANK[step.event], step.model_dump_json()


def staff_id(name: str | None) -> str:
    """Capitals, accents and spacing do not make another id."""
    letters = unicodedata.normalize("NFKD", name or "").casefold()
    return "".join(c for c in letters if not (unicodedata.combining(c) or c.isspace()))


def person(name: str | None) -> str:
    """Nor does punctuation make a second person, unless it parts two numbers."""
    return re.sub(r"[\W_]+", "-", _PUNCTUATION.sub("", staff_id(name)))


def is_named(name: str | None) -> bool:
    """Exports write such things as N/A where a field is empty."""
    return person(name) not in _NOBODY


def persons(names: Iterable[str | None]) -> set[str]:
    return {person(name) for name in names if name}
