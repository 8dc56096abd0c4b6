import json
import random
import re

import pytest
import rfc8785

from tests.support.forgery import Forgery, read_files, results_digest, sha256, write_files
from veedor_app.api import BadInput, CheckFailed, verify


@pytest.fixture
def files(audited):
    return read_files(audited.out / "evidence.zip")


def failure(tmp_path, files):
    with pytest.raises(CheckFailed) as failed:
        verify(write_files(tmp_path / "edited.zip", files))
    return str(failed.value)


def test_an_outsider_gets_the_same_digests(audited, files):
    dossier = audited.dossier()
    content = dossier["content"]
    assert sha256(rfc8785.dumps(content)) == dossier["sha256"]
    assert results_digest(content) == content["results_sha256"]
    manifest = b"".join(body for name, body in files.items() if "/manifest/" in name)
    assert sha256(manifest) == content["population"]["sha256"]
    assert all(rfc8785.dumps(json.loads(line)) == line for line in manifest.splitlines())
    assert files["dossier.json"] == (audited.out / "dossier.json").read_bytes()


def test_it_says_what_it_proves(audited):
    digest = audited.dossier()["sha256"]
    assert "consistent, not authenticated" in audited.run("verify", "out/evidence.zip").stdout
    alone = audited.run("verify", "out/dossier.json", "--expect", digest.upper()).stdout
    assert "authenticated by the expected digest" in alone and "the dossier alone" in alone
    other = audited.run("verify", "out/evidence.zip", "--json", "--expect", "0" * 64, status=1)
    assert json.loads(other.stdout)["ok"] is False


def test_zipping_the_same_files_again_changes_nothing(tmp_path, files):
    again = write_files(tmp_path / "again.zip", {"contents/": b""} | dict(sorted(files.items())))
    assert verify(again).events == files["chain.jsonl"].count(b"\n")


def test_any_changed_byte_of_any_file_is_found_and_its_file_named(tmp_path, files):
    chance = random.Random(1)
    one_of_each = {name.rpartition("/")[0] or name: name for name in files}.values()
    last_event = len(files["chain.jsonl"].splitlines()[-1])
    places = [(name, chance.randrange(len(files[name]))) for name in one_of_each for _ in range(6)]
    places += [("bundle.json", at) for at in range(0, len(files["bundle.json"]), 3)]
    places += [("chain.jsonl", -at) for at in range(1, last_event, 9)]
    for name, at in places:
        body = bytearray(files[name])
        body[at] ^= chance.choice([1, 2, 32, 128])
        assert name in failure(tmp_path, files | {name: bytes(body)})


def test_a_format_changed_to_a_trials_names_the_index(tmp_path, files):
    index = files["bundle.json"].replace(b'"format":1', b'"format":3')
    assert "bundle.json" in failure(tmp_path, files | {"bundle.json": index})


@pytest.mark.parametrize(
    ("edit", "place"),
    [
        (lambda lines: lines[:7] + lines[8:], "line 8: event 8 stands where event 7 belongs"),
        (lambda lines: lines[:8] + lines[7:], "line 9: event 7 stands where event 8 belongs"),
        (lambda lines: [*lines[:7], lines[8], lines[7], *lines[9:]], "line 8: event 8 stands"),
        (lambda lines: [lines[0].replace(b"operator", b"somebody"), *lines[1:]], "lines 1-2"),
        (lambda lines: lines[:30], "line 30: the chain ends after 30 events"),
        (lambda lines: lines[:-1], "the chain ends after"),
        (lambda lines: [*lines[:30], lines[30][:50]], "line 31: cut off"),
        (lambda lines: [], "the chain ends after 0 events"),
    ],
)
def test_a_dropped_added_or_swapped_event_or_a_cut_tail_is_named(tmp_path, files, edit, place):
    chain = b"".join(edit(files["chain.jsonl"].splitlines(keepends=True)))
    assert place in failure(tmp_path, files | {"chain.jsonl": chain})


@pytest.mark.parametrize("tail", ["cut", "added"])
def test_mending_the_index_does_not_hide_another_tail(tmp_path, files, tail):
    lines = files["chain.jsonl"].splitlines()
    extra = json.loads(lines[-1]) | {"seq": len(lines), "prev": sha256(lines[-1])}
    lines = lines[:-1] if tail == "cut" else [*lines, rfc8785.dumps(extra)]
    index = json.loads(files["bundle.json"]) | {"length": len(lines), "head": sha256(lines[-1])}
    edits = {"chain.jsonl": b"\n".join(lines) + b"\n", "bundle.json": rfc8785.dumps(index)}
    assert "content.ledger" in failure(tmp_path, files | edits)


def test_a_dossier_that_is_consistent_alone_is_not_the_chain_s(tmp_path, files):
    content = json.loads(files["dossier.json"])["content"] | {"limitations": []}
    dossier = json.dumps({"content": content, "sha256": sha256(rfc8785.dumps(content))}).encode()
    assert "does not hold this dossier" in failure(tmp_path, files | {"dossier.json": dossier})


def test_a_missing_or_stray_file_is_named(tmp_path, files):
    reply = next(name for name in files if "/replies/" in name)
    assert f"{reply}: missing" in failure(tmp_path, {n: b for n, b in files.items() if n != reply})
    assert "notes.txt: no event names" in failure(tmp_path, files | {"notes.txt": b"trust me"})


def test_only_the_expected_digest_exposes_a_whole_rewrite(audited, tmp_path):
    forgery = Forgery(audited.out / "evidence.zip")
    forgery.content["overall"]["band"] = "healthy and then some"
    forged = forgery.save(tmp_path / "forged.zip")
    assert not verify(forged).authenticated
    with pytest.raises(CheckFailed, match="not the one expected"):
        verify(forged, expect=audited.dossier()["sha256"])


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda text: re.sub(r'"score": \d+', '"score": 99', text, count=1), "a figure"),
        (lambda text: text.replace("technical opinion", "certification"), "content does not"),
        (
            lambda text: text.replace('"status": "draft"', '"status": "x", "status": "draft"'),
            "twice",
        ),
        (lambda text: text[:500], "not valid JSON at line"),
        (lambda text: "[]", "damaged"),
    ],
)
def test_an_edited_dossier_fails_alone(audited, tmp_path, edit, cause):
    text = (audited.out / "dossier.json").read_text(encoding="utf-8")
    (tmp_path / "dossier.json").write_text(edit(text), encoding="utf-8")
    with pytest.raises(CheckFailed, match=cause):
        verify(tmp_path / "dossier.json")


def test_a_damaged_archive_never_crashes_or_passes_with_other_contents(audited, tmp_path):
    whole, chance = (audited.out / "evidence.zip").read_bytes(), random.Random(2)
    original, failures = verify(audited.out / "evidence.zip"), 0
    for at in chance.sample(range(len(whole)), 150):
        flipped = whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :]
        (tmp_path / "e.zip").write_bytes(whole[:at] if at % 5 == 0 else flipped)
        try:
            assert verify(tmp_path / "e.zip") == original
        except CheckFailed:
            failures += 1
    assert failures > 100


def test_a_path_that_is_not_there_is_bad_input(tmp_path):
    with pytest.raises(BadInput, match=r"absent\.zip"):
        verify(tmp_path / "absent.zip")
