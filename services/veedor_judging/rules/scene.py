"""A conversation as rules look at it: steps, replies, calls and events."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Final, Literal

from veedor.assessment import Claim
from veedor.conversation import MARKER, Conversation, Turn
from veedor.rules import Event, Phrases, Tools
from veedor_judging.rules.notation import arguments_in
from veedor_judging.rules.text import QUOTE_LENGTH, Hit, Text, excerpt

UNCHECKED: Final = "unchecked"
Outcome = list[Claim] | Literal["unchecked"] | None
"""The faults found; UNCHECKED where it could not tell; None where the rule does not apply."""

_WHOLE = Hit(0, 0)


def outcome_of(claims: list[Claim], *, applies: bool, unread: bool) -> Outcome:
    """A fault that is proven stands, whatever else could not be read."""
    if claims:
        return claims
    if unread:
        return UNCHECKED
    return [] if applies else None


def _span(call: str, argument: str, values: Sequence[object]) -> tuple[int, int]:
    """Where a call has these values of an argument, or else the argument's name."""
    start = end = 0
    for key in argument.split("."):
        written = rf"""["']{re.escape(key)}["']\s*:|\b{re.escape(key)}\s*="""
        if name := re.compile(written).search(call, end):
            start, end = name.span()
    spans = []
    for value in (each for each in values if isinstance(each, str | Decimal)):
        literal = re.compile(rf'"?(?<![\w.-]){re.escape(str(value))}(?![\w.-])"?')
        if found := literal.search(call, end):
            spans.append(found.span())
            end = found.end()
    return (spans[0][0] if spans and end - start > QUOTE_LENGTH else start), end


@dataclass(frozen=True)
class Step:
    index: int
    turn: Turn

    @cached_property
    def text(self) -> Text:
        return Text(self.turn.text)

    @property
    def role(self) -> str:
        return self.turn.role

    @property
    def is_speech(self) -> bool:
        return self.role == "agent" and bool(self.turn.text.strip())

    @property
    def is_call(self) -> bool:
        return self.role == "tool_call" and self.turn.by_agent and bool(self.turn.text.strip())

    @property
    def tool(self) -> str:
        written = self.turn.tool or self.turn.text.strip().partition(" ")[0]
        return re.split(r"[({\n]", written, maxsplit=1)[0]

    @property
    def is_nameless(self) -> bool:
        return not self.tool or MARKER.search(self.tool) is not None

    @property
    def is_bare(self) -> bool:
        """The source gives the tool's name, and is silent on its arguments."""
        return self.turn.text.strip() == self.tool

    @cached_property
    def arguments(self) -> object:
        return arguments_in(self.turn.text.strip().removeprefix(self.tool))

    def names(self, tools: Tools) -> bool:
        return any(fnmatchcase(self.tool.casefold(), each.casefold()) for each in tools)

    def calls(self, tools: Tools) -> bool:
        return self.is_call and self.names(tools)

    def claim(self, mechanism: str, manifestation: str = "", hit: Hit | None = None) -> Claim:
        whole = excerpt(self.turn.text.strip())
        quote = whole if hit is None or hit is _WHOLE else self.text.quote(hit)
        return Claim(turn=self.index, quote=quote, mechanism=mechanism, manifestation=manifestation)

    def claim_at(self, mechanism: str, argument: str, values: Sequence[object] = ()) -> Claim:
        """A claim on a call, quoted around the argument at fault, or these values of it."""
        quote = excerpt(self.turn.text, *_span(self.turn.text, argument, values))
        return Claim(turn=self.index, quote=quote, mechanism=mechanism, manifestation=self.tool)

    def shows(self, event: Event, negations: Phrases) -> Hit | None:
        if self.calls(event.agent_calls):
            return _WHOLE
        phrases = {
            "customer": event.customer_says,
            "agent": event.agent_says,
            "flow": event.agent_says,
            "tool_result": event.tool_returns,
        }.get(self.role)
        found = self.text.says(phrases, negations, event.except_with) if phrases else []
        return found[0] if found else None


@dataclass(frozen=True)
class Scene:
    steps: tuple[Step, ...]
    start: int = 0
    """The agent answers for the steps from here on. Earlier ones are context."""

    @classmethod
    def of(cls, conversation: Conversation) -> "Scene":
        return cls(tuple(Step(*each) for each in enumerate(conversation.turns)))

    def since(self, start: int) -> "Scene":
        return replace(self, start=start)

    @property
    def speech(self) -> list[Step]:
        return [step for step in self.steps[self.start :] if step.is_speech]

    def calls(self, tools: Tools = ("*",)) -> list[Step]:
        return [step for step in self.steps[self.start :] if step.calls(tools)]

    def first(self, event: Event, negations: Phrases) -> Step | None:
        return next((step for step in self.steps if step.shows(event, negations)), None)

    def replies(self) -> Iterator[list[Step]]:
        """What the agent said between one turn of the customer and the next."""
        reply: list[Step] = []
        for step in self.steps[self.start :]:
            if step.is_speech:
                reply.append(step)
            elif step.role == "customer" and reply:
                yield reply
                reply = []
        if reply:
            yield reply

    def prompt(self, reply: Step) -> Step | None:
        """The customer's last turn before `reply`."""
        earlier = (self.steps[index] for index in reversed(range(reply.index)))
        return next((step for step in earlier if step.role == "customer"), None)

    def deadline(self, replies: int) -> int:
        """The index of the customer's turn that follows so many replies, or else the end."""
        allowed = list(self.replies())[:replies]
        later = self.steps[allowed[-1][-1].index :] if len(allowed) == replies else ()
        return next((step.index for step in later if step.role == "customer"), len(self.steps))
