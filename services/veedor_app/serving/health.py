"""Liveness, readiness and the gauges, from a look round every few seconds."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

import structlog
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from veedor import dead_letters
from veedor.bus import Subscription
from veedor.errors import OutsideFailure
from veedor.telemetry import metrics
from veedor_app.serving.backend import Backend
from veedor_app.serving.consumer import Consumer

_SECONDS_BETWEEN_LOOKS = 2
_log = structlog.get_logger()


@dataclass
class Health:
    stuck_seconds: float
    stuck: list[str] = field(default_factory=list)
    unready: list[str] = field(default_factory=lambda: ["starting"])

    async def watch(
        self, backend: Backend, consumers: Sequence[Consumer], measured: Sequence[Subscription]
    ) -> None:
        while True:
            try:
                backlogs: list[int | None] = list(await self._look(backend, consumers, measured))
                outage = []
            except OutsideFailure as error:
                backlogs, outage = [None] * len(consumers), [str(error)]
            self._judge(consumers, backlogs, outage)
            await asyncio.sleep(min(_SECONDS_BETWEEN_LOOKS, self.stuck_seconds / 4))

    def routes(self) -> list[Route]:
        async def live(_: Request) -> Response:
            return _answer(self.stuck)

        async def ready(_: Request) -> Response:
            return _answer(self.unready)

        async def measures(_: Request) -> Response:
            return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

        return [Route("/healthz", live), Route("/readyz", ready), Route("/metrics", measures)]

    async def _look(
        self, backend: Backend, consumers: Sequence[Consumer], measured: Sequence[Subscription]
    ) -> list[int]:
        await backend.bus.ping()
        metrics.DEAD_LETTERS.set(len(await dead_letters.letters(backend.store)))
        for each in measured:
            metrics.LAG.labels(each.topic, each.group).set(
                await backend.bus.lag(each.topic, each.group)
            )
        return [await backend.bus.backlog(consumer.route.subscription) for consumer in consumers]

    def _judge(
        self, consumers: Sequence[Consumer], backlogs: Sequence[int | None], outage: list[str]
    ) -> None:
        stuck = []
        for consumer, backlog in zip(consumers, backlogs, strict=True):
            is_stuck = consumer.is_stuck(backlog, self.stuck_seconds)
            metrics.STUCK.labels(consumer.topic).set(is_stuck)
            stuck += [f"the consumer of {consumer.topic} is stuck"] * is_stuck
        failing = [f"a delivery of {c.topic} keeps failing" for c in consumers if c.failing]
        if (unready := [*outage, *stuck, *failing]) != self.unready:
            _log.info("not ready" if unready else "ready", problems=unready)
        self.stuck, self.unready = stuck, unready


def _answer(problems: list[str]) -> Response:
    return JSONResponse({"ok": not problems, "problems": problems}, 503 if problems else 200)
