"""A real Jaeger on loopback, built from its Go module. It keeps its traces in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from deploy.local.processes import LOOPBACK, Child, free_ports, installed, listening, program, run

# Later versions have more to compile, and `replace` lines that `go install` refuses.
VERSION = "v1.42.0"
_PACKAGE = "github.com/jaegertracing/jaeger/cmd/all-in-one"
# Every listener, since one that is left out opens a fixed port on every interface.
_LISTENERS = (
    "collector.otlp.http.host-port",
    "query.http-server.host-port",
    "admin.http.host-port",
    "collector.otlp.grpc.host-port",
    "collector.grpc-server.host-port",
    "collector.http-server.host-port",
    "query.grpc-server.host-port",
    "http-server.host-port",
    "processor.jaeger-binary.server-host-port",
    "processor.jaeger-compact.server-host-port",
    "processor.zipkin-compact.server-host-port",
)


@dataclass(frozen=True)
class Jaeger:
    otlp_url: str
    """Takes OTLP over HTTP, at /v1/traces."""
    query_url: str
    """Answers at /api/traces and /api/services. The Go module has no web pages."""


@contextmanager
def start_jaeger(folder: Path) -> Iterator[Jaeger]:
    binary = installed(f"jaeger-{VERSION}", _build) / "all-in-one"
    folder.mkdir(parents=True, exist_ok=True)
    ports = free_ports(len(_LISTENERS))
    otlp, query, admin, *_ = ports
    where = [f"--{flag}={LOOPBACK}:{port}" for flag, port in zip(_LISTENERS, ports, strict=True)]
    command = [str(binary), "--collector.otlp.enabled", "--memory.max-traces=100000", *where]
    # Or it would send traces of itself to a fixed port.
    child = Child(command, folder / "jaeger.log", {"JAEGER_DISABLED": "true"})
    child.start(lambda: listening(otlp) and listening(query) and _healthy(admin))
    try:
        yield Jaeger(f"http://{LOOPBACK}:{otlp}", f"http://{LOOPBACK}:{query}")
    finally:
        child.kill()


def _build(folder: Path) -> None:
    go = program("go", "to build Jaeger")
    unoptimised = ["-ldflags=-s -w", "-gcflags=all=-N -l -dwarf=false"]
    settings = ["CGO_ENABLED=0", f"GOBIN={folder}"]
    run(["env", *settings, go, "install", *unoptimised, f"{_PACKAGE}@{VERSION}"])


def _healthy(port: int) -> bool:
    try:
        return httpx.get(f"http://{LOOPBACK}:{port}/", trust_env=False).is_success
    except httpx.TransportError:
        return False
