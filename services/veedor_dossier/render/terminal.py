"""The first page in brief, for a terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from veedor_dossier.content import Dossier
from veedor_dossier.render.cover import cover
from veedor_dossier.render.document import words_for
from veedor_dossier.render.text import dotted, inert
from veedor_dossier.render.view import Badge, Cover, Tone
from veedor_dossier.render.words import Words

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.text import Text

_STYLES: dict[Tone, str] = {
    "healthy": "green",
    "attention": "yellow",
    "critical": "bold red",
    "incomplete": "",
    "neutral": "",
}


def _text(text: str, style: str = "") -> "Text":
    """Every string goes through here: rich reads no markup in a Text."""
    from rich.text import Text

    return Text(inert(text).replace("\u00a0", " "), style, overflow="fold")


def _badge(badge: Badge | None, note: str = "") -> "Text":
    return _text(dotted(badge.text, note), _STYLES[badge.tone]) if badge else _text("")


def _grid(rows: list[list["Text"]], numeric: tuple[int, ...] = ()) -> "RenderableType":
    from rich.padding import Padding
    from rich.table import Table

    grid = Table.grid(padding=(0, 2))
    for position in range(len(rows[0])):
        grid.add_column(justify="right" if position in numeric else "left", overflow="fold")
    for each in rows:
        grid.add_row(*each)
    return Padding.indent(grid, 2)


def _scores(page: Cover) -> "RenderableType":
    titles = [each.title for each in page.scores.columns if not each.axis]
    rows = [
        [
            _text(each.replace(" ", "\n", 1) if n == 4 else each, "dim")
            for n, each in enumerate(titles)
        ]
    ]
    for line in page.scores.rows:
        name, chart, score, interval, band, covered = line.cells
        reading = _badge(band.badge, band.note) if chart.plot else _text(chart.text)
        figures = _text(score.text, "bold"), _text(interval.text)
        rows.append([_text(name.text), *figures, reading, _text(covered.text)])
    return _grid(rows, numeric=(1, 2, 4))


def _worst(page: Cover) -> "RenderableType":
    rows = []
    for number, case in enumerate(page.worst, 1):
        title = _text(f"{case.title}\n", "bold")
        details = _badge(case.severity) + _text(f" · {case.frequency}")
        rows.append(
            [_text(f"{number}."), _text("") + title + _text(f"{case.criterion}\n") + details]
        )
    return _grid(rows or [[_text(page.worst_note)]])


def _lines(page: Cover, say: Words) -> Iterator["RenderableType"]:
    yield _text(dotted(say("page.draft").upper(), say("page.title"), page.subject), "bold")
    yield _grid([[_text(f.label, "dim"), _text(dotted(f.value, f.note))] for f in page.scope])
    reading = page.reading
    figure = f" · {reading.score} {reading.scale}" if reading.scale else ""
    yield (
        _text("\n")
        + _text(f"{say('page.overall')}: ", "bold")
        + _badge(reading.badge)
        + _text(figure)
    )
    yield _grid([[_text(" ".join(reading.remarks))]])
    yield _text("")
    yield _scores(page)
    if page.coverage:
        yield _text("")
        yield _grid([[_text(page.coverage, "yellow")]])
    yield _text(f"\n{say('page.worst')}", "bold")
    yield _worst(page)


def summary(dossier: Dossier) -> "RenderableType":
    from rich.console import Group

    say = words_for(dossier.content)
    return Group(*_lines(cover(dossier.content, say), say))
