import os
from pathlib import Path

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support.desk import Desk  # noqa: E402
from tests.support.judge import Judge  # noqa: E402

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public_data():
    """Third-party transcripts and labelled sets, which the project does not ship."""
    folder = Path(os.environ.get("VEEDOR_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not (folder / "tau-bench").is_dir():
        pytest.skip("the public data sets are not here; set VEEDOR_TEST_DATA to their folder")
    return folder


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setenv("VEEDOR_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("VEEDOR_JUDGE_API_KEY", raising=False)
    return Desk(tmp_path)


@pytest.fixture
def judge():
    with Judge() as server:
        yield server


@pytest.fixture(scope="session")
def audited(tmp_path_factory):
    """A desk with a finished audit of twenty chats, by rules and a model. Leave it unchanged."""
    finished = Desk(tmp_path_factory.mktemp("audited"))
    finished.chats(20)
    with Judge() as server:
        finished.audit(*server.options)
    return finished
