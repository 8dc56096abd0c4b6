import pytest

from tests.stores.bus_contract import BusContract
from veedor.bus import Subscription
from veedor.bus.memory import MemoryBus


class TestMemoryBus(BusContract):
    @pytest.fixture
    def topic(self):
        return "things"

    @pytest.fixture
    def bus(self, topic):
        return MemoryBus([Subscription(topic, "first"), Subscription(topic, "second")])
