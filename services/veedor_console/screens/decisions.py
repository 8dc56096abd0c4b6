"""Evidence of decisions. Addresses hold a decision's key, as its id or object may name someone."""

from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Query, Response
from pydantic import ValidationError

from veedor.access import HttpError
from veedor_console.audits.frame import Seated
from veedor_console.decisions import told
from veedor_console.guard import Page
from veedor_console.problems import REFUSALS
from veedor_console.visit import Visit
from veedor_decisions import api
from veedor_governance.people import clientele

T = TypeVar("T")

_ENDINGS: dict[api.Format, str] = {"turtle": "ttl", "json-ld": "jsonld"}

router = APIRouter()


@dataclass(frozen=True)
class _Shelf:
    """One client's decisions, as one person may read them."""

    page: Visit
    client: str
    name: str
    reader: api.Reader

    def render(self, template: str, /, **values: object) -> Response:
        shared = {"client_name": self.name, "at": f"/decisions/{self.client}", "told": told}
        return self.page.render(f"decisions/{template}.html", **shared, **values)

    def show(self, shown: api.Reconstruction, *, with_files: bool = False) -> Response:
        key, latest = api.summary_of(shown).key, told.readers(shown.reads)
        return self.render("decision", shown=shown, key=key, readers=latest, with_files=with_files)

    def show_all(self, found: Sequence[api.Reconstruction], audit: str | None = None) -> Response:
        rows = [(api.summary_of(each), each) for each in found]
        return self.render("object", rows=rows, audit=audit)

    async def view(self, decision: str) -> api.Reconstruction:
        return await _found(api.view(self.page.front, self.client, self.reader, decision))

    async def look_up(self, decision: str) -> api.Reconstruction:
        """On the way to another page, so that one click is not two openings."""
        front = self.page.front
        return await _found(
            api.reconstruct(front, self.client, self.reader, decision, None, "list")
        )

    async def of_object(self, reference: str) -> list[api.Reconstruction]:
        return await api.of_object(self.page.front, self.client, self.reader, reference)


async def _shelf(client: str, page: Page) -> _Shelf:
    if not (reader := await api.reader_for(page.front, client, page.person.id)):
        raise HttpError(404, "no_decision", "")
    return _Shelf(page, client, (await clientele.known(page.front, client)).name or client, reader)


Shelf = Annotated[_Shelf, Depends(_shelf)]


async def _found(reading: Awaitable[T]) -> T:
    try:
        return await reading
    except api.NoSuchDecision:
        raise HttpError(404, "no_decision", "") from None


@router.get("/decisions")
async def clients(page: Page) -> Response:
    every = await clientele.every_client(page.front)
    own = {client: state.name for client, state in every.items() if state.roles.get(page.person.id)}
    if len(own) == 1:
        return page.redirect(f"/decisions/{next(iter(own))}")
    return page.render("decisions/clients.html", clients=own)


@router.get("/decisions/{client}")
async def decisions(shelf: Shelf, start: Annotated[int, Query(ge=0)] = 0) -> Response:
    start -= start % api.PAGE
    listed = await api.gaps_first(shelf.page.front, shelf.client, shelf.reader, start)
    if start and start >= listed.total:
        raise HttpError(404, "no_page", "")
    before = start - api.PAGE if start else None
    return shelf.render("list", listed=listed, start=start, before=before)


@router.post("/decisions/{client}/find")
async def find(shelf: Shelf) -> Response:
    sought = shelf.page.form.text("sought")
    if found := await shelf.of_object(sought):
        return shelf.show_all(found)
    with suppress(HttpError):
        key = api.summary_of(await shelf.look_up(sought)).key
        return shelf.page.redirect(f"/decisions/{shelf.client}/{key}")
    shelf.page.failed(HttpError(404, "nothing_sought", "", "sought"))
    return await decisions(shelf)


@router.get("/decisions/{client}/register")
async def register(shelf: Shelf) -> Response:
    listed = await api.register(shelf.page.front, shelf.client, shelf.reader)
    return shelf.render("register", listed=listed, readers=told.readers(listed.reads))


@router.get("/decisions/{client}/{decision}")
async def decision_page(shelf: Shelf, decision: str) -> Response:
    return shelf.show(await shelf.view(decision))


@router.post("/decisions/{client}/{decision}")
async def check_files(shelf: Shelf, decision: str) -> Response:
    """The browser has hashed them."""
    try:
        files = _hashes(shelf.page).given()
    except REFUSALS as error:
        shelf.page.failed(error)
        return await decision_page(shelf, decision)
    front, client, reader = shelf.page.front, shelf.client, shelf.reader
    shown = await _found(api.reconstruct(front, client, reader, decision, files))
    return shelf.show(shown, with_files=True)


def _hashes(page: Visit) -> api.Hashes:
    with suppress(ValidationError):
        if (hashes := api.Hashes.model_validate_json(page.form.text("hashes"))).files:
            return hashes
    raise HttpError(422, "bad_hashes", "")


@router.get("/decisions/{client}/{decision}/object")
async def object_page(shelf: Shelf, decision: str) -> Response:
    shown = await shelf.look_up(decision)
    if shown.withheld:
        raise HttpError(403, "object_withheld", "")
    if not shown.envelope.object_ref:
        raise HttpError(404, "no_page", "")
    return shelf.show_all(await shelf.of_object(shown.envelope.object_ref))


@router.get("/decisions/{client}/{decision}/prov")
async def export(
    shelf: Shelf, decision: str, form: Annotated[api.Format, Query(alias="format")] = "turtle"
) -> Response:
    text = await _found(api.export(shelf.page.front, shelf.client, shelf.reader, decision, form))
    name = f"{decision.replace(':', '-')}.{_ENDINGS[form]}"
    return shelf.page.download(text, name, api.MEDIA_TYPES[form])


@router.get("/audits/{audit}/acts")
async def acts(page: Page, sitting: Seated) -> Response:
    shelf = await _shelf(sitting.client, page)
    return shelf.show_all(await shelf.of_object(sitting.chain), sitting.chain)
