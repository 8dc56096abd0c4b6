"""A delivery's spans: one in each trace that its messages carry, handed on to what follows."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import structlog
from opentelemetry.trace import Span, SpanKind

from veedor.bus import Message, Subscription
from veedor.events import Proposal
from veedor.telemetry import tracing
from veedor.telemetry.tracing import Subject
from veedor_app.wiring import messages_of

_MOST_TRACES = 200
_log = structlog.get_logger()


@dataclass
class Traces:
    by_subject: dict[Subject, tuple[str, ...]]
    every: tuple[str, ...] = ()
    followed: dict[Subject, tuple[str, ...]] = field(default_factory=dict)

    def messages_of(self, events: Iterable[object]) -> list[Message]:
        return [message for event in events for message in messages_of(event, self._of(event))]

    def _of(self, event: object) -> tuple[str, ...]:
        subject = _subject(event)
        own = subject and (self.followed.get(subject) or self.by_subject.get(subject))
        return own or self.every


@contextmanager
def processing(
    subscription: Subscription, parsed: Sequence[tuple[Message, object]]
) -> Iterator[Traces]:
    parents = _one_for_each_trace(trace for message, _ in parsed for trace in message.traces)
    with ExitStack() as stack:
        children: dict[str, str] = {}
        for trace_id, parent in (parents or {"": ""}).items():
            span = stack.enter_context(tracing.within(_span(subscription, parent, len(parsed))))
            children[trace_id] = tracing.traceparent_of(span) or ""
        by_subject: dict[Subject, tuple[str, ...]] = {}
        for message, event in parsed:
            if subject := _subject(event):
                ours = filter(None, (children.get(_trace_id(trace)) for trace in message.traces))
                by_subject[subject] = tuple({*by_subject.get(subject, ()), *ours})
        every = tuple(filter(None, children.values()))
        yield Traces(by_subject, every, stack.enter_context(tracing.following()))
        _log.info("handled", topic=subscription.topic, messages=len(parsed))


def _span(subscription: Subscription, parent: str, messages: int) -> Span:
    attributes: dict[str, str | int] = {
        "messaging.operation.type": "process",
        "messaging.destination.name": subscription.topic,
        "messaging.consumer.group.name": subscription.group,
        "messaging.batch.message_count": messages,
    }
    context = tracing.context_of(parent)
    name = f"process {subscription.topic}"
    return tracing.TRACER.start_span(name, context, SpanKind.CONSUMER, attributes)


def _one_for_each_trace(traceparents: Iterable[str]) -> dict[str, str]:
    parents = {_trace_id(traceparent): traceparent for traceparent in traceparents}
    return dict(list(parents.items())[:_MOST_TRACES])


def _trace_id(traceparent: str) -> str:
    return traceparent[3:35]


def _subject(event: object) -> Subject | None:
    return (event.chain, event.item) if isinstance(event, Proposal) else None
