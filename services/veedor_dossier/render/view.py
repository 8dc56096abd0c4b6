"""The dossier as worded blocks. Templates lay these out, and neither word nor compute anything."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from veedor.rubric import Language

Tone = Literal["healthy", "attention", "critical", "incomplete", "neutral"]
"""Each has a shape of its own as well as a colour, and always comes with words."""
Style = Literal["plain", "strong", "muted", "code"]


@dataclass(frozen=True)
class Badge:
    text: str
    tone: Tone


@dataclass(frozen=True)
class Tick:
    at: float
    """Like every position in a chart: a percentage of its width."""
    label: str
    threshold: bool = False


@dataclass(frozen=True)
class Plot:
    at: float
    low: float
    high: float
    tone: Tone


@dataclass(frozen=True)
class Cell:
    text: str = ""
    note: str = ""
    style: Style = "plain"
    badge: Badge | None = None
    plot: Plot | None = None
    opens: str = ""
    """In a trial's report: the run whose trace the text leads to."""


@dataclass(frozen=True)
class Column:
    title: str
    width: int
    """A percentage of the table's."""
    numeric: bool = False
    axis: tuple[Tick, ...] = ()
    """Makes the column a chart. A cell with no plot says there, in words, why it has none."""
    titled: bool = False
    """Prints a chart's title over its axis, for ticks that would not say what they count."""


@dataclass(frozen=True)
class Row:
    cells: tuple[Cell, ...]
    role: Literal["row", "group", "detail"] = "row"
    """A group is one cell that heads the rows after it; a detail belongs to the row before it."""


@dataclass(frozen=True)
class Table:
    title: str
    """For assistive technology, and for the control that unfolds a long table."""
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    long: bool = False
    kind: Literal["table"] = "table"


@dataclass(frozen=True)
class Text:
    text: str
    kind: Literal["paragraph", "heading", "footnote", "notice", "command"] = "paragraph"


@dataclass(frozen=True)
class Bullets:
    items: tuple[str, ...]
    kind: Literal["bullets"] = "bullets"


@dataclass(frozen=True)
class Fact:
    label: str
    value: str
    note: str = ""
    style: Style = "plain"


@dataclass(frozen=True)
class Facts:
    items: tuple[Fact, ...]
    kind: Literal["facts"] = "facts"


@dataclass(frozen=True)
class Quote:
    finding: int
    """Its position among the sample's findings followed by the adverse stratum's."""
    text: str
    source: str
    reason: str


@dataclass(frozen=True)
class Case:
    """A failure pattern with its evidence."""

    anchor: str
    label: str
    title: str
    """What the agent did. A criterion's own title says what it should have done."""
    criterion: str
    severity: Badge
    frequency: str
    facts: tuple[Fact, ...]
    examples: tuple[Quote, ...]
    others: tuple[Quote, ...]
    others_label: str
    others_elsewhere: str
    kind: Literal["case"] = "case"


@dataclass(frozen=True)
class Piece:
    text: str
    marked: bool = False


@dataclass(frozen=True)
class Line:
    role: str
    speaker: str
    pieces: tuple[Piece, ...]
    remark: str = ""
    folded: str = ""
    """The label that stands for a long line of machinery; empty for one shown whole."""


@dataclass(frozen=True)
class Exhibit:
    """Steps of a trial's run."""

    run: str
    title: str
    note: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Exhibits:
    items: tuple[Exhibit, ...]
    """Side by side."""
    kind: Literal["exhibits"] = "exhibits"


Block = Table | Text | Bullets | Facts | Case | Exhibits


@dataclass(frozen=True)
class Section:
    anchor: str
    number: str
    title: str
    blocks: tuple[Block, ...]
    annex: bool = False


@dataclass(frozen=True)
class Reading:
    score: str
    scale: str
    badge: Badge
    remarks: tuple[str, ...]


@dataclass(frozen=True)
class Conclusion:
    text: str
    signer: str


@dataclass(frozen=True)
class Cover:
    subject: str
    scope: tuple[Fact, ...]
    reading: Reading
    coverage: str
    """What was left without a verdict. Empty when nothing was."""
    scores: Table
    legend: str
    worst: tuple[Case, ...]
    worst_note: str
    cannot_claim: tuple[str, ...]
    # An issued dossier's alone.
    rectifies: str = ""
    conclusion: Conclusion | None = None
    assurance: tuple[Fact, ...] = ()
    """How far the figures can be relied on: kappa, review and exceptions."""


@dataclass(frozen=True)
class Frame:
    """What a dossier and a trial's report both have."""

    language: Language
    title: str
    stamp: str
    stamp_note: str
    """Both stand on every page."""
    pending: bool
    """It could pass for more than it is: a dossier not yet signed, or an unfinished trial."""
    drafted: str
    sha256: str
    labels: dict[str, str]
    sections: tuple[Section, ...]


@dataclass(frozen=True)
class Document(Frame):
    cover: Cover


@dataclass(frozen=True)
class TrialDocument(Frame):
    heading: str
    subject: str
    verdict: Badge
    remarks: tuple[str, ...]
    first_page: tuple[Block, ...]
    traces_note: str


def row(*cells: Cell | str) -> Row:
    return Row(tuple(Cell(each) if isinstance(each, str) else each for each in cells))


def group(title: str, note: str = "") -> Row:
    return Row((Cell(title, note),), "group")


def table(title: str, columns: Iterable[Column], rows: Iterable[Row]) -> Table:
    listed = tuple(rows)
    return Table(title, tuple(columns), listed, long=len(listed) > 20)


def paragraphs(text: str) -> tuple[Text, ...]:
    return tuple(Text(line) for line in text.splitlines() if line.strip())


def heading(text: str) -> Text:
    return Text(text, "heading")


def footnote(*sentences: str) -> Text:
    return Text(" ".join(filter(None, sentences)), "footnote")


def facts(*items: Fact | None) -> Facts:
    return Facts(tuple(filter(None, items)))


def bullets(items: list[str], when_empty: str) -> Block:
    return Bullets(tuple(items)) if items else Text(when_empty)
