"""Traces, metrics and logs. None of them ever holds a conversation's text or id."""
