"""Every detector, run on one passage."""

from veedor_redaction.dates import find_births, find_dates
from veedor_redaction.emails import find_emails
from veedor_redaction.numbers import find_numbers
from veedor_redaction.passage import Context, Finding, Passage


def detect(passage: Passage, context: Context, role: str, field: str) -> list[Finding]:
    """What to hide and what to keep. `field` is the metadata key that the passage is a value of."""
    dates = list(find_dates(passage)) if passage.has_digit else []
    found = [*find_emails(passage), *find_births(passage, context, dates)]
    found += find_numbers(passage, context, found + dates)
    return unvetoed(found, found)


def unvetoed(findings: list[Finding], vetoes: list[Finding]) -> list[Finding]:
    """`findings` without the guesses that start in a stretch to keep."""
    if not (findings and vetoes):
        return findings
    kept = {at for veto in vetoes if veto.kind == "KEEP" for at in range(veto.start, veto.end)}
    return [each for each in findings if each.sure or each.start not in kept]
