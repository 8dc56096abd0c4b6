import pytest

from tests.stores.bus_contract import LastingBusContract
from veedor.bus.kafka import open_kafka
from veedor.settings import Settings

TOPIC, OTHER_TOPIC = "things", "others"


@pytest.fixture
def settings(kafka, tmp_path):
    prefix = f"{tmp_path.name}.{id(tmp_path)}."
    return Settings(kafka_brokers=kafka.brokers, kafka_prefix=prefix, kafka_partitions=3)


@pytest.fixture
async def bus(settings):
    async with open_kafka(settings, [TOPIC, OTHER_TOPIC]) as opened:
        yield opened


@pytest.fixture
async def other_bus(settings, bus):
    async with open_kafka(settings, []) as opened:
        yield opened


class TestKafkaBus(LastingBusContract):
    @pytest.fixture
    def topic(self):
        return TOPIC

    @pytest.fixture
    def other_topic(self):
        return OTHER_TOPIC
