"""Every detector, run on one passage."""

from collections.abc import Iterator

from veedor_redaction.addresses import find_addresses
from veedor_redaction.cards import find_card_details
from veedor_redaction.credentials import find_credentials
from veedor_redaction.dates import find_births, find_dates
from veedor_redaction.emails import find_emails
from veedor_redaction.fields import as_field, find_fields, find_parameters, meaning_of
from veedor_redaction.names import find_names, find_spelt
from veedor_redaction.numbers import find_numbers
from veedor_redaction.passage import Context, Finding, Passage
from veedor_redaction.shapes import find_message_ids
from veedor_redaction.tools import sparing_the_tool


def detect(passage: Passage, context: Context, role: str, field: str) -> list[Finding]:
    """What to hide and what to keep. `field` is the metadata key that the passage is a value of."""
    if not passage.tokens and not field:
        return []
    dates = list(find_dates(passage)) if passage.has_digit else []
    found = [
        *_by_structure(passage, field),
        *find_message_ids(passage),
        *find_card_details(passage, context),
        *find_emails(passage),
        *find_births(passage, context, dates),
    ]
    understood = [each for each in found if each.kind != "KEEP"] + dates
    found += find_credentials(passage, context)
    found += find_addresses(passage, context)
    found += find_numbers(passage, context, understood)
    found += _apart([*find_names(passage, context), *find_spelt(passage)], found)
    if role == "tool_call":
        found = sparing_the_tool(passage, found)
    return unvetoed(found, found)


def unvetoed(findings: list[Finding], vetoes: list[Finding]) -> list[Finding]:
    """`findings` without the guesses that lie within a stretch to keep."""
    if not (findings and vetoes):
        return findings
    kept = _covered([veto for veto in vetoes if veto.kind == "KEEP"])
    return [each for each in findings if each.sure or each.end - 1 not in kept]


def _by_structure(passage: Passage, field: str) -> Iterator[Finding]:
    if "=" in passage.raw:
        yield from find_parameters(passage)
    if '":' in passage.text or "':" in passage.text or '" :' in passage.text:
        yield from find_fields(passage)
    if field:
        *parents, key = [part for part in field.split(".") if not part.isdigit()] or [""]
        meaning = meaning_of(key[-80:], "".join(parents[-1:])[-80:])
        yield from as_field(passage, 0, len(passage.text), meaning)


def _apart(names: list[Finding], others: list[Finding]) -> list[Finding]:
    """The person in a street's name, or in a password, is not hidden elsewhere on that account."""
    if not (names and others):
        return names
    hidden = _covered([each for each in others if each.kind not in ("KEEP", "NAME") and each.sure])
    return [name for name in names if name.start not in hidden or name.end - 1 not in hidden]


def _covered(findings: list[Finding]) -> set[int]:
    return {at for each in findings for at in range(each.start, each.end)}
