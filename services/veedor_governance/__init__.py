"""Rubrics, and the gates that a ledger's events must pass. Internal."""
