"""The batches that monitoring could not count, kept apart from a board that may be the cause."""

from collections.abc import Mapping
from datetime import date
from typing import Literal

from veedor.model import Model
from veedor_monitoring.keeping import Keeper

_PASSED = "monitoring-passed"


class PassedOver(Model):
    """What was passed over on a day, in UTC. It is in no figure, and could raise no alert."""

    day: date
    batches: int
    records: int


class _Batch(Model):
    format: Literal[1] = 1
    day: date
    records: int


async def note_uncounted(keeper: Keeper, records: Mapping[str, int], today: date) -> None:
    """`records` has each batch's, by its roster."""
    for roster in await keeper.uncounted(records):
        body = _Batch(day=today, records=records[roster]).model_dump_json().encode()
        name = f"{keeper.purges}/{roster}"
        await keeper.store.pending.swap(_PASSED, keeper.client, name, None, body)


async def passed_over(keeper: Keeper, since: date | None) -> tuple[PassedOver, ...]:
    """By day. A batch that was delivered again, and counted then, is left out."""
    prefix, days = f"{keeper.purges}/", dict[date, list[int]]()
    slips = await keeper.store.pending.slips(_PASSED, keeper.client, prefix)
    bodies = {slip.name.removeprefix(prefix): slip.body for slip in slips}
    for roster in await keeper.uncounted(bodies):
        batch = _Batch.model_validate_json(bodies[roster])
        days.setdefault(batch.day, []).append(batch.records)
    return tuple(
        PassedOver(day=day, batches=len(sizes), records=sum(sizes))
        for day, sizes in sorted(days.items())
        if since is None or day >= since
    )
