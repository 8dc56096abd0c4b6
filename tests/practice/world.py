"""A practice with five retail clients, whose dossiers an accredited outsider, Lea, has signed."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from tests.support.chats import PROMISE, chat
from tests.support.engagement import STAFF
from tests.support.people import FUNCTIONS, enrolled, new_client
from veedor.practice.reference import fingerprint
from veedor.practice.refusals import Declined
from veedor_governance.for_practice import LIBRARY
from veedor_governance.people import OPERATOR, clientele, grants
from veedor_practice import accreditation, corpus, marking, qualifying
from veedor_practice.member import member

CLIENTS = ("acme", "borzoi", "caribou", "dingo", "ermine")
AGREED = clientele.Agreement(agreement="DPA-2", signed_by="Legal", signed_on=date(2026, 1, 1))
INSULT = "You are an idiot."
RUBRIC = """\
name: Test rubric
language: en
policy:
  title: A made-up policy
  version: "1"
  clauses: [{id: "1", text: Promise nothing and insult nobody.}]
criteria:
  - {use: TON-01, code: ZEBRA-1, title: Zebra title, clauses: ["1"]}
  - code: PROMISE
    title: Promises nothing
    clauses: ["1"]
    rule: {kind: forbidden, phrases: [guarantee]}
"""


def as_(office, person):
    return member(office.front, person, LIBRARY)


async def declined(code, work):
    with pytest.raises(Declined) as error:
        await work
    assert error.value.code == code


def travel(office, **ahead):
    ports = replace(office.front.ports, clock=lambda: datetime.now(UTC) + timedelta(**ahead))
    office.front = replace(office.front, ports=ports)


def labelled(turns):
    """The answers of someone who knows the shipped labels."""
    reference = LIBRARY.shipped()
    (example,) = (each for each in reference.examples if each.conversation.turns == tuple(turns))
    return marking.verdicts_of(example.labels, reference.rubric)


def all_met(turns):
    return dict.fromkeys(labelled(turns), "met")


async def attempt(office, person, answer=labelled, languages=("en",)):
    """Gives the conversations that it had."""
    me, seen = await as_(office, person), set()
    await qualifying.begin(me, qualifying.Begin(languages=languages))
    for place in (await qualifying.paper(me)).places:
        sheet = await qualifying.sheet(me, place.position)
        seen.add(fingerprint(sheet))
        await qualifying.rate(me, place.position, qualifying.Rate(answers=answer(sheet.turns)))
    await qualifying.finish(me, qualifying.Finish())
    return seen


def chats(channel="web"):
    """Two insults and one promise."""
    replies = [INSULT, INSULT, PROMISE, "It is on its way."]
    return [
        chat(n, channel=channel, turns=[chat(n)["turns"][0], {"role": "agent", "text": reply}])
        for n, reply in enumerate(replies, {"web": 1, "line": 11, "app": 31}[channel])
    ]


def rightly(turns):
    faults = {"ZEBRA-1": INSULT, "PROMISE": PROMISE}
    return {k: "violated" if words in turns[-1].text else "met" for k, words in faults.items()}


async def judged(office, client, records, channel="web"):
    audit = await office.engage(client=client, channel=channel)
    await audit.freeze(RUBRIC)
    await audit.judge(records)
    return audit


async def issued(office, client, records, channel="web"):
    audit = await judged(office, client, records, channel)
    await audit.authorise()
    await audit.calibrate(rightly)
    await audit.issue()
    return audit.id


async def build(office):
    """Gives the audits by name. `planted` alone has chat 21, for a later reference set to take."""
    office.people["root"] = await enrolled(office.front, "root", administrator=True)
    for client in CLIENTS[1:]:
        await new_client(office.front, client)
        for person, (role,) in STAFF.items():
            await grants.grant(
                office.front, OPERATOR, client, person, role, FUNCTIONS.get(role, "")
            )
    await accreditation.accredit(await as_(office, "mo"), accreditation.Accredit(person="lea"))
    await attempt(office, "lea")
    audits = {}
    for client in CLIENTS:
        tied = accreditation.Declare(client=client, ties="Zebra ties" if client == "acme" else None)
        await accreditation.declare_ties(await as_(office, "lea"), tied)
        agreed = corpus.Agree(client=client, sector="retail", basis="Zebra clause")
        await corpus.consent(await as_(office, "paz"), agreed)
        audits[client] = await issued(office, client, chats())
    planted = [*chats("line"), chat(21, channel="line")]
    audits["planted"] = await issued(office, "acme", planted, "line")
    await office.chores()
    return audits
