"""What the layers above use of decisions. The package's docstring says how."""

from veedor_decisions.appending import Appended, Conflict, append
from veedor_decisions.asking import Hashes, reader_for
from veedor_decisions.case import File
from veedor_decisions.envelope import Envelope, Read, Reconstruction
from veedor_decisions.events import KINDS, Statement
from veedor_decisions.exporting import MEDIA_TYPES, Format, export
from veedor_decisions.findings import CODES, Finding
from veedor_decisions.reading import BadEvent, Line, read_event, read_file, read_json
from veedor_decisions.reads import (
    PAGE,
    Consulted,
    NoSuchDecision,
    Page,
    Summary,
    gaps_first,
    listing,
    of_object,
    reconstruct,
    register,
    summary_of,
    view,
)
from veedor_decisions.showing import OPERATOR, WITHHELD, Reader

__all__ = [
    "CODES",
    "KINDS",
    "MEDIA_TYPES",
    "OPERATOR",
    "PAGE",
    "WITHHELD",
    "Appended",
    "BadEvent",
    "Conflict",
    "Consulted",
    "Envelope",
    "File",
    "Finding",
    "Format",
    "Hashes",
    "Line",
    "NoSuchDecision",
    "Page",
    "Read",
    "Reader",
    "Reconstruction",
    "Statement",
    "Summary",
    "append",
    "export",
    "gaps_first",
    "listing",
    "of_object",
    "read_event",
    "read_file",
    "read_json",
    "reader_for",
    "reconstruct",
    "register",
    "summary_of",
    "view",
]
