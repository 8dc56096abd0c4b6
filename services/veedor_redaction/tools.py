"""A tool's name, which rules match to the letter, told from a request that carries data."""

import re

from veedor_redaction.lexicon import ANY_ORDINARY, LISTED, lexicon
from veedor_redaction.passage import TOKEN, Finding, Passage

_NAME = re.compile(r"\w[\w.:/-]{0,127}(?= [{\[]| ?$)")
_RELEASE = re.compile(r"(?<!\d)20[1-4]\d-?[01]\d-?[0-3]\d(?![^\W_])")
_LONG_NUMBER = re.compile(r"(?:\d[._-]?){7}")
_RECORD_NUMBER = re.compile(r"\d{3}")


def sparing_the_tool(passage: Passage, findings: list[Finding]) -> list[Finding]:
    """The findings of a call, or of a tool's name alone."""
    name = _NAME.match(passage.folded)
    if name and _is_ordinary(name[0]):
        return [Finding(*name.span(), "KEEP"), *(f for f in findings if f.end > name.end())]
    return [each for each in findings if not _is_vendor(passage, each)]


def _is_ordinary(name: str) -> bool:
    """Not "lookup_612345678", nor a path to someone's record."""
    name = _RELEASE.sub("", name)
    if "/" not in name:
        return not _LONG_NUMBER.search(name)
    flags = (lexicon().get(word, 0) for word in TOKEN.findall(name))
    named = any(each & LISTED and not each & ANY_ORDINARY for each in flags)
    return not (named or name.count("/") > 1 or _RECORD_NUMBER.search(name))


def _is_vendor(passage: Passage, finding: Finding) -> bool:
    """The unknown word that opens "Acme Lookup"."""
    if finding.kind != "NAME" or finding.sure or finding.start:
        return False
    words = TOKEN.findall(passage.folded, 0, finding.end)
    return not any(lexicon().get(word, 0) & LISTED for word in words)
