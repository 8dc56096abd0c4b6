"""The manual as data: its pages, their fenced blocks, and the commands in those."""

import re
import shlex
from dataclasses import dataclass

from tests.conftest import ROOT

FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# A page is named by its path from the root, such as "docs/auditing.md".
EVERY_PAGE = tuple(
    path.relative_to(ROOT).as_posix()
    for pattern in ("README.md", "docs/*.md", "examples/*/*.md")
    for path in sorted(ROOT.glob(pattern))
)


@dataclass(frozen=True)
class Block:
    page: str
    kind: str
    text: str

    @property
    def lines(self):
        """A shell example's lines as typed: continued ones joined, with no comment or prompt."""
        lines = self.text.replace("\\\n", " ").splitlines()
        if self.kind == "console":
            lines = [line[2:] for line in lines if line.startswith("$ ")]
        bare = (re.sub(r"(^|\s)# .*", "", line).strip() for line in lines)
        return [line for line in bare if line]

    @property
    def commands(self):
        """The words after each `veedor` in a shell example."""
        return [
            shlex.split(said + ")" * said.count("$("))
            for line in (self.lines if self.kind in ("sh", "console") else [])
            for said in re.findall(r"(?<!-n )(?<![\w/.:-])veedor ([^|)&>]*)", line)
        ]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks_of(page, *kinds):
    """A page's fenced blocks in order: all of them, or those of the kinds given."""
    found = (Block(page, kind, text) for kind, text in FENCED.findall(text_of(page)))
    return [block for block in found if not kinds or block.kind in kinds]


def block_with(page, words):
    """The one block of a page that holds these words."""
    found = [block for block in blocks_of(page) if words in block.text]
    assert len(found) == 1, f"{len(found)} blocks of {page} hold {words!r}"
    return found[0]


def commands_in(page):
    return [words for block in blocks_of(page) for words in block.commands]
