"""Finding a quote in its turn. Only white space and Unicode composition may differ."""

import unicodedata
from collections.abc import Iterator

from veedor.assessment import Claim
from veedor.conversation import Conversation
from veedor.outcome import DiscardCause

Span = tuple[int, int]


def locate(quote: str, text: str) -> Span | None:
    """Where `quote` stands in `text`, in code points. It never parts a letter from its accent."""
    exact = text.find(quote := quote.strip())
    end = exact + len(quote)
    if quote and exact >= 0 and not _is_mark(quote[0]) and not _is_mark(text[end : end + 1]):
        return exact, end
    wanted = "".join(letters for letters, _ in _clusters(quote))
    plain, starts, ends = _decomposed(text)
    at = plain.find(wanted) if wanted else -1
    while at >= 0:
        if at in starts and at + len(wanted) in ends:
            return starts[at], ends[at + len(wanted)]
        at = plain.find(wanted, at + 1)
    return None


def _is_mark(character: str) -> bool:
    return bool(character) and unicodedata.combining(character) != 0


def _clusters(text: str) -> Iterator[tuple[str, Span]]:
    """Each character with its accents, decomposed, and without the white space."""
    start = 0
    for end in range(1, len(text) + 1):
        if not _is_mark(text[end : end + 1]):
            if letters := unicodedata.normalize("NFD", text[start:end]).strip():
                yield letters, (start, end)
            start = end


def _decomposed(text: str) -> tuple[str, dict[int, int], dict[int, int]]:
    """The text as it is compared, and where its clusters start and end in the source."""
    pieces, starts, ends, length = [], {}, {}, 0
    for letters, (start, end) in _clusters(text):
        pieces.append(letters)
        starts[length] = start
        length += len(letters)
        ends[length] = end
    return "".join(pieces), starts, ends


def prove(claim: Claim, conversation: Conversation, shortest: int) -> Span | DiscardCause:
    """The span of the claim's quote, or why the claim fails."""
    if not 0 <= claim.turn < len(conversation.turns):
        return "no_such_turn"
    if not claim.quote.strip():
        return "no_quote"
    turn = conversation.turns[claim.turn]
    span = locate(claim.quote, turn.text)
    if span is None:
        return "not_in_turn"
    quoted = turn.text[span[0] : span[1]]
    if quoted != turn.text.strip() and sum(map(str.isalnum, quoted)) < shortest:
        return "too_short"
    return span if turn.by_agent else "not_the_agent"
