"""Frozen rubrics of model criteria, built without a file."""

from veedor.rubric import Criterion, Rubric


def criterion(code, dimension="resolution", impact="medium"):
    text = {"en": code}
    return Criterion(
        code=code, origin="client", dimension=dimension, impact=impact, title=text, statement=text,
        applies_when=text, question=text, mechanisms={"fault": text},
    )  # fmt: skip


def rubric_of(*criteria):
    return Rubric(
        name="Test", version="1.0", language="en", library_version="1.0", policy=None,
        requirements=(), criteria=criteria, unanchored={},
    )  # fmt: skip
