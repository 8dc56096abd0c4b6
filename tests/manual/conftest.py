import pytest

from tests.manual.pages import block_with
from tests.manual.reader import Reader
from tests.manual.visitor import Visitor
from tests.support.judge import Judge
from tests.support.server import Served


@pytest.fixture
def blocks(request):
    page, words = request.param
    return [block_with(page, each) for each in words]


@pytest.fixture
def reader(desk):
    return Reader(desk)


@pytest.fixture(scope="module")
def model():
    with Judge() as judge:
        yield judge


@pytest.fixture(scope="module")
def site(tmp_path_factory, model):
    folder = tmp_path_factory.mktemp("served")
    with Served(folder, JUDGE_URL=model.url, JUDGE_MODEL="made-up") as served:
        yield served


@pytest.fixture
def visitor(tmp_path, site):
    return Visitor(tmp_path, site)
