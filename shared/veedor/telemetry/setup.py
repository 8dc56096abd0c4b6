"""Switching on a server's logs and traces. Commands that end by themselves have neither."""

import logging
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import structlog
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from structlog.typing import EventDict, Processor

from veedor import __version__

_ENDPOINTS = ("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")


@contextmanager
def telemetry(service: str) -> Iterator[None]:
    _log_as_json(service)
    resource = Resource.create(
        {"service.name": f"veedor-{service}", "service.version": __version__}
    )
    provider = TracerProvider(resource=resource, shutdown_on_exit=False)
    if any(map(os.environ.get, _ENDPOINTS)):
        exporter = OTLPSpanExporter(timeout=3)
        provider.add_span_processor(BatchSpanProcessor(exporter, max_queue_size=20_000))
    trace.set_tracer_provider(provider)
    try:
        yield
    finally:
        provider.shutdown()


def _log_as_json(service: str) -> None:
    def with_service(_logger: object, _level: str, entry: EventDict) -> EventDict:
        return {**entry, "service": service}

    steps: list[Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
        with_service,
        _with_trace,
        _without_words_of_errors,
    ]
    # Through `logging`, which outlives a log that cannot be written, as on a full disk.
    ours = logging.getLogger("veedor.service")
    ours.setLevel(logging.INFO)
    logging.raiseExceptions = False
    structlog.configure(
        processors=[*steps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=lambda *_: ours,
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processor=structlog.processors.JSONRenderer(),
            foreign_pre_chain=[structlog.stdlib.add_logger_name, *steps],
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)


def _with_trace(_logger: object, _level: str, entry: EventDict) -> EventDict:
    span = trace.get_current_span().get_span_context()
    ids = {"trace_id": f"{span.trace_id:032x}", "span_id": f"{span.span_id:016x}"}
    return {**entry, **ids} if span.is_valid else entry


def _without_words_of_errors(_logger: object, _level: str, entry: EventDict) -> EventDict:
    """An exception's own words could quote a transcript, so only its kind and place are logged."""
    failure = entry.pop("exc_info", None)
    error = failure[1] if isinstance(failure, tuple) else failure
    if isinstance(error, BaseException):
        frames = traceback.extract_tb(error.__traceback__)
        entry["error"] = type(error).__name__
        entry["at"] = [f"{frame.filename}:{frame.lineno}" for frame in frames]
    return entry
