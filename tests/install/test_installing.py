"""Veedor installed as a user would, far from the checkout."""

import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.support.chats import chat, write_lines


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    return folder / "venv" / "bin"


@pytest.mark.parametrize("source", ["git", "wheel"])
def test_it_audits_a_file(programs, tmp_path, monkeypatch, source):
    package = f"git+file://{ROOT}"
    if source == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
        (package,) = tmp_path.glob("*.whl")
    run(programs / "pip", "uninstall", "-y", "veedor", cwd=tmp_path)
    run(programs / "pip", "install", "-c", ROOT / "requirements.lock", package, cwd=tmp_path)
    monkeypatch.setenv("VEEDOR_HOME", str(tmp_path / "home"))
    # Enough of them for the worker processes to start too.
    write_lines(tmp_path / "chats.jsonl", map(chat, range(1_000)))
    audit = ["audit", "chats.jsonl", "--lang", "pt", "--out", "out"]
    assert "278" in run(programs / "veedor", *audit, cwd=tmp_path)
    assert (tmp_path / "out" / "dossier.pdf").read_bytes().startswith(b"%PDF")
    assert "the same dossier" in run(
        programs / "veedor", "replay", "out/evidence.zip", cwd=tmp_path
    )
