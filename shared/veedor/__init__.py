"""Contracts and plumbing shared by Veedor's services. Internal: see docs/reference.md."""

__version__ = "0.1.0"
