"""What a judge, rules or model, says about one criterion before its quotes are checked."""

from typing import Literal

from veedor.model import Model


class Claim(Model):
    """A finding that has not been verified yet."""

    turn: int
    quote: str
    mechanism: str
    manifestation: str = ""
    """What sets this way of failing apart within its mechanism, such as a tool's name."""


class Assessment(Model):
    criterion: str
    verdict: Literal["met", "violated", "not_applicable", "unchecked"]
    """`unchecked` is a rule's alone: it could not read what it had to check."""
    unsure: bool = False
    reason: str = ""
    claims: tuple[Claim, ...] = ()
