"""Quotes, repeat triggers and final verdicts. Internal."""
