"""An HTTP server among a process's other tasks."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.types import ASGIApp

from veedor.errors import BadInput

_SECONDS_TO_FINISH = 10


def bound(host: str, port: int) -> socket.socket:
    """Taken first of all, so that a port in use is told at once. It refuses calls until served."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    taken = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        taken.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        taken.bind((host, port))
    except OSError as error:
        taken.close()
        raise BadInput(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    return taken


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The service takes the signals, since it has more to stop than this."""
        yield


@asynccontextmanager
async def listening(app: ASGIApp, taken: socket.socket) -> AsyncIterator[None]:
    """On the way out, requests in hand get some seconds to finish."""
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    server = _Server(config)
    serving = asyncio.ensure_future(server.serve([taken]))
    try:
        yield
    finally:
        server.should_exit = True
        await serving
