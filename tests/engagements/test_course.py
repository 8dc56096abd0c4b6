"""What can befall an engagement on its way, and that its bundle still replays."""

import json
from unittest.mock import patch

import pytest

from tests.support.chats import RUBRIC, RUDE, chat
from tests.support.engagement import RULES, open_office, refused, truthfully
from tests.support.judge import Judge, Raw, completion, fair, verdicts
from tests.support.people import PASSWORD
from veedor.engagement import acts
from veedor.facts import ConversationVerified
from veedor.store import read_events
from veedor_app import wiring
from veedor_app.api import replay
from veedor_governance.desk import (
    engaging,
    evaluating,
    exceptions,
    intake,
    issuing,
    patterns,
    rating,
    reexecuting,
    trying,
)

WHY = exceptions.Reasoned(reason="It cannot be helped.")


@pytest.fixture
async def office(tmp_path):
    async with open_office(tmp_path) as office:
        yield office


async def replays(audit, folder, version=None):
    (folder / "evidence.zip").write_bytes(await audit.file("evidence.zip", version=version))
    issued = json.loads(await audit.file("dossier.json", version=version))
    assert replay(folder / "evidence.zip", expect=issued["sha256"]).authenticated


async def seeds(audit):
    ledger = audit.office.front.ports.store.ledger
    return [e.data["seed"] for e in await read_events(ledger, audit.id, types=["seed.drawn"])]


async def test_a_late_conversation_voids_the_sample_and_costs_the_reviewer_little(office, tmp_path):
    audit = await office.engage()
    await audit.judge(20)
    await audit.calibrate()
    await audit.upload([chat(20)])
    await office.chores()
    assert (await audit.overview()).progress.reopened == "void"
    await refused("judging", rating.start(await audit.at("ana"), rating.Start(reviewer="rev")))

    await audit.close(21)
    await rating.start(await audit.at("ana"), rating.Start(reviewer="rev"))
    assert (
        sum(not place.done for place in (await rating.ratings(await audit.at("rev"))).places) == 1
    )
    await audit.rate()
    await rating.end(await audit.at("rev"), rating.End())
    first = (await audit.issue())["content"]
    assert (len(await seeds(audit)), first["population"]["size"]) == (1, 21)

    await audit.upload([chat(21)])
    await office.chores()
    standing = await audit.overview()
    assert (standing.issued[0].flags, standing.next[0].task) == (("sample_void",), "rectify")
    await refused("issued", audit.close(22))
    await issuing.rectify(await audit.at("lea"), issuing.Rectify(note="One more came."))
    await audit.close(22)
    second = await audit.issue()
    assert second["content"]["population"]["size"] == 22
    assert json.loads(await audit.file("dossier.json", version=1))["content"] == first
    await replays(audit, tmp_path)
    await replays(audit, tmp_path, version=1)


async def test_each_audit_gets_a_seed_that_nobody_chose(office):
    audits = [await office.engage(agent=name) for name in "ab"]
    for audit, name in zip(audits, "ab", strict=True):
        await audit.judge([chat(1, agent=name, id=name)])
    (one,), (other,) = [await seeds(audit) for audit in audits]
    assert one != other and len(one) == 32


async def test_a_rubric_changed_before_any_score_is_shown_starts_the_judging_again(tmp_path):
    with Judge() as judge:
        async with open_office(tmp_path, judge) as office:
            audit = await office.engage()
            await audit.judge(10)
            asked = len(judge.requests)
            await audit.freeze(RUBRIC.replace("Was the agent courteous?", "Was it polite?"))
            assert (await audit.overview()).stage == "intake"
            await audit.close(10)
            assert len(judge.requests) == 2 * asked
            assert "Was it polite?" in judge.requests[-1].body["messages"][0]["content"]
            assert (await audit.issue())["content"]["method"]["rubric"]["version"] == "2.0"
            await replays(audit, tmp_path)


async def test_a_failed_judge_is_asked_again_or_replaced_and_calibrated_on_fresh_chats(tmp_path):
    with Judge() as judge:
        async with open_office(tmp_path, judge) as office:
            audit = await office.engage()

            def blind_to_rudeness(request):
                return completion(verdicts(request))

            judge.answer = lambda r: (
                Raw("{}", 400) if r.key[0].endswith("0?") else blind_to_rudeness(r)
            )
            await audit.judge(52)
            assert (await audit.overview()).next[0].task == "retry_judging"
            await refused("too_many_not_judged", audit.calibrate())

            judge.answer = blind_to_rudeness
            await evaluating.retry(await audit.at("ana"))
            await audit.calibrate(lambda turns: truthfully(turns) | {"PROMISE": "met"})
            assert (await audit.overview()).calibrations[0].result == "failed"
            await refused("closed", audit.close(52))

            judge.answer = fair
            office.use_judge(judge, "made-up-better")
            await audit.close(52)
            await audit.issue()
            first, second = (await audit.state()).calibrations
            assert not set(first.references.values()) & set(second.references.values())
            await replays(audit, tmp_path)


async def test_a_divergence_needs_a_cause_and_two_people_and_invalidates_an_issued_dossier(
    tmp_path,
):
    with Judge() as judge:
        async with open_office(tmp_path, judge) as office:
            audit = await office.engage()
            await audit.judge(10)
            await audit.issue()
            await reexecuting.reexecute(await audit.at("eva"))
            await office.chores()
            assert not (await audit.overview()).issued[0].flags

            judge.answer = lambda request: completion(verdicts(request))
            await reexecuting.reexecute(await audit.at("eva"))
            await office.chores()
            same, other = (await reexecuting.listed(await audit.at("lea"))).reexecutions
            moved = [each for each in other.comparison.dimensions if not each.within_tolerance]
            assert (same.diverged, [each.difference for each in moved]) == (False, [8])
            assert (await audit.overview()).issued[0].flags == ("exception_found",)

            await issuing.rectify(await audit.at("lea"), issuing.Rectify(note="The judge moved."))
            await refused("divergence_open", audit.prepare())
            cause = reexecuting.CloseDivergence(cause="model_changed_under_same_id")
            await reexecuting.close_divergence(await audit.at("rui"), 2, cause)
            content = (await audit.issue())["content"]
            assert "EX-09" in [each["code"] for each in content["exceptions"]]
            await replays(audit, tmp_path)


async def test_three_exceptions_halt_the_work_until_the_lead_reassesses(office):
    audit = await office.engage(last_day="2026-01-20")
    await audit.freeze()
    await audit.upload(10)
    await audit.close(99)
    assert (await audit.state()).exceptions == ["EX-02", "EX-05", "EX-08"]
    await refused("halted", audit.calibrate())
    await refused("wrong_role", exceptions.reassess(await audit.at("ana"), WHY))
    await exceptions.reassess(await audit.at("lea"), WHY)
    await audit.calibrate(reviewer="rev")
    assert (await audit.state()).halted, "EX-07 is one more than was reassessed"


async def test_a_declared_tie_stops_the_audit(office):
    audit = await office.engage()
    tie = engaging.Independence(built_or_ran=True, fee_depends=False)
    await engaging.declare_independence(await audit.at("rui"), tie)
    assert (await audit.overview()).stopped.ground == "built_or_ran"
    await refused("stopped", audit.declare())


async def test_a_calibration_with_no_rating_fails_rather_than_being_undefined(office):
    audit = await office.engage()
    await audit.judge(10)
    await audit.calibrate(lambda turns: None)
    assert (await audit.overview()).calibrations[0].result == "failed"


async def test_any_act_outdates_a_dossier_that_waits_and_only_its_lead_signs_it(office):
    await office.hire("leo", "technical_lead")
    audit = await office.engage()
    await engaging.declare_independence(
        await audit.at("leo"), engaging.Independence(built_or_ran=False, fee_depends=False)
    )
    await audit.judge(10)
    await audit.prepare()
    signing = issuing.Sign(sha256=(await audit.overview()).to_sign, password=PASSWORD)
    await refused("not_prepared", issuing.sign(await audit.at("leo"), signing))
    forged = issuing.Sign(sha256=signing.sha256, signature="00" * 64)
    await refused("bad_signature", issuing.sign(await audit.at("lea"), forged))
    stale = await audit.at("lea")
    said = patterns.Assessing(recurrent=False, severity="low", recommendation="Let it be.")
    await patterns.assess(await audit.at("rui"), "P1", said)
    await refused("not_prepared", issuing.sign(stale, signing))


async def test_the_recorder_refuses_what_goes_round_the_desk(office):
    audit = await office.engage()
    await audit.judge(10)
    await exceptions.declare(seat := await audit.at("ana"), "EX-05", WHY)
    as_analyst = acts.ExceptionAuthorised(by=seat.seat(acts.TEAM), code="EX-05")
    as_lead = acts.ExceptionAuthorised(by=(await audit.at("lea")).seat(acts.LEAD), code="EX-05")
    for act in (as_analyst, as_lead):
        await refused("wrong_role", seat.submit([seat.author.act(act, seat.state.length)]))


async def test_a_criterion_is_tried_only_on_another_period(office):
    audit = await office.engage()
    await audit.submit(RULES)
    await audit.upload(10)
    asked = trying.Try(criterion="TONE", count=2)
    await refused("nothing_to_try_on", trying.try_criterion(await audit.at("ana"), asked))
    await audit.upload([chat(n, started_at="2025-11-01T10:00:00Z") for n in range(100, 107)])
    tried = await trying.try_criterion(await audit.at("ana"), asked)
    assert (tried.tried_on, tried.violated) == (7, 2)
    assert all(RUDE in case.turns[1].text for case in tried.cases)


async def test_versions_run_on_from_one_period_to_the_next(office):
    first = await office.engage()
    await first.freeze()
    later = await office.engage(first_day="2026-03-06", last_day="2026-04-30")
    assert (await later.submit(RULES)).model_dump(include={"version", "change"}) == {
        "version": "1.0",
        "change": "none",
    }
    assert (await later.submit(RULES.replace("Promises nothing", "No promises"))).version == "1.1"
    assert (await later.submit(RULES.replace("[guarantee]", "[promise]"))).version == "2.0"


@pytest.mark.parametrize(
    ("then", "mended"), [((), False), ((1, 2, 4), True), ((1, 7), False), ((4, 7), False)]
)
async def test_records_skipped_at_upload_call_for_an_exception_until_that_file_is_mended(
    office, then, mended
):
    audit = await office.engage()
    await audit.freeze()
    spoilt = f'{json.dumps(chat(1))}\n{{"id": "c-2"}}\n{json.dumps(chat(4))}'.encode()
    skipping = intake.UploadOptions(skip_bad=True)
    await intake.upload(await audit.at("paz"), "chats.jsonl", spoilt, skipping)
    if then:
        await audit.upload(list(map(chat, then)))
    await audit.close(len({1, 4, *then}))
    assert (await audit.state()).exceptions == (["EX-05"] if mended else ["EX-05", "EX-08"])


async def test_a_file_that_is_partly_mended_or_sent_twice_counts_once(office):
    audit, skipping = await office.engage(), intake.UploadOptions(skip_bad=True)
    await audit.freeze()
    for good, left in ((1, 2), (1, 2), (2, 1)):
        records = [chat(n) if n <= good else {"id": f"c-{n}"} for n in (1, 2, 3)]
        data = "\n".join(map(json.dumps, records)).encode()
        await intake.upload(await audit.at("paz"), "chats.jsonl", data, skipping)
        counts = (await audit.state()).skipped.values()
        assert sum(sum(each.values()) for each in counts) == left


async def test_a_retry_has_the_results_worked_out_when_their_message_was_lost(office):
    audit = await office.engage()
    with patch.dict(wiring._TOPIC_OF, {ConversationVerified.TYPE: None}):
        await audit.judge(2)
    assert (await audit.state()).due == "results"
    await evaluating.retry(await audit.at("ana"))
    assert (await audit.overview()).has_results
