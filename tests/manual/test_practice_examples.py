"""The examples of the page on the practice."""

import shutil
from pathlib import Path

from tests.manual.reader import runs
from tests.manual.visitor import Firm
from tests.practice import world
from tests.support.server import SCOPE
from veedor.conversation import Turn
from veedor_governance import reference
from veedor_governance.desk import engaging
from veedor_practice.accreditation import enter_dossiers

SHIPPED = Path(reference.__file__).parent / "data" / "pt.jsonl"


@runs(
    "docs/practice.md",
    *("practice qualify", "practice accredit", "practice consent", "approve-version"),
    "practice reference",
)
def test_an_outsider_qualifies_signs_is_suspended_and_is_reinstated(visitor, blocks):
    qualifying, accrediting, consenting, versioning, adopting = blocks
    firm = Firm(visitor)
    lea, owner, approver, peer = (firm.people[name] for name in ("lea", "mo", "paz", "eva"))
    visitor.stand_ins["lea"] = lea.id
    accredit, ties, review, reinstate = accrediting.lines
    visitor.become(owner)
    visitor.type(accredit)
    visitor.become(lea)
    visitor.type(ties)
    assert "result: passed" in qualify(visitor, lea, qualifying)

    visitor.stand_ins["engagement-..."] = issue(firm)
    visitor.become(peer)
    visitor.type(review)
    assert lea.call("GET", "practice").json()["you"]["barred"] == "suspended"
    visitor.become(owner)
    visitor.type(reinstate)
    assert lea.call("GET", "practice").json()["you"]["barred"] is None

    for person, line in zip((approver, owner), consenting.lines, strict=True):
        visitor.become(person)
        visitor.type(line)
    visitor.follow(versioning)
    assert "'2.0'" in visitor.type("veedor practice versions")
    shutil.copy(SHIPPED, visitor.folder / "agreed.jsonl")
    visitor.type("veedor rubric baseline --lang pt > rubric.yaml")
    visitor.follow(adopting)
    assert owner.call("GET", "practice").json()["own_reference"]["size"] == 56


def qualify(visitor, person, block):
    """The page's answers for the first conversation, and then the right ones for all."""
    beginning, showing, rating, finishing = block.lines
    visitor.type(beginning)
    visitor.type(showing)
    paper = person.call("GET", "practice/attempt").json()
    others = (each["code"] for each in paper["questions"] if each["code"] not in rating)
    visitor.type(rating.replace("...", ",".join(others)))
    for place in paper["places"]:
        path = f"practice/attempt/ratings/{place['position']}"
        turns = [Turn(**turn) for turn in person.call("GET", path).json()["turns"]]
        person.call("PUT", path, json={"answers": world.labelled(turns)})
    return visitor.type(finishing)


def issue(firm):
    """Gives an audit that the lead has signed, and that has been drawn for quality review."""

    async def opening(front):
        asked = engaging.Engage(client=firm.tenant.client, **SCOPE)
        return (await engaging.engage(front, firm.people["ana"].person, asked)).chain

    async def issuing(engagement):
        await engagement.freeze(world.RUBRIC)
        firm.tenant.send(world.chats())
        await engagement.close(len(world.chats()))
        await engagement.authorise()
        await engagement.calibrate(world.rightly, firm.people["rev"].id)
        await engagement.issue()
        # The server does this too, but only three times a minute.
        await firm.front.publish(await enter_dossiers(firm.front.ports))

    firm.on(audit := firm.visitor.at_front(opening), issuing)
    return audit
