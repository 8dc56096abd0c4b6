"""Real Kafka and MongoDB, for the whole run. Where they cannot be had, the tests fail."""

import pytest

from deploy.local.kafka import start_kafka
from deploy.local.mongo import start_mongo


@pytest.fixture(scope="session")
def kafka(tmp_path_factory):
    with start_kafka(tmp_path_factory.mktemp("kafka")) as server:
        yield server


@pytest.fixture(scope="session")
def mongo(tmp_path_factory):
    with start_mongo(tmp_path_factory.mktemp("mongo")) as server:
        yield server
