"""What goes in before judging: the policy, the rubric and the transcripts."""

from typing import Annotated

from fastapi import Query, Request, Response

from veedor.access import body_of, read_body, read_model
from veedor_governance.desk import (
    intake,
    rubric,
    trying,
)
from veedor_governance.desk.overview import Overview, overview
from veedor_governance.desk.routes.common import FILE, LARGEST_BODY, Lang, Name, Seated, new_router
from veedor_ingestion.api import LARGEST_UPLOAD, DayOrder, Uploaded

router = new_router()


@router.get("/{audit}/rubric")
async def get_workbench(sitting: Seated, lang: Lang = None) -> rubric.Bench:
    return await rubric.bench(sitting, lang)


@router.get("/{audit}/rubric.yaml", response_class=Response)
async def get_rubric_file(sitting: Seated) -> Response:
    return Response(await rubric.as_yaml(sitting), media_type="application/yaml")


@router.put("/{audit}/rubric.yaml", openapi_extra=FILE)
async def put_rubric_file(sitting: Seated, request: Request, name: Name = "rubric") -> Overview:
    await rubric.take_yaml(sitting, name, await read_body(request, LARGEST_BODY))
    return await overview(sitting)


@router.put("/{audit}/policy", openapi_extra=FILE)
async def put_policy(sitting: Seated, request: Request, name: Name = "policy") -> Overview:
    """Markdown, text, Word or PDF. Its clauses get proposals, for a person to confirm."""
    await rubric.take_policy(sitting, name, await read_body(request, rubric.LARGEST_FILE))
    return await overview(sitting)


@router.post("/{audit}/rubric/propose")
async def propose(sitting: Seated) -> rubric.Proposed:
    return await rubric.ask_model(sitting)


@router.post("/{audit}/rubric/try", openapi_extra=body_of(trying.Try))
async def try_criterion(sitting: Seated, request: Request) -> trying.Tried:
    return await trying.try_criterion(sitting, await read_model(trying.Try, request, LARGEST_BODY))


@router.post("/{audit}/transcripts", status_code=202, openapi_extra=FILE)
async def upload(
    sitting: Seated,
    request: Request,
    name: Name = "upload",
    skip_bad: bool = False,
    day_order: DayOrder | None = None,
    roles: Annotated[str, Query(description="NAME=ROLE, one a line.")] = "",
    sheets: Annotated[str, Query(description="The sheets to read, one a line.")] = "",
    mapping: Annotated[str | None, Query(description="The text of a mapping file.")] = None,
) -> Uploaded:
    intake.may_upload(sitting)
    options = intake.UploadOptions(
        skip_bad=skip_bad,
        day_order=day_order,
        roles=tuple(roles.splitlines()),
        sheets=tuple(sheets.splitlines()),
        mapping=mapping,
    )
    return await intake.upload(sitting, name, await read_body(request, LARGEST_UPLOAD), options)
