"""What the layers above may use of redaction."""

from veedor_redaction.handlers import Transcript, TranscriptsRead, redact_batch, redact_transcripts
from veedor_redaction.redactor import VERSION

__all__ = ["VERSION", "Transcript", "TranscriptsRead", "redact_batch", "redact_transcripts"]
