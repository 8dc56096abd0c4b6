"""Estimates, patterns, assembly and rendering. Internal."""
