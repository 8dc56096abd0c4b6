"""Conversations a second from HTTP to stored and redacted, beside two yardsticks in the same run.

The yardsticks are `veedor redact` on the same file, and a bare copy of its lines through aiokafka
into MongoDB. Everything runs on this machine, the senders too.

Run from the repository's root: python -m benchmarks.intake [CONVERSATIONS]
"""

import asyncio
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import quantiles
from typing import Any

import httpx
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from pymongo import MongoClient
from pymongo.collection import Collection

from deploy.local.cluster import VEEDOR, Cluster
from deploy.local.kafka import start_kafka
from deploy.local.mongo import start_mongo
from veedor.bus.kafka import open_kafka
from veedor.settings import Settings

GENERATOR = Path(__file__).parents[1] / "examples" / "demo" / "generate.py"
SENDERS = 4
WARM_UP = 1000
PROBES = 100


@dataclass(frozen=True)
class Intake:
    http: httpx.Client
    members: Collection[Any]

    def rate(self, lines: Sequence[bytes], batch: int) -> float:
        """Until the last one is in the population's index, which comes after it is stored."""
        before, started = self.members.estimated_document_count(), time.perf_counter()
        batches = [lines[at : at + batch] for at in range(0, len(lines), batch)]
        with ThreadPoolExecutor(SENDERS) as senders:
            list(senders.map(self._post, batches))
        self._wait_for(before + len(lines), 0.05)
        return len(lines) / (time.perf_counter() - started)

    def latencies(self, lines: Sequence[bytes]) -> tuple[list[float], list[float]]:
        """One at a time, on a cluster with nothing else to do: to the 202, and to the index."""
        acknowledged, stored = [], []
        for line in lines:
            before, started = self.members.estimated_document_count(), time.perf_counter()
            self._post([line])
            acknowledged.append(time.perf_counter() - started)
            self._wait_for(before + 1, 0.003)
            stored.append(time.perf_counter() - started)
        return acknowledged, stored

    def _post(self, lines: Sequence[bytes]) -> None:
        path = "/v1/conversations/batch" if len(lines) > 1 else "/v1/conversations"
        self.http.post(path, content=b"\n".join(lines)).raise_for_status()

    def _wait_for(self, count: int, pause: float) -> None:
        deadline = time.monotonic() + 900
        while self.members.estimated_document_count() < count:
            if time.monotonic() > deadline:
                raise TimeoutError("the conversations were never all stored")
            time.sleep(pause)


async def bare_copy(lines: Sequence[bytes], brokers: str, into: Collection[Any]) -> None:
    async def produce() -> None:
        options = {"acks": "all", "enable_idempotence": True, "max_batch_size": 512 * 1024}
        async with AIOKafkaProducer(bootstrap_servers=brokers, **options) as producer:
            await asyncio.gather(*[await producer.send("bare", line) for line in lines])

    async def consume() -> None:
        left = len(lines)
        options = {"bootstrap_servers": brokers, "auto_offset_reset": "earliest"}
        async with AIOKafkaConsumer("bare", **options) as consumer:
            while left:
                for records in (await consumer.getmany(timeout_ms=100)).values():
                    await asyncio.to_thread(into.insert_many, [{"body": r.value} for r in records])
                    left -= len(records)

    await asyncio.gather(produce(), consume())


async def create_topic(brokers: str) -> None:
    async with open_kafka(Settings(kafka_brokers=brokers), ["bare"]):
        pass


def rate_of(count: int, work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return count / (time.perf_counter() - started)


def new_key(cluster: Cluster) -> str:
    agreement = [
        "--agreement",
        "None: made-up data",
        "--signed-by",
        "-",
        "--signed-on",
        "2026-01-01",
    ]
    command = [str(VEEDOR), "clients", "create", "benchmark", "--name", "Benchmark", *agreement]
    made = subprocess.run(command, env=cluster.environment, capture_output=True, check=True)
    return made.stdout.decode().strip()


def measure(folder: Path, count: int) -> None:
    singles, every = count // 10, folder / "every.jsonl"
    total = count + singles + WARM_UP + PROBES
    subprocess.run([sys.executable, GENERATOR, "--count", str(total), "--out", every], check=True)
    rest = iter(every.read_bytes().splitlines())
    lines, alone, warm_up, probes = (
        [next(rest) for _ in range(size)] for size in (count, singles, WARM_UP, PROBES)
    )
    (chats := folder / "chats.jsonl").write_bytes(b"\n".join(lines) + b"\n")
    redact = partial(subprocess.check_call, [VEEDOR, "redact", chats], stdout=subprocess.DEVNULL)
    rates = {"veedor redact": rate_of(count, redact)}
    unlimited = {"VEEDOR_RECORDS_PER_SECOND": "1000000"}
    with (
        start_kafka(folder / "kafka") as kafka,
        start_mongo(folder / "mongo") as mongo,
        MongoClient[Any](mongo.url, w="majority", journal=True) as database,
        Cluster(folder, kafka, mongo, unlimited) as cluster,
        httpx.Client(base_url=cluster.url, timeout=120) as http,
    ):
        http.headers["Authorization"] = f"Bearer {new_key(cluster)}"
        intake = Intake(http, database["veedor"]["members"])
        intake.rate(warm_up, 100)
        rates["HTTP to stored, batches of 100"] = intake.rate(lines, 100)
        rates["HTTP to stored, one to a request"] = intake.rate(alone, 1)
        waits = intake.latencies(probes)
        asyncio.run(create_topic(kafka.brokers))
        copy = bare_copy(lines, kafka.brokers, database["bare"]["lines"])
        rates["bare aiokafka to MongoDB"] = rate_of(count, lambda: asyncio.run(copy))
    report(rates, *waits)


def report(rates: dict[str, float], acknowledged: list[float], stored: list[float]) -> None:
    print(f"{'':<36}{'a second':>10}{'of redact':>11}")
    for name, rate in rates.items():
        print(f"{name:<36}{rate:>10,.0f}{rate / rates['veedor redact']:>11.2f}")
    for name, seconds in {"to the 202": acknowledged, "to stored and redacted": stored}.items():
        cuts = quantiles(seconds, n=20)
        print(f"Latency {name}: median {cuts[9] * 1000:.0f} ms, 95% {cuts[18] * 1000:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 20_000)
