import re

from tests.support.people import PASSWORD, Reader, enrolled, in_process, new_client, text_of
from veedor.clients import ClientState
from veedor_governance.people import enrolment, roles_of

MARKUP = '"><script>x</script>{{7*7}}'
NEW = {"password": PASSWORD, "again": PASSWORD}
AGREEMENT = {"agreement": MARKUP, "signed_by": "Legal", "signed_on": "2026-01-01"}


def secret_in(page):
    return re.search(r'class="secret"><code>(.*?)<', page.text)[1]


async def test_from_set_up_to_a_colleague_with_a_role(front, app):
    root, ana, code = Reader(app), Reader(app), await enrolment.set_up_code(front)
    assert "Set-up code" in text_of(await root.get("/log-in"))
    founder = {"id": "Root", "name": MARKUP} | NEW
    await root.post("/set-up", founder | {"code": "0" * 32}, 404)
    again = await root.post("/set-up", founder | {"code": code, "again": "other"}, 422)
    assert 'value="Root"' in again.text and PASSWORD not in again.text
    assert re.search(r'name="again"[^>]*aria-invalid', again.text)
    await root.post("/set-up", founder | {"code": code})
    await ana.post("/set-up", founder | {"code": code, "id": "second"}, 404)
    assert await enrolment.set_up_code(front) is None
    flashes = ["Veedor is set up" in (await root.get("/clients")).text for _ in range(2)]
    assert flashes == [True, False]

    key = secret_in(await root.post("/clients", {"id": "sol", "name": MARKUP} | AGREEMENT, 200))
    assert (await ClientState.load(front.ports.store, "sol")).accepts(key)
    link = secret_in(await root.post("/people", {"id": "ana", "name": MARKUP}, 200))
    pages = [again, await ana.get(link)]
    await ana.post("/invitation", {"code": link.partition("=")[2]} | NEW)
    await ana.get(link, 404)
    role = {"person": "ana", "role": "client_reviewer"}
    assert '"client_reviewer" selected' in (await root.post("/clients/sol/roles", role, 422)).text
    await root.post("/clients/sol/roles", role | {"function": MARKUP})
    pages += [await root.get(path) for path in ("/people", "/clients", "/clients/sol")]
    assert "to be given: Technical lead · Client's approver." in text_of(pages[-1])
    for page in (*pages, await ana.get("/account")):
        assert "<script>x" not in page.text and "{{7*7}}" in page.text
    assert (await ana.get("/", 303)).headers["location"] == "/audits"

    await root.post("/clients/sol/people/ana/roles/client_reviewer/revoke")
    await root.post(f"/clients/sol/keys/{key.split('_')[2]}/revoke")
    await root.post("/clients/sol/agreement/end")
    sol = await ClientState.load(front.ports.store, "sol")
    assert (sol.keys, sol.agreement, await roles_of(front, "ana")) == ({}, None, {})
    assert "No agreement is in force" in text_of(await root.get("/clients/sol"))
    await root.get("/clients/none", 404)
    await root.post("/people/ana/disable")
    await ana.get("/account", 303)


async def test_a_person_logs_in_makes_a_token_changes_their_password_and_leaves(front, app):
    await new_client(front)
    ana = await enrolled(front, "ana", {"acme": ["analyst"]})
    reader, elsewhere = Reader(app), Reader(app, ana)
    switched = await reader.get("/language/pt?next=/log-in", 303)
    assert switched.headers["location"] == "/log-in"
    wrong = await reader.post("/log-in", {"id": "ana", "password": "x"}, 401)
    assert "a senha estão incorretos" in text_of(wrong) and '<html lang="pt">' in wrong.text
    await reader.post("/log-in", {"id": " Ana ", "password": PASSWORD})
    assert "Acme Analista" in text_of(await reader.get("/account"))
    assert "PUBLIC KEY" in (await reader.get("/people/ana/key.pem")).text

    refused = await reader.post("/account/tokens", {"days": "7", "current": "x"}, 403)
    assert "<details open>" in refused.text and 'value="7"' in refused.text
    made = await reader.post("/account/tokens", {"days": "7", "current": PASSWORD}, 200)
    api = in_process(app, headers={"Authorization": f"Bearer {secret_in(made)}"})
    assert (await api.get("/v1/me")).status_code == 200
    for path in re.findall(r'action="(/account/tokens/\w+/end)"', made.text):
        await reader.post(path)
    assert (await api.get("/v1/me")).status_code == 401

    new = "o rato roeu a roupa do rei"
    await reader.post("/account/password", {"current": PASSWORD, "password": new, "again": new})
    await elsewhere.get("/account", 303)
    ana.cookies["veedor_session"] = reader.http.cookies["veedor_session"]
    await Reader(app, ana).get("/account")
    await reader.post("/log-out")
    await Reader(app, ana).get("/account", 303)
