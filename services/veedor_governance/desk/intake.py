"""Transcripts that a person uploads for an engagement's client."""

import asyncio
from collections.abc import Iterable
from typing import Literal

from veedor import facts
from veedor.engagement import acts
from veedor.model import Model
from veedor.vault import Vault, intake_of
from veedor_governance.desk.sitting import Sitting
from veedor_governance.gates.refusals import Refused
from veedor_ingestion import api as ingestion
from veedor_redaction.api import redact_label
from veedor_sampling.api import holds

MAPPING = "The mapping"
"""How its faults begin."""
MOST_COUNTED = 10_000


class UploadOptions(Model):
    skip_bad: bool = False
    day_order: ingestion.DayOrder | None = None
    roles: tuple[str, ...] = ()
    """Each is NAME=ROLE."""
    sheets: tuple[str, ...] = ()
    mapping: str | None = None
    """The text of a mapping file."""


class _Held(Model):
    """What a file with skipped records held, as keyed digests of its name and each id."""

    format: Literal[1] = 1
    marks: tuple[str, ...]


def may_upload(sitting: Sitting) -> None:
    sitting.seat(acts.RecordsSkipped.BY)
    if sitting.account.agreement is None:
        raise Refused("no_agreement")
    if sitting.state.over:
        raise Refused("purged" if sitting.state.purged else "stopped")


async def received(sitting: Sitting) -> int | None:
    """How many of the audit's conversations have been taken in so far, until it is closed.

    It is what the declared total is compared with, so those with no turn by the agent count too.
    A page waits for it, so counting stops soon after `MOST_COUNTED`.
    """
    if sitting.state.over or sitting.state.has(facts.ClosingRequested):
        return None
    scope, count = sitting.state.opened.scope, 0
    population = sitting.front.ports.intake.population
    async for page in population.scan(sitting.client, scope.agent, scope.channel):
        count += sum(holds(scope, each.started) for each in page)
        if count >= MOST_COUNTED:
            break
    return count


async def upload(
    sitting: Sitting, name: str, data: bytes, options: UploadOptions
) -> ingestion.Uploaded:
    """What the file leaves unsaid (agent, channel, time zone) is taken from the audit's scope."""
    may_upload(sitting)
    scope = sitting.state.opened.scope
    reading = ingestion.ReadOptions(
        timezone=scope.period.timezone if scope.period else "UTC",
        agent=scope.agent,
        channel=scope.channel,
        day_order=options.day_order,
        roles=ingestion.roles_given(options.roles),
        sheets=options.sheets,
    )
    if options.mapping:
        mapping = ingestion.Held(MAPPING, options.mapping.encode(errors="replace"))
        reading = ingestion.with_mapping(reading, mapping)
    front, skip = sitting.front, options.skip_bad
    uploaded = await ingestion.upload(
        front, sitting.client, name, data, reading, skip, redact_label
    )
    await _note_skipped(sitting, name.encode(errors="replace"), uploaded)
    return uploaded


async def _note_skipped(sitting: Sitting, name: bytes, uploaded: ingestion.Uploaded) -> None:
    """They call for EX-08, unless the file comes again mended.

    Every week's export may have one name, so a file is known by that and by all that it holds.
    """
    known, skipped = sitting.state.skipped, {str(c): n for c, n in uploaded.skipped.items()}
    if not (known or skipped):
        return
    # Not the chain's salt, with which a bundle would confirm a guess at a person's name.
    vault = await Vault.open(sitting.front.ports.intake.contents, intake_of(sitting.client))
    marks = await asyncio.to_thread(_marks, vault, name, uploaded.held)
    earlier = await vault.contents.fetch(vault.owner, known.keys())
    again = {f for f in earlier if marks.issuperset(_Held.model_validate_json(earlier[f]).marks)}
    # A stored chain may know a file by its name alone.
    again |= known.keys() & {vault.reference(name), (await sitting.vault()).reference(name)}
    notes = {}
    if skipped:
        held = _Held(marks=tuple(sorted(marks)))
        notes[await vault.put(held.model_dump_json().encode())] = skipped
    # The new count goes first, so that a crash cannot leave neither.
    notes |= {file: {} for file in sorted(again - notes.keys())}
    for file, left in notes.items():
        if left != known.get(file, {}):
            seat = sitting.seat(acts.RecordsSkipped.BY)
            await sitting.act(acts.RecordsSkipped(by=seat, file=file, skipped=left))


def _marks(vault: Vault, name: bytes, held: Iterable[bytes]) -> set[str]:
    return {vault.reference(b"%b\0%b" % (name, each))[-16:] for each in held}
