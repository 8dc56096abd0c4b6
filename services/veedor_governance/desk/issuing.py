"""The results, the conclusion and signature, rectification, and the files of an issued dossier."""

import asyncio
import io
from dataclasses import dataclass
from typing import Literal, Self

from pydantic import SecretStr, model_validator

from veedor.engagement import acts
from veedor.engagement.state import EngagementState
from veedor.engagement.terms import Figure, PreviousPeriod
from veedor.model import Model
from veedor.practice.keeping_apart import fingerprints, sampled_any
from veedor.signatures import as_pem
from veedor.store import read_events
from veedor_dossier import api as dossiers
from veedor_governance import people
from veedor_governance.desk import siblings
from veedor_governance.desk.sitting import Note, Prose, Sitting
from veedor_governance.for_practice import LIBRARY
from veedor_governance.gates.refusals import Refused
from veedor_recorder import api as recorder

Rendering = Literal["dossier.json", "dossier.html", "dossier.pdf", "findings.xlsx"]
FileName = Literal[Rendering, "evidence.zip", "handout.zip", "signer.pem"]
MEDIA_TYPES = {
    "json": "application/json",
    "html": "text/html",
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
    "pem": "application/x-pem-file",
}


class Conclude(Model):
    conclusion: Prose
    other_drafts: Note = ""
    """Drafts of this period made elsewhere. Those made on this server are listed by themselves."""


class Sign(Model):
    sha256: str
    """Of the dossier that you read."""
    password: SecretStr | None = None
    """It unlocks the key that the server keeps for you."""
    signature: str | None = None
    """In hexadecimal, made with a key of your own."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.password is None) == (self.signature is None):
            raise ValueError("give a password or a signature")
        return self


class Rectify(Model):
    note: Prose


@dataclass(frozen=True)
class File:
    name: str
    body: bytes

    @property
    def media_type(self) -> str:
        return MEDIA_TYPES[self.name.rpartition(".")[2]]


async def results(sitting: Sitting) -> "dossiers.Reviewed":
    await sitting.look()
    if sitting.state.results is None or sitting.state.purged:
        raise Refused("purged" if sitting.state.purged else "judging")
    return await dossiers.standing_figures(sitting.store, sitting.chain, sitting.front.ports.cpu)


async def conclude(sitting: Sitting, said: Conclude) -> None:
    """Has the dossier prepared, for the lead to read and then sign."""
    seat, opened = sitting.seat(acts.LEAD), sitting.state.opened
    await _keep_reference_out(sitting)
    request = acts.IssueRequested(
        by=seat,
        public_key=sitting.person.public_key or "",
        drafts=tuple(await siblings.drafts(sitting.store, sitting.client, opened.scope)),
        previous=await _previous(sitting),
    )
    wording = dossiers.issued_wording(opened.language)
    await sitting.act(
        request, conclusion=said.conclusion, drafts=said.other_drafts, wording=wording
    )


async def _keep_reference_out(sitting: Sitting) -> None:
    """A sample that was issued before a set took from it can still be rectified."""
    state = sitting.state
    if state.over or (state.issued and "sample_void" not in state.issued[-1].flags):
        return
    known = await fingerprints(sitting.store, sitting.book, LIBRARY)
    if await sampled_any(sitting.store, sitting.chain, state, known):
        raise Refused("reference_sampled")


async def last_conclusion(sitting: Sitting) -> Conclude | None:
    """Any later act outdates a prepared dossier, and the lead need not write it all again."""
    sitting.seat(acts.TEAM)
    await sitting.look()
    asked = await read_events(sitting.store.ledger, sitting.chain, types=[acts.IssueRequested.TYPE])
    said = asked[-1].contents if asked else {}
    if not (conclusion := await sitting.text(said.get("conclusion"))):
        return None
    return Conclude(
        conclusion=conclusion, other_drafts=await sitting.text(said.get("drafts")) or ""
    )


async def _previous(sitting: Sitting) -> PreviousPeriod | None:
    """A dossier that waits to be rectified is nothing to compare with."""
    scope = sitting.state.opened.scope
    earlier = {
        period.last_day: (chain, state)
        for chain, state in (
            await siblings.engagements(sitting.store, sitting.client, scope)
        ).items()
        if state.is_issued and not state.issued[-1].flags
        if not sitting.book.to_reissue(chain, state)
        if (period := state.opened.scope.period)
        and scope.period
        and period.last_day < scope.period.first_day
    }
    return await _summary(sitting, *earlier[max(earlier)]) if earlier else None


async def _summary(sitting: Sitting, chain: str, state: EngagementState) -> PreviousPeriod:
    body = await dossiers.issued_dossier(sitting.store, chain, len(state.issued))
    dossier = dossiers.read_dossier(body)
    content, edition = dossier.content, state.editions[-1].edition
    assert content.scope.period

    def figure(name: str, value: float | None, interval: dossiers.Interval | None) -> Figure:
        return Figure(
            name=name, value=value, low=interval and interval.low, high=interval and interval.high
        )

    return PreviousPeriod(
        chain=chain,
        sha256=dossier.sha256,
        first_day=content.scope.period.first_day,
        last_day=content.scope.period.last_day,
        method_version=state.method.version,
        rubric_version=edition.version,
        substance=edition.substance,
        judge=content.method.judge.model if content.method.judge else None,
        dimensions=tuple(
            figure(each.name, each.score, each.interval) for each in content.dimensions
        ),
        rates=tuple(figure(each.criterion, each.rate, each.interval) for each in content.rates),
    )


async def sign(sitting: Sitting, said: Sign) -> None:
    seat, prepared = sitting.seat(acts.LEAD), sitting.state.prepared
    if prepared is None or (prepared.sha256, prepared.by.person) != (said.sha256, seat.person):
        raise Refused("issued" if sitting.state.is_issued else "not_prepared")
    await _keep_reference_out(sitting)
    signature = (said.signature or "").strip().lower()
    if said.password is not None:
        password = said.password.get_secret_value()
        signature = await people.sign(sitting.front, sitting.person, password, said.sha256)
    key = sitting.person.public_key or ""
    await sitting.act(
        acts.DossierSigned(by=seat, sha256=said.sha256, public_key=key, signature=signature)
    )


async def rectify(sitting: Sitting, said: Rectify) -> None:
    await sitting.act(acts.RectificationOpened(by=sitting.seat(acts.LEAD)), note=said.note)


async def unsigned(sitting: Sitting, name: Rendering) -> File:
    """It says `issued`, and is not: so it stays with those who make it."""
    sitting.seat(acts.TEAM)
    await sitting.look()
    if not (sitting.state.prepared and sitting.state.prepared.sha256):
        raise Refused("not_prepared")
    return await _rendered(
        sitting, await dossiers.prepared_dossier(sitting.store, sitting.state, sitting.chain), name
    )


async def issued(sitting: Sitting, name: FileName, version: int | None = None) -> File:
    """Of the latest version, unless another is named."""
    if sitting.blind:
        raise Refused("blind")
    versions = sitting.state.issued
    version = len(versions) if version is None else version
    if not 1 <= version <= len(versions):
        raise Refused("not_issued")
    if name == "signer.pem":
        return File(name, as_pem(versions[version - 1].public_key).encode())
    await sitting.look()
    signed = await dossiers.issued_dossier(sitting.store, sitting.chain, version)
    if name == "evidence.zip" or name == "handout.zip":
        file = io.BytesIO()
        await recorder.write_issued_bundle(
            sitting.store, sitting.chain, signed, file, name == "handout.zip"
        )
        return File(name, file.getvalue())
    return await _rendered(sitting, signed, name)


async def _rendered(sitting: Sitting, body: bytes, name: Rendering) -> File:
    if name == "dossier.json":
        return File(name, body)
    dossier = dossiers.read_dossier(body)
    if name == "dossier.html":
        conversations = await dossiers.quoted_conversations(sitting.store, dossier)
        return File(name, (await asyncio.to_thread(dossiers.html, dossier, conversations)).encode())
    render = dossiers.pdf if name == "dossier.pdf" else dossiers.findings_sheet
    return File(name, await asyncio.to_thread(render, dossier))
