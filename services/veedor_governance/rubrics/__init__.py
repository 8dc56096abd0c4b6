"""Rubrics: the file that an analyst writes, the criteria library and the baseline."""

from veedor_governance.rubrics.commands import commands
from veedor_governance.rubrics.loader import baseline, load

__all__ = ["baseline", "commands", "load"]
