"""`veedor verify`. The steps are numbered as in docs/evidence.md, for redoing them elsewhere.

They read plain JSON and none of Veedor's models, so that they hold for a dossier of any release.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from veedor.canonical import digest, keyed, sha256
from veedor.errors import BadInput, require
from veedor.events import GENESIS
from veedor.results import results_sha256
from veedor_recorder import reports, signed
from veedor_recorder.bundle import (
    CHAIN,
    DOSSIER,
    INDEX,
    OF_DRAFT,
    OF_ISSUED,
    OF_TRIAL,
    REPORT,
    Bundle,
    Holding,
    open_bundle,
    path_of,
)
from veedor_recorder.checking import canonical_json, changed, ensure, once_each, reading


@dataclass(frozen=True)
class Verified:
    sha256: str
    results_sha256: str
    status: str
    """`draft`, `issued`, or `trial` for a trial's report."""
    events: int | None
    """None for a dossier checked without its bundle."""
    authenticated: bool
    """Whether the digest or the signer's key was compared with one obtained some other way."""
    contents: Holding | None = None
    """Those withheld or purged were not checked. None for a dossier without its bundle."""
    signed_by: str | None = None
    public_key: str | None = None
    """Both as the dossier names them. None for a draft."""
    superseded_by: str | None = None
    """The digest of a later version, if the bundle's chain goes on far enough to show one."""
    signed_events: int | None = None
    """How many of the events the signature covers. Anyone could have changed the rest."""
    kind: str | None = None
    verdict: str | None = None
    """Both a trial's."""


def verify(path: Path, expect: str | None = None, key: signed.KeyGiven | None = None) -> Verified:
    if expect is not None:
        expect = expect.strip().lower()
        if len(expect) != 64 or expect.strip("0123456789abcdef"):
            raise BadInput("--expect takes a SHA-256 of 64 hexadecimal digits")
    public_key = None if key is None else signed.read_key(key)
    _refuse_other_outputs(path)
    holding: Holding | None = None
    events: list[Any] = []
    if is_bundle(path):
        with open_bundle(path) as bundle:
            dossier, holding, events = _check_bundle(bundle)
    else:
        dossier = _check_dossier(path.read_bytes(), path.name)
    _authenticate(dossier, expect, public_key)
    content, issued = dossier["content"], "signature" in dossier
    of_trial = reports.is_report(dossier)
    return Verified(
        sha256=dossier["sha256"],
        results_sha256=content["results_sha256"],
        status="trial" if of_trial else content["status"],
        events=len(events) or None,
        authenticated=expect is not None or key is not None,
        contents=holding,
        signed_by=content["technical_lead"]["name"] if issued else None,
        public_key=dossier["signature"]["public_key"] if issued else None,
        superseded_by=signed.later_version(dossier, events),
        signed_events=content["ledger"]["length"] if issued and events else None,
        kind=str(content["kind"]) if of_trial else None,
        verdict=str(content["verdict"]) if of_trial else None,
    )


def _refuse_other_outputs(path: Path) -> None:
    """Failing the check on these would call a sound file damaged."""
    require(
        path.suffix.lower() not in (".html", ".pdf", ".xlsx", ".xml"),
        f"{path} is a rendering, which cannot be verified; give the evidence.zip that came with it",
    )
    require(
        path.name != "rollout.json",
        f"{path} has no ledger; run `veedor readiness rollout` again, and compare the digests",
    )


def _authenticate(dossier: Any, expect: str | None, public_key: str | None) -> None:
    """Step 7: the only step that a rewrite of everything cannot pass."""
    what = "report" if reports.is_report(dossier) else "dossier"
    other = f"the {what}'s is {dossier['sha256']}, not the one expected"
    ensure(expect in (None, dossier["sha256"]), "sha256", other)
    if public_key is not None:
        ensure(what == "dossier", "--key", "a trial's report is not signed; use --expect")
        ensure("signature" in dossier, "--key", "the dossier is a draft, which nobody has signed")
        used = dossier["signature"]["public_key"]
        ensure(used == public_key, "--key", f"the dossier is signed with another key, {used}")


def is_bundle(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(2) == b"PK" or path.suffix.lower() == ".zip"
    except IsADirectoryError:
        raise BadInput(f"{path} is a folder; give the evidence.zip in it") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def _check_bundle(bundle: Bundle) -> tuple[Any, Holding, list[Any]]:
    index = _check_index(bundle.read(INDEX))
    lines, holding = bundle.lines(), index.get("contents", "whole")
    events = _check_links(lines, index["chain"])
    _check_end(lines, index)
    form = index["format"]
    name = REPORT if form == OF_TRIAL else DOSSIER
    ensure(name in bundle.names(), name, f"missing from the bundle, whose {INDEX} calls for it")
    dossier = _check_dossier(bundle.read(name), name)
    ensure(_format_for(dossier) == form, name, f"its status does not go with the format in {INDEX}")
    if form == OF_ISSUED:
        signed.check_binding(dossier, events, purged=holding == "purged")
    else:
        _check_binding(dossier, events[-1], name)
    if form == OF_TRIAL:
        reports.check_opening(dossier, events[0])
    named = _check_contents(bundle, events, index) if holding == "whole" else set()
    if holding == "whole" and form == OF_ISSUED:
        signed.check_prepared(dossier, events, bundle)
    _check_nothing_else(bundle, named | {INDEX, CHAIN, name})
    return dossier, holding, events


def _format_for(dossier: Any) -> int:
    if reports.is_report(dossier):
        return OF_TRIAL
    return OF_DRAFT if dossier["content"]["status"] == "draft" else OF_ISSUED


def _check_index(body: bytes) -> Any:
    """Step 1: the index is canonical, and of a known format."""
    with reading(INDEX):
        index = canonical_json(body, INDEX)
        known = type(index["format"]) is int and index["format"] in (OF_DRAFT, OF_ISSUED, OF_TRIAL)
        ensure(known, INDEX, "its format is not one that this release knows")
        fields, salt = {"format", "chain", "length", "head", "salt"}, index.get("salt", "")
        if index["format"] == OF_ISSUED:
            fields.add("contents")
        if index["format"] == OF_ISSUED and index["contents"] != "whole":
            fields.remove("salt")
        whole = index.keys() == fields and index.get("contents", "whole") in get_args(Holding)
        ensure(whole and bytes.fromhex(salt).hex() == salt, INDEX, "its fields are not a bundle's")
    return index


def _check_links(lines: list[bytes], chain: str) -> list[Any]:
    """Step 2: each event is canonical, in its place, and holds the hash of the one before."""
    events, previous = [], GENESIS
    for seq, line in enumerate(lines):
        place = f"{CHAIN}, line {seq + 1}"
        with reading(place):
            event = canonical_json(line, place)
            moved = f"event {event['seq']} stands where event {seq} belongs"
            ensure(event["seq"] == seq, place, f"{moved}; one was dropped, added or moved")
            broken = f"the link from event {seq} to the one before is broken; one of them changed"
            ensure(event["prev"] == previous, f"{CHAIN}, lines {max(seq, 1)}-{seq + 1}", broken)
            ensure(event["chain"] == chain, place, f"its chain is not the one in {INDEX}")
        events.append(event)
        previous = sha256(line)
    return events


def _check_end(lines: list[bytes], index: Any) -> None:
    """Step 3: the chain ends where the index says."""
    place = f"{CHAIN}, line {len(lines)}"
    count = f"the chain ends after {len(lines)} events, and {INDEX} says {index['length']}"
    ensure(bool(lines) and len(lines) == index["length"], place, count)
    ensure(sha256(lines[-1]) == index["head"], place, f"its hash is not the head in {INDEX}")


def _check_dossier(body: bytes, name: str) -> Any:
    """Step 4: the dossier's three digests are those of what it says, and its signature holds."""
    with reading(name):
        dossier = json.loads(body, object_pairs_hook=once_each)
        fields = dossier.keys() - {"signature"}
        ensure(fields == {"content", "sha256"}, name, "it must hold content and sha256")
        if reports.is_report(dossier):
            reports.check_report(dossier, name)
            return dossier
        content, sample = dossier["content"], dossier["content"]["sample"]
        ensure(digest(sample["ids"]) == sample["ids_sha256"], name, changed("sample.ids"))
        results = results_sha256(content) == content["results_sha256"]
        ensure(results, name, changed("the sample, a verdict or a figure"))
        ensure(digest(content) == dossier["sha256"], name, changed("content"))
        ensure(content["status"] in ("draft", "issued"), name, "its status is unknown")
        signed.check_signature(dossier, name)
    return dossier


def _check_binding(dossier: Any, last: Any, name: str) -> None:
    """Step 5, of a draft or a report: it names the chain before the last event, which names it."""
    place, what = f"{CHAIN}, line {last['seq'] + 1}", name.removesuffix(".json")
    with reading(place):
        covered = {"chain": last["chain"], "length": last["seq"], "head": last["prev"]}
        elsewhere = "content.ledger is not the length and head of this chain"
        ensure(dossier["content"]["ledger"] == covered, name, elsewhere)
        holds = last["data"].get("sha256") == dossier["sha256"] and what in last["contents"]
        ensure(holds, place, f"the last event does not hold this {what}'s digest")


def _check_contents(bundle: Bundle, events: list[Any], index: Any) -> set[str]:
    """Step 6: each content has the keyed digest in its event. Gives their paths."""
    seen, salt = set(), bytes.fromhex(index["salt"])
    for event in events:
        final = event is events[-1] and index["format"] != OF_ISSUED
        with reading(f"{CHAIN}, line {event['seq'] + 1}"):
            for name, reference in event["contents"].items():
                path = path_of(name, reference, final=final)
                checked = path in seen and path not in (DOSSIER, REPORT)
                intact = checked or keyed(salt, bundle.read(path)) == reference
                cause = f"not what event {event['seq']} recorded, or the salt in {INDEX} changed"
                ensure(intact, path, cause)
                seen.add(path)
    return seen


def _check_nothing_else(bundle: Bundle, expected: set[str]) -> None:
    """The rest of step 6."""
    for path in bundle.names():
        ensure(path in expected, path, "no event names this file, or it is there twice")
        expected.remove(path)
