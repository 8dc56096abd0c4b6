"""From files to audits: what is in a population, and what cannot change a result."""

import csv
import gzip
import json
import random
from datetime import date

import pytest

from tests.support.chats import chat
from veedor_app.api import BadInput, audit, replay

SILENT = [
    {"role": "customer", "text": "Hello?"},
    {"role": "human_agent", "text": "I guarantee it."},
]


def drafts(desk, records, **options):
    return audit(desk.chats(records), desk.out, rubric=desk.folder / "rubric.yaml", **options)


def content(desk, records, **options):
    (draft,) = drafts(desk, records, **options)
    return draft.content


def exceptions(of):
    return {exception["code"]: exception["condition"] for exception in of["exceptions"]}


def test_order_splitting_and_the_machine_change_no_result(desk):
    records = [chat(n) for n in range(900)]
    # Ids that are phone numbers, on conversations that are the same once redacted.
    records += [chat(4, id=f"+3461234{n:04}") for n in range(100)]
    desk.chats(records)
    desk.audit(env={"TZ": "UTC", "PYTHONHASHSEED": "1", "LC_ALL": "C.UTF-8"})
    random.Random(1).shuffle(records)
    desk.chats(records[:300], "a.jsonl")
    (desk.folder / "b.gz").write_bytes(gzip.compress(json.dumps(records[250:], indent=1).encode()))
    elsewhere = {
        "TZ": "Pacific/Kiritimati",
        "PYTHONHASHSEED": "2",
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
    }
    desk.audit(files=["b.gz", "a.jsonl"], out="other", env=elsewhere | {"VEEDOR_HOME": "home2"})
    first, second = desk.content(), desk.content("other")
    assert (first["population"]["size"], first["sample"]["size"]) == (1_000, 278)
    assert (first["population"]["repeats"], second["population"]["repeats"]) == (0, 50)
    assert first["sample"]["ids"] == second["sample"]["ids"]
    assert first["results_sha256"] == second["results_sha256"]
    assert len({name for name in first["sample"]["ids"] if name.startswith("anon-")}) > 10
    assert replay(desk.folder / "other" / "evidence.zip").results_sha256 == first["results_sha256"]


def test_the_same_chats_as_csv_give_the_same_result(desk):
    records = [chat(n) for n in range(30)]
    with (desk.folder / "chats.csv").open("w", newline="", encoding="utf-8") as file:
        columns = ["agent", "agent_version", "channel", "flagged"]
        csv.writer(file).writerows(
            [["conversation_id", "timestamp", "role", "text", *columns]]
            + [
                [r["id"], r["started_at"], turn["role"], turn["text"], *map(r.get, columns)]
                for r in records
                for turn in r["turns"]
            ]
        )
    desk.audit(files=["chats.csv"], out="csv")
    assert content(desk, records)["results_sha256"] == desk.content("csv")["results_sha256"]


def test_the_adverse_stratum_yields_findings_and_enters_no_estimate(desk):
    plain = content(desk, [chat(n, flagged=False) for n in range(1_000)])
    flagged = content(desk, [chat(n, flagged=n % 4 == 0) for n in range(1_000)])
    assert (plain["adverse"]["size"], flagged["adverse"]["size"]) == (0, 42)
    assert len(flagged["adverse"]["findings"]) == 42
    assert not set(flagged["adverse"]["ids"]) & set(flagged["sample"]["ids"])
    for part in ("sample", "dimensions", "rates", "findings", "patterns"):
        assert plain[part] == flagged[part]
    promise = flagged["rates"][0]
    assert promise["interval"]["low"] < 0.25 < promise["interval"]["high"]
    assert [version["population"] for version in flagged["by_version"]] == [510, 490]


def test_a_seed_moves_the_draw(desk):
    first, second = content(desk, 400), content(desk, 400, seed="another")
    assert first["sample"]["ids"] != second["sample"]["ids"]
    assert second["sample"]["seed"] == "another"


def test_conversations_with_no_agent_turn_are_counted_apart(desk):
    found = content(desk, [*map(chat, range(40)), chat(41, turns=SILENT)], declared_total=41)
    assert (found["population"]["size"], found["population"]["excluded_no_agent_turn"]) == (40, 1)
    assert list(exceptions(found)) == ["EX-05"]


def test_unanswered_conversations_count_though_they_name_no_agent(desk):
    found = content(desk, [chat(0), chat(1, turns=SILENT, agent=None)], declared_total=2)
    assert found["population"]["excluded_no_agent_turn"] == 1
    assert "EX-08" not in exceptions(found)


def test_a_dossier_left_by_another_run_is_pointed_out(desk):
    desk.chats(1)
    desk.audit()
    desk.chats([chat(0), chat(1, agent="other")])
    assert "out/dossier.json is from another run" in desk.audit().stderr


def test_a_total_that_does_not_match_needs_an_exception(desk):
    found = exceptions(content(desk, 10, declared_total=12))
    assert list(found) == ["EX-02", "EX-05", "EX-08"]
    assert "declared 12 conversations, and the count is 10" in found["EX-08"]


def test_bare_conversations_make_a_draft_that_names_its_exceptions(desk):
    bare = [{"id": n, "turns": chat(n)["turns"]} for n in range(5)]
    (draft,) = audit(desk.chats(bare), desk.out)
    assert draft.content["scope"]["period"] is None
    assert list(exceptions(draft.content)) == ["EX-01", "EX-05", "EX-06", "EX-08"]
    assert "reassessment" in [note["code"] for note in draft.content["before_issue"]]


def test_agents_channels_and_sub_periods_get_a_folder_each(desk):
    records = [chat(n, days=100) for n in range(100)] + [chat(100, started_at=None)]
    records += [chat(101, agent="../Él"), chat(102, agent="el"), chat(103, channel="voice")]
    found = {d.folder.name: d.content["population"]["size"] for d in drafts(desk, records)}
    assert found == {
        "el_web_2026-02-15_2026-02-15": 1,
        "el_web_2026-02-16_2026-02-16": 1,
        "helper_voice_2026-02-17_2026-02-17": 1,
        "helper_web_2026-01-05_2026-02-23": 50,
        "helper_web_2026-02-24_2026-04-14": 50,
        "helper_web_undated": 1,
    }
    assert {path.name for path in desk.out.iterdir()} == set(found)


def test_names_that_make_the_same_folder_stay_apart(desk):
    made = drafts(desk, [chat(0, agent="Bot"), chat(60, agent="bot")])
    assert len({draft.folder for draft in made}) == 2


def test_days_and_weeks_are_those_of_the_stated_zone(desk):
    times = ["01T02:59", "01T03:00", "08T02:59", "08T03:00"]
    records = [chat(1, id=time, started_at=f"2026-03-{time}:00Z") for time in times]
    records += [chat(1, id=f"c{n}", started_at="2026-03-20T12:00:00Z") for n in range(4)]
    period = {"first_day": date(2026, 3, 1), "last_day": date(2026, 3, 31)}
    found = content(desk, records, timezone="America/Sao_Paulo", **period)
    assert found["population"]["outside_period"] == 1
    strata = [(s["first_week"], s["population"]) for s in found["sample"]["strata"]]
    assert strata == [(1, 2), (2, 1), (3, 4)]


def test_the_same_id_with_other_content_names_both_places(desk):
    with pytest.raises(BadInput, match=r"(?s)line 3.*same id.*line 1"):
        drafts(desk, [chat(0), chat(1), chat(2, id="c-0")])
    assert not desk.out.exists()


def test_skipping_drops_every_version_of_a_clashing_id_and_counts_it(desk):
    records = [chat(0), chat(1), chat(2, id="c-0"), {"id": "c-9", "turns": [{"role": "agent"}]}]
    found = content(desk, records, skip_bad=True)
    assert found["sample"]["ids"] == ["c-1"]
    assert found["population"]["skipped_by_cause"] == {"conflicting_id": 1, "missing_field": 1}
    assert "skipped as bad: 2" in exceptions(found)["EX-08"]


def test_nothing_to_audit_is_said(desk):
    with pytest.raises(BadInput, match="no conversation has a turn by the agent"):
        drafts(desk, [chat(0, turns=SILENT)])


async def test_the_python_entry_point_works_inside_a_running_event_loop(desk):
    assert content(desk, 3)["sample"]["size"] == 3
