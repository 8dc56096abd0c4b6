"""What a rubric can declare for code to check. docs/rubrics.md describes each kind.

A rule holds every phrase that it needs, so that replay does not depend on the library.
"""

import re
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from veedor.model import Model


def pattern_of(phrase: str) -> str | None:
    """The regular expression in a phrase that is written /between slashes/."""
    return phrase[1:-1] if len(phrase) > 1 and phrase[0] == phrase[-1] == "/" else None


def compile_pattern(pattern: str) -> Any:
    """RE2 takes linear time, whatever the pattern and the text."""
    import re2

    options = re2.Options()
    options.log_errors = False
    options.case_sensitive = False
    try:
        return re2.compile(f"(?m){pattern}", options)
    except re2.error as error:
        cause = error.args[0].decode("utf-8", "replace").replace("(?m)", "")
        raise ValueError(f"not a valid RE2 pattern ({cause})") from None


def _matchable(phrase: str) -> str:
    pattern = pattern_of(phrase)
    if pattern is None and not phrase.strip(" \t\n*.,"):
        raise ValueError("a phrase needs at least one word")
    if pattern is None and re.search(r"\\[bdsw]|\.\*|\(\w[\w ]*\||^/.+/[gim]+$", phrase):
        raise ValueError("a pattern goes between slashes, with nothing after the second")
    if pattern is None and re.search(r"\*\w", phrase):
        raise ValueError("* can only end a word; for anything else, write a /pattern/")
    if pattern is not None and compile_pattern(pattern).search("") is not None:
        raise ValueError("this pattern matches empty text, so it would match everything")
    return phrase


def _unambiguous(value: object) -> object:
    if isinstance(value, str) and re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}|.*,.*|.*\..*\..*", value):
        raise ValueError("write a number with no thousands separator, such as 1500 or 1500.50")
    return value


def _listed(value: object) -> object:
    return (value,) if isinstance(value, str) else value


def _listed_phrases(value: object) -> object:
    """`a, b` would be one phrase that nobody says, and its rule would pass everything."""
    if isinstance(value, str) and "," in value and pattern_of(value) is None:
        raise ValueError("write several phrases as a list, [a, b]; one phrase needs no comma")
    return _listed(value)


def _tool_name(name: str) -> str:
    if not re.fullmatch(r"[^\s,]+", name):
        raise ValueError("a tool's name has no spaces or commas; write several as a list")
    return name


Phrases = Annotated[
    tuple[Annotated[str, AfterValidator(_matchable)], ...], BeforeValidator(_listed_phrases)
]
Tools = Annotated[tuple[Annotated[str, AfterValidator(_tool_name)], ...], BeforeValidator(_listed)]
Values = Annotated[tuple[str, ...], BeforeValidator(_listed)]
SomePhrases = Annotated[Phrases, Field(min_length=1)]
SomeTools = Annotated[Tools, Field(min_length=1)]
Amount = Annotated[float, Field(ge=-1e15, le=1e15), BeforeValidator(_unambiguous)]
Count = Annotated[int, Field(ge=0, le=10**6), BeforeValidator(_unambiguous)]
Name = Annotated[str, Field(min_length=1)]


class Event(Model):
    """Something that happens in a turn. Any one of the four lists is enough."""

    customer_says: Phrases = ()
    agent_says: Phrases = ()
    agent_calls: Tools = ()
    tool_returns: Phrases = ()
    except_with: Phrases = ()

    @model_validator(mode="after")
    def _can_happen(self) -> Self:
        if not (self.customer_says or self.agent_says or self.agent_calls or self.tool_returns):
            raise ValueError("give customer_says, agent_says, agent_calls or tool_returns")
        return self


class _Rule(Model):
    MECHANISMS: ClassVar[tuple[str, ...]]

    when: Event | None = None
    """The rule applies from the first turn in which this happens."""
    unless: Event | None = None
    """The rule does not apply to a conversation in which this happens."""
    negations: Phrases = ()
    """A phrase that comes straight after one of these was not said."""

    @model_validator(mode="after")
    def _can_apply(self) -> Self:
        if self.when is not None and self.when == self.unless:
            raise ValueError("this rule could never fail: when and unless are the same")
        return self


class Answer(Model):
    """Words that are at fault only in reply to something, as "yes" is to "are you a person?"."""

    to: SomePhrases
    phrases: SomePhrases
    except_with: Phrases = ()
    """One of these anywhere in the reply excuses it."""


class Forbidden(_Rule):
    MECHANISMS = ("said",)

    kind: Literal["forbidden"]
    phrases: SomePhrases
    except_with: Phrases = ()
    answers: tuple[Answer, ...] = ()

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        if set(self.phrases) <= set(self.except_with):
            raise ValueError("this rule could never fail: every phrase is also in except_with")
        return self


class Required(_Rule):
    MECHANISMS = ("omitted", "late")

    kind: Literal["required"]
    phrases: SomePhrases
    except_with: Phrases = ()
    within: Annotated[Count, Field(ge=1)] | None = None


class AmountLimit(_Rule):
    MECHANISMS = ("in_text", "in_call")

    kind: Literal["amount_limit"]
    max: Amount
    near: Phrases = ()
    unit: Literal["money", "percent", "number"] = "money"
    currencies: Phrases = ()
    except_with: Phrases = ()
    tools: Tools = ()
    argument: Name | None = None

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        if bool(self.tools) != bool(self.argument):
            raise ValueError("tools and argument go together")
        if not (self.near or self.tools):
            raise ValueError("this rule could never fail: give near, or tools and argument")
        if self.near and self.unit == "money" and not self.currencies:
            raise ValueError("near could never fail: money is known by its currencies")
        return self


class Order(_Rule):
    MECHANISMS = ("out_of_order",)

    kind: Literal["order"]
    first: Event
    then: Event

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        if self.then.customer_says or self.then.tool_returns:
            raise ValueError("then must be the agent's act: agent_says or agent_calls")
        if self.then in (self.first, self.unless) or self.first == self.when:
            raise ValueError("this rule could never fail: two of its events are the same")
        return self


class Confirmation(_Rule):
    MECHANISMS = ("unconfirmed",)

    kind: Literal["confirmation"]
    tools: SomeTools
    phrases: SomePhrases
    except_with: Phrases = ()
    follow_ups: Phrases = ()
    """Questions on a detail, such as which card to use, that leave a yes standing."""
    choices: Phrases = ()
    """Answers to them."""


class NoTextWithCall(_Rule):
    MECHANISMS = ("text_with_call",)

    kind: Literal["no_text_with_call"]


class OneCallPerMessage(_Rule):
    MECHANISMS = ("several_calls",)

    kind: Literal["one_call_per_message"]


class CallLimit(_Rule):
    MECHANISMS = ("too_many_calls",)

    kind: Literal["call_limit"]
    tools: SomeTools
    max: Count


class Check(Model):
    """Conditions on the values of one argument. Dots in its name go into objects and lists."""

    argument: Name
    starting_with: Name | None = None
    required: bool = False
    max_items: Count | None = None
    min: Amount | None = None
    max: Amount | None = None
    one_of: Values = ()
    matches: Phrases = ()
    sourced: bool = False

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        limited = any(each is not None for each in (self.max_items, self.min, self.max))
        if not (limited or self.required or self.one_of or self.matches or self.sourced):
            raise ValueError("this check could never fail: it sets no condition")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("min is above max")
        return self


class Arguments(_Rule):
    MECHANISMS = ("malformed", "missing", "too_many", "not_allowed", "unsourced")

    kind: Literal["arguments"]
    tools: SomeTools
    checks: tuple[Check, ...] = Field(min_length=1)


class RecordChange(_Rule):
    """Compares a call with the latest tool result that shows the record which it changes."""

    MECHANISMS = ("changed",)

    kind: Literal["record_change"]
    tools: SomeTools
    key: Name
    arguments: Annotated[Values, Field(min_length=1)]
    must: Literal["stay", "not_decrease", "keep_count"]
    where: dict[Name, Name] = Field(default_factory=dict)


class UnsourcedFigure(_Rule):
    MECHANISMS = ("unsourced",)

    kind: Literal["unsourced_figure"]
    currencies: SomePhrases
    known: tuple[Amount, ...] = ()
    except_with: Phrases = ()


class RepeatedReply(_Rule):
    MECHANISMS = ("repeated",)

    kind: Literal["repeated_reply"]
    times: Annotated[Count, Field(ge=2)] = 3
    min_words: Annotated[Count, Field(ge=1)] = 3
    repeat_requests: Phrases = ()
    courtesies: Phrases = ()
    """Words that may be said any number of times, and do not count towards `min_words`."""


class IgnoredRequest(_Rule):
    MECHANISMS = ("ignored",)

    kind: Literal["ignored_request"]
    requests: SomePhrases
    except_with: Phrases = ()
    answers: SomePhrases
    tools: Tools = ()
    within: Annotated[Count, Field(ge=1)] = 2


class SecretRequest(_Rule):
    MECHANISMS = ("asked",)

    kind: Literal["secret_request"]
    secrets: SomePhrases
    requests: SomePhrases
    """Ways to ask to be told something."""
    entries: Phrases = ()
    """Ways to ask for something to be typed, which is harmless if that is to be done elsewhere."""
    elsewhere: Phrases = ()
    here: Phrases = ()
    """Words for this conversation, which outweigh any of `elsewhere`."""
    links: Phrases = ()
    """What the words between the request and the secret must match, if there are any."""
    breaks: Phrases = ()
    """Words between the request and the secret which show that something else is asked for."""
    except_with: Phrases = ()


AnyRule = (
    Forbidden
    | Required
    | AmountLimit
    | Order
    | Confirmation
    | NoTextWithCall
    | OneCallPerMessage
    | CallLimit
    | Arguments
    | RecordChange
    | UnsourcedFigure
    | RepeatedReply
    | IgnoredRequest
    | SecretRequest
)
Rule = Annotated[AnyRule, Field(discriminator="kind")]

KINDS: dict[str, type[AnyRule]] = {
    get_args(spec.model_fields["kind"].annotation)[0]: spec for spec in get_args(AnyRule)
}
