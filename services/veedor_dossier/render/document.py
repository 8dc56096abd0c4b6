"""The whole dossier, in the order that the method sets."""

from veedor_dossier.content import Content, Dossier
from veedor_dossier.render import annexes, patterns, rates, record, scores
from veedor_dossier.render.cover import cover
from veedor_dossier.render.text import dotted
from veedor_dossier.render.view import Document, Section
from veedor_dossier.render.words import Words, catalogue


def words_for(content: Content) -> Words:
    profile = content.method.profile
    return Words(content.language, (profile.attention_from, profile.healthy_from))


def _sections(dossier: Dossier, say: Words) -> tuple[Section, ...]:
    content = dossier.content
    body = {
        "scope": record.scope(content, say),
        "conclusion": record.conclusion(content, say),
        "method": record.method(content, say),
        "sample": record.sample(content, say),
        "scores": scores.section(content, say),
        "rates": rates.section(content, say),
        "patterns": patterns.section(content, say),
        "adverse": patterns.adverse_section(content, say),
        "calibration": record.calibration(content, say),
        "quality": record.quality(content, say),
        "exceptions": record.exceptions(content, say),
        "limitations": record.limitations(content, say),
        "data": record.data_handling(content, say),
        "signature": record.signature(dossier, say),
    }
    parts = [
        ("", "before_issue", record.before_issue(content, say)),
        *((str(number), *part) for number, part in enumerate(body.items(), 1)),
        ("A", "matrix", annexes.traceability(content, say)),
        ("B", "passes", annexes.passes(content, say)),
    ]
    return tuple(
        Section(name, number, say(f"section.{name}"), tuple(blocks), annex=number.isalpha())
        for number, name, blocks in parts
    )


def document(dossier: Dossier) -> Document:
    content = dossier.content
    say = words_for(content)
    first_page = cover(content, say)
    keys = (key for key in catalogue(say.language) if key.startswith("page."))
    return Document(
        language=say.language,
        title=dotted(say("page.draft"), say("page.title"), first_page.subject),
        drafted=say.day(content.drafted_at),
        sha256=dossier.sha256,
        labels={key.removeprefix("page."): say(key) for key in keys},
        cover=first_page,
        sections=_sections(dossier, say),
    )
