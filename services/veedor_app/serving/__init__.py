"""The runners that stay up: `veedor serve` on SQLite, and `veedor service` on a cluster."""
