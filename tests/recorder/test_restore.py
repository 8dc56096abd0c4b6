import random

import pytest

from tests.support.forgery import read_files
from veedor import topics
from veedor.audit import state_of
from veedor.bus import Message
from veedor.errors import CheckFailed
from veedor.store.sqlite import open_store
from veedor_recorder.api import restore


class Log:
    def __init__(self, lines):
        self.messages = [Message(topics.LOG, "", line) for line in lines]

    async def read(self, topic):
        for start in range(0, len(self.messages), 17):
            yield self.messages[start : start + 17]


@pytest.fixture
def lines(audited):
    return read_files(audited.out / "evidence.zip")["chain.jsonl"].splitlines()


@pytest.fixture
async def store():
    async with open_store(None) as opened:
        yield opened


async def test_events_twice_out_of_order_and_among_junk_give_the_chain(store, lines):
    messy = [*lines, *lines[10:60], b"junk"]
    await restore(Log(lines[:30]), store.ledger, lambda chain: True)
    restored = await restore(Log(random.Random(1).sample(messy, len(messy))), store.ledger, bool)
    (chain,) = restored.lengths
    assert await store.ledger.lines(chain) == lines
    assert (restored.appended, restored.unreadable) == (len(lines) - 30, 1)
    assert (await state_of(store, chain)).status == "drafted"


async def test_a_gap_is_named(store, lines):
    with pytest.raises(CheckFailed, match="lacks event 40"):
        await restore(Log(lines[:40] + lines[41:]), store.ledger, bool)


@pytest.mark.parametrize("kept", [[], [5]], ids=["changed", "forked"])
async def test_an_event_that_does_not_fit_is_named(store, lines, kept):
    edited = lines[5].replace(b'"actor":"', b'"actor":"x')
    with pytest.raises(CheckFailed, match=r"event [56] .* does not fit"):
        await restore(
            Log([*lines[:5], *lines[6:], edited, *(lines[at] for at in kept)]), store.ledger, bool
        )
