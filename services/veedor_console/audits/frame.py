"""What every page of one audit shares. Its routes name the audit as `{audit}` in their path.

    @router.get("/audits/{audit}/notes")
    async def notes(page: Page, sitting: Seated) -> Response:
        return await show(page, sitting, "notes.html", notes=await desk_notes(sitting))

The template extends "audits/frame.html", sets `tab` and fills `body`. Besides the kit's values it
has `audit` (the `Overview`), `at` (the audit's address) and `can(roles)`.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated

from fastapi import Depends, Response

from veedor.roles import Role
from veedor_console.assets import TEMPLATES
from veedor_console.audits.turns import pieces
from veedor_console.guard import Page
from veedor_console.visit import Visit
from veedor_governance.desk.overview import Overview, overview
from veedor_governance.desk.sitting import Sitting, sit
from veedor_governance.desk.steps import Stage, Task

TABS = ("overview", "rubric", "data", "calibration", "patterns", "results", "exceptions", "issue")
PLACES: dict[Task, str] = {
    "record_agreement": "",
    "declare_independence": "#independence",
    "write_rubric": "/rubric",
    "approve_rubric": "/rubric",
    "close_population": "/data",
    "wait_for_judging": "/data",
    "retry_judging": "/data",
    "reassess": "/exceptions",
    "start_calibration": "/calibration",
    "rate": "/rate",
    "end_calibration": "/rate",
    "calibrate_again": "/calibration",
    "explain_disagreements": "/calibration",
    "group_patterns": "/patterns",
    "review_patterns": "/patterns",
    "declare_exceptions": "/exceptions",
    "authorise_exceptions": "/exceptions",
    "wait_for_reexecution": "/exceptions#reexecution",
    "close_divergence": "/exceptions#reexecution",
    "conclude": "/issue",
    "sign": "/issue",
    "rectify": "/issue",
}
"""Where each task is done, under the audit's address."""
_BAR: tuple[Stage, ...] = ("rubric", "approval", "intake", "judging", "review", "issue", "issued")

TEMPLATES.globals.update(pieces=pieces, places=PLACES)


async def _sitting(audit: str, page: Page) -> Sitting:
    return await sit(page.front, page.person, audit)


Seated = Annotated[Sitting, Depends(_sitting)]


def address(sitting: Sitting, rest: str = "") -> str:
    return f"/audits/{sitting.chain}{rest}"


async def show(page: Visit, sitting: Sitting, template: str, /, **values: object) -> Response:
    return show_overview(page, sitting, await overview(sitting), template, **values)


def show_overview(
    page: Visit, sitting: Sitting, audit: Overview, template: str, /, **values: object
) -> Response:
    def can(roles: Iterable[Role]) -> bool:
        """Whether to offer a control. The desk decides whether it works."""
        over = audit.stopped or audit.purged
        return not over and any(role in audit.you.roles for role in roles)

    return page.render(
        template,
        audit=audit,
        at=address(sitting),
        can=can,
        tabs=list(_tabs(audit, page.person.id)),
        bar=_bar(audit.stage),
        onward=_onward(audit, page.request.url.path),
        **values,
    )


def _tabs(audit: Overview, person: str) -> Iterator[str]:
    if audit.you.blind:
        # An approver who also rates still uploads and sets the retention, which show no result.
        yield from TABS[:3] if "client_approver" in audit.you.roles else TABS[:2]
    else:
        yield from TABS
    rates = any(each.current and each.reviewer.person == person for each in audit.calibrations)
    # It stays after calibration has ended, for as long as its reviewer could rate more.
    if rates and (audit.you.blind or not (audit.you.has_seen_results or audit.issued)):
        yield "rate"


def _onward(audit: Overview, here: str) -> Task | None:
    """The person's next task, once none of theirs is left in this part of the audit."""
    yours = [step.task for step in audit.next if step.yours]
    parts = (f"/audits/{audit.id}{PLACES[task].partition('#')[0]}/" for task in yours)
    return yours[0] if yours and not f"{here}/".startswith(tuple(parts)) else None


def _bar(stage: Stage) -> list[tuple[Stage, str]]:
    """Empty for an audit that has ended without a dossier."""
    stage = "issue" if stage == "signature" else stage
    if stage not in _BAR:
        return []
    here = _BAR.index(stage)
    return [
        (each, "done" if at < here else "current" if at == here else "waiting")
        for at, each in enumerate(_BAR[:-1])
    ]
