"""What the layers above may use of redaction."""

from veedor_redaction import lexicon
from veedor_redaction.ending import forget_values
from veedor_redaction.handlers import Transcript, TranscriptsRead, redact_batch, redact_transcripts
from veedor_redaction.identifiers import redact_label
from veedor_redaction.own_rules import compiled
from veedor_redaction.redactor import VERSION, redact
from veedor_redaction.threads import notice_idle
from veedor_redaction.unsealing import redact_sealed

__all__ = [
    "VERSION",
    "Transcript",
    "TranscriptsRead",
    "compiled",
    "forget_values",
    "lexicon",
    "notice_idle",
    "redact",
    "redact_batch",
    "redact_label",
    "redact_sealed",
    "redact_transcripts",
]
