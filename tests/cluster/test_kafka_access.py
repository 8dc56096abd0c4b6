import asyncio
import socket
import sys
from contextlib import suppress
from datetime import UTC, datetime
from ipaddress import ip_address
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from deploy.local import processes
from deploy.local.kafka import Login, start_kafka
from deploy.local.processes import LOOPBACK, LocalServerError, free_port
from tests.stores.bus_contract import held, numbered, take, until
from veedor.bus import Subscription
from veedor.bus.kafka import open_kafka
from veedor.errors import BadInput, OutsideFailure
from veedor.settings import Settings


def self_signed():
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "test broker")])
    validity = datetime(2020, 1, 1, tzinfo=UTC), datetime(2120, 1, 1, tzinfo=UTC)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, *validity)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(LOOPBACK))]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private.decode(), certificate.public_bytes(pem).decode()


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secure")
    login = Login("auditor", "made-up-password", *self_signed())
    (folder / "ca.pem").write_text(login.certificate, encoding="ascii")
    with start_kafka(folder, login) as server:
        yield {
            "kafka_brokers": server.secure_brokers,
            "kafka_protocol": "SASL_SSL",
            "kafka_username": login.username,
            "kafka_password": login.password,
            "kafka_ca_file": folder / "ca.pem",
        }


async def failure_of(kind, **settings):
    with pytest.raises(kind) as raised:
        async with open_kafka(Settings(**settings), ["things"]):
            pass
    return str(raised.value)


async def test_everything_works_over_tls_with_scram(secure):
    sent = numbered("things", 3)
    async with open_kafka(Settings(**secure), ["things"]) as bus:
        await bus.publish(sent)
        assert await take(bus, Subscription("things", "first"), 3) == sent
        assert await held(bus, "things") == sent
        await bus.trim("things", "first")
        assert await bus.lag("things", "second") == 0


@pytest.mark.parametrize(
    ("change", "setting"),
    [
        ({"kafka_password": "another-password"}, "VEEDOR_KAFKA_PASSWORD"),
        ({"kafka_username": "nobody"}, "VEEDOR_KAFKA_USERNAME"),
        ({"kafka_mechanism": "PLAIN"}, "VEEDOR_KAFKA_MECHANISM"),
        ({"kafka_ca_file": None}, "VEEDOR_KAFKA_CA_FILE"),
    ],
)
async def test_a_refusal_names_the_setting(secure, change, setting, caplog):
    message = await failure_of(BadInput, **secure | change)
    assert setting in message
    assert "-password" not in message + caplog.text


async def test_a_wrong_protocol_is_named(secure, kafka):
    plain = {"kafka_brokers": kafka.brokers, "kafka_ca_file": None}
    sasl = secure | plain | {"kafka_protocol": "SASL_PLAINTEXT"}
    assert "VEEDOR_KAFKA_PROTOCOL" in await failure_of(BadInput, **sasl)
    # The broker only hangs up, as one that is starting does.
    assert "PLAINTEXT" in await failure_of(OutsideFailure, kafka_brokers=secure["kafka_brokers"])


@pytest.mark.parametrize(
    ("settings", "setting"),
    [
        ({"kafka_brokers": None}, "BROKERS"),
        ({"kafka_brokers": LOOPBACK}, "BROKERS"),
        ({"kafka_brokers": f"{LOOPBACK}:99999"}, "BROKERS"),
        ({"kafka_brokers": f"kafka://{LOOPBACK}:1"}, "BROKERS"),
        ({"kafka_protocol": "SASL_SSL"}, "USERNAME"),
        ({"kafka_password": "unused"}, "PROTOCOL"),
        ({"kafka_ca_file": __file__}, "PROTOCOL"),
        ({"kafka_protocol": "SSL", "kafka_ca_file": __file__}, "CA_FILE"),
        ({"kafka_protocol": "SSL", "kafka_cert_file": "missing.pem"}, "CERT_FILE"),
        ({"kafka_protocol": "SSL", "kafka_key_file": __file__}, "CERT_FILE"),
    ],
)
async def test_bad_settings_are_named(settings, setting):
    nowhere = {"kafka_brokers": f"{LOOPBACK}:{free_port()}"}
    assert f"VEEDOR_KAFKA_{setting}" in await failure_of(BadInput, **nowhere | settings)


async def test_a_broker_that_is_down_or_silent_is_an_outside_failure(kafka):
    with socket.create_server((LOOPBACK, 0)) as silent:
        dead = f"{LOOPBACK}:{free_port()},{LOOPBACK}:{silent.getsockname()[1]}"
        assert dead in await failure_of(OutsideFailure, kafka_brokers=dead)


async def test_one_live_broker_among_the_addresses_is_enough(kafka):
    brokers = f"{LOOPBACK}:{free_port()}, {kafka.brokers}"
    settings = Settings(kafka_brokers=brokers, kafka_prefix="live.", kafka_partitions=1)
    async with open_kafka(settings, ["things"]) as bus:
        assert await bus.marks("things") == {"0": 0}


@pytest.mark.parametrize("missing", ["java", "mvn"])
def test_a_missing_program_is_an_error(missing, tmp_path, monkeypatch):
    monkeypatch.setenv("VEEDOR_TEST_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(
        processes.shutil, "which", lambda n: None if n in (missing, "docker") else n
    )
    with pytest.raises(LocalServerError, match=f"`{missing}` is not on the PATH"):
        start_kafka(tmp_path)


KILLED_PARENT = """
import os, pathlib, sys
from deploy.local.processes import Child, listening

port, log = sys.argv[1:]
serve = f"import socket, time; s = socket.create_server(('127.0.0.1', {port})); time.sleep(90)"
child = Child([sys.executable, "-c", serve], pathlib.Path(log))
child.start(lambda: listening(int(port)))
os.kill(os.getpid(), 9)
"""


async def test_a_server_does_not_outlive_a_parent_that_is_killed(tmp_path):
    port, root = free_port(), Path(__file__).parents[2]
    arguments = "-c", KILLED_PARENT, str(port), tmp_path / "log"
    parent = await asyncio.create_subprocess_exec(sys.executable, *arguments, cwd=root)
    assert await parent.wait() == -9

    def port_is_free():
        with suppress(OSError), socket.create_server((LOOPBACK, port)):
            return True
        return False

    await until(port_is_free)
