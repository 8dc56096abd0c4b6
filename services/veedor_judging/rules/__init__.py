"""The rule judge: criteria that code decides, with no model."""

from veedor_judging.rules.engine import VERSION, check

__all__ = ["VERSION", "check"]
