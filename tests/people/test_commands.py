"""A real server: the set-up address in its log, an operator's commands beside it, and log-in."""

import io
import re

import httpx

from tests.support.people import PASSWORD, cheap_hashes, enrol
from tests.support.server import Served, eventually
from veedor.signatures import public_key_in


def test_an_operator_enrols_people_who_log_in_to_a_running_server(tmp_path, monkeypatch):
    with Served(tmp_path) as site:
        desk = site.desk
        [set_up] = eventually(lambda: re.findall(r'"set_up": "(.*?)"', site.log.read_text()))
        assert httpx.get(set_up).status_code == 200
        client = site.tenant().client
        desk.settings["VEEDOR_URL"] = site.url
        invitation = site.operator("people", "add", "bea", "--name", "Bea")["url"]
        assert "Bea" in httpx.get(invitation).text
        assert httpx.get(set_up).status_code == 404

        ana = enrol(site, "ana")
        grant = ("people", "grant", "ana", client, "technical-lead")
        assert "--function is needed" in desk.run(*grant, status=2).stderr
        desk.run(*grant, "--function", "CISA")
        desk.run("people", "grant", "ana", client, "analyst", status=1)
        desk.run("people", "disable", "bea")
        listed = [(p["status"], p["roles"]) for p in site.operator("people", "list")["people"]]
        assert listed == [("active", [f"{client}:technical_lead"]), ("disabled", [])]
        pem = desk.run("people", "public-key", "ana").stdout
        assert public_key_in(pem, "") == ana.person.public_key
        desk.run("people", "enable", "bea")
        assert "Bea" in httpx.get(site.operator("people", "invite", "bea")["url"]).text

        def piping(password, *arguments, **options):
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(password.encode())))
            return desk.run(*arguments, "--password-stdin", **options)

        with cheap_hashes():
            piping(PASSWORD + "\n", "people", "add", "cruz", "--name", "Cruz")
        assert "is wrong" in piping("x", "login", "cruz", status=1).stderr
        assert piping(PASSWORD, "login", "cruz").stdout.startswith("vdt_cruz_")
        ana.key = piping(PASSWORD + "\r\n", "login", "ana").stdout.strip()
        assert ana.call("GET", "me").json()["roles"] == {client: {"technical_lead": "CISA"}}
        desk.run("people", "revoke", "ana", client, "technical-lead")
        assert not ana.call("GET", "me").json()["roles"].get(client)
    assert not [secret for secret in (PASSWORD, ana.key) if secret in site.log.read_text()]
