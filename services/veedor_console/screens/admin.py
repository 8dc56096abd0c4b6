"""An administrator's pages: people, clients, agreements, keys and roles. None shows an audit."""

from fastapi import APIRouter, Response

from veedor.access import HttpError
from veedor.roles import ROLES, Role
from veedor_console.audits.standing import NEEDED_TO_ISSUE
from veedor_console.guard import AdminPage
from veedor_console.problems import REFUSALS
from veedor_console.visit import Visit
from veedor_governance.people import Wrong, clientele, enrolment, everyone, grants

router = APIRouter()


@router.get("/people")
async def people(page: AdminPage) -> Response:
    return await _people(page)


@router.post("/people")
async def enrol(page: AdminPage) -> Response:
    form, person = page.form, page.form.text("id").lower()
    who = (person, form.text("name"), form.checked("administrator"))
    try:
        code = await enrolment.enrol(page.front, page.person.actor, *who)
    except REFUSALS as error:
        return await _people(page.failed(error))
    return await _people(page, (person, code))


@router.post("/people/{person}/invitation")
async def invite(person: str, page: AdminPage) -> Response:
    code = await enrolment.invite(page.front, page.person.actor, person)
    return await _people(page, (person, code))


@router.post("/people/{person}/disable")
async def disable(person: str, page: AdminPage) -> Response:
    await enrolment.disable(page.front, page.person.actor, person)
    return page.redirect("/people", "admin.disabled", id=person)


@router.post("/people/{person}/enable")
async def enable(person: str, page: AdminPage) -> Response:
    await enrolment.enable(page.front, page.person.actor, person)
    return page.redirect("/people", "admin.enabled", id=person)


@router.get("/clients")
async def clients(page: AdminPage) -> Response:
    return page.render("admin/clients.html", clients=await clientele.every_client(page.front))


@router.post("/clients")
async def create_client(page: AdminPage) -> Response:
    client, name = page.form.text("id").lower(), page.form.text("name")
    try:
        new = await clientele.create(page.front, page.person.actor, client, name, _agreement(page))
    except REFUSALS as error:
        return await clients(page.failed(error))
    return await _client(page, client, new.key)


@router.get("/clients/{client}")
async def client_page(client: str, page: AdminPage) -> Response:
    return await _client(page, client)


@router.post("/clients/{client}/agreement")
async def agree(client: str, page: AdminPage) -> Response:
    try:
        await clientele.agree(page.front, page.person.actor, client, _agreement(page))
    except REFUSALS as error:
        return await _client(page.failed(error), client)
    return page.redirect(f"/clients/{client}", "admin.agreed")


@router.post("/clients/{client}/agreement/end")
async def end_agreement(client: str, page: AdminPage) -> Response:
    await clientele.end_agreement(page.front, page.person.actor, client)
    return page.redirect(f"/clients/{client}", "admin.agreement_ended")


@router.post("/clients/{client}/keys")
async def new_key(client: str, page: AdminPage) -> Response:
    new = await clientele.new_key(page.front, page.person.actor, client)
    return await _client(page, client, new.key)


@router.post("/clients/{client}/keys/{key}/revoke")
async def revoke_key(client: str, key: str, page: AdminPage) -> Response:
    await clientele.revoke_key(page.front, page.person.actor, client, key)
    return page.redirect(f"/clients/{client}", "admin.key_revoked")


@router.post("/clients/{client}/roles")
async def grant(client: str, page: AdminPage) -> Response:
    person, function = page.form.text("person"), page.form.text("function")
    try:
        role = grants.role_named(page.form.text("role"))
        await grants.grant(page.front, page.person.actor, client, person, role, function)
    except REFUSALS as error:
        return await _client(page.failed(error), client)
    return page.redirect(f"/clients/{client}", "admin.granted")


@router.post("/clients/{client}/people/{person}/roles/{role}/revoke")
async def revoke(client: str, person: str, role: Role, page: AdminPage) -> Response:
    await grants.revoke(page.front, page.person.actor, client, person, role)
    return page.redirect(f"/clients/{client}", "admin.revoked")


async def _people(page: Visit, invitation: tuple[str, str] | None = None) -> Response:
    return page.render(
        "admin/people.html",
        people=await enrolment.listed(page.front),
        clients=await clientele.every_client(page.front),
        invitation=invitation,
        days=enrolment.INVITATION_DAYS,
    )


async def _client(page: Visit, client: str, key: str | None = None) -> Response:
    try:
        state = await clientele.known(page.front, client)
    except Wrong as error:
        raise HttpError(404, error.code, str(error)) from None
    known = await everyone(page.front)
    held = {role for person, roles in state.roles.items() if known[person].active for role in roles}
    return page.render(
        "admin/client.html",
        id=client,
        client=state,
        people=known,
        roles=ROLES,
        unheld=[role for role in NEEDED_TO_ISSUE if role not in held],
        key=key,
    )


def _agreement(page: Visit) -> clientele.Agreement:
    return clientele.Agreement(
        agreement=page.form.text("agreement"),
        signed_by=page.form.text("signed_by"),
        signed_on=page.form.day("signed_on"),
    )
