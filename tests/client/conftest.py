import pytest

from tests.client.helpers import Engineer, Scripted
from tests.support.judge import Judge
from tests.support.server import Served
from veedor.client import Client


@pytest.fixture(scope="session")
def client_judge():
    with Judge() as judge:
        yield judge


@pytest.fixture(scope="session")
def client_server(tmp_path_factory, client_judge):
    _, url, _, model = client_judge.options
    with Served(tmp_path_factory.mktemp("served"), JUDGE_URL=url, JUDGE_MODEL=model) as served:
        yield served


@pytest.fixture
def tenant(client_server):
    return client_server.tenant()


@pytest.fixture
def client(tenant):
    with Client(tenant.url, tenant.key) as client:
        yield client


@pytest.fixture
def engineer(tmp_path, tenant):
    return Engineer(tmp_path, tenant.url, tenant.key)


@pytest.fixture
def scripted():
    with Scripted() as server:
        yield server
