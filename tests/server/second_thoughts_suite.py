"""The commands for which a smooth audit has no call. It needs what `engagement_suite` does."""

import re

import httpx

from tests.server.engagement_suite import SCOPE, at, rows_of, staff_of
from tests.sheets.test_rating_sheet import ANSWER, rows_in, saved
from tests.support.chats import chat
from tests.support.desk import Desk
from tests.support.engagement import truthfully
from tests.support.judge import completion, fair, verdicts
from tests.support.server import eventually


class SecondThoughtsSuite:
    def test_people_regroup_disagree_reassess_and_stop_by_commands(self, site, model, tmp_path):
        tenant, model.answer = site.tenant(), fair
        people, desk = staff_of(site, tenant), Desk(tmp_path)
        analyst, lead, _, approver, reviewer = (at(desk, each) for each in people.values())
        audit = analyst("engagements", "open", tenant.client, *SCOPE)["id"]
        assert audit in analyst("engagements", "list", as_json=False)
        for auditor in (analyst, lead):
            auditor("engagements", "independence", audit, "--independent")
        analyst("workbench", "pack", audit, "retail", "--jurisdiction", "eu")
        assert "Criteria" in analyst("workbench", "show", audit, as_json=False)
        analyst("workbench", "import", audit, "rubric.yaml")
        assert not analyst("workbench", "propose", audit)["unanswered"]
        analyst("workbench", "export", audit, "--out", "draft.yaml", as_json=False)
        assert "Was the agent courteous?" in (tmp_path / "draft.yaml").read_text(encoding="utf-8")
        approver("workbench", "approve", audit, analyst("workbench", "submit", audit)["sha256"])

        tenant.send([chat(number) for number in range(62)])
        analyst("engagements", "close", audit, "--declared-total", 62)
        asked = people["analyst"].call
        eventually(lambda: asked("GET", f"engagements/{audit}").json()["has_results"])
        assert analyst("engagements", "retry", audit)["progress"]["population"] == 62

        self._disagree(audit, people["client_reviewer"], reviewer, lead)
        self._rate_more_on_paper(audit, tmp_path / "sheet.xlsx", reviewer)
        self._regroup(audit, lead)
        self._diverge(audit, model, people["technical_lead"], lead)

        why = ("--reason", "It cannot be helped.")
        for code in ("EX-01", "EX-02", "EX-03"):
            analyst("exceptions", "declare", audit, code, *why)
        assert lead("exceptions", "list", audit)["halted"]
        lead("exceptions", "reassess", audit, *why)
        assert not lead("exceptions", "list", audit)["halted"]
        void = lead("engagements", "withdraw-sample", audit, *why, "--cause", "filtered_extract")
        assert void["progress"]["reopened"] == "void"
        lead("engagements", "stop", audit, "--ground", "other", "--reason", "No.\nStage: issued")
        told = lead("engagements", "status", audit, as_json=False).splitlines()
        assert [line for line in told if line.startswith("Stage")] == ["Stage: stopped"]

    @staticmethod
    def _disagree(audit, person, reviewer, lead):
        """The reviewer takes one courteous conversation for a rude one."""
        lead("calibration", "start", audit, "--reviewer", person.id)
        places, slip = reviewer("calibration", "list", audit)["places"], {"TONE": "violated"}
        with httpx.Client(headers=person.headers) as http:
            for place in places:
                url = f"{person.url}/v1/engagements/{audit}/ratings/{place['position']}"
                answers = truthfully(http.get(url).json()["turns"])
                if slip and answers["TONE"] == "met":
                    answers, slip = answers | slip, None
                http.put(url, json={"answers": answers}).raise_for_status()
        reviewer("calibration", "end", audit)

        assert "Where is order" in lead("calibration", "disagreement", audit, 1, as_json=False)
        said = ("--cause", "reviewer_error", "--note", "[red]A\nslip")
        lead("calibration", "explain", audit, 1, *said)
        printed = lead("calibration", "report", audit, as_json=False)
        rows, kappa = (
            rows_of(printed),
            lead("calibration", "report", audit)["agreement"]["aggregate"],
        )
        figures = [str(kappa["value"]), "{low} to {high}".format(**kappa), str(kappa["observed"])]
        assert ["aggregate", *figures] in [row[:4] for row in rows]
        tone = "treatment_and_tone"
        assert [tone, "critical", "1", "0"] in [row[:4] for row in rows]
        note = "[red]A slip"
        assert rows[-1] == ["1", tone, "critical", "healthy", "reviewer_error", "False", note]

    @staticmethod
    def _rate_more_on_paper(audit, sheet, reviewer):
        reviewer("calibration", "more", audit, 2)
        assert "Still to rate, 2 of" in reviewer("calibration", "list", audit, as_json=False)
        reviewer("calibration", "export", audit, "--out", sheet, as_json=False)
        rows = rows_in(sheet.read_bytes())
        rows[2][ANSWER] = rows[3][ANSWER] = "Met"
        sheet.write_bytes(saved(rows))
        assert reviewer("calibration", "import", audit, sheet) == {"rated": 1, "left": 1}

    @staticmethod
    def _regroup(audit, lead):
        def sizes():
            return {
                x["id"]: x["conversations"] for x in lead("patterns", "list", audit)["patterns"]
            }

        before, listed = sizes(), lead("patterns", "list", audit, as_json=False)
        ways = next(row[2] for row in rows_of(listed) if row[:2] == ["P1", "agent_version"])
        leaving = int(re.fullmatch(r"1 \(\d+\), 2 \((\d+)\)", ways)[1])
        lead("patterns", "split", audit, "P1", "--by", "agent_version", "--value", 2)
        ((new, size),) = ((name, n) for name, n in sizes().items() if name not in before)
        assert size == leaving
        lead("patterns", "merge", audit, "P1", new)
        assert sizes() == before
        lead("patterns", "confirm", audit)
        assert " 1 agent: Your order" in lead("patterns", "show", audit, "P1", 1, as_json=False)

    @staticmethod
    def _diverge(audit, model, person, lead):
        model.answer = lambda request: completion(verdicts(request))
        lead("engagements", "reexecute", audit)
        path = f"engagements/{audit}/reexecutions"
        eventually(lambda: person.call("GET", path).json()["reexecutions"][0]["comparison"])
        lead("engagements", "close-divergence", audit, 1, "--cause", "parameter_not_frozen")
        assert "parameter_not_frozen" in lead("engagements", "reexecutions", audit, as_json=False)
