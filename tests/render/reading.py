"""Reads each output back as its reader would."""

from html.parser import HTMLParser
from io import StringIO

import pypdfium2
from rich.console import Console

from veedor_dossier.render import html, pdf, summary


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self._texts, self._inside = [], [], None
        self.feed(source)
        self.text = squeezed(" ".join(self._texts))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self._inside = tag

    def handle_endtag(self, tag):
        self._inside = None

    def handle_data(self, data):
        if self._inside not in ("style", "script"):
            self._texts.append(data)

    def values(self, attribute):
        return [attrs[attribute] for _, attrs in self.tags if attribute in attrs]


def squeezed(text):
    return " ".join(text.split())


def pdf_pages(data):
    return [squeezed(page.get_textpage().get_text_range()) for page in pypdfium2.PdfDocument(data)]


def printed(dossier, width=80, **options):
    console = Console(file=StringIO(), width=width, **options)
    console.print(summary(dossier))
    return console.file.getvalue()


def first_pages(dossier):
    """What a manager reads, in each of the three outputs."""
    web = html(dossier, {}).partition('<nav id="contents"')[0]
    return Page(web).text, pdf_pages(pdf(dossier))[0], squeezed(printed(dossier, width=200))
