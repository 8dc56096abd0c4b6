"""What was hidden in a conversation, for turns that come after it has been redacted.

It holds keyed digests, so it can tell whether a given word was hidden, and list none.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from veedor.canonical import keyed
from veedor_redaction.dates import find_dates
from veedor_redaction.passage import Passage

_MOST_TOKENS = 20


@dataclass
class Memory:
    secret: bytes = field(repr=False)
    markers: dict[str, str] = field(default_factory=dict)
    """By the digest of each form in which the value could come back."""

    def keep(self, form: str, marker: str) -> None:
        self.markers.setdefault(self._digest(form), marker)

    def marker_of(self, form: str) -> str | None:
        return self.markers.get(self._digest(form)) if self.markers else None

    def recalled_in(self, passage: Passage) -> Iterator[tuple[str, str]]:
        """Each remembered form that stands in the passage, with its marker."""
        if not self.markers:
            return
        tokens = passage.tokens
        forms = {date.key for date in find_dates(passage)}
        for start in range(len(tokens)):
            forms.update(accumulate(tokens[start : start + _MOST_TOKENS]))
        for form in sorted(forms):
            if marker := self.marker_of(form):
                yield form, marker

    def _digest(self, form: str) -> str:
        return keyed(self.secret, form.encode())[:16]
