import pytest

from tests.stores.bus_contract import LastingBusContract, consuming, numbered, until
from veedor.bus import Message, Subscription
from veedor.bus.sqlite import SqliteBus
from veedor.store.database import Database


class TestSqliteBus(LastingBusContract):
    @pytest.fixture
    def topic(self):
        return "things"

    @pytest.fixture
    def other_topic(self):
        return "others"

    @pytest.fixture
    async def bus(self, tmp_path):
        async with Database.open(tmp_path / "bus.db", "promised") as db:
            yield SqliteBus(db)

    @pytest.fixture
    async def other_bus(self, tmp_path):
        async with Database.open(tmp_path / "bus.db", "lasting") as db:
            yield SqliteBus(db)

    async def test_a_local_publish_wakes_consumers_without_a_poll(self, bus, topic, monkeypatch):
        monkeypatch.setattr("veedor.bus.sqlite._POLL_SECONDS", 3600)
        sent = numbered(topic, 3)
        async with consuming(bus, Subscription(topic, "first")) as taken:
            for message in sent:
                await bus.publish([message])
                await until(lambda message=message: message in taken)
        assert taken == sent

    async def test_large_messages_make_short_pages(self, bus, topic):
        await bus.publish([Message(topic, "key", bytes(1_000_000))] * 10)
        assert [len(page) async for page in bus.read(topic)] == [8, 2]
