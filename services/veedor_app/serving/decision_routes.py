"""Evidence of decisions over HTTP: a client's system appends with its key, and people read."""

import asyncio
import io
from collections.abc import Awaitable, Sequence
from itertools import islice
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field, TypeAdapter

from veedor.access import (
    Agreed,
    Caller,
    HttpError,
    Refused,
    body_of,
    read_body,
    read_model,
    refusals,
)
from veedor.clients import key_parts
from veedor.model import Model
from veedor_decisions import api
from veedor_governance.people.access import Bearer, SignedIn

T = TypeVar("T")

MOST_LINES, LARGEST_BATCH, _LARGEST_BODY = 1000, 4_000_000, 200_000


def _meaning(description: str) -> dict[str, Any]:
    return {"model": Refused, "description": description}


def _events_in(media_type: str) -> dict[str, Any]:
    """With a prefix, as other routes have a Policy and a Row too."""
    events: TypeAdapter[api.Statement] = TypeAdapter(api.Statement)
    schema = events.json_schema(ref_template="#/components/schemas/Stated{model}")
    schema["$defs"] = {f"Stated{name}": each for name, each in schema["$defs"].items()}
    return {"requestBody": {"required": True, "content": {media_type: {"schema": schema}}}}


_appending = APIRouter(
    prefix="/decisions/events",
    responses=refusals(403, 413, 415) | {409: _meaning("It is on record with other values.")},
)


@_appending.post("", openapi_extra=_events_in("application/json"))
async def record_event(request: Request, caller: Agreed) -> api.Appended:
    """One event of a decision or of the register. It is masked and on record before the answer."""
    return await _append(caller, [("the event", await read_body(request, _LARGEST_BODY))])


@_appending.post("/batch", openapi_extra=_events_in("application/x-ndjson"))
async def record_events(request: Request, caller: Agreed) -> api.Appended:
    """JSON Lines. A bad or conflicting line refuses all of them, and a repeat changes nothing."""
    texts = await asyncio.to_thread(_lines_in, await read_body(request, LARGEST_BATCH))
    if len(texts) > MOST_LINES:
        raise HttpError(413, "too_large", f"A batch has at most {MOST_LINES:,} lines.")
    if not texts:
        raise HttpError(422, "bad_event", "The body holds no event.")
    caller.rate.charge(caller.client, len(texts) - 1)
    return await _append(caller, texts)


def _lines_in(body: bytes) -> list[tuple[str, bytes]]:
    filled = ((f"line {n}", line) for n, line in enumerate(io.BytesIO(body), 1) if line.strip())
    return list(islice(filled, MOST_LINES + 1))


async def _append(caller: Caller, texts: Sequence[tuple[str, bytes]]) -> api.Appended:
    try:
        lines = await asyncio.to_thread(lambda: [api.read_json(raw, at) for at, raw in texts])
        return await api.append(caller.front, caller.client, caller.actor, lines)
    except api.BadEvent as fault:
        raise HttpError(422, "bad_event", f"{fault.place}: {fault.cause}", fault.field) from None
    except api.Conflict as conflict:
        raise HttpError(409, "conflict", str(conflict)) from None


def _none() -> HttpError:
    return HttpError(404, "not_found", "There is no such client or decision.")


async def _not_a_strangers_key(client: str, bearer: Bearer) -> None:
    """The client's own key goes on, to be told that reading takes a personal token."""
    if bearer and (parts := key_parts(bearer.credentials)) and parts[0] != client:
        raise _none()


async def _reader(client: str, visitor: SignedIn) -> api.Reader:
    if reader := await api.reader_for(visitor.front, client, visitor.person.id):
        return reader
    raise _none()


Reading = Annotated[api.Reader, Depends(_reader)]
Sought = Annotated[str, Field(min_length=1, max_length=1000)]

_reading = APIRouter(
    prefix="/clients/{client}",
    dependencies=[Depends(_not_a_strangers_key)],
    responses={
        **refusals(413),
        401: _meaning("The personal token is missing, wrong or ended."),
        404: _meaning("There is no such decision, among the clients for which you have a role."),
    },
)


class ToReconstruct(api.Hashes):
    decision_id: Sought


class OfObject(Model):
    object_ref: Sought


class Decisions(Model):
    decisions: list[api.Reconstruction]


@_reading.get("/decisions")
async def list_decisions(
    client: str, visitor: SignedIn, reader: Reading, start: Annotated[int, Query(ge=0)] = 0
) -> api.Page:
    """Fifty at a time, the latest opened first, each with the codes of its gaps."""
    return await api.listing(visitor.front, client, reader, start)


# Ids and references go in the body, since they may name a customer and paths reach proxies' logs.
@_reading.post("/decisions/reconstruct", openapi_extra=body_of(ToReconstruct))
async def reconstruct_decision(
    client: str, visitor: SignedIn, reader: Reading, request: Request
) -> api.Reconstruction:
    """The reviewer's test, with the hashes of any files that you hold. A gap makes `ok` false."""
    asked = await read_model(ToReconstruct, request, _LARGEST_BODY)
    front, files = visitor.front, asked.given()
    return await _found(api.reconstruct(front, client, reader, asked.decision_id, files))


@_reading.post("/decisions/of-object", openapi_extra=body_of(OfObject))
async def decisions_of_object(
    client: str, visitor: SignedIn, reader: Reading, request: Request
) -> Decisions:
    """Oldest first, without those whose object your roles withhold. An audit's id has its acts."""
    asked = await read_model(OfObject, request, _LARGEST_BODY)
    return Decisions(decisions=await api.of_object(visitor.front, client, reader, asked.object_ref))


@_reading.get("/decisions/{decision}")
async def read_decision(
    client: str, decision: str, visitor: SignedIn, reader: Reading
) -> api.Reconstruction:
    """By the `key` that the list gives, or by an id that has no slash. No hash is checked."""
    return await _found(api.view(visitor.front, client, reader, decision))


@_reading.get(
    "/decisions/{decision}/prov",
    response_class=Response,
    responses={200: {"content": {each: {"schema": {}} for each in api.MEDIA_TYPES.values()}}},
)
async def export_decision(
    client: str,
    decision: str,
    visitor: SignedIn,
    reader: Reading,
    form: Annotated[api.Format, Query(alias="format")] = "turtle",
) -> Response:
    """W3C PROV-O, with no more in it than your roles allow."""
    text = await _found(api.export(visitor.front, client, reader, decision, form))
    return Response(text, media_type=api.MEDIA_TYPES[form])


@_reading.get("/register")
async def read_register(client: str, visitor: SignedIn, reader: Reading) -> api.Consulted:
    """The versions of policies and components, as they stand today, and who has read them."""
    return await api.register(visitor.front, client, reader)


async def _found(reading: Awaitable[T]) -> T:
    try:
        return await reading
    except api.NoSuchDecision:
        raise _none() from None


router = APIRouter(prefix="/v1", tags=["Decisions"])
router.include_router(_appending)
router.include_router(_reading)
