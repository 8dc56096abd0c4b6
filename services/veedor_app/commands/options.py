"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from veedor_ingestion.api import DayOrder

_INPUT = "Reading the files"
JUDGE = "The model judge"

Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE",
        help="Transcripts: files, workbooks, zip files or folders, or - for standard input.",
    ),
]
SkipBad = Annotated[
    bool,
    typer.Option(
        "--skip-bad", help="Go on past bad records, and count them.", rich_help_panel=_INPUT
    ),
]
Timezone = Annotated[
    str,
    typer.Option(help="The zone of the period, and of times with none.", rich_help_panel=_INPUT),
]
Agent = Annotated[
    str | None, typer.Option(help="The agent, where a record names none.", rich_help_panel=_INPUT)
]
Channel = Annotated[
    str | None, typer.Option(help="The channel, where a record names none.", rich_help_panel=_INPUT)
]
Days = Annotated[
    DayOrder | None,
    typer.Option(help="How to read a date like 03/04/2026.", rich_help_panel=_INPUT),
]
Roles = Annotated[
    list[str] | None,
    typer.Option(
        "--role",
        metavar="NAME=ROLE",
        help="The role of a speaker's name or word, such as operador=human_agent. Repeatable.",
        rich_help_panel=_INPUT,
    ),
]
MappingFile = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="What is what in an in-house format, in YAML.", rich_help_panel=_INPUT
    ),
]
Sheets = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME",
        help="Read only this sheet of a workbook. Repeatable.",
        rich_help_panel=_INPUT,
    ),
]
Redaction = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="Patterns to hide and words to keep, in YAML.", rich_help_panel=_INPUT
    ),
]
_API = "An OpenAI, Azure, Anthropic or compatible API. Key: VEEDOR_JUDGE_API_KEY."
JudgeUrl = Annotated[str | None, typer.Option(metavar="URL", help=_API, rich_help_panel=JUDGE)]
JudgeUrlOrFile = Annotated[
    str | None,
    typer.Option(
        metavar="URL", help=f"{_API} Or `file`, to judge by batch files.", rich_help_panel=JUDGE
    ),
]
Concurrency = Annotated[
    int, typer.Option(help="Requests in flight at once.", rich_help_panel=JUDGE)
]
JudgeModel = Annotated[str | None, typer.Option(help="The model's full id.", rich_help_panel=JUDGE)]
JudgeContext = Annotated[
    int | None,
    typer.Option(
        metavar="TOKENS",
        help="The model's context. A longer conversation is judged in parts.",
        rich_help_panel=JUDGE,
    ),
]
JudgeParameters = Annotated[
    list[str] | None,
    typer.Option(
        "--judge-param",
        metavar="NAME=VALUE",
        help="A parameter to send, such as reasoning_effort=low; null drops one. Repeatable.",
        rich_help_panel=JUDGE,
    ),
]
JudgePrice = Annotated[
    str | None,
    typer.Option(
        metavar="INPUT/OUTPUT",
        help="What a million tokens cost, such as 2.50/10.",
        rich_help_panel=JUDGE,
    ),
]
