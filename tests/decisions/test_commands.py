"""As a user, in a fresh home with no server."""

import json
import shutil

import pytest

from tests.decisions.story import EXAMPLE, ID, OBJECT, SOURCES, saved, story
from tests.retention.planted import AGREEMENT

FIELDS = """decision_id object_ref input_refs policy_id policy_version model_or_rule_version
tool_call_refs proposed_action reason_codes actor reviewer approver transitions outcome_ref
supersedes appeal_ref classification retention"""


def decisions(desk, *arguments, status=0):
    return json.loads(desk.run("decisions", *arguments, "--json", status=status).stdout)


def test_the_example_imports_reconstructs_and_exports(desk):
    assert decisions(desk, "import", EXAMPLE)["recorded"] == 12
    assert decisions(desk, "import", EXAMPLE)["recorded"] == 0
    assert decisions(desk, "expire") == {"erased": []}
    text = desk.run("decisions", "reconstruct", ID).stdout
    assert "No gap found. Not checked: 3." in text and "not that it was right" in text
    assert "approved, valid until 2025-03-06 12:00:00" in text
    assert text.index("Approver") < text.index("Sources") < text.index("Timeline")
    shown = decisions(desk, "reconstruct", ID, "--inputs", SOURCES)
    assert (shown["gaps"], shown["unchecked"], shown["files_checked"]) == ([], [], [0, 1, 2])
    assert set(FIELDS.split()) <= set(shown["envelope"])
    assert {"hash", "version", "observed_at", "effective_at"} < set(
        shown["envelope"]["input_refs"][0]
    )
    assert "@prefix prov:" in desk.run("decisions", "export", ID, "--format", "turtle").stdout
    assert decisions(desk, "list", "--object", OBJECT) == decisions(desk, "list")
    assert "supplier-bank-changes 3" in desk.run("decisions", "register").stdout
    again = decisions(desk, "reconstruct", ID)
    purposes = ["reconstruct", "reconstruct", "export", "object", "list"]
    assert [(r["reader"], r["purpose"]) for r in again["reads"]] == [
        ("operator", p) for p in purposes
    ]
    assert again["sha256"] == shown["sha256"]
    assert "no decision" in desk.run("decisions", "reconstruct", "other", status=2).stderr


def test_the_files_given_are_checked_by_name_or_by_hash(desk):
    def gaps(*paths, status=1):
        options = [each for path in paths for each in ("--inputs", path)]
        shown = decisions(desk, "reconstruct", ID, *options, status=status)
        return [(gap["code"], gap["input"]) for gap in shown["gaps"]], len(shown["unchecked"])

    decisions(desk, "import", EXAMPLE)
    folder = shutil.copytree(SOURCES, desk.folder / "held")
    letter = (folder / "bank-letter.txt").rename(folder / "scan.txt")
    assert gaps(letter, status=0) == ([], 2)
    letter.write_text("Another account.")
    assert gaps(letter) == ([("file_unmatched", None)], 3)
    letter.rename(folder / "bank-letter.txt")
    assert gaps(folder) == ([("input_changed", 1)], 0)
    assert gaps(folder / "bank-letter.txt") == ([("input_changed", 1)], 2)
    assert gaps(SOURCES, folder / "bank-letter.txt") == ([("file_unmatched", None)], 0)
    assert gaps(desk.home / "locks") == ([("file_unmatched", None)], 3)
    desk.run("decisions", "reconstruct", ID, "--inputs", "nowhere", status=2)


@pytest.mark.parametrize(
    ("old", "new", "gap"),
    [
        ('"approver": "controller-02"', '"approver": "clerk-17"', "approver_is_requester"),
        (story()[3]["input_refs"][0]["hash"], "0" * 64, "input_changed"),
    ],
    ids=["approver", "hash"],
)
def test_a_fault_typed_into_the_file_is_named(desk, old, new, gap):
    (desk.folder / "a.jsonl").write_text(EXAMPLE.read_text().replace(old, new, 1))
    decisions(desk, "import", "a.jsonl")
    assert gap in desk.run("decisions", "reconstruct", ID, status=1).stdout.partition("\nGaps")[2]


def test_a_conflicting_repeat_refuses_the_whole_file(desk):
    decisions(desk, "import", EXAMPLE)
    events = [*story(decision="another"), *story(approved={"approver": "controller-05"})[2:]]
    refused = decisions(desk, "import", saved(desk.folder / "a.jsonl", events), status=1)
    assert "a.jsonl, line 20: this approved event is on record" in refused["error"]
    (only,) = decisions(desk, "list")["decisions"]
    assert (only["decision_id"], only["approver"]) == (ID, "controller-02")


def test_a_client_has_its_own_decisions_rules_and_purge(desk):
    acme = ("--client", "acme")
    desk.run("decisions", "import", EXAMPLE, *acme, status=2)
    desk.run("clients", "create", "acme", "--name", "Acme", *AGREEMENT)
    (desk.folder / "own.yaml").write_text(
        "format: 1\nhide: [{kind: SUPPLIER, pattern: 'SUP-\\d+'}]"
    )
    desk.run("clients", "redaction", "acme", "own.yaml")
    decisions(desk, "import", EXAMPLE, *acme)
    decisions(desk, "import", EXAMPLE)
    (theirs,) = decisions(desk, "list", "--object", OBJECT, *acme)["decisions"]
    assert theirs["object_ref"].startswith("erp:supplier/[SUPPLIER_")
    desk.run("decisions", "reconstruct", theirs["key"], status=2)

    assert decisions(desk, "register", *acme)["reads"] == []
    assert "erased: 0" in desk.run("purge", "acme", "--yes").stdout
    erased = decisions(desk, "reconstruct", theirs["key"], *acme, status=1)
    assert (erased["status"], erased["record"]["intact"]) == ("erased", True)
    assert "agreement" in decisions(desk, "import", EXAMPLE, *acme, status=1)["error"]
    assert decisions(desk, "reconstruct", ID)["ok"]
    desk.run("clients", "agree", "acme", *AGREEMENT)
    assert decisions(desk, "import", EXAMPLE, *acme)["recorded"] == 12
    listed = decisions(desk, "list", *acme)["decisions"]
    assert [each["status"] for each in listed] == ["written", "erased"]
