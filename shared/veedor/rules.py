"""What a rubric can declare for code to check."""

from veedor.model import Model


class Rule(Model):
    kind: str
