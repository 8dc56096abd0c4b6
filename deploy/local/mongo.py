"""A real MongoDB on loopback, as a replica set of one node."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pymongo import MongoClient
from pymongo.errors import OperationFailure, PyMongoError

from deploy.local import conda
from deploy.local.processes import LOOPBACK, Child, LocalServerError, docker_answers, free_port

IMAGE = "mongo:8.0"
_SET = "veedor"
_OPTIONS = [
    *("--replSet", _SET, "--oplogSize", "1024", "--wiredTigerCacheSizeGB", "0.5"),
    # Nothing is compressed, so that a search of the data files sees all that they hold.
    *("--wiredTigerCollectionBlockCompressor", "none", "--wiredTigerJournalCompressor", "none"),
    *("--wiredTigerIndexPrefixCompression", "false"),
    # A writer that is killed inside a transaction holds up its chain for this long.
    *("--setParameter", "transactionLifetimeLimitSeconds=10"),
    *("--setParameter", "shutdownTimeoutMillisForSignaledShutdown=0"),
    *("--setParameter", "diagnosticDataCollectionEnabled=false"),
]
_NOT_INITIATED = 94
_NOT_IN_THE_SET = 93


@dataclass(frozen=True)
class Mongo:
    url: str
    start: Callable[[], None]
    """On the same port and data. It returns when the server takes writes."""
    stop: Callable[[], None]
    kill: Callable[[], None]
    """SIGKILL."""
    files: Callable[[], Iterator[bytes]]
    """What each data file holds, for a search of what is at rest."""

    def restart(self) -> None:
        self.stop()
        self.start()


def start_mongo(folder: Path) -> AbstractContextManager[Mongo]:
    """Data that is in the folder already is kept. In Docker it lasts as long as the container."""
    return _in_docker(free_port()) if docker_answers() else _as_child(folder, free_port())


@contextmanager
def _as_child(folder: Path, port: int) -> Iterator[Mongo]:
    data = folder / "mongo-data"
    data.mkdir(parents=True, exist_ok=True)
    where = ["--dbpath", str(data), "--bind_ip", LOOPBACK, "--port", str(port), "--nounixsocket"]
    child = Child([conda.program("mongodb", "mongod"), *where, *_OPTIONS], folder / "mongo.log")

    def start() -> None:
        child.start(lambda: _takes_writes(port))

    def files() -> Iterator[bytes]:
        return (path.read_bytes() for path in sorted(data.rglob("*")) if path.is_file())

    start()
    try:
        yield Mongo(_url(port), start, child.stop, child.kill, files)
    finally:
        child.stop()


@contextmanager
def _in_docker(port: int) -> Iterator[Mongo]:
    from testcontainers.core.container import DockerContainer

    container = DockerContainer(IMAGE, command=" ".join(["--port", str(port), *_OPTIONS]))
    # A fixed port outlasts a restart, and Docker takes an address with it.
    binding: Any = (LOOPBACK, port)
    with container.with_bind_ports(port, binding):
        running = container.get_wrapped_container()

        def start() -> None:
            running.start()
            deadline = time.monotonic() + 120
            while not _takes_writes(port):
                if time.monotonic() > deadline:
                    raise LocalServerError(f"{IMAGE} was not ready in 120 s")
                time.sleep(0.2)

        def files() -> Iterator[bytes]:
            yield b"".join(running.get_archive("/data/db")[0])

        start()
        yield Mongo(_url(port), start, running.stop, running.kill, files)


def _url(port: int) -> str:
    # Named as a set, since a direct connection made while the server restarts stays unusable.
    return f"mongodb://{LOOPBACK}:{port}/?replicaSet={_SET}"


def _takes_writes(port: int) -> bool:
    client: MongoClient[dict[str, Any]] = MongoClient(
        LOOPBACK, port, directConnection=True, serverSelectionTimeoutMS=300
    )
    try:
        with client:
            _join_set(client, port)
            return bool(client.admin.command("hello")["isWritablePrimary"])
    except PyMongoError:
        return False


def _join_set(client: MongoClient[dict[str, Any]], port: int) -> None:
    members = {"_id": _SET, "version": 1, "members": [{"_id": 0, "host": f"{LOOPBACK}:{port}"}]}
    try:
        client.admin.command("replSetGetStatus")
    except OperationFailure as error:
        if error.code == _NOT_INITIATED:
            client.admin.command("replSetInitiate", members)
        elif error.code == _NOT_IN_THE_SET:
            # The data was last served on another port.
            client.admin.command("replSetReconfig", members, force=True)
