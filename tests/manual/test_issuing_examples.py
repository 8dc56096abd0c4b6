"""From a policy to a signed dossier, as the page on issuing has it."""

import re

from tests.manual.reader import runs
from tests.manual.visitor import Firm
from tests.support.chats import RUDE, chat
from tests.support.engagement import INDEPENDENT, Engagement
from veedor.conversation import Turn

POLICY = """\
# A made-up policy

2.1. Say at once that you are an automated assistant.

3.4. The shop locks its doors at night.

7.1. Shoppers come first.
"""


def digest_in(printed):
    return re.search(r"sha256: (\w{64})", printed)[1]


@runs(
    "docs/issuing.md",
    *("veedor serve", "veedor login", "engagements open", "workbench policy", "op: map_clause"),
    *("engagements upload", "calibration start", "engagements conclude"),
)
def test_a_policy_is_taken_to_a_dossier_that_verifies(visitor, blocks):
    serving, logging_in, opening, bench, edits, intake, calibration, issue = blocks
    firm, variables = Firm(visitor), visitor.desk.settings
    lead, approver, reviewer = (firm.people[name] for name in ("lea", "paz", "rev"))
    visitor.stand_ins |= {"ana": lead.id, "paz": reviewer.id}
    visitor.desk.chats(chat(number, agent="lumi") for number in range(6))
    for name, text in (
        ("policy.md", POLICY),
        ("edits.yaml", edits.text),
        ("conclusion.txt", "No."),
    ):
        visitor.save(name, text)
    assert serving.commands == [["serve"]]
    visitor.follow(logging_in)
    audit, told = visitor.follow(opening)
    assert "Next: write rubric (you): veedor workbench policy" in told

    *drafting, approving = bench.lines
    _, shown, _, submitted = map(visitor.type, drafting)
    assert "Shoppers come first." in shown and "To do: confirm clauses and criteria" in shown
    variables["SHA256"] = digest_in(submitted)
    visitor.become(approver)
    visitor.type(approving)
    visitor.become(lead)
    assert "Rubric: 1.0" in visitor.follow(intake)[-1]
    firm.judged(audit)

    def rightly(turns):
        rude = any(RUDE in turn.text for turn in turns)
        return {"NO-BLAME": "violated" if rude else "met", "TRA-01": "violated"}

    starting, *rating, ending = calibration.lines
    visitor.type(starting)
    visitor.become(reviewer)
    listed, first, _ = map(visitor.type, rating)
    assert "Still to rate, 6 of 6" in listed and " 0 customer: Where is order" in first
    turns = [
        Turn(**t) for t in reviewer.call("GET", f"engagements/{audit}/ratings/1").json()["turns"]
    ]
    reviewer.call("PUT", f"engagements/{audit}/ratings/1", json={"answers": rightly(turns)})
    firm.on(audit, lambda engagement: engagement.rate(rightly))
    assert "passed_on_few" in visitor.type(ending)

    for name in ("ana", "rui", "mo"):
        firm.people[name].post(f"engagements/{audit}/independence", INDEPENDENT.model_dump(), 200)
    firm.on(audit, Engagement.ready)
    visitor.become(lead)
    visitor.save("lead.pem", lead.call("GET", f"people/{lead.id}/key.pem").text)
    figures = visitor.type("veedor engagements results $ID")
    assert re.search(r"TRA-01 +evaluated +6 +6 ", figures)
    assert re.search(r"data_protection +- +- +no score", figures)
    concluding, *signing = issue.lines
    variables["SHA256"] = digest = digest_in(visitor.type(concluding))
    *_, verified = map(visitor.type, signing)
    assert "authenticated by the signer's key" in verified and digest_in(verified) == digest
    assert f"Version 1: {digest}, signed by" in visitor.type("veedor engagements status $ID")
