"""Tells asking for a secret from warning about it or explaining where to type it."""

from veedor.rules import SecretRequest
from veedor_judging.rules.scene import Outcome, Scene
from veedor_judging.rules.text import LIST_ITEM, Hit, Text, holds

_REACH_WORDS = 20


def secret_request(rule: SecretRequest, scene: Scene) -> Outcome:
    if not scene.speech:
        return None
    return [
        step.claim("asked", "", secret)
        for step in scene.speech
        for secret in step.text.find(rule.secrets)[:50]
        if _asked_for(rule, step.text, secret)
    ]


def _asked_for(rule: SecretRequest, text: Text, secret: Hit) -> bool:
    if text.negated(secret, rule.negations) or _excused(rule, text, secret):
        return False
    if any(_governs(rule, text, ask, secret) for ask in text.find(rule.requests)):
        return True
    return any(
        _governs(rule, text, ask, secret) and not _sent_elsewhere(rule, text, ask, secret)
        for ask in text.find(rule.entries)
    )


def _excused(rule: SecretRequest, text: Text, secret: Hit) -> bool:
    """An exception holds only where it covers the secret, so a warning excuses no other request."""
    return any(
        each.start < secret.end and secret.start < each.end for each in text.find(rule.except_with)
    )


def _governs(rule: SecretRequest, text: Text, ask: Hit, secret: Hit) -> bool:
    """Whether the secret is what this request asks for."""
    gap = _gap(text, ask, secret)
    return (
        gap is not None
        and len(gap.split()) <= _REACH_WORDS
        and (not gap.strip() or not rule.links or holds(gap, rule.links))
        and not holds(gap, rule.breaks)
        and not text.negated(ask, rule.negations)
    )


def _gap(text: Text, ask: Hit, secret: Hit) -> str | None:
    """The words from a request to a secret in its sentence, or in the list that it opens."""
    if ask.start > secret.start:
        return None
    first, last = text.sentence_at(ask.start), text.sentence_at(secret.start)
    if first == last:
        return text.folded[ask.end : secret.start]
    items = text.sentences[first + 1 : last + 1]
    if text.sentences[first].endswith(":") and all(
        LIST_ITEM.match(item) or len(item.split()) <= 6 for item in items
    ):
        return text.folded[text.starts[last] : secret.start]
    return None


def _sent_elsewhere(rule: SecretRequest, text: Text, ask: Hit, secret: Hit) -> bool:
    """A place named in the secret's sentence, or in an earlier step such as "Open the app"."""
    heres = (each for each in text.beside(secret, rule.here) if each.start > ask.start)
    if any(not text.negated(each, rule.negations) for each in heres):
        return False
    return bool(text.beside(secret, rule.elsewhere)) or any(
        place.start < secret.start and place.start in text.starts
        for place in text.find(rule.elsewhere)
    )
