"""The store and the bus of a server: SQLite in the home, or MongoDB and Kafka."""

import os
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from veedor import sealing
from veedor.bus import LastingBus
from veedor.bus.sqlite import SqliteBus
from veedor.errors import require
from veedor.events import Event, Proposal, Refusal
from veedor.front import Front
from veedor.ports import Ports
from veedor.settings import Settings, read_settings
from veedor.store import ForkedChain, Store
from veedor.store.database import Database
from veedor.store.sqlite import store_in
from veedor.telemetry import tracing
from veedor_app.cpu import one_thread
from veedor_app.home import Home
from veedor_app.wiring import TOPICS, NoJudge, all_messages, ports_for
from veedor_recorder.api import record


@dataclass(frozen=True)
class Backend:
    store: Store
    bus: LastingBus
    seconds_between_trims: float

    def front(self, ports: Ports, settings: Settings) -> Front:
        return Front(ports, self.bus, settings, self.publish)

    async def publish(self, events: Sequence[object]) -> None:
        trace = tracing.current_trace()
        if messages := all_messages(events, (trace,) if trace else ()):
            await self.bus.publish(messages)


@asynccontextmanager
async def open_embedded(home: Home) -> AsyncIterator[Backend]:
    async with Database.open(home.database, "promised") as database:
        yield Backend(store_in(database), SqliteBus(database), seconds_between_trims=3)


@asynccontextmanager
async def open_cluster(settings: Settings) -> AsyncIterator[Backend]:
    from veedor.bus.kafka import open_kafka
    from veedor.store.mongo import open_mongo

    needed = {"KAFKA_BROKERS": settings.kafka_brokers, "MONGO_URL": settings.mongo_url}
    for name, value in (needed | {"KEYRING": settings.keyring}).items():
        require(
            value, f"a cluster needs VEEDOR_{name}; on one machine, `veedor serve` needs nothing"
        )
    async with open_mongo(settings) as store, open_kafka(settings, TOPICS) as bus:
        yield Backend(store, bus, seconds_between_trims=30)


def embedded_key(home: Home) -> X25519PrivateKey:
    """Made by the first server to use the home, which holds the lock."""
    path = home.path / "sealing.key"
    if not path.exists():
        unfinished = path.with_suffix(".new")
        with open(unfinished, "w", encoding="ascii", opener=_private) as file:
            file.write(sealing.spelt(X25519PrivateKey.generate()))
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    return sealing.private_key(path.read_text(encoding="ascii"))


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


@asynccontextmanager
async def open_front() -> AsyncIterator[Front]:
    """For an operator's command: the cluster if the settings name one, or else the home."""
    settings = read_settings()
    clustered = bool(settings.kafka_brokers or settings.mongo_url)
    opened: AbstractAsyncContextManager[Backend]
    opened = open_cluster(settings) if clustered else open_embedded(Home.open(settings.home))
    async with opened as backend:
        with one_thread() as cpu:
            ports = ports_for(backend.store, backend.store, cpu, NoJudge())

            async def publish_and_record(events: Sequence[object]) -> None:
                """No server need be running. If one is, the store lets one of the two append."""
                await backend.publish(events)
                proposals = [event for event in events if isinstance(event, Proposal)]
                await backend.publish(await _recorded(proposals, ports))

            publish = backend.publish if clustered else publish_and_record
            yield Front(ports, backend.bus, settings, publish)


async def _recorded(proposals: Sequence[Proposal], ports: Ports) -> list[Event | Refusal]:
    while True:
        with suppress(ForkedChain):
            return await record(proposals, ports)
