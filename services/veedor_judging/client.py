"""A model behind an HTTP endpoint."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING

from veedor.exchanges import Exchange, Request, Unreadable, message_in
from veedor_judging.flow import Flow, Reply
from veedor_judging.providers import as_sent, ollama, parameters_of
from veedor_judging.providers.concessions import (
    Concession,
    conceding,
    concession_for,
    form_conceded,
    room_left,
    with_room,
)
from veedor_judging.providers.cuts import shortfall_in

if TYPE_CHECKING:
    from veedor_judging.wire import Wire


class _Bargain:
    """One request, as it gives way to a server's refusals.

    What it gave up serves later requests only once the server has taken it.
    """

    def __init__(self, endpoint: str, request: Request, learnt: set[Concession]) -> None:
        self._request, self._learnt = request, learnt
        self._wanted = self.sent = as_sent(endpoint, request)
        self._tried: set[Concession] = set()
        self._room: int | None = None
        self._late = 0

    async def offer(self, post: Callable[[Request], Awaitable[Reply]]) -> Reply:
        self.sent = with_room(conceding(self._learnt | self._tried, self._wanted), self._room)
        reply = await post(self.sent)
        self._late += reply.fault == "timed_out"
        return reply

    def gives_way(self, reply: Reply) -> bool:
        if reply.fault == "rejected":
            concession = concession_for(self.sent, reply.body)
            if concession is None or concession in self._tried:
                return False
            self._tried.add(concession)
            return True
        if reply.fault == "too_long" and reply.status != 200:
            room = room_left(self._request, self.sent, reply.body, self._room is not None)
            self._room = room or self._room
            return room is not None
        if reply.fault is None:
            self._learnt |= self._tried
        return False

    def exchange(self, reply: Reply, seconds: float) -> Exchange:
        parameters = parameters_of(self.sent)
        if form := form_conceded(self._wanted, self.sent):
            parameters["response_format"] = form
        return Exchange(
            parameters=parameters,
            duration_ms=round(seconds * 1000),
            status=reply.status,
            body=reply.body,
            fault=reply.fault or self._shortfall(reply.body),
            late=self._late,
        )

    def _shortfall(self, body: str) -> str | None:
        cramped = self._room and _is_cut_off(body)
        return shortfall_in(self.sent, body) or ("too_long" if cramped else None)


def _is_cut_off(body: str) -> bool:
    try:
        message_in(body)
    except Unreadable as error:
        return error.cause == "cut_off"
    return False


class HttpJudge:
    def __init__(self, wire: "Wire", concurrency: int) -> None:
        self._wire = wire
        # A request that waits to try again keeps its place, or others would go in its stead.
        self._places = asyncio.Semaphore(concurrency)
        self._flows: dict[tuple[str, str], Flow] = defaultdict(partial(Flow, concurrency))
        self._learnt: dict[tuple[str, str], set[Concession]] = defaultdict(set)

    async def ask(self, endpoint: str, request: Request) -> Exchange:
        whom = endpoint, str(request.get("model"))
        bargain, flow = _Bargain(endpoint, request, self._learnt[whom]), self._flows[whom]
        async with self._places:
            started = time.monotonic()
            while True:
                reply = await flow.persist(partial(bargain.offer, partial(self._post, endpoint)))
                if not bargain.gives_way(reply):
                    break
            exchange = bargain.exchange(reply, time.monotonic() - started)
            if not exchange.fault and await self._overflowed(*whom, exchange.body):
                return exchange.model_copy(update={"fault": "prompt_cut"})
            return exchange

    async def _overflowed(self, endpoint: str, model: str, body: str) -> bool:
        """Asked each time, since the server can be restarted with another context."""
        if address := ollama.list_address(endpoint, body):
            return ollama.overflowed(model, body, (await self._wire.send("GET", address)).body)
        return False

    async def _post(self, endpoint: str, request: Request) -> Reply:
        body = json.dumps(request, ensure_ascii=False).encode(errors="replace")
        return await self._wire.send("POST", endpoint, body)


@asynccontextmanager
async def open_judge(key: str | None, concurrency: int, seconds: float) -> AsyncIterator[HttpJudge]:
    from veedor_judging.wire import open_wire  # aiohttp is slow to import.

    async with open_wire(key, seconds) as wire:
        yield HttpJudge(wire, concurrency)
