"""Exceptions, re-executions, the dossier's files and their retention."""

from fastapi import Request, Response

from veedor.access import body_of, read_model
from veedor.engagement.terms import ExceptionCode
from veedor_governance.desk import (
    exceptions,
    issuing,
    keeping,
    reexecuting,
)
from veedor_governance.desk.overview import Overview, overview
from veedor_governance.desk.routes.common import LARGEST_BODY, Seated, download, new_router

router = new_router()


@router.get("/{audit}/exceptions")
async def get_exceptions(sitting: Seated) -> exceptions.Departures:
    return await exceptions.listed(sitting)


@router.post("/{audit}/exceptions/{code}/declare", openapi_extra=body_of(exceptions.Reasoned))
async def declare_exception(sitting: Seated, code: ExceptionCode, request: Request) -> Overview:
    await exceptions.declare(
        sitting, code, await read_model(exceptions.Reasoned, request, LARGEST_BODY)
    )
    return await overview(sitting)


@router.post("/{audit}/exceptions/{code}/authorise")
async def authorise_exception(sitting: Seated, code: ExceptionCode) -> Overview:
    await exceptions.authorise(sitting, code)
    return await overview(sitting)


@router.get("/{audit}/reexecutions")
async def get_reexecutions(sitting: Seated) -> reexecuting.Reexecutions:
    return await reexecuting.listed(sitting)


@router.post(
    "/{audit}/reexecutions/{number}/close", openapi_extra=body_of(reexecuting.CloseDivergence)
)
async def close_divergence(sitting: Seated, number: int, request: Request) -> Overview:
    said = await read_model(reexecuting.CloseDivergence, request, LARGEST_BODY)
    await reexecuting.close_divergence(sitting, number, said)
    return await overview(sitting)


@router.get("/{audit}/unsigned/{name}", response_class=Response)
async def get_unsigned(sitting: Seated, name: issuing.Rendering) -> Response:
    """The dossier that waits for its signature."""
    return download(await issuing.unsigned(sitting, name))


@router.get("/{audit}/issued/{name}", response_class=Response)
async def get_issued(
    sitting: Seated, name: issuing.FileName, version: int | None = None
) -> Response:
    return download(await issuing.issued(sitting, name, version))


@router.get("/{audit}/retention")
async def get_retention(sitting: Seated) -> keeping.Retention:
    """The client's, for all of its audits."""
    return await keeping.show(sitting)
