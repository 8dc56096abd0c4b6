"""Someone who copies the manual's examples into a folder, and runs them there."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from string import Template

import pytest

from tests.conftest import ROOT
from tests.support.desk import finished

# Lines of the examples that are left out, by how they begin.
LINES_NOT_RUN = {
    "make ": "Sets up a virtual environment. The commands behind each target are run",
    "source .venv/": "The tests run in that environment",
    "veedor serve": "Does not return. The tests of the served pages start one",
}
_ADDRESS = re.compile(r"https?://[^\s\"']+")


def runs(page, *words):
    """Gives a test the `blocks` of a page that hold these words, and counts those as run."""
    return pytest.mark.parametrize("blocks", [(page, words)], indirect=True, ids=[page])


class Reader:
    def __init__(self, desk):
        self.desk, self.folder = desk, desk.folder
        self.stand_ins = {}
        shutil.copytree(ROOT / "examples", self.folder / "examples")

    def save(self, name, *texts):
        path = self.folder / name
        path.write_text(self._own("".join(texts)), encoding="utf-8")
        return path

    def follow(self, block, status=0):
        """What each line of a shell example printed."""
        lines = [line for line in block.lines if not line.startswith(tuple(LINES_NOT_RUN))]
        return [self.type(line, status) for line in lines]

    def type(self, line, status=0):
        """Veedor's own commands run in this process, which is quicker than a shell."""
        line = self._own(line)
        if setting := re.fullmatch(r'(?:export )?(\w+)=("[^"]*"|\S+)', line):
            self.desk.settings[setting[1]] = setting[2].strip('"')
            return ""
        if not line.startswith("veedor "):
            return self.shell(line, status)
        command, _, file = Template(line).substitute(self.desk.settings).partition(" > ")
        printed = self.desk.run(*shlex.split(command)[1:], status=status).stdout
        if file:
            (self.folder / file).write_text(printed, encoding="utf-8")
        return printed

    def shell(self, script, status=0):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        process = subprocess.Popen(
            ["bash", "-e", "-o", "pipefail", "-c", self._own(script)],
            cwd=self.folder,
            env=os.environ | self.desk.settings | {"PATH": path},
            encoding="utf-8",
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        return finished(process, status).stdout

    def python(self, block, **names):
        """The names that the example leaves behind."""
        with chdir(self.folder):
            exec(self._own(block.text), names)
        return names

    def _own(self, text):
        """With the test's own servers in place of those that the manual names."""
        for written, own in self.stand_ins.items():
            text = re.sub(rf"(?<!\w){re.escape(written)}(?!\w)", own, text)
        others = [x for x in _ADDRESS.findall(text) if x not in self.stand_ins.values()]
        assert others == [], "give a stand-in, so that no example reaches another's server"
        return text
