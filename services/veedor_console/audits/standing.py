"""An audit's first page: what comes next, its terms, independence, and stopping it."""

from typing import get_args

from fastapi import APIRouter, Response

from veedor.engagement import acts
from veedor.engagement.terms import Ground
from veedor.roles import AUDITORS, Role
from veedor_console.audits.frame import Seated, address, show
from veedor_console.audits.posting import insist, or_again, written
from veedor_console.guard import Page
from veedor_console.visit import Visit
from veedor_governance.desk import engaging
from veedor_governance.people import Wrong

router = APIRouter()

NEEDED_TO_ISSUE: tuple[Role, ...] = ("technical_lead", "client_approver", "client_reviewer")


@router.get("/audits/{audit}")
async def standing(page: Page, sitting: Seated) -> Response:
    if set(sitting.roles) == {"client_reviewer"}:
        return await show(page, sitting, "audits/reviewer.html")
    values = {"grounds": get_args(Ground), "auditors": AUDITORS, "lead": acts.LEAD}
    return await show(page, sitting, "audits/overview.html", needed=NEEDED_TO_ISSUE, **values)


@router.post("/audits/{audit}/independence")
@or_again(standing)
async def declare_independence(page: Page, sitting: Seated) -> Response:
    said = engaging.Independence(
        built_or_ran=_says_yes(page, "built_or_ran"),
        fee_depends=_says_yes(page, "fee_depends"),
        note=page.form.text("note"),
    )
    tied = said.built_or_ran or said.fee_depends
    if tied and not page.form.checked("stops"):
        raise Wrong("tie_unconfirmed", "must be ticked, since a tie stops the audit", "stops")
    await engaging.declare_independence(sitting, said)
    return page.redirect(address(sitting), None if tied else "audits.declared")


def _says_yes(page: Visit, name: str) -> bool:
    """Silence is no declaration."""
    if page.form.text(name) not in ("yes", "no"):
        raise Wrong("yes_or_no", "takes yes or no", name)
    return page.form.text(name) == "yes"


@router.post("/audits/{audit}/stop")
@or_again(standing)
async def stop(page: Page, sitting: Seated) -> Response:
    said = {name: written(page, name) for name in ("ground", "reason")}
    insist(page, "sure")
    await engaging.stop(sitting, engaging.Stopping.model_validate(said))
    return page.redirect(address(sitting))
