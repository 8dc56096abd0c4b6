"""One real Apache Kafka on loopback: in a container where Docker answers, otherwise from Maven."""

import io
import os
import shlex
import socket
import struct
import tarfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, sleep
from typing import Any, Self

from deploy.local import processes
from deploy.local.processes import LOOPBACK, Child, LocalServerError

VERSION = "4.1.1"
_LOG4J = "2.24.3"
_ARTIFACTS = [
    ("org.apache.kafka", "kafka_2.13", VERSION),
    ("org.apache.logging.log4j", "log4j-slf4j-impl", _LOG4J),
    ("org.apache.logging.log4j", "log4j-api", _LOG4J),
    ("org.apache.logging.log4j", "log4j-core", _LOG4J),
]
_CLUSTER_ID = "dmVlZG9yLWxvY2FsLWJ1cw"
_JAVA_OPTIONS = ["-Xms128m", "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
_PURPOSE = "to run Kafka without Docker (Java 17 or later, and Maven)"
_START_SECONDS = 120

# Limits on size, expiry and the creation of topics keep Kafka's defaults: the bus must meet them.
_SMALL_AND_QUICK = {
    "process.roles": "broker,controller",
    "node.id": 1,
    "controller.listener.names": "CONTROLLER",
    "inter.broker.listener.name": "PLAINTEXT",
    "listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SECURE:SASL_SSL",
    "offsets.topic.replication.factor": 1,
    "offsets.topic.num.partitions": 1,
    "transaction.state.log.replication.factor": 1,
    "transaction.state.log.min.isr": 1,
    "transaction.state.log.num.partitions": 1,
    "group.initial.rebalance.delay.ms": 0,
    "num.network.threads": 2,
    "num.io.threads": 2,
    "metadata.max.idle.interval.ms": 0,
    "log.cleaner.dedupe.buffer.size": 4_000_000,
    "log.index.size.max.bytes": 262_144,
    "log.initial.task.delay.ms": 1000,
    "log.retention.check.interval.ms": 2000,
    "log.segment.delete.delay.ms": 1000,
}


@dataclass(frozen=True)
class Login:
    """For a second listener, with TLS and SCRAM-SHA-512. The key and certificate are PEM text."""

    username: str
    password: str
    key: str
    certificate: str


class Kafka(ABC):
    """It runs from entering its context to leaving it."""

    def __init__(self, login: Login | None) -> None:
        self._login = login
        self._port, self._secure_port, self._controller_port = processes.free_ports(3)
        self.brokers = f"{LOOPBACK}:{self._port}"
        self.secure_brokers = f"{LOOPBACK}:{self._secure_port}" if login else None

    @abstractmethod
    def start(self) -> None:
        """Return when it answers, on the same port and with the same data as before."""

    @abstractmethod
    def stop(self) -> None: ...

    @abstractmethod
    def data(self) -> Iterator[bytes]:
        """The bytes of each of its data files."""

    @abstractmethod
    def _end(self) -> None: ...

    def restart(self) -> None:
        self.stop()
        self.start()

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self._end()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._end()

    def _answers(self) -> bool:
        """An open port is not enough, since Docker's proxy opens it first."""
        api_versions = struct.pack(">ihhih", 10, 18, 0, 1, 0)
        with suppress(OSError), socket.create_connection((LOOPBACK, self._port), 2) as connection:
            connection.sendall(api_versions)
            return bool(connection.recv(4096))
        return False

    def _properties(self, interface: str, data: str) -> str:
        ports = {"PLAINTEXT": self._port} | ({"SECURE": self._secure_port} if self._login else {})
        controller = f"{LOOPBACK}:{self._controller_port}"
        listeners = [f"{name}://{interface}:{port}" for name, port in ports.items()]
        advertised = [f"{name}://{LOOPBACK}:{port}" for name, port in ports.items()]
        properties = {
            **_SMALL_AND_QUICK,
            **(_secure_listener(self._login) if self._login else {}),
            "listeners": ",".join([*listeners, f"CONTROLLER://{controller}"]),
            "advertised.listeners": ",".join([*advertised, f"CONTROLLER://{controller}"]),
            "controller.quorum.bootstrap.servers": controller,
            "log.dirs": data,
        }
        return "".join(f"{name}={value}\n" for name, value in properties.items())

    def _format_arguments(self, config: str) -> list[str]:
        arguments = ["format", "--standalone", "--ignore-formatted", "-t", _CLUSTER_ID]
        if login := self._login:
            user = f"SCRAM-SHA-512=[name={login.username},password={login.password}]"
            arguments += ["--add-scram", user]
        return [*arguments, "-c", config]


def start_kafka(folder: Path, login: Login | None = None) -> Kafka:
    return _Container(login) if processes.docker_answers() else _Process(folder, login)


def _secure_listener(login: Login) -> dict[str, str]:
    scram = "org.apache.kafka.common.security.scram.ScramLoginModule required;"
    return {
        "sasl.enabled.mechanisms": "SCRAM-SHA-512",
        "listener.name.secure.scram-sha-512.sasl.jaas.config": scram,
        "ssl.keystore.type": "PEM",
        "ssl.keystore.key": login.key.replace("\n", "\\n"),
        "ssl.keystore.certificate.chain": login.certificate.replace("\n", "\\n"),
    }


class _Process(Kafka):
    def __init__(self, folder: Path, login: Login | None) -> None:
        super().__init__(login)
        java = [processes.program("java", _PURPOSE), *_JAVA_OPTIONS, "-Dlog4j2.level=WARN"]
        java += ["-cp", str(processes.installed(f"kafka-{VERSION}", _install) / "libs" / "*")]
        folder.mkdir(parents=True, exist_ok=True)
        self._data, config = folder.resolve() / "data", folder / "server.properties"
        # Java reads a properties file as Latin-1.
        text = self._properties(LOOPBACK, str(self._data))
        config.write_text(text, encoding="latin-1", errors="backslashreplace")
        if not (self._data / "meta.properties").exists():
            processes.run([*java, "kafka.tools.StorageTool", *self._format_arguments(str(config))])
        self._child = Child([*java, "kafka.Kafka", config], folder / "kafka.log")

    def start(self) -> None:
        self._child.start(self._answers, _START_SECONDS)

    def stop(self) -> None:
        self._child.stop()

    def data(self) -> Iterator[bytes]:
        for folder, _, names in os.walk(self._data):
            for name in names:
                # Kafka deletes segments as it runs.
                with suppress(FileNotFoundError):
                    yield Path(folder, name).read_bytes()

    def _end(self) -> None:
        self._child.stop(seconds=10)


def _install(folder: Path) -> None:
    maven = processes.program("mvn", _PURPOSE)
    dependencies = "".join(f"<dependency>{_coordinates(*each)}</dependency>" for each in _ARTIFACTS)
    folder.mkdir()
    pom = folder / "pom.xml"
    pom.write_text(
        f"<project><modelVersion>4.0.0</modelVersion>{_coordinates('veedor', 'kafka', VERSION)}"
        f"<dependencies>{dependencies}</dependencies></project>",
        encoding="utf-8",
    )
    copy = ["dependency:copy-dependencies", f"-DoutputDirectory={folder / 'libs'}"]
    processes.run([maven, "--batch-mode", "--quiet", "--strict-checksums", "--file", pom, *copy])


def _coordinates(group: str, artifact: str, version: str) -> str:
    return (
        f"<groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version>"
    )


class _Container(Kafka):
    """Apache's image, with the same properties. The reaper of testcontainers removes an orphan."""

    _DATA = "/tmp/data"
    _CONFIG = "/tmp/server.properties"

    def __init__(self, login: Login | None) -> None:
        from testcontainers.core.container import DockerContainer

        super().__init__(login)
        arguments = shlex.join(self._format_arguments(self._CONFIG))
        script = (
            f'printf %s "$PROPERTIES" > {self._CONFIG}'
            f" && /opt/kafka/bin/kafka-storage.sh {arguments}"
            f" && exec /opt/kafka/bin/kafka-server-start.sh {self._CONFIG}"
        )
        self._container: Any = (
            DockerContainer(f"apache/kafka:{VERSION}")
            .with_env("PROPERTIES", self._properties("0.0.0.0", self._DATA))
            .with_env("KAFKA_HEAP_OPTS", "-Xms128m -Xmx512m")
            .with_command(["sh", "-c", script])
        )
        # with_bind_ports() cannot name an interface, and would publish on all of them.
        bindings: dict[str, Any] = self._container.ports
        bindings.update({f"{n}/tcp": (LOOPBACK, n) for n in (self._port, self._secure_port)})
        self._created = False

    def start(self) -> None:
        created, self._created = self._created, True
        (self._container.get_wrapped_container() if created else self._container).start()
        deadline = monotonic() + _START_SECONDS
        while not self._answers():
            if monotonic() > deadline:
                output = self._container.get_wrapped_container().logs(tail=30)
                raise LocalServerError(f"Kafka did not start:\n{output.decode(errors='replace')}")
            sleep(0.2)

    def stop(self) -> None:
        self._container.get_wrapped_container().stop(timeout=30)

    def data(self) -> Iterator[bytes]:
        chunks, _ = self._container.get_wrapped_container().get_archive(self._DATA)
        with tarfile.open(fileobj=io.BytesIO(b"".join(chunks))) as archive:
            for member in archive:
                if file := archive.extractfile(member):
                    yield file.read()

    def _end(self) -> None:
        self._container.stop()
