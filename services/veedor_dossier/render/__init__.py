"""A dossier as people read it: a web page, a PDF and a few lines in a terminal.

`document.py` turns the content into one worded view (`view.py`). The three outputs only lay it out.
"""

from veedor_dossier.render.paper import pdf
from veedor_dossier.render.terminal import summary
from veedor_dossier.render.web import html

__all__ = ["html", "pdf", "summary"]
