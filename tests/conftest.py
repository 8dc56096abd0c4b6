import os
from pathlib import Path

import pytest
from hypothesis import settings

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
