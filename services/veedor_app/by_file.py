"""Judging by file: the waiting requests go out in a batch file, and their answers come back."""

import json
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from veedor.audit import Audit, state_of
from veedor.chains import is_audit
from veedor.errors import require
from veedor.exchanges import Exchange
from veedor.front import Front
from veedor.ports import Ports
from veedor_app.cpu import one_thread
from veedor_app.finishing import Destination, remembered
from veedor_app.home import Home
from veedor_app.output import check_writable, staged
from veedor_app.progress import Progress
from veedor_app.wiring import NoJudge, ports_for
from veedor_dossier.api import Dossier
from veedor_governance.opening import unsettled
from veedor_judging import api as judging
from veedor_judging.api import Answer, Waiting

_HOW = f"`veedor audit --judge-url {judging.BY_FILE}` starts one"
_CONCURRENCY = 8


@dataclass
class Imported:
    taken: int = 0
    not_run: int = 0
    """The provider did not get to them, so they are exported again."""
    repeated: int = 0
    """Taken before. The first answer stands."""
    unknown: list[str] = field(default_factory=list)
    """The places of those that answer no request."""
    waiting: int | None = None
    """None on a server, whose services work out the next round."""
    drafts: list[tuple[Path, Dossier]] = field(default_factory=list)


class _Answers:
    """All the files are read before anything is taken from them."""

    def __init__(self, files: Sequence[Path]) -> None:
        self.result = Imported()
        self._left: dict[str, list[Answer]] = {}
        for path in files:
            for answer in judging.read_answers(path):
                self._left.setdefault(answer.custom_id, []).append(answer)

    def has_any(self, custom_ids: Iterable[str]) -> bool:
        return not self._left.keys().isdisjoint(custom_ids)

    async def give(self, waiting: Sequence[Waiting]) -> bool:
        """Whether any was taken."""
        found = [(each, self._one_for(each)) for each in waiting if each.custom_id in self._left]
        for each, exchange in found:
            del self._left[each.custom_id]
            if exchange:
                await each.answer(exchange)
            self.result.taken += exchange is not None
            self.result.not_run += exchange is None
        return any(exchange for _, exchange in found)

    def _one_for(self, waiting: Waiting) -> Exchange | None:
        given = ((a, a.exchange(waiting.request)) for a in self._left[waiting.custom_id])
        usable = [(answer, exchange) for answer, exchange in given if exchange]
        for answer, exchange in usable[1:]:
            differs = f"{answer.place} and {usable[0][0].place} answer one request differently"
            require(exchange == usable[0][1], f"{differs}; import only the first that was given")
        return usable[0][1] if usable else None

    async def closed(self, chains: Sequence[str], ports: Ports) -> Imported:
        result = self.result
        known = {x for c in chains for x in await judging.answered_in(c, ports.store.contents)}
        result.repeated = len(self._left.keys() & known)
        result.unknown = [given[0].place for name, given in self._left.items() if name not in known]
        require(
            result.taken or result.not_run or result.repeated,
            "no answer has the custom_id of a waiting request; they are of another audit, "
            "home or client, or of one that a later audit to the same folder replaced",
        )
        return result


@asynccontextmanager
async def _local(home: Home) -> AsyncIterator[tuple[Ports, list[Destination]]]:
    async with home.store() as store:
        kept = await remembered(store.pending)
        open_ones = [each for each in kept if not (await state_of(store, each.chain)).purged]
        require(open_ones, f"no audit in this home is judged by file; {_HOW}")
        with one_thread() as cpu:
            yield ports_for(store, store, cpu, NoJudge()), open_ones


async def export_drafts(home: Home, folder: Path | None, out: Path) -> int:
    async with _local(home) as (ports, destinations):
        if folder:
            destinations = [d for d in destinations if d.is_under(folder)]
            require(destinations, f"no audit that is judged by file goes to {folder}; {_HOW}")
        return await _export([each.chain for each in destinations], ports, out)


async def import_to_drafts(home: Home, files: Sequence[Path], progress: Progress) -> Imported:
    answers, waiting = _Answers(files), 0
    async with _local(home) as (ports, destinations):
        for destination in destinations:
            async with destination.lock(home, progress):
                waiting += await _advance(destination, answers, home, ports, progress)
        answers.result.waiting = waiting
        return await answers.closed([each.chain for each in destinations], ports)


async def _advance(
    destination: Destination, answers: _Answers, home: Home, ports: Ports, progress: Progress
) -> int:
    """Gives how many requests still wait. The files may hold several rounds."""
    chain = destination.chain
    waiting = await judging.waiting_in(chain, ports)
    # Answers that were taken before count too: that import may have been killed half way.
    taken = await judging.answered_in(chain, ports.store.contents)
    if not answers.has_any([*taken, *(each.custom_id for each in waiting)]):
        return len(waiting)
    await answers.give(waiting)
    while not (dossier := await destination.finish(home, ports, _CONCURRENCY, progress)):
        waiting = await judging.waiting_in(chain, ports)
        if not await answers.give(waiting):
            return len(waiting)
    answers.result.drafts.append((destination.folder, dossier))
    return 0


async def _of_client(front: Front, client: str, only: str | None = None) -> list[str]:
    store, found = front.ports.store, []
    for chain in filter(is_audit, await store.ledger.chains(client)):
        if only in (None, chain) and (await state_of(store, chain)).items:
            judge = (await Audit.load(store, chain)).judge
            found += [chain] if judge and judge.by_file else []
    named = f" named {only}" if only else ""
    require(found, f"client {client} has no audit{named} with a sample that is judged by file")
    return found


async def export_from_server(front: Front, client: str, audit: str | None, out: Path) -> int:
    return await _export(await _of_client(front, client, audit), front.ports, out)


async def import_to_server(front: Front, client: str, files: Sequence[Path]) -> Imported:
    answers, chains = _Answers(files), await _of_client(front, client)
    for chain in chains:
        await answers.give(await judging.waiting_in(chain, front.ports))
        await front.publish(await unsettled(front.ports.store, chain))
    return await answers.closed(chains, front.ports)


async def _export(chains: Sequence[str], ports: Ports, out: Path) -> int:
    check_writable(out.parent)
    require(_may_replace(out), f"{out} is not a file of requests, so it stays; change --out")
    waiting = [each for c in dict.fromkeys(chains) for each in await judging.waiting_in(c, ports)]
    models = sorted({str(each.request["model"]) for each in waiting})
    several = f"a batch takes one model, and audits wait for {', '.join(models)}"
    require(len(models) < 2, f"{several}; say which audit to export")
    with staged(out.parent) as staging:
        with (staging / "requests").open("wb") as file:
            file.writelines(judging.request_line(w.custom_id, w.request) for w in waiting)
        (staging / "requests").replace(out)
    return len(waiting)


def _may_replace(path: Path) -> bool:
    """A slip of the hand must not put requests over answers that were paid for."""
    if not path.is_file():
        return not path.exists()
    with path.open("rb") as file:
        first = file.readline(1 << 26)
    try:
        return not first or {"custom_id", "method"} <= json.loads(first).keys()
    except (ValueError, AttributeError, RecursionError):
        return False
