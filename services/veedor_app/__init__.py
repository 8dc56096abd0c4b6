"""Wiring, runners and replay. Only `veedor_app.api` is public."""
