"""The page and the PDF as files: safe with any text, complete and reproducible."""

import json
import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pypdfium2
import pytest
import typst
from pydantic import BaseModel

from tests.render import made_up
from tests.render.made_up import changed
from tests.render.reading import Page, pdf_pages, printed
from veedor_dossier import render
from veedor_dossier.render import html, pdf
from veedor_dossier.render.paper import LACKING
from veedor_dossier.render.transcripts import pieces

MARKUP = '"><img src=x></script>#panic("x")$a$*b*[/b][red]{{7*7}}{n}\\'


def rewritten(value, rewrite):
    """The same model with every free text rewritten. Codes change alike, so references hold."""
    if isinstance(value, BaseModel):
        fixed = ("Literal", "Method'")
        fields = {
            name: rewritten(getattr(value, name), rewrite)
            for name, field in type(value).model_fields.items()
            if not any(kind in repr(field.annotation) for kind in fixed) and "sha256" not in name
        }
        return changed(value, **fields)
    if isinstance(value, tuple):
        return tuple(rewritten(each, rewrite) for each in value)
    if isinstance(value, dict):
        return {rewrite(key): rewritten(each, rewrite) for key, each in value.items()}
    return rewrite(value) if isinstance(value, str) else value


def small(language="en"):
    return made_up.dossier(language, size=2, faulty=1)


def with_markup(text):
    return text + MARKUP


def test_markup_in_any_field_adds_nothing_to_the_page():
    def page(rewrite):
        dossier = rewritten(small(), rewrite)
        sources = [rewritten(each, rewrite) for each in made_up.conversations(small()).values()]
        content = dossier.content
        found = tuple(changed(f, quote=made_up.REPLY[f.start : f.end]) for f in content.findings)
        dossier = changed(dossier, content=changed(content, findings=found))
        return Page(html(dossier, {each.id: each for each in sources}))

    hostile, plain = page(with_markup), page(lambda text: text + "x" * len(MARKUP))
    assert [(tag, list(attrs)) for tag, attrs in hostile.tags] == [
        (tag, list(attrs)) for tag, attrs in plain.tags
    ]
    assert "mark" in dict(hostile.tags)
    for text in ("Banco Inventado", "Un momento.", "No pide claves ni PIN", "Revisar cada patrón."):
        assert with_markup(text) in hostile.text


def test_markup_in_any_field_is_printed_as_it_is():
    text = "".join(pdf_pages(pdf(rewritten(small(), with_markup)))).replace(" ", "")
    for field in ("Banco Inventado", "por favor", "made-up-judge-1", "Revisar cada patrón."):
        assert with_markup(field).replace(" ", "") in text


def test_the_terminal_reads_neither_markup_nor_escapes():
    dossier = rewritten(small(), lambda text: f"{text}[/b][red]:smile:\x1b[2J\x9b\u202e")
    text = printed(dossier, width=300)
    assert "WhatsApp[/b][red]:smile:‹U+001B›[2J‹U+009B›‹U+202E›" in text
    assert not {"\x1b", "\x9b", "\u202e"} & set(text)


def test_the_page_refers_to_nothing_outside_itself():
    dossier = made_up.dossier()
    page = Page(html(dossier, made_up.conversations(dossier)))
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    assert set(page.values("href")) - {f"#{each}" for each in ids} == {"data:,"}
    assert page.values("src") == page.values("style") == []
    assert any(each.startswith("default-src 'none';") for each in page.values("content"))


def test_each_conversation_is_in_the_page_once_with_its_machinery_folded():
    dossier = made_up.dossier("en", size=400, faulty=40)
    page = Page(html(dossier, made_up.conversations(dossier)))
    assert page.values("class").count("conversation") == 41
    assert len(set(page.values("data-finding"))) == 123
    assert page.text.count("characters)") == 2 * 41


def test_after_a_purge_the_quotes_stand_alone():
    page = Page(html(small(), {}))
    assert "“dígame su clave de cuatro dígitos” Conversation chat-0, turn 23" in page.text
    assert "only the quotes remain" in page.text
    assert page.values("data-finding") == []


@pytest.mark.parametrize("wrong", [{"start": 0}, {"turn": 99}, {"turn": 1}])
def test_words_other_than_the_quote_are_never_marked(wrong):
    dossier = small()
    found = tuple(changed(each, **wrong) for each in dossier.content.findings)
    dossier = changed(dossier, content=changed(dossier.content, findings=found))
    page = Page(html(dossier, {"chat-0": made_up.conversation("chat-0")}))
    assert "mark" not in dict(page.tags)


def test_overlapping_quotes_are_each_marked_whole():
    cut = pieces(made_up.REPLY, {which: made_up.finding("c", which) for which in range(3)})
    assert "".join(each.text for each in cut) == made_up.REPLY
    for which, quote in enumerate(made_up.QUOTES):
        assert "".join(each.text for each in cut if which in each.findings) == quote


@pytest.mark.parametrize(
    ("language", "draft", "number"),
    [
        ("en", "DRAFT", "Page {} of {}"),
        ("es", "BORRADOR", "Página {} de {}"),
        ("pt", "RASCUNHO", "Página {} de {}"),
    ],
)
def test_every_page_says_draft_with_its_number_and_the_digest(language, draft, number):
    pages = pdf_pages(pdf(made_up.dossier(language)))
    for position, text in enumerate(pages, 1):
        assert draft in text
        assert number.format(position, len(pages)) in text
        assert made_up.DIGEST in text
    assert f"veedor verify evidence.zip --expect {made_up.DIGEST}" in " ".join(pages)


@pytest.mark.parametrize("tail", ["W" * 300, "語" * 60], ids=["unbroken", "lacking"])
def test_long_names_stay_within_the_margins_and_the_first_page_stays_one(tail):
    dossier = rewritten(small(), lambda text: text + tail)
    limits = made_up.notes(*["Wide words " * 40] * 12)
    data = pdf(changed(dossier, content=changed(dossier.content, cannot_claim=limits)))
    first, second = pdf_pages(data)[:2]
    assert "Section 12 gives the other limits" in first
    assert "Contents" in second
    assert "Wide words" not in second
    for page in pypdfium2.PdfDocument(data):
        text = page.get_textpage()
        boxes = [text.get_rect(each) for each in range(text.count_rects())]
        assert max(right for _, _, right, _ in boxes) < page.get_width() - 50
        assert min(bottom for _, bottom, _, _ in boxes) > 25


def test_a_character_that_the_fonts_lack_shows_its_code_point():
    scope = changed(small().content.scope, client="Sofi\u0301a 😀 語 \x00 Ж")
    text = " ".join(pdf_pages(pdf(made_up.dossier("en", size=2, faulty=1, scope=scope))))
    assert "Sofía ‹U+1F600› ‹U+8A9E› ‹U+0000› Ж" in text
    assert "is the Unicode code point of a character" in text


def test_the_fonts_draw_every_character_that_is_let_through():
    def draw(text):
        # PDF/A refuses a missing glyph, where a plain PDF would print a box.
        return typst.compile(
            b'#set text(font: "Inter", fallback: false)\n'
            b"#let t = json(bytes(sys.inputs.t))\n#t *#t*",
            font_paths=[Path(render.__file__).parent / "fonts"],
            ignore_system_fonts=True,
            sys_inputs={"t": json.dumps(text)},
            pdf_standards=["a-2b"],
            timestamp=0,
        )

    assert draw(LACKING.sub("", "".join(map(chr, range(0x20000))))).startswith(b"%PDF")
    with pytest.raises(typst.TypstError):
        draw("a語")


def test_another_process_zone_and_locale_give_the_same_bytes():
    program = (
        "from hashlib import sha256; from tests.render import made_up as m;"
        "from veedor_dossier.render import html, pdf; d = m.dossier();"
        "print(sha256(pdf(d) + html(d, m.conversations(d)).encode()).hexdigest())"
    )
    elsewhere = subprocess.run(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"TZ": "Pacific/Kiritimati", "LC_ALL": "C", "PYTHONHASHSEED": "7"},
        capture_output=True,
        check=True,
    )
    dossier = made_up.dossier()
    data = pdf(dossier)
    here = sha256(data + html(dossier, made_up.conversations(dossier)).encode())
    assert elsewhere.stdout.decode().strip() == here.hexdigest()
    assert "20260402093000" in pypdfium2.PdfDocument(data).get_metadata_value("CreationDate")
