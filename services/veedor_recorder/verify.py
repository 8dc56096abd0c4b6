"""`veedor verify`. The steps are numbered as in docs/evidence.md, for redoing them elsewhere.

They read plain JSON and none of Veedor's models, so that they hold for a dossier of any release.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from veedor.canonical import canonical, digest, keyed, sha256
from veedor.errors import BadInput, CheckFailed
from veedor.events import GENESIS
from veedor.results import results_sha256
from veedor_recorder.bundle import CHAIN, DOSSIER, FORMAT, INDEX, Bundle, open_bundle, path_of


@dataclass(frozen=True)
class Verified:
    sha256: str
    results_sha256: str
    status: str
    events: int | None
    """None for a dossier checked without its bundle."""
    authenticated: bool
    """Whether the digest was compared with one obtained some other way."""


def verify(path: Path, expect: str | None = None) -> Verified:
    if expect is not None:
        expect = expect.strip().lower()
        if len(expect) != 64 or expect.strip("0123456789abcdef"):
            raise BadInput("--expect takes a SHA-256 of 64 hexadecimal digits")
    if is_bundle(path):
        with open_bundle(path) as bundle:
            dossier, events = _check_bundle(bundle)
    else:
        dossier, events = _check_dossier(path.read_bytes(), path.name), None
    # Step 7: the only step that a rewrite of everything cannot pass.
    if expect not in (None, dossier["sha256"]):
        raise CheckFailed(f"sha256: the dossier's is {dossier['sha256']}, not the one expected")
    content = dossier["content"]
    return Verified(
        dossier["sha256"], content["results_sha256"], content["status"], events, expect is not None
    )


def is_bundle(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(2) == b"PK" or path.suffix.lower() == ".zip"
    except OSError as error:
        raise BadInput(
            f"{path}: {error.strerror}; give a dossier.json or an evidence.zip"
        ) from None


def _check_bundle(bundle: Bundle) -> tuple[Any, int]:
    index, salt = _check_index(bundle.read(INDEX))
    lines = bundle.lines()
    events = _check_links(lines, index["chain"])
    _check_end(lines, index)
    dossier = _check_dossier(bundle.read(DOSSIER), DOSSIER)
    _check_binding(dossier, events[-1])
    _check_contents(bundle, events, salt)
    return dossier, len(events)


def _check_index(body: bytes) -> tuple[Any, bytes]:
    """Step 1: the index is canonical, and of a known format."""
    with _reading(INDEX):
        index = _canonical_json(body, INDEX)
        _require(index["format"] == FORMAT, INDEX, "its format is not one that this release knows")
        salt = bytes.fromhex(index["salt"])
        whole = index.keys() == {"format", "chain", "length", "head", "salt"}
        _require(whole and salt.hex() == index["salt"], INDEX, "its fields are not a bundle's")
    return index, salt


def _check_links(lines: list[bytes], chain: str) -> list[Any]:
    """Step 2: each event is canonical, in its place, and holds the hash of the one before."""
    events, previous = [], GENESIS
    for seq, line in enumerate(lines):
        place = f"{CHAIN}, line {seq + 1}"
        with _reading(place):
            event = _canonical_json(line, place)
            moved = f"event {event['seq']} stands where event {seq} belongs"
            _require(event["seq"] == seq, place, f"{moved}; one was dropped, added or moved")
            broken = f"the link from event {seq} to the one before is broken; one of them changed"
            _require(event["prev"] == previous, f"{CHAIN}, lines {max(seq, 1)}-{seq + 1}", broken)
            _require(event["chain"] == chain, place, f"its chain is not the one in {INDEX}")
        events.append(event)
        previous = sha256(line)
    return events


def _check_end(lines: list[bytes], index: Any) -> None:
    """Step 3: the chain ends where the index says."""
    place = f"{CHAIN}, line {len(lines)}"
    count = f"the chain ends after {len(lines)} events, and {INDEX} says {index['length']}"
    _require(bool(lines) and len(lines) == index["length"], place, count)
    _require(sha256(lines[-1]) == index["head"], place, f"its hash is not the head in {INDEX}")


def _check_dossier(body: bytes, name: str) -> Any:
    """Step 4: the dossier's three digests are those of what it says."""
    with _reading(name):
        dossier = json.loads(body, object_pairs_hook=_once_each)
        _require(dossier.keys() == {"content", "sha256"}, name, "it must hold content and sha256")
        content, sample = dossier["content"], dossier["content"]["sample"]
        _require(digest(sample["ids"]) == sample["ids_sha256"], name, _changed("sample.ids"))
        results = results_sha256(content) == content["results_sha256"]
        _require(results, name, _changed("the sample, a verdict or a figure"))
        _require(digest(content) == dossier["sha256"], name, _changed("content"))
        _require(content["status"] in ("draft", "issued"), name, "its status is unknown")
    return dossier


def _check_binding(dossier: Any, last: Any) -> None:
    """Step 5: the dossier names the chain before the last event, which names the dossier."""
    place = f"{CHAIN}, line {last['seq'] + 1}"
    with _reading(place):
        covered = {"chain": last["chain"], "length": last["seq"], "head": last["prev"]}
        elsewhere = "content.ledger is not the length and head of this chain"
        _require(dossier["content"]["ledger"] == covered, DOSSIER, elsewhere)
        holds = last["data"].get("sha256") == dossier["sha256"] and "dossier" in last["contents"]
        _require(holds, place, "the last event does not hold this dossier's digest")


def _check_contents(bundle: Bundle, events: list[Any], salt: bytes) -> None:
    """Step 6: each content has the keyed digest in its event, and nothing else is there."""
    seen = {INDEX, CHAIN}
    for event in events:
        with _reading(f"{CHAIN}, line {event['seq'] + 1}"):
            for name, reference in event["contents"].items():
                path = path_of(name, reference, final=event is events[-1])
                checked = path in seen and path != DOSSIER
                intact = checked or keyed(salt, bundle.read(path)) == reference
                cause = f"not what event {event['seq']} recorded, or the salt in {INDEX} changed"
                _require(intact, path, cause)
                seen.add(path)
    for path in bundle.names():
        _require(path in seen, path, "no event names this file, or it is there twice")
        seen.remove(path)


def _require(holds: bool, place: str, cause: str) -> None:
    if not holds:
        raise CheckFailed(f"{place}: {cause}")


def _changed(what: str) -> str:
    return f"{what} does not match its digest; one of the two was changed"


def _canonical_json(body: bytes, place: str) -> Any:
    value = json.loads(body)
    _require(canonical(value) == body, place, "not in canonical form (RFC 8785)")
    return value


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Two readers could take different values from a doubled key."""
    if len(fields := dict(pairs)) != len(pairs):
        raise ValueError("a key stands twice")
    return fields


@contextmanager
def _reading(place: str) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        line = "" if ", line" in place else f"line {error.lineno}, "
        raise CheckFailed(f"{place}: not valid JSON at {line}column {error.colno}") from None
    except KeyError as error:
        raise CheckFailed(f"{place}: the field {error} is missing") from None
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise CheckFailed(f"{place}: damaged ({str(error)[:120]})") from None
