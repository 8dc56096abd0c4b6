"""Carrying a trace from a request to every service that works on what it sent."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from opentelemetry.util.types import AttributeValue

Subject = tuple[str, int | None]
"""A chain, and one of its items or none."""

TRACER = trace.get_tracer("veedor")
_PROPAGATOR = TraceContextTextMapPropagator()
_FOLLOWED: ContextVar[dict[Subject, tuple[str, ...]] | None] = ContextVar("followed", default=None)


def context_of(traceparent: str | None) -> Context:
    return _PROPAGATOR.extract({"traceparent": traceparent} if traceparent else {}, Context())


def traceparent_of(span: trace.Span) -> str | None:
    carrier: dict[str, str] = {}
    _PROPAGATOR.inject(carrier, trace.set_span_in_context(span))
    return carrier.get("traceparent")


def current_trace() -> str | None:
    return traceparent_of(trace.get_current_span())


@contextmanager
def within(span: trace.Span) -> Iterator[trace.Span]:
    """Makes it current, and ends it. Of an error it keeps the kind: the words could quote text."""
    with trace.use_span(span, True, record_exception=False, set_status_on_exception=False):
        try:
            yield span
        except Exception as error:
            failed(span, type(error).__name__)
            raise


def failed(span: trace.Span, kind: str) -> None:
    span.set_attribute("error.type", kind)
    span.set_status(trace.StatusCode.ERROR)


def annotate(span: trace.Span, attributes: Mapping[str, object]) -> None:
    for name, value in attributes.items():
        if isinstance(value, str | int | float):
            plain: AttributeValue = value
            span.set_attribute(name, plain)


@contextmanager
def following() -> Iterator[dict[Subject, tuple[str, ...]]]:
    """Collects what `follow` is told meanwhile."""
    followed: dict[Subject, tuple[str, ...]] = {}
    token = _FOLLOWED.set(followed)
    try:
        yield followed
    finally:
        _FOLLOWED.reset(token)


def follow(subject: Subject, traceparent: str | None) -> None:
    """Have the events about `subject` that this handler returns carry on an earlier trace."""
    followed = _FOLLOWED.get()
    if followed is not None and traceparent:
        followed[subject] = (traceparent,)
