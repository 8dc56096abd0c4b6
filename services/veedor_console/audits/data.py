"""An audit's conversations: taking them in, closing the population, and seeing judging through."""

from collections.abc import Sequence

from fastapi import APIRouter, Response

from veedor.engagement import acts
from veedor.facts import Scope
from veedor_console.audits.frame import Seated, address, show
from veedor_console.audits.posting import insist, or_again, written
from veedor_console.audits.settling import by_field, with_fields
from veedor_console.forms import Form
from veedor_console.guard import Page, accepts
from veedor_console.problems import REFUSALS
from veedor_console.visit import Visit
from veedor_governance.desk import evaluating, intake, keeping
from veedor_governance.desk.sitting import Sitting
from veedor_governance.people import Wrong
from veedor_governance.requests import CloseRequest
from veedor_ingestion.api import LARGEST_UPLOAD, Group, Uploaded

router = APIRouter(prefix="/audits/{audit}/data")

_AROUND_THE_FILES = 100_000


@router.get("")
async def data(page: Page, sitting: Seated) -> Response:
    return await _shown(page, sitting)


async def _shown(
    page: Visit, sitting: Sitting, receipts: Sequence[tuple[str, Uploaded]] = ()
) -> Response:
    return await show(
        page,
        sitting,
        "audits/data.html",
        receipts=receipts,
        fit=fit,
        received=await intake.received(sitting),
        most_counted=intake.MOST_COUNTED,
        with_fields=with_fields,
        team=acts.TEAM,
        lead=acts.LEAD,
        megabytes=LARGEST_UPLOAD // 1_000_000,
        model=evaluating.model_in_use(sitting),
        retention=await keeping.show(sitting),
        keepers=keeping.KEEPERS,
    )


def fit(group: Group, scope: Scope) -> str:
    """Whether `all`, `some` or `none` of the group is in scope, as far as its ends tell."""
    if (group.agent, group.channel) != (scope.agent, scope.channel):
        return "none"
    inside = {scope.takes_undated} if group.undated else set()
    if group.first_day and group.last_day:
        first, last, period = group.first_day, group.last_day, scope.period
        inside.add(bool(period and first <= period.last_day and period.first_day <= last))
        inside.add(bool(period and period.first_day <= first and last <= period.last_day))
    return "all" if all(inside) else "some" if any(inside) else "none"


@router.post("/upload")
@accepts(LARGEST_UPLOAD + _AROUND_THE_FILES)
async def upload(page: Page, sitting: Seated) -> Response:
    """It stops at a file that is refused, and still says what was taken before that one."""
    receipts = []
    try:
        options = _options(page.form)
        for file in page.form.files("transcripts") or [page.form.file("transcripts")]:
            taken = await intake.upload(sitting, file.name, file.data, options)
            receipts.append((file.name, taken))
    except REFUSALS as error:
        page.failed(by_field(error, page.t))
    return await _shown(page, sitting, receipts)


def _options(form: Form) -> intake.UploadOptions:
    lines = {name: form.text(name).splitlines() for name in ("roles", "sheets")}
    said = {name: [each for each in typed if each.strip()] for name, typed in lines.items()}
    mapping = form.exact("mapping") if form.text("mapping") else None
    chosen = {"day_order": form.text("day_order") or None, "skip_bad": form.checked("skip_bad")}
    return intake.UploadOptions.model_validate({**said, **chosen, "mapping": mapping})


@router.post("/close")
@or_again(data)
async def close(page: Page, sitting: Seated) -> Response:
    total = page.form.number("declared_total") if page.form.text("declared_total") else None
    await evaluating.close(sitting, CloseRequest(declared_total=total))
    return page.redirect(address(sitting, "/data"))


@router.post("/retry")
@or_again(data)
async def retry(page: Page, sitting: Seated) -> Response:
    await evaluating.retry(sitting)
    return page.redirect(address(sitting, "/data"), "intake.retried")


@router.post("/withdraw")
@or_again(data)
async def withdraw(page: Page, sitting: Seated) -> Response:
    said = {name: written(page, name) for name in ("cause", "reason")}
    insist(page, "sure")
    await evaluating.withdraw_sample(sitting, evaluating.Withdrawal.model_validate(said))
    return page.redirect(address(sitting, "/data"), "intake.withdrawn")


@router.post("/retention")
@or_again(data)
async def keep_until(page: Page, sitting: Seated) -> Response:
    day = page.form.day("keep_until") if page.form.text("keep_until") else None
    await keeping.keep_until(sitting, keeping.KeepUntil(keep_until=day))
    return page.redirect(address(sitting, "/data"), "keeping.saved")


@router.post("/purge")
@or_again(data)
async def purge(page: Page, sitting: Seated) -> Response:
    if (typed := page.form.text("client")) != sitting.client:
        raise Wrong("other_client_id", "is not this client's id", "client")
    await keeping.purge(sitting, keeping.Purge(client=typed))
    return page.redirect(address(sitting, "/data"), "keeping.asked")
