"""The events of an audit's chain, in the order in which they first happen."""

from datetime import date
from functools import cache
from typing import Literal
from zoneinfo import available_timezones

from pydantic import Field, JsonValue, TypeAdapter

from veedor.conversation import Instant
from veedor.events import Fact
from veedor.method import Method
from veedor.model import Model
from veedor.rubric import Language


def is_timezone(name: str) -> bool:
    # "localtime" is whatever this machine's zone is, which nobody else could reproduce.
    return name == "UTC" or name in _timezones() - {"localtime"}


_timezones = cache(available_timezones)


class Period(Model):
    first_day: date
    last_day: date
    timezone: str
    part: int = 1
    parts: int = 1

    @property
    def days(self) -> int:
        return (self.last_day - self.first_day).days + 1


class Scope(Model):
    agent: str | None
    channel: str | None
    period: Period | None
    takes_undated: bool
    """Whether conversations with no time belong to this audit."""


class AuditOpened(Fact):
    TYPE = "audit.opened"
    client_name: str | None
    source: Literal["files", "stream"]
    scope: Scope
    method: Method
    seed: str
    versions: dict[str, str]


class RubricFrozen(Fact):
    """Contents: `rubric`."""

    TYPE = "rubric.frozen"
    sha256: str


BY_FILE = "file"
"""The endpoint of a judge whose requests are exported, and whose answers are imported."""


class JudgeConfigured(Fact):
    """Contents: `prompt`. An audit with no model has no such event."""

    TYPE = "judge.configured"
    endpoint: str
    model: str
    parameters: dict[str, JsonValue]
    prompt_version: str
    prompt_sha256: str
    context: int | None = Field(default=None, exclude_if=lambda tokens: tokens is None)
    """The tokens that the model takes, where the user said."""

    @property
    def by_file(self) -> bool:
        return self.endpoint == BY_FILE


class OfDraw(Fact):
    """An audit whose sample is voided closes and draws again."""

    draw: int = 1

    def identity(self) -> tuple[str | int, ...]:
        return (self.draw,)


class ClosingRequested(OfDraw):
    TYPE = "closing.requested"
    repeats: int | None
    """None for a stream, where sending a conversation again is routine."""
    skipped: dict[str, int]
    declared_total: int | None
    unanswered: int = 0
    """Conversations with no turn by the agent, and so often no agent's name, outside the scope."""


class ClientRules(Model):
    """A client's own redaction rules. Their patterns and words could name people, so stay out."""

    sha256: str
    since: Instant
    until: Instant | None
    """None if they were still in force at closing."""
    patterns: int
    kinds: tuple[str, ...]
    """Of the markers that the patterns give."""
    kept: int


class PopulationClosed(OfDraw):
    """Contents: `manifest.00000` and on, the manifest's parts in order."""

    TYPE = "population.closed"
    size: int
    sha256: str
    excluded_no_agent_turn: int
    outside_period: int
    written_off: int = 0
    """Records in dead letters that were given up, and that may have been of this period."""
    client_rules: tuple[ClientRules, ...] = Field(default=(), exclude_if=lambda rules: not rules)
    """On a server: all that were in force from the population's first arrival to its closing."""


class Stratum(Model):
    agent_version: str | None
    first_week: int | None
    """From 1. None for conversations with no time."""
    last_week: int | None
    population: int
    drawn: int


class SampleDrawn(OfDraw):
    """Contents: `sample`, the list of items."""

    TYPE = "sample.drawn"
    first_item: int = 0
    """Items are numbered on from those of earlier draws."""
    size: int
    census: bool
    reached_margin: float
    algorithm: str
    strata: tuple[Stratum, ...]
    ids_sha256: str
    flagged: int
    flagged_in_sample: int
    adverse: int


class SampleVoided(OfDraw):
    """Conversations of the period arrived or changed after the draw."""

    TYPE = "sample.voided"
    size: int
    sha256: str
    """Both of the population as it was found to be."""


class Item(Model):
    """A drawn conversation. Events name it by its position in the sample's list."""

    id: str
    digest: str
    agent_version: str | None
    stratum: int | None
    """None in the adverse stratum."""


ITEMS = TypeAdapter(list[Item])


class RulesRequested(Fact):
    """Contents: `conversation`."""

    TYPE = "rules.requested"
    control: bool
    """Drawn by hash to get every model pass, whatever the first one says."""


class RulesChecked(Fact):
    """Contents: `assessments`."""

    TYPE = "rules.checked"


class Attempt(Fact):
    """One try at one of a conversation's model passes."""

    number: int
    attempt: int

    def identity(self) -> tuple[str | int, ...]:
        return (self.number, self.attempt)


class PassRequested(Attempt):
    """Contents: `conversation`."""

    TYPE = "pass.requested"


class PassRetried(Attempt):
    """Contents: `conversation`. Resuming asks a failed pass again."""

    TYPE = "pass.retried"


AND_MODEL = "\n"


class PassEnded(Attempt):
    duration_ms: int
    parameters: dict[str, JsonValue]
    """As really sent."""
    answered_as: str | None
    """Several, joined by AND_MODEL, if the model changed between parts."""
    input_tokens: int
    output_tokens: int
    parts: int = Field(default=1, exclude_if=lambda parts: parts == 1)
    """More than one for a conversation that was too long to be judged at once."""


class PassAnswered(PassEnded):
    """Contents: `replies`, of which the last is readable."""

    TYPE = "pass.answered"


class PassFailed(PassEnded):
    """Contents: `replies`, of which none is readable."""

    TYPE = "pass.failed"
    failure: str


class ConversationVerified(Fact):
    """Contents: `outcome`. A later one, after a retry, takes its place."""

    TYPE = "conversation.verified"
    answers: int
    """How many rule checks and ended passes it rests on."""
    not_judged: bool

    def identity(self) -> tuple[str | int, ...]:
        return (self.answers,)


class DossierRequested(Fact):
    """Contents: `wording`, the sentences that the dossier is to use. It stands until replaced."""

    TYPE = "dossier.requested"
    number: int
    language: Language

    def identity(self) -> tuple[str | int, ...]:
        return (self.number,)


class DossierDrafted(Fact):
    """Contents: `dossier`, which covers the `length` events before this one."""

    TYPE = "dossier.drafted"
    length: int
    sha256: str
    results_sha256: str
    status: Literal["draft"]

    def identity(self) -> tuple[str | int, ...]:
        return (self.length,)


class ContentsPurged(Fact):
    """The chain's contents and salt are erased. Nothing follows this event."""

    TYPE = "contents.purged"
    cause: Literal["expiry", "request"]


FACTS: dict[str, type[Fact]] = {
    kind.TYPE: kind
    for kind in (
        AuditOpened,
        RubricFrozen,
        JudgeConfigured,
        ClosingRequested,
        PopulationClosed,
        SampleDrawn,
        SampleVoided,
        RulesRequested,
        RulesChecked,
        PassRequested,
        PassRetried,
        PassAnswered,
        PassFailed,
        ConversationVerified,
        DossierRequested,
        DossierDrafted,
        ContentsPurged,
    )
}
