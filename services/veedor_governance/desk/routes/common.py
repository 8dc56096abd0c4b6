"""What the desk's routes have in common."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from veedor.access import Refused, refusals
from veedor.rubric import Language
from veedor_governance.desk import (
    issuing,
)
from veedor_governance.desk.sitting import Sitting, sit
from veedor_governance.people.access import SignedIn

LARGEST_BODY = 2_000_000
_MEANINGS = {
    401: "The personal token is missing, wrong or ended.",
    403: "It takes another role, the reviewer is still blind, or there is no data agreement.",
    404: "There is no such audit, among those of the clients for which you have a role.",
    409: "A gate refused it. The code says which.",
}
FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": {"schema": {}}}}}


def new_router() -> APIRouter:
    refused = {s: {"model": Refused, "description": d} for s, d in _MEANINGS.items()}
    return APIRouter(
        prefix="/v1/engagements", tags=["Engagements"], responses=refusals(413) | refused
    )


async def _sitting(audit: str, visitor: SignedIn) -> Sitting:
    return await sit(visitor.front, visitor.person, audit)


Seated = Annotated[Sitting, Depends(_sitting)]
Name = Annotated[str, Query(max_length=200, description="The file's name, for messages.")]
Lang = Language | None


def download(file: issuing.File) -> Response:
    saved = {"Content-Disposition": f'attachment; filename="{file.name}"'}
    return Response(file.body, media_type=file.media_type, headers=saved)
