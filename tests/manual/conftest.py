import pytest

from tests.manual.pages import block_with
from tests.manual.reader import Reader


@pytest.fixture
def blocks(request):
    page, words = request.param
    return [block_with(page, each) for each in words]


@pytest.fixture
def reader(desk):
    return Reader(desk)
