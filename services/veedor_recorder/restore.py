"""A ledger made again from `audit.log`, where events can stand twice and out of order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from veedor import topics
from veedor.bus import LastingBus
from veedor.errors import CheckFailed
from veedor.events import Event
from veedor.store import Ledger
from veedor_recorder.handlers import Tip


@dataclass
class Restored:
    lengths: dict[str, int] = field(default_factory=dict)
    """Of each chain, as far as the log has it."""
    appended: int = 0
    unreadable: int = 0
    """Messages that are no event, which only a foreign producer can have put there."""


async def restore(bus: LastingBus, ledger: Ledger, wanted: Callable[[str], bool]) -> Restored:
    """Append what the ledger lacks. A gap, a broken link or a fork is an error."""
    restored, waiting = Restored(), dict[str, dict[bytes, Event]]()
    async for page in bus.read(topics.LOG):
        touched = set()
        for message in page:
            try:
                event = Event.from_line(message.body)
            except ValueError:
                restored.unreadable += 1
                continue
            if wanted(event.chain):
                waiting.setdefault(event.chain, {})[message.body] = event
                touched.add(event.chain)
        for chain in touched:
            await _extend(ledger, waiting[chain], restored)
    for chain, left in waiting.items():
        if left:
            missing = (await Tip.load(ledger, chain, "")).state.length
            raise CheckFailed(f"{topics.LOG} lacks event {missing} of {chain}")
    return restored


async def _extend(ledger: Ledger, waiting: dict[bytes, Event], restored: Restored) -> None:
    """Takes out of `waiting` all that is in the ledger, or can now be appended."""
    lines = sorted(waiting, key=lambda line: waiting[line].seq)
    chain = waiting[lines[0]].chain
    tip = await Tip.load(ledger, chain, waiting[lines[0]].client)
    stored = set(await ledger.lines(chain, ids={event.id for event in waiting.values()}))
    for line in _until_gap(lines, waiting, tip):
        event = waiting.pop(line)
        restored.lengths[chain] = max(restored.lengths.get(chain, 0), event.seq + 1)
        if line in stored:
            continue
        if (event.seq, event.prev) != (tip.state.length, tip.hash):
            raise CheckFailed(f"{topics.LOG}: event {event.seq} of {chain} does not fit its chain")
        tip.link(event, line)
    await tip.save(ledger)
    restored.appended += len(tip.accepted)


def _until_gap(lines: Sequence[bytes], events: dict[bytes, Event], tip: Tip) -> list[bytes]:
    reach, ready = tip.state.length, []
    for line in lines:
        if events[line].seq > reach:
            break
        reach = max(reach, events[line].seq + 1)
        ready.append(line)
    return ready
