"""From files to a dossier, and checking one: the README, the worked examples and the Python API."""

import json
import shutil
import zipfile

import pytest

from tests.conftest import ROOT
from tests.manual.pages import block_with
from tests.manual.reader import runs
from tests.support.batches import lines_of

ISSUED = ROOT / "tests/promises/released/0.1.0/issued"


@runs("README.md", "veedor inspect")
def test_the_readme_takes_a_csv_to_a_dossier_that_replays(reader, blocks):
    reader.save("chats.csv", block_with("docs/transcripts.md", "conversation_id,timestamp").text)
    _, audited, verified, replayed = reader.follow(blocks[0])
    sha256 = reader.desk.dossier()["sha256"]
    assert "BORRADOR" in audited and all(sha256 in each for each in (audited, verified, replayed))


@runs("README.md", "veedor decisions import")
def test_the_readmes_decision_is_reconstructed(reader, blocks):
    assert "change_bank_account" in reader.follow(blocks[0])[-1]


@runs("docs/decisions.md", "--format turtle")
def test_a_decision_is_imported_reconstructed_and_exported(reader, blocks):
    assert "prov:wasAssociatedWith" in reader.follow(blocks[0])[-1]


@runs("docs/auditing.md", "veedor audit")
def test_an_audit_writes_the_four_files_and_runs_twice(reader, blocks):
    reader.desk.chats(2)
    first, again = (reader.follow(blocks[0]) for _ in range(2))
    written = {path.name for path in reader.desk.out.iterdir()}
    assert written == {"dossier.html", "dossier.pdf", "dossier.json", "evidence.zip"}
    assert "Banco Ficticio" in first[0] and again == first


@runs("docs/reference.md", "api.audit(")
def test_python_audits_and_replays(reader, blocks, capsys):
    reader.desk.chats(2)
    assert reader.python(blocks[0])["draft"].sha256 == reader.desk.dossier()["sha256"]
    assert capsys.readouterr().out == f"{reader.desk.content()['overall']['band']}\n"


@runs("examples/demo/README.md", "generate.py")
def test_the_demos_chats_come_with_their_truth(reader, blocks):
    reader.stand_ins["10000"] = "20"
    reader.follow(blocks[0])
    counts = json.loads(reader.type("veedor inspect chats.jsonl.gz --json"))["counts"]
    assert counts["conversations"] == len(lines_of(reader.folder / "truth.jsonl")) == 20


@runs("examples/airline/README.md", "veedor audit")
def test_the_airline_rubric_audits_a_file_of_tau_benchs_shape(reader, blocks):
    call = {"id": "1", "function": {"name": "get_user_details", "arguments": "{}"}}
    messages = [
        {"role": "user", "content": "I want to change my flight."},
        {"role": "assistant", "content": "One moment.", "tool_calls": [call]},
    ]
    reader.save("gpt-4o-airline.json", json.dumps([{"task_id": 7, "trial": 0, "traj": messages}]))
    reader.follow(blocks[0])
    assert "POL-04" in {each["criterion"] for each in reader.desk.content()["findings"]}


@pytest.mark.skipif(
    not all(map(shutil.which, ("jq", "xxd", "openssl"))), reason="needs jq, xxd and OpenSSL"
)
@runs("docs/evidence.md", "openssl pkeyutl")
def test_openssl_checks_a_signature_without_veedor(reader, blocks):
    shutil.copy(ISSUED / "signer.pem", reader.folder)
    with zipfile.ZipFile(ISSUED / "evidence.zip") as bundle:
        bundle.extract("dossier.json", reader.folder)
    assert "Verified Successfully" in reader.shell(blocks[0].text)
    signature = reader.desk.dossier(".")["signature"]
    reader.save("dossier.json", json.dumps({"sha256": "0" * 64, "signature": signature}))
    assert "Failure" in reader.shell(blocks[0].text, status=1)


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_a_folder_given_for_its_bundle_is_told_what_to_give(desk, command):
    desk.out.mkdir()
    assert "out is a folder; give the evidence.zip" in desk.run(command, "out", status=2).stderr


@pytest.mark.parametrize("name", ["dossier.pdf", "dossier.HTML", "junit.xml", "ratings.xlsx"])
def test_a_rendering_is_not_called_damaged(desk, name):
    (desk.folder / name).write_bytes(b"PK" if name.endswith("xlsx") else b"%PDF-1.7\n\x80")
    assert "is a rendering" in desk.run("verify", name, status=2).stderr
