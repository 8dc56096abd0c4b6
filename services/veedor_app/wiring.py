"""The one table that says where each event goes, and who handles it there."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from veedor import __version__, facts
from veedor.bus import Message, Subscription
from veedor.events import ConversationsRedacted, Event, Proposal, Refusal
from veedor.model import Model
from veedor.ports import Cpu, Judge, Ports
from veedor.store import Store
from veedor_dossier import api as dossier
from veedor_governance.gates import gate
from veedor_judging import api as judging
from veedor_recorder import api as recorder
from veedor_redaction import api as redaction
from veedor_sampling import api as sampling
from veedor_verification import api as verification

REPLAYED_VERSIONS = {
    "sampler": sampling.VERSION,
    "rules": judging.VERSION,
    "verifier": verification.VERSION,
    "estimator": dossier.VERSION,
}
"""The parts that replay runs again. A release that changes one keeps the old one runnable."""
VERSIONS = {"veedor": __version__, "redactor": redaction.VERSION, **REPLAYED_VERSIONS}

LOG, PROPOSED, REFUSED = "audit.log", "audit.proposed", "audit.refused"
REDACTED = "conversations.redacted"

_WORK = {
    kind.TYPE: topic
    for topic, kinds in {
        "sampling.requested": (facts.ClosingRequested, facts.PopulationClosed),
        "judging.requested": (facts.RulesRequested, facts.PassRequested, facts.PassRetried),
        "judging.answered": (facts.RulesChecked, facts.PassAnswered, facts.PassFailed),
        "judging.verified": (facts.ConversationVerified, facts.DossierRequested),
    }.items()
    for kind in kinds
}

Handler = Callable[[Sequence[Any], Ports], Awaitable[Sequence[Model]]]


@dataclass(frozen=True)
class Route:
    subscription: Subscription
    takes: type[Model]
    handler: Handler


def routes(concurrency: int) -> list[Route]:
    # One request to a delivery, so that a slow reply holds up no other.
    requests = Subscription("judging.requested", "judging", batch=1, window=concurrency)
    return [
        Route(Subscription(REDACTED, "sampling"), ConversationsRedacted, sampling.index),
        Route(Subscription(PROPOSED, "recorder", batch=2000), Proposal, recorder.record),
        Route(Subscription("sampling.requested", "sampling", batch=1), Event, sampling.sample),
        Route(requests, Event, judging.judge),
        Route(Subscription("judging.answered", "verification"), Event, verification.verify_answers),
        Route(Subscription("judging.verified", "dossier"), Event, dossier.draft),
    ]


def addresses_of(event: Model) -> list[tuple[str, str]]:
    """Each topic that the event goes to, with its key there."""
    if isinstance(event, Event):
        # Work on one conversation stays in order, and different ones spread over replicas.
        key = event.chain if event.item is None else f"{event.chain}/{event.item}"
        work = [(_WORK[event.type], key)] if event.type in _WORK else []
        return [(LOG, event.chain), *work]
    if isinstance(event, Proposal):
        return [(PROPOSED, event.chain)]
    if isinstance(event, Refusal):
        return [(REFUSED, event.chain)]
    if isinstance(event, ConversationsRedacted):
        return [(REDACTED, event.roster)]
    raise TypeError(f"{type(event).__name__} has no topic")


def messages_of(events: Iterable[Model]) -> list[Message]:
    messages = []
    for event in events:
        body = event.to_line() if isinstance(event, Event) else event.model_dump_json().encode()
        messages += [Message(topic, key, body) for topic, key in addresses_of(event)]
    return messages


def ports_for(store: Store, intake: Store, cpu: Cpu, judge: Judge) -> Ports:
    return Ports(store, intake, lambda: datetime.now(UTC), cpu, gate, judge)
