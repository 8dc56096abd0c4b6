"""Chains. An append is one transaction, which moves the head only from where it began."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass

from veedor.events import Event
from veedor.store import ForkedChain, Head
from veedor.store.mongo.driver import (
    Session,
    Table,
    Taken,
    answer,
    atomically,
    create_indexes,
    everything,
    snapshot,
)


@dataclass(frozen=True)
class MongoLedger:
    heads: Table
    events: Table

    async def prepare(self) -> None:
        await create_indexes(self.heads, ("client",))
        await create_indexes(self.events, ("chain", "seq"), ("chain", "id"), unique=True)
        await create_indexes(self.events, ("chain", "type"), ("chain", "item"))

    async def head(self, chain: str) -> Head | None:
        found = await answer(self.heads.find_one({"_id": chain}, {"_id": False}))
        return Head(**found) if found else None

    async def chains(self, client: str | None = None) -> list[str]:
        whose = {} if client is None else {"client": client}
        return sorted(head["_id"] for head in await everything(self.heads.find(whose, ["_id"])))

    async def append(self, chain: str, events: Sequence[tuple[Event, bytes]], head: Head) -> None:
        start = events[0][0].seq
        documents = [
            {"chain": chain, "seq": e.seq, "id": e.id, "type": e.type, "item": e.item, "line": line}
            for e, line in events
        ]

        async def work(session: Session) -> None:
            moved = await self.heads.replace_one(
                {"_id": chain, "length": start}, asdict(head), upsert=start == 0, session=session
            )
            if start and not moved.matched_count:
                raise ForkedChain(chain)
            await self.events.insert_many(documents, session=session)

        try:
            await atomically(self.heads, work)
        except Taken:
            raise ForkedChain(chain) from None

    async def lines(
        self,
        chain: str,
        *,
        ids: Collection[str] | None = None,
        types: Collection[str] | None = None,
        items: Collection[int] | None = None,
    ) -> list[bytes]:
        asked = {"id": ids, "type": types, "item": items}
        query = {field: {"$in": list(of)} for field, of in asked.items() if of is not None}
        async with snapshot(self.events) as moment:
            cursor = self.events.find({"chain": chain, **query}, ["seq", "line"], session=moment)
            found = await everything(cursor)
        # Sorted here, or the server may walk the whole chain just to have it in order.
        return [event["line"] for event in sorted(found, key=lambda event: event["seq"])]
