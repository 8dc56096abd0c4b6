"""The output folder. It gets a whole dossier or none, and an issued one is never replaced."""

import json
import os
import re
import shutil
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from veedor.canonical import digest
from veedor.errors import BadInput, CheckFailed
from veedor.facts import Scope
from veedor.store import Store
from veedor_app.disk import refusal
from veedor_dossier import api as dossiers
from veedor_recorder.api import DOSSIER, open_bundle, write_bundle

BUNDLE, PAGE, PDF = "evidence.zip", "dossier.html", "dossier.pdf"
# dossier.json leaves first and arrives last: while it is there, the others belong to it.
FILES = (BUNDLE, PAGE, PDF, DOSSIER)
_STAGING = ".veedor-unfinished-"


def folders_for(scopes: Collection[Scope], out: Path) -> dict[Scope, Path]:
    if len(scopes) == 1:
        return dict.fromkeys(scopes, out)
    names = {scope: _folder_name(scope) for scope in scopes}
    uses = Counter(names.values())
    return {
        scope: out / (name if uses[name] == 1 else f"{name}_{digest(scope)[:8]}")
        for scope, name in names.items()
    }


def _folder_name(scope: Scope) -> str:
    dates = f"{scope.period.first_day}_{scope.period.last_day}" if scope.period else "undated"
    return f"{_slug(scope.agent) or 'agent'}_{_slug(scope.channel) or 'channel'}_{dates}"


def _slug(name: str | None) -> str:
    letters = unicodedata.normalize("NFKD", name or "").encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", letters.lower()).strip("-")[:40]


def check_writable(folder: Path) -> None:
    """Whether `folder` could be made and written to, without making it."""
    try:
        nearest = next(p for p in (folder, *folder.absolute().parents) if os.path.lexists(p))
        with tempfile.TemporaryFile(dir=nearest) as probe:
            probe.write(b"probe")
    except OSError as error:
        raise refusal(f"--out {folder}", error) from None


def check_folder(folder: Path) -> None:
    """Refuse, before any work is paid for, a folder that could not take a dossier."""
    check_writable(folder)
    try:
        for name in FILES:
            _check_replaceable(folder / name)
    except OSError as error:
        raise refusal(f"--out {folder}", error) from None


def _check_replaceable(path: Path) -> None:
    if path.is_dir():
        raise BadInput(f"cannot write {path}: a folder is in the way")
    if not path.exists() or path.name not in (DOSSIER, BUNDLE):
        return
    status = _status(path)
    if status == "issued":
        raise BadInput(f"{path} is of an issued dossier, which is never overwritten; change --out")
    if status != "draft":
        raise BadInput(f"{path} is not of a draft dossier, so it stays; move it, or change --out")


def _status(path: Path) -> object:
    try:
        if path.name == DOSSIER:
            return json.loads(path.read_bytes())["content"]["status"]
        with open_bundle(path) as bundle:
            return json.loads(bundle.read(DOSSIER))["content"]["status"]
    except (CheckFailed, ValueError, LookupError, TypeError):
        return None


async def write_folder(store: Store, chain: str, folder: Path) -> dossiers.Dossier:
    body = await dossiers.latest_dossier(store, chain)
    dossier = dossiers.Dossier.model_validate_json(body)
    page = dossiers.html(dossier, await dossiers.quoted_conversations(store, dossier))
    bodies = {DOSSIER: body, PAGE: page.encode(), PDF: dossiers.pdf(dossier)}
    try:
        staging = _staging_in(folder)
        try:
            for name in FILES:
                with (staging / name).open("wb") as file:
                    if name == BUNDLE:
                        await write_bundle(store, chain, file)
                    else:
                        file.write(bodies[name])
                    file.flush()
                    os.fsync(file.fileno())
            _move_in(staging, folder)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        raise refusal(f"--out {folder}", error) from None
    return dossier


def _staging_in(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for abandoned in folder.glob(f"{_STAGING}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    return Path(tempfile.mkdtemp(prefix=_STAGING, dir=folder))


def _move_in(staging: Path, folder: Path) -> None:
    check_folder(folder)
    for name in reversed(FILES):
        (folder / name).unlink(missing_ok=True)
    for name in FILES:
        (staging / name).replace(folder / name)
