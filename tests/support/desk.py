"""A user's folder, from which the installed `veedor` command is run."""

import io
import json
import os
import subprocess
import sys
import zipfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.support.chats import RUBRIC, chat, write_lines
from veedor_app.cli import main

VEEDOR = str(Path(sys.executable).with_name("veedor"))


class Desk:
    def __init__(self, folder, settings=None):
        self.settings = settings or {}
        self.folder, self.home, self.out = folder, folder / "home", folder / "out"
        (folder / "rubric.yaml").write_text(RUBRIC, encoding="utf-8")

    def chats(self, records, name="chats.jsonl"):
        """A count, or the records themselves."""
        records = map(chat, range(records)) if isinstance(records, int) else records
        return write_lines(self.folder / name, records)

    def start(self, *arguments, env=None, **options):
        return subprocess.Popen(
            [VEEDOR, *map(str, arguments)],
            cwd=self.folder,
            env=self._environment() | (env or {}),
            encoding="utf-8",
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
        )

    def run(self, *arguments, status=0, **options):
        """In a process of its own when `options` call for one; otherwise here, which is quicker."""
        if options:
            return finished(self.start(*arguments, **options), status)
        stdout, stderr = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8") for _ in range(2))
        with (
            chdir(self.folder),
            patch.dict(os.environ, self._environment(), clear=True),
            patch.multiple(sys, argv=[VEEDOR, *map(str, arguments)], stdout=stdout, stderr=stderr),
            pytest.raises(SystemExit) as stopped,
        ):
            main()
        printed = [stream.detach().getvalue().decode() for stream in (stdout, stderr)]
        return _checked(
            subprocess.CompletedProcess(arguments, stopped.value.code, *printed), status
        )

    def _environment(self):
        others = {k: v for k, v in os.environ.items() if not k.startswith("VEEDOR_")}
        return others | {"VEEDOR_HOME": str(self.home)} | self.settings

    def audit_arguments(self, *arguments, files=("chats.jsonl",), out="out"):
        return ["audit", *files, "--rubric", "rubric.yaml", "--out", out, *arguments]

    def audit(self, *arguments, files=("chats.jsonl",), out="out", **options):
        return self.run(*self.audit_arguments(*arguments, files=files, out=out), **options)

    def dossier(self, out="out"):
        return json.loads((self.folder / out / "dossier.json").read_bytes())

    def content(self, out="out"):
        return self.dossier(out)["content"]


def finished(process, status=0):
    printed = process.communicate(timeout=240)
    return _checked(subprocess.CompletedProcess(process.args, process.returncode, *printed), status)


def _checked(result, status):
    assert "Traceback" not in result.stderr and "fault in Veedor" not in result.stderr, (
        result.stderr
    )
    assert result.returncode == status, result.stderr
    return result


def readable_bytes(folder):
    """Every file under `folder` as someone with the usual tools could read it."""
    import pypdfium2

    for path in sorted(p for p in folder.rglob("*") if p.is_file()):
        yield path, path.read_bytes()
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                yield path, b"\n".join(archive.read(name) for name in archive.namelist())
        elif path.suffix == ".pdf":
            pages = pypdfium2.PdfDocument(path)
            yield path, " ".join(p.get_textpage().get_text_range() for p in pages).encode()
