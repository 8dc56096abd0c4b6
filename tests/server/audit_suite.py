"""Audits over the stream, embedded and on a cluster. `site` and `model` are a module's fixtures."""

import random

import pytest

from tests.support.chats import RUBRIC, chat
from tests.support.forgery import read_files
from tests.support.judge import Raw, fair
from tests.support.server import SCOPE
from veedor_app.api import replay


class AuditSuite:
    @pytest.fixture
    def tenant(self, site, model):
        model.answer, model.requests = fair, []
        return site.tenant()

    def test_a_stream_gives_the_results_of_the_same_files(self, site, tenant, model, desk):
        records = [chat(n) for n in range(450)] + [chat(4, id=f"+3461234567{n}") for n in range(5)]
        desk.chats(records)
        desk.audit(*model.options)
        shuffled = random.Random(1).sample(records, len(records))
        tenant.send([*shuffled[:300], chat(1, id="elsewhere", channel="voice")])
        tenant.send(shuffled[280:-10])
        for record in shuffled[-10:]:
            tenant.post("conversations", record)
        audit = tenant.open()
        content = tenant.drafted(audit, declared_total=455)
        assert content["results_sha256"] == desk.content()["results_sha256"]
        assert content["population"]["sha256"] == desk.content()["population"]["sha256"]
        assert "sealed" in [note["code"] for note in content["data_handling"]]
        assert "EX-08" not in [exception["code"] for exception in content["exceptions"]]
        bundle = tenant.bundle(audit, desk.folder / "fetched.zip")
        assert replay(bundle).sha256 == tenant.standing(audit)["sha256"]
        site.operator("log", "export", audit, "--out", desk.folder / "exported.zip")
        assert (desk.folder / "exported.zip").read_bytes() == bundle.read_bytes()
        assert tenant.call("GET", f"audits/{audit}/dossier.pdf").content.startswith(b"%PDF")
        assert (
            tenant.standing(audit)["sha256"]
            in tenant.call("GET", f"audits/{audit}/dossier.html").text
        )

    def test_asking_twice_opens_and_closes_once(self, tenant):
        tenant.send([chat(0)])
        audit = tenant.open()
        assert (
            tenant.call("GET", f"audits/{audit}/dossier.json", 409).json()["error"]["code"]
            == "not_drafted"
        )
        first = tenant.drafted(audit)
        assert (tenant.open(), tenant.drafted(audit)) == (audit, first)
        assert [each["id"] for each in tenant.call("GET", "audits").json()["audits"]] == [audit]

    @pytest.mark.parametrize(
        ("late", "size"),
        [
            (chat(20), 11),
            (chat(3, turns=chat(4)["turns"]), 10),
            (chat(3, channel="voice"), 9),
        ],
        ids=["arrives", "changes", "leaves"],
    )
    def test_a_late_conversation_voids_the_sample(self, tenant, model, desk, late, size):
        tenant.send(map(chat, range(10)))
        audit = tenant.open()
        first, asked = tenant.drafted(audit), {request.key for request in model.requests}
        tenant.post("conversations", late)
        tenant.until(audit, status="void")
        for name in ("dossier.json", "evidence.zip"):
            assert (
                tenant.call("GET", f"audits/{audit}/{name}", 409).json()["error"]["code"] == "void"
            )
        model.requests = []
        second = tenant.drafted(audit)
        assert (second["sample"]["size"], second["sample"]["seed"]) == (
            size,
            first["sample"]["seed"],
        )
        assert [draw["ids_sha256"] for draw in second["voided_draws"]] == [
            first["sample"]["ids_sha256"]
        ]
        assert len(asked) > 10 and len(model.requests) <= 3
        bundle = tenant.bundle(audit, desk.folder / "evidence.zip")
        assert replay(bundle).results_sha256 == second["results_sha256"]
        assert b"sample.voided" in read_files(bundle)["chain.jsonl"]
        if size == 11:
            assert "<mark" in tenant.call("GET", f"audits/{audit}/dossier.html").text
            desk.run("replay", bundle, "--live")

    def test_repeats_and_other_scopes_void_nothing(self, tenant):
        tenant.send(map(chat, range(10)))
        audit, other = tenant.open(), tenant.open(channel="voice")
        tenant.drafted(audit)
        tenant.send(
            [chat(3), chat(11, started_at="2026-03-06T00:00:00Z"), chat(12, channel="voice")]
        )
        assert tenant.drafted(other)["sample"]["ids"] == ["c-12"]
        # Both audits are checked again in one round, so the second's voiding shows that it ran.
        tenant.send([chat(4), chat(13, channel="voice")])
        tenant.until(other, status="void")
        assert tenant.standing(audit)["status"] == "drafted"

    def test_an_empty_audit_can_be_closed_again(self, tenant, tmp_path):
        audit = tenant.open()
        tenant.post(f"audits/{audit}/close")
        tenant.until(audit, status="empty")
        tenant.send([chat(1)])
        assert tenant.drafted(audit)["voided_draws"] == []
        assert replay(tenant.bundle(audit, tmp_path / "evidence.zip"))

    def test_failed_passes_are_shown_and_asked_again_on_request(self, tenant, model):
        tenant.send(map(chat, range(1, 4)))
        audit, model.answer = tenant.open(), lambda request: Raw("", 400)
        assert tenant.drafted(audit)["judging"]["not_judged"] == 3
        assert tenant.standing(audit)["failed_passes"] == 3
        model.answer = fair
        tenant.post(f"audits/{audit}/retry")
        tenant.until(audit, status="drafted", failed_passes=0)

    def test_conversations_with_no_time_are_audited_apart_unless_asked_for(self, tenant):
        tenant.send([chat(0), chat(1, started_at=None)])
        undated = {"first_day": None, "last_day": None}
        for fields, ids in [
            ({}, ["c-0"]),
            (undated, ["c-1"]),
            ({"include_undated": True}, ["c-0", "c-1"]),
        ]:
            assert tenant.drafted(tenant.open(rules_only=True, **fields))["sample"]["ids"] == ids

    def test_a_channel_named_by_its_phone_number_is_found_and_not_recorded(self, tenant):
        channel = "whatsapp:+5215512345678"
        tenant.send([chat(0, channel=channel)])
        content = tenant.drafted(tenant.open(channel=channel, rules_only=True))
        assert (content["scope"]["channel"], content["sample"]["size"]) == ("whatsapp:[PHONE_1]", 1)

    def test_a_bad_request_for_an_audit_says_what_is_wrong(self, tenant):
        for fields, said in [
            ({"last_day": "2026-06-01"}, "each of 2 sub-periods"),
            ({"last_day": None}, "first and its last day"),
            ({"timezone": "../etc"}, "timezone"),
            ({"rubric": RUBRIC.replace("forbidden", "forbiden")}, "rubric:13"),
            ({"judge_url": "http://example.invalid"}, "judge_url"),
            ({"lang": "fr"}, "lang"),
        ]:
            assert said in tenant.call("POST", "audits", 422, json=SCOPE | fields).text
