"""The Compose file, as far as it can be checked with no Docker engine."""

import asyncio
import json
import os
import shlex
import sys
from contextlib import ExitStack

import pytest
from pymongo import MongoClient
from pymongo.errors import OperationFailure

from deploy.local import conda
from deploy.local.cluster import VEEDOR
from deploy.local.processes import LOOPBACK, Child, free_port, listening
from tests.deploy.tools import ROOT, output, run, tool
from veedor import sealing
from veedor.settings import Settings
from veedor.store.mongo import open_mongo
from veedor_app.wiring import SERVICES

PASSWORDS = ["MONGO_ROOT_PASSWORD", "MONGO_PASSWORD", "MONGO_REPLICA_KEY", "GRAFANA_PASSWORD"]
KEYS = ["SEALING_PUBLIC_KEY", "SEALING_PRIVATE_KEY"]


def write_env(folder):
    path = f"{VEEDOR.parent}{os.pathsep}{os.environ['PATH']}"
    return run(ROOT / "deploy/compose/write-env.sh", cwd=folder, env={"PATH": path})


def variables_in(folder):
    lines = (folder / ".env").read_text(encoding="ascii").splitlines()
    return dict(line.split("=", 1) for line in lines if not line.startswith("#"))


def config(variables):
    command = ["--env-file", os.devnull, "-f", "docker-compose.yml", "config", "--format", "json"]
    return run(tool("docker-compose"), *command, env=variables)


@pytest.fixture(scope="module")
def variables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compose")
    assert write_env(folder).returncode == 0
    return variables_in(folder) | {"VEEDOR_JUDGE_API_KEY": "the-judges-key"}


@pytest.fixture(scope="module")
def compose(variables):
    done = config(variables)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_the_env_file_is_random_private_and_never_replaced(variables, tmp_path):
    assert write_env(tmp_path).returncode == 0
    written = variables_in(tmp_path)
    assert len({each[name] for each in (written, variables) for name in PASSWORDS + KEYS}) == 12
    assert {len(written[name]) for name in PASSWORDS} == {48}
    public = sealing.private_key(written["SEALING_PRIVATE_KEY"]).public_key()
    assert sealing.spelt(public) == written["SEALING_PUBLIC_KEY"]
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600
    assert write_env(tmp_path).returncode == 1
    assert variables_in(tmp_path) == written


@pytest.mark.parametrize("name", PASSWORDS + KEYS)
def test_no_secret_has_a_default(variables, name):
    done = config({key: value for key, value in variables.items() if key != name})
    assert done.returncode != 0
    assert f"required variable {name} is missing" in done.stderr


def test_each_secret_goes_only_where_it_is_needed(compose, variables):
    def holders(name):
        return {k for k, v in compose["services"].items() if variables[name] in json.dumps(v)}

    assert holders("SEALING_PRIVATE_KEY") == {"redaction"}
    assert holders("VEEDOR_JUDGE_API_KEY") == {"judging"}
    assert holders("MONGO_ROOT_PASSWORD") == {"mongo-setup"}
    assert holders("MONGO_PASSWORD") == {"mongo-setup", *SERVICES}


def test_every_container_is_confined_and_what_it_mounts_exists(compose):
    for name, service in compose["services"].items():
        assert service["read_only"] and service["cap_drop"] == ["ALL"], name
        assert {port["host_ip"] for port in service.get("ports", [])} <= {LOOPBACK}, name
        for mount in service.get("volumes", []):
            if mount["type"] == "bind":
                assert mount["read_only"] and (ROOT / mount["source"]).exists(), name


def test_only_ingestion_and_judging_have_a_way_out(compose):
    closed = {name for name, network in compose["networks"].items() if network.get("internal")}
    services = {name: compose["services"][name] for name in (*SERVICES, "kafka", "mongo")}
    assert all(services[name]["command"][:2] == ["service", name] for name in SERVICES)
    assert {k for k, v in services.items() if v["networks"].keys() - closed} == {
        "ingestion",
        "judging",
    }


def test_mongodb_as_compose_starts_it_lets_in_the_services_and_nobody_else(compose, tmp_path):
    """Its own command and its own set-up, with only the addresses and the paths changed."""
    port, services = free_port(), compose["services"]
    member = f"{LOOPBACK}:{port}"
    (script,) = services["mongo"]["command"]
    for theirs, ours in {
        "/tmp/replica.key": shlex.quote(str(tmp_path / "replica.key")),
        "/data/db": shlex.quote(str(tmp_path)),
        "--bind_ip 0.0.0.0 --port 27017": f"--bind_ip {LOOPBACK} --port {port}",
        "$$": "$",
    }.items():
        assert theirs in script
        script = script.replace(theirs, ours)
    path = {"PATH": f"{conda.program('mongodb', 'mongod').parent}{os.pathsep}{os.defpath}"}
    mongo = Child(
        [*services["mongo"]["entrypoint"], script],
        tmp_path / "mongo.log",
        services["mongo"]["environment"] | path,
    )
    url = services["sampling"]["environment"]["VEEDOR_MONGO_URL"].replace("mongo:27017", member)
    setup = [sys.executable, "deploy/compose/setup_mongo.py", member]
    passwords = services["mongo-setup"]["environment"]

    async def open_store():
        async with open_mongo(Settings(mongo_url=url, keyring=tmp_path / "keyring")):
            pass

    with ExitStack() as stack:
        stack.callback(mongo.kill)
        for _ in ("new", "restarted"):
            mongo.kill()
            mongo.start(lambda: listening(port))
            output(*setup, env=passwords)
            asyncio.run(open_store())
        wrong = run(*setup, env=passwords | {"MONGO_ROOT_PASSWORD": "another"})
        assert "MONGO_ROOT_PASSWORD is not the one" in wrong.stderr
        service = stack.enter_context(MongoClient(url))
        stranger = stack.enter_context(MongoClient(member))
        assert service.veedor.format.count_documents({}) == 1
        for forbidden in (stranger.veedor.format, service.admin.system.users):
            with pytest.raises(OperationFailure) as refusal:
                forbidden.find_one()
            assert refusal.value.code == 13
