"""What the layers above may use of the dossier."""

from veedor_dossier.content import Dossier
from veedor_dossier.evidence import VERSION
from veedor_dossier.handlers import draft
from veedor_dossier.render import html, pdf, summary
from veedor_dossier.stored import latest_dossier, quoted_conversations
from veedor_dossier.wording import wording

__all__ = [
    "VERSION",
    "Dossier",
    "draft",
    "html",
    "latest_dossier",
    "pdf",
    "quoted_conversations",
    "summary",
    "wording",
]
