"""The commands that need more than one service."""
