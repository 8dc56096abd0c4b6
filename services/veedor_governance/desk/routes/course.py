"""Opening an engagement, where it stands, and the acts that name nothing in their path."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import Request

from veedor.access import body_of, read_model
from veedor.model import Model
from veedor_governance.desk import (
    engaging,
    evaluating,
    exceptions,
    issuing,
    keeping,
    patterns,
    rating,
    reexecuting,
    rubric,
)
from veedor_governance.desk.overview import Overview, Summaries, overview, summaries
from veedor_governance.desk.routes.common import (
    LARGEST_BODY,
    Seated,
    new_router,
)
from veedor_governance.people.access import SignedIn
from veedor_governance.requests import CloseRequest

router = new_router()


def _act(path: str, work: Callable[..., Awaitable[None]], body: type[Model] | None = None) -> None:
    """A route for an act that names nothing in its path."""

    async def route(sitting: Seated, request: Request) -> Overview:
        await work(sitting, *([await read_model(body, request, LARGEST_BODY)] if body else []))
        return await overview(sitting)

    extra: dict[str, Any] | None = body_of(body) if body else None
    name = path.strip("/").replace("/", "_")
    router.post("/{audit}" + path, name=name, description=work.__doc__, openapi_extra=extra)(route)


_act("/independence", engaging.declare_independence, engaging.Independence)
_act("/stop", engaging.stop, engaging.Stopping)
_act("/rubric/pack", rubric.use_pack, rubric.UsePack)
_act("/rubric/edits", rubric.edit, rubric.Edits)
_act("/rubric/submit", rubric.submit)
_act("/rubric/approve", rubric.approve, rubric.Approve)
_act("/close", evaluating.close, CloseRequest)
_act("/retry", evaluating.retry)
_act("/withdraw-sample", evaluating.withdraw_sample, evaluating.Withdrawal)
_act("/patterns/merge", patterns.merge, patterns.Merge)
_act("/patterns/confirm", patterns.confirm)
_act("/calibration/start", rating.start, rating.Start)
_act("/calibration/end", rating.end, rating.End)
_act("/calibration/more", rating.offer, rating.Offer)
_act("/reassess", exceptions.reassess, exceptions.Reasoned)
_act("/reexecutions", reexecuting.reexecute)
_act("/conclude", issuing.conclude, issuing.Conclude)
_act("/sign", issuing.sign, issuing.Sign)
_act("/rectify", issuing.rectify, issuing.Rectify)
_act("/retention", keeping.keep_until, keeping.KeepUntil)
_act("/purge", keeping.purge, keeping.Purge)


@router.post("", status_code=201, openapi_extra=body_of(engaging.Engage))
async def open_engagement(request: Request, visitor: SignedIn) -> Overview:
    asked = await read_model(engaging.Engage, request, LARGEST_BODY)
    return await overview(await engaging.engage(visitor.front, visitor.person, asked))


@router.get("")
async def list_engagements(visitor: SignedIn) -> Summaries:
    return await summaries(visitor.front, visitor.person)


@router.get("/{audit}")
async def get_engagement(sitting: Seated) -> Overview:
    return await overview(sitting)
