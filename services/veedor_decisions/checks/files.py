"""Which of the reviewer's files stands for which input, by the ends of their paths."""

import unicodedata
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from veedor_decisions.case import File
from veedor_decisions.events import InputRef


class Match(NamedTuple):
    file: File
    shared: int
    """How many parts at the end of its path are the reference's."""
    differs: bool
    """From every input whose name fits it as well."""


def by_name(files: Sequence[File], inputs: Sequence[InputRef]) -> dict[str, list[Match]]:
    """For each reference, the files whose paths end most like it and no more like another."""
    parts = {source.ref: _parts(source.ref) for source in inputs}
    matches: dict[str, list[Match]] = {ref: [] for ref in parts}
    for file in files:
        own = list(map(_parts, file.spellings))
        shared = {
            ref: max((_shared_end(spelling, each) for spelling in own), default=0)
            for ref, each in parts.items()
        }
        longest = max(shared.values())
        refs = [ref for ref, length in shared.items() if length == longest > 0]
        differs = hash_of(file) not in (source.hash for source in inputs if source.ref in refs)
        for ref in refs:
            matches[ref].append(Match(file, longest, differs))
    return {ref: _closest(each) for ref, each in matches.items()}


def hash_of(file: File) -> str:
    return f"sha256:{file.sha256}"


def _closest(matches: Sequence[Match]) -> list[Match]:
    longest = max((each.shared for each in matches), default=0)
    return [each for each in matches if each.shared == longest]


def _parts(path: str) -> list[str]:
    path = unicodedata.normalize("NFC", path).casefold()
    return path.replace("\\", "/").replace(":", "/").split("/")[::-1]


def _shared_end(first: list[str], second: list[str]) -> int:
    pairs = zip(first, second, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
