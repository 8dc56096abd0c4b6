"""Monitoring on either runner. It needs the fixtures `site`, and `model`, which is its judge."""

import threading

from tests.monitoring.watching import Hook, case
from tests.support.chats import RUBRIC, chat
from tests.support.judge import fair
from tests.support.people import enrol
from tests.support.server import eventually


def monitored(site, folder, *options):
    """A new client, and a function that gives its report as its analyst sees it."""
    tenant = site.tenant()
    (folder / "watched.yaml").write_text(RUBRIC, encoding="utf-8")
    site.operator("monitoring", "set", tenant.client, "--rubric", folder / "watched.yaml", *options)
    analyst = enrol(site, f"{tenant.client}-analyst", {tenant.client: ["analyst"]})
    return tenant, lambda: analyst.call("GET", f"monitoring/{tenant.client}?days=90").json()


def totals(report, name, field):
    every = (each for segment in report["segments"] for each in segment["measures"])
    return sum(e["total"][field] or 0 for e in every if name in (e["criterion"], e["name"]))


class ShortMonitoringSuite:
    def test_a_stream_is_counted_once_and_a_new_bad_version_alerts(self, site, model, tmp_path):
        model.answer = fair
        with Hook(204) as hook:
            share = ["--model-share", 0.01, "--daily-tokens", 10**6]
            tenant, report = monitored(site, tmp_path, "--webhook", hook.url, *share)
            said = {"kind": "refund", "cost": 0.012345678, "latency_ms": 1234.5678, "success": True}
            calm = [case(n, n % 50 == 0, **said) for n in range(2000)]
            for start in (0, 900, 1000):
                tenant.send(calm[start : start + 1000])
            eventually(lambda: report()["to_learn"] == 0)
            tenant.send([case(n, True, "2", **said) for n in range(2000, 2020)])
            eventually(lambda: [each for each in report()["alerts"] if each["delivered"]])
        worst = site.operator("monitoring", "show", tenant.client)["segments"][0]
        assert (worst["agent_version"], worst["kind"], worst["open_alerts"]) == ("2", "refund", 1)
        assert [each["data"]["criterion"] for each in hook.told()] == ["PROMISE"]
        found = report()
        assert (found["label"], totals(found, "PROMISE", "cases")) == ("monitoring", 60)
        for name in ("PROMISE", "success", "cost", "latency_ms"):
            assert totals(found, name, "known") == 2020, name
        drawn = sum(each["passes"].get("drawn", 0) for each in found["segments"])
        eventually(lambda: totals(report(), "TONE", "known") == drawn > 0)
        site.desk.run("monitoring", "acknowledge", tenant.client, found["alerts"][0]["id"])
        assert sum(each["open_alerts"] for each in report()["segments"]) == 0


class MonitoringSuite(ShortMonitoringSuite):
    def test_an_audit_is_the_same_and_does_not_wait_and_a_purge_erases(self, site, model, tmp_path):
        records = [chat(n, metadata={"kind": "zanahoria"}) for n in range(12)]
        plain, (tenant, report) = (
            site.tenant(),
            monitored(site, tmp_path, "--model-share", 1, "--daily-tokens", 10**6),
        )
        released, model.requests = threading.Event(), []
        model.answer = lambda request: released.wait(120) and fair(request)
        try:
            tenant.send(records)
            eventually(lambda: len(model.requests) >= 2)
            model.answer = fair
            plain.send(records)
            results = [each.drafted(each.open())["results_sha256"] for each in (plain, tenant)]
            assert results[0] == results[1]
            assert totals(report(), "PROMISE", "known") == 12 > totals(report(), "TONE", "known")
            shown = site.desk.run("monitoring", "show", tenant.client, "--days", 90).stdout
            assert "not an audit" in shown and "helper / 1 / zanahoria" in shown
            site.operator("purge", tenant.client, "--yes")
        finally:
            released.set()
        assert (report()["settings"], report()["segments"]) == (None, [])
