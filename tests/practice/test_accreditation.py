from datetime import UTC, datetime, timedelta

from tests.practice.world import as_, chats, declined, judged
from tests.support.engagement import refused
from veedor.clients import ClientState
from veedor.practice import acts
from veedor.practice.records import Accreditation, Done, Suspension, Verdict
from veedor_governance.desk import issuing, patterns
from veedor_practice import accreditation, corpus, qualifying

START = datetime(2026, 1, 1, tzinfo=UTC)


def career(run, dossiers):
    record = Accreditation(by="mo", at=START)
    for n in range(dossiers):
        named = {"person": "lea", "client": "acme", "audit": str(n), "version": 1}
        record.enter(acts.DossierEntered(**named, signed_at=START, seed=f"{run}/{n}"))
        assert 5 * sum(each.drawn for each in record.dossiers.values()) >= n + 1
    return record


def test_a_fifth_is_always_drawn_and_no_place_in_the_order_is_safe_or_certain_but_the_first():
    careers = [career(run, 12).dossiers for run in range(200)]
    first, *others = (sum(each[str(n)].drawn for each in careers) / 200 for n in range(12))
    assert first == 1 and all(0.14 < share < 0.4 for share in others)


def test_a_dossier_that_is_drawn_later_has_its_thirty_days_from_then():
    later, makeweights = START + timedelta(days=100), []
    for run in range(20):
        record = career(run, 5)
        earlier = [each for each in record.dossiers.values() if not each.drawn]
        named = {"person": "lea", "client": "acme", "audit": "6", "version": 1}
        record.enter(acts.DossierEntered(**named, signed_at=later, seed=str(run)))
        makeweights += [each for each in earlier if each.drawn]
        assert not any(each.is_late(later + timedelta(days=30)) for each in earlier)
    assert {each.due_at for each in makeweights} == {later + timedelta(days=30)}


def test_the_first_year_runs_from_the_first_signature():
    assert career(0, 0).in_first_year(START + timedelta(days=900))
    days = (-1, 364, 365)
    assert [career(0, 1).in_first_year(START + timedelta(n)) for n in days] == [False, True, False]


def test_a_failure_spares_what_passed_and_what_is_signed_after_reinstatement():
    record, later = career(0, 2), START + timedelta(days=9)
    record.dossiers["0"].review = Verdict(by="rui", at=START, passed=True, with_audit=True)
    assert not record.taints("1", 1, START)
    record.suspensions.append(Suspension(by="rui", at=START, lifted=Done(by="mo", at=later)))
    cases = [("0", 1, START), ("0", 2, START), ("1", 1, START), ("1", 2, later)]
    assert [record.taints(*each) for each in cases] == [False, True, True, False]


async def test_an_outsider_must_qualify_and_declare_ties_though_the_practice_requires_nothing(
    world,
):
    audit = await judged(world, "dingo", chats("app"), "app")
    await accreditation.accredit(await as_(world, "root"), accreditation.Accredit(person="rui"))
    await refused("not_qualified", patterns.confirm(await audit.at("rui")))
    keeper = accreditation.Accredit(person="root")
    await declined("administers", accreditation.accredit(await as_(world, "mo"), keeper))
    lea = await as_(world, "lea")
    await accreditation.declare_ties(lea, accreditation.Declare(client="acme", ties=None))
    declared, *_ = await accreditation.outsiders(lea)
    assert [x.ties for x in declared.ties if x.client == "acme"] == ["Zebra ties", None]
    bars = [lea.book.bar_for("lea", lea.now, x, ClientState()) for x in ("dingo", "new")]
    assert bars == [None, "ties_undeclared"]
    await declined(
        "not_for_client",
        accreditation.declare_ties(lea, accreditation.Declare(client="new", ties=None)),
    )
    await accreditation.accredit(await as_(world, "root"), accreditation.Accredit(person="mo"))
    await declined(
        "not_steward",
        qualifying.set_requirement(await as_(world, "mo"), qualifying.Require(required=False)),
    )


async def test_a_failed_review_suspends_marks_for_reissue_and_lasts_until_reinstatement(world):
    async def seen_by(person):
        return (await accreditation.outsiders(await as_(world, person)))[0]

    audit, other = world.audits["acme"], world.audits["ermine"]
    drawn = await seen_by("rui")
    assert drawn.dossiers == 6 and drawn.drawn >= 2 and drawn.reviews[0].audit == audit.id
    own, administrators = await seen_by("lea"), await seen_by("root")
    assert (own.drawn, own.reviews, administrators.reviews, administrators.ties) == (
        None,
        (),
        (),
        (),
    )
    assert await accreditation.enter_dossiers(world.front.ports) == []

    failing = accreditation.Review(person="lea", audit=audit.id, passed=False, reason="Careless.")
    await declined("own_case", accreditation.review(await as_(world, "lea"), failing))
    for person in ("ana", "rev", "root"):
        await declined(
            "not_awaiting_review", accreditation.review(await as_(world, person), failing)
        )
    await declined("dossier_unread", accreditation.review(await as_(world, "mo"), failing))
    await accreditation.review(await as_(world, "eva"), failing)
    await declined("not_awaiting_review", accreditation.review(await as_(world, "rui"), failing))
    assert [(await seen_by(x)).reviews[0].reason for x in ("lea", "mo")] == ["Careless.", None]
    for each in (audit, other):
        status = await each.overview("paz")
        assert status.issued[0].flags == ("quality_review_failed",)
        assert [step.task for step in status.next] == ["rectify"]
    assert (await corpus.corpus(await as_(world, "mo"))).sectors == ()

    await issuing.rectify(await audit.at("lea"), issuing.Rectify(note="Again."))
    await refused("suspended", audit.prepare())
    lifting = accreditation.Reinstate(person="lea", reason="Trained.")
    await declined("not_steward", accreditation.reinstate(await as_(world, "lea"), lifting))
    await accreditation.reinstate(await as_(world, "mo"), lifting)
    await audit.issue()
    assert [x.flags for x in (await audit.overview()).issued] == [("quality_review_failed",), ()]
    assert (await other.overview()).issued[0].flags == ("quality_review_failed",)
    assert (await seen_by("lea")).suspensions[0].reinstated_by == "Mo"
