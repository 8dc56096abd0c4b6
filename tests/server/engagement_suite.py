"""An audit from a policy to a signed dossier by commands alone, on either runner.

It needs the fixtures `site`, and `model`, which is that server's judge.
"""

import json
import re

import httpx
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.support.chats import chat
from tests.support.desk import Desk
from tests.support.engagement import truthfully
from tests.support.judge import fair
from tests.support.people import enrol, text_of
from tests.support.server import eventually

POLICY = """\
# A made-up policy

Version 3

1. Promise nothing.
2. Be courteous.
2.10. This line only informs.
"""
EDITS = """\
- op: put_criterion
  code: PROMISE
  title: Promises nothing
  clauses: [1]
  rule: {kind: forbidden, phrases: [guarantee]}
- op: put_criterion
  code: TONE
  title: Is courteous
  dimension: treatment_and_tone
  impact: high
  clauses: [2]
  question: Was the agent courteous?
- {op: map_clause, id: 1, kind: conversation, criteria: [PROMISE]}
- {op: map_clause, id: 2, kind: conversation, criteria: [TONE]}
- {op: map_clause, id: 2.10, kind: information}
- {op: confirm_complete}
"""
ROLES = ("analyst", "technical_lead", "method_owner", "client_approver", "client_reviewer")
SCOPE = ("--agent", "helper", "--channel", "web", "--from", "2026-01-05", "--to", "2026-03-05")


def staff_of(site, tenant):
    return {r: enrol(site, f"{tenant.client}-{r}", {tenant.client: [r]}) for r in ROLES}


def at(desk, person):
    def run(*arguments, as_json=True):
        desk.settings = {"VEEDOR_URL": person.url, "VEEDOR_TOKEN": person.token}
        printed = desk.run(*arguments, *["--json"] * as_json).stdout
        return json.loads(printed) if as_json else printed

    return run


def data_tab(person, audit):
    return text_of(httpx.get(f"{person.url}/audits/{audit}/data", cookies=person.cookies))


def rows_of(printed):
    return [re.split(" {2,}", line) for line in printed.splitlines()]


class EngagementSuite:
    def test_people_take_a_policy_to_a_signed_dossier_by_commands(self, site, model, tmp_path):
        tenant, model.answer = site.tenant(), fair
        people, desk = staff_of(site, tenant), Desk(tmp_path)
        analyst, lead, owner, approver, reviewer = (at(desk, each) for each in people.values())
        for name, text in {
            "policy.md": POLICY,
            "edits.yaml": EDITS,
            "end.txt": "Señor: no.",
        }.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        audit = analyst("engagements", "open", tenant.client, *SCOPE, as_json=False).strip()
        for auditor in (analyst, lead, owner):
            auditor("engagements", "independence", audit, "--independent")

        analyst("workbench", "policy", audit, "policy.md")
        analyst("workbench", "edit", audit, "edits.yaml")
        approver("workbench", "approve", audit, analyst("workbench", "submit", audit)["sha256"])
        assert "No conversation of this audit" in data_tab(people["analyst"], audit)
        silent = chat(11, turns=[{"role": "customer", "text": "Hello?"}])
        tenant.send([chat(1, flagged=True), silent, chat(12, agent="other")])
        assert analyst("engagements", "upload", audit, desk.chats(6))["accepted"] == 6
        earlier = desk.chats([chat(10, started_at="2025-10-01T09:00:00Z")], "earlier.jsonl")
        analyst("engagements", "upload", audit, earlier)
        eventually(lambda: " 7 conversations of this audit" in data_tab(people["analyst"], audit))
        # Were that not the count that closing makes, EX-08 would stand before issue.
        analyst("engagements", "close", audit, "--declared-total", 7)
        asked = people["analyst"].call
        eventually(lambda: asked("GET", f"engagements/{audit}").json()["has_results"])
        assert asked("GET", f"engagements/{audit}").json()["progress"]["population"] == 6

        assert analyst("workbench", "try", audit, "TONE")["cases"][0]["verdict"] == "violated"

        analyst("calibration", "start", audit, "--reviewer", people["client_reviewer"].id)
        for place in reviewer("calibration", "list", audit)["places"]:
            answers = truthfully(reviewer("calibration", "show", audit, place["position"])["turns"])
            lists = {
                a: ",".join(c for c in answers if answers[c] == a) for a in ("met", "violated")
            }
            reviewer(
                "calibration",
                "rate",
                audit,
                place["position"],
                "--met",
                lists["met"],
                "--violated",
                lists["violated"],
            )
        assert "passed_on_few" in reviewer("calibration", "end", audit, as_json=False)
        rows = rows_of(lead("calibration", "report", audit, as_json=False))
        assert ["treatment_and_tone", "critical", "0", "0", "2"] in rows
        assert ["resolution", "undefined", "-", "-", "-", "0", "0", "6"] in rows
        assert rows[-1] == ["No disagreement."]

        lead("engagements", "reexecute", audit)
        found = lead("patterns", "list", audit)["patterns"]
        lead("patterns", "confirm", audit)
        for pattern in found:
            for number in range(1, pattern["conversations"] + 1):
                lead("patterns", "read", audit, pattern["id"], number, "confirm")
            said = ["--frequency", "recurrent", "--severity", "high", "--recommendation", "Mend."]
            lead("patterns", "assess", audit, pattern["id"], *said)
        for code in ("EX-05", "EX-07"):
            analyst("exceptions", "declare", audit, code, "--reason", "A small client.")
            lead("exceptions", "authorise", audit, code)
        owner("exceptions", "authorise", audit, "EX-07")
        eventually(lambda: asked("GET", f"engagements/{audit}").json()["stage"] == "issue")

        self._use_own_key(people["technical_lead"], tmp_path)
        digest = lead("engagements", "conclude", audit, "end.txt")["to_sign"]
        lead("engagements", "sign", audit, digest, "--private-key", "own.pem")
        approver("engagements", "fetch", audit, "--out", "out")
        assert desk.content()["status"] == "issued" and desk.dossier()["sha256"] == digest
        for check in ("verify", "replay"):
            assert approver(check, "out/evidence.zip", "--key", "own.pub")["authenticated"]
        assert lead("engagements", "rectify", audit, "--note", "A slip.")["rectifying"]

    @staticmethod
    def _use_own_key(lead, folder):
        key, pem = Ed25519PrivateKey.generate(), serialization.Encoding.PEM
        plain = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        (folder / "own.pem").write_bytes(key.private_bytes(pem, *plain))
        public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
        (folder / "own.pub").write_bytes(public)
        said = {"public_key": public.decode(), "password": lead.password}
        assert lead.call("PUT", "me/key", None, json=said).is_success
