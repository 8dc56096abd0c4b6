"""The evidence bundle: a zip file with a chain, every content that it names, and its dossier."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from veedor.canonical import canonical, sha256
from veedor.errors import CheckFailed
from veedor.events import Event
from veedor.facts import DossierDrafted
from veedor.store import Store
from veedor.vault import Vault

FORMAT = 1
INDEX, CHAIN, DOSSIER = "bundle.json", "chain.jsonl", "dossier.json"
_LARGEST_FILE = 1 << 30
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    RuntimeError,
    ValueError,
    OSError,
)


def path_of(name: str, reference: str, *, final: bool) -> str:
    """Where a bundle keeps the content that an event calls `name`."""
    return DOSSIER if final else f"contents/{name.partition('.')[0]}/{reference}"


async def write_bundle(store: Store, chain: str, file: IO[bytes]) -> None:
    """The chain as far as its latest dossier. The same chain gives the same bytes."""
    lines = await store.ledger.lines(chain)
    events = [Event.from_line(line) for line in lines]
    length = 1 + max(event.seq for event in events if event.states(DossierDrafted))
    vault = await Vault.open(store.contents, chain)
    head = sha256(lines[length - 1])
    index = {"format": FORMAT, "chain": chain, "length": length, "head": head}
    references = {
        path_of(name, reference, final=event.seq == length - 1): reference
        for event in events[:length]
        for name, reference in event.contents.items()
    }
    with zipfile.ZipFile(file, "w") as archive:
        _add(archive, INDEX, canonical(index | {"salt": vault.salt.hex()}))
        _add(archive, CHAIN, b"".join(line + b"\n" for line in lines[:length]))
        for path, reference in references.items():
            _add(archive, path, await vault.get(reference))


def _add(archive: zipfile.ZipFile, path: str, body: bytes) -> None:
    entry = zipfile.ZipInfo(path)
    entry.external_attr = 0o600 << 16
    archive.writestr(entry, body, zipfile.ZIP_DEFLATED, compresslevel=3)


@dataclass(frozen=True)
class Bundle:
    """Reads files straight from the archive; nothing is extracted."""

    archive: zipfile.ZipFile

    def names(self) -> list[str]:
        return [entry.filename for entry in self.archive.infolist() if not entry.is_dir()]

    def read(self, path: str) -> bytes:
        try:
            if self.archive.getinfo(path).file_size > _LARGEST_FILE:
                raise CheckFailed(f"{path}: larger than any file of a bundle can be")
            return self.archive.read(path)
        except KeyError:
            raise CheckFailed(f"{path}: missing from the bundle") from None
        except _DAMAGE:
            raise CheckFailed(f"{path}: damaged inside the zip file") from None

    def lines(self) -> list[bytes]:
        *lines, tail = self.read(CHAIN).split(b"\n")
        if tail:
            raise CheckFailed(f"{CHAIN}, line {len(lines) + 1}: cut off before its end")
        return lines


@contextmanager
def open_bundle(path: Path) -> Iterator[Bundle]:
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE:
        raise CheckFailed(f"{path}: the zip file is damaged or cut off") from None
    with archive:
        yield Bundle(archive)
