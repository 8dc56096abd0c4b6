"""Topics and offsets, by their names on the broker. Errors come back as codes, so all are read."""

from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from aiokafka import AIOKafkaConsumer, TopicPartition, errors
from aiokafka.admin import AIOKafkaAdminClient, NewTopic, RecordsToDelete
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from veedor.bus.kafka.access import Access
from veedor.bus.kafka.link import stopping
from veedor.bus.window import Positions
from veedor.errors import BadInput

_FOR_EVER = {"retention.ms": "-1", "retention.bytes": "-1", "cleanup.policy": "delete"}
# The broker then unpacks what another producer compressed with a codec that is not installed here.
_NEW_TOPIC = {**_FOR_EVER, "compression.type": "uncompressed"}
_BROKER_DEFAULT = -1
_SET_ON_TOPIC = 1
_REFUSALS = (
    errors.InvalidReplicationFactorError,
    errors.InvalidPartitionsError,
    errors.InvalidTopicError,
    errors.InvalidConfigurationError,
    errors.PolicyViolationError,
)


@dataclass(frozen=True)
class Admin:
    _client: AIOKafkaAdminClient
    _reader: AIOKafkaConsumer

    @classmethod
    @asynccontextmanager
    async def connect(cls, access: Access) -> AsyncIterator["Admin"]:
        await access.knock()
        client, reader = AIOKafkaAdminClient(**access.options), AIOKafkaConsumer(**access.options)
        async with stopping(client.close), stopping(reader.stop):
            await client.start()
            await reader.start()
            yield cls(client, reader)

    async def ping(self) -> None:
        await self._client.describe_topics([])

    async def partitions(self) -> dict[str, list[int]]:
        """Of every topic: to ask for one by name would make most brokers create it."""
        topics = await self._client.describe_topics()
        return {t["topic"]: sorted(p["partition"] for p in t["partitions"]) for t in topics}

    async def create(self, topics: Collection[str], partitions: int, replicas: int | None) -> None:
        missing = sorted(set(topics) - (await self.partitions()).keys())
        if not missing:
            return
        response = await self._client.create_topics(
            [_new_topic(name, partitions, replicas or _BROKER_DEFAULT) for name in missing]
        )
        for name, code, reason in response.topic_errors:
            if errors.for_code(code) in _REFUSALS:
                raise BadInput(f"Kafka will not create the topic {name}: {reason}")
            if errors.for_code(code) is not errors.TopicAlreadyExistsError:
                _check(code)

    async def refuse_expiry(self, topics: Collection[str]) -> None:
        for name, entries in sorted((await self._configs(topics)).items()):
            found = {entry[0]: entry[1] for entry in entries}
            if wrong := [key for key, value in _FOR_EVER.items() if found.get(key) != value]:
                has = ", ".join(f"{key}={found.get(key)}" for key in wrong)
                needs = ", ".join(f"{key}={_FOR_EVER[key]}" for key in wrong)
                raise BadInput(f"the Kafka topic {name} would lose messages ({has}): set {needs}")

    async def shorten_segments(self, topic: str, seconds: float) -> None:
        entries = (await self._configs([topic]))[topic]
        wanted = int(seconds * 1000)
        if any(name == "segment.ms" and int(value) <= wanted for name, value, *_ in entries):
            return
        # This request replaces all of the topic's own settings, so they are sent again.
        own = {name: value for name, value, _, source, *_ in entries if source == _SET_ON_TOPIC}
        configs = {**own, "segment.ms": str(wanted)}
        resource = ConfigResource(ConfigResourceType.TOPIC, topic, configs)
        for response in await self._client.alter_configs([resource]):
            code = response.resources[0][0]
            if errors.for_code(code) in _REFUSALS:
                raise BadInput(f"Kafka will not set segment.ms={wanted} on the topic {topic}")
            _check(code)

    async def starts(self, topic: str, partitions: Collection[int]) -> Positions:
        return _numbered(await self._reader.beginning_offsets(_named(topic, partitions)))

    async def ends(self, topic: str, partitions: Collection[int]) -> Positions:
        return _numbered(await self._reader.end_offsets(_named(topic, partitions)))

    async def finished(self, topic: str, group: str, partitions: Collection[int]) -> Positions:
        """Where the group would go on from: its commit, or the first message that is left."""
        named = _named(topic, partitions)
        if not named:
            return {}
        commits = await self._client.list_consumer_group_offsets(group, partitions=named)
        if len(commits) < len(named):
            # A coordinator that is still loading answers with nothing.
            raise errors.GroupLoadInProgressError
        starts = await self.starts(topic, partitions)
        return {each.partition: max(commits[each].offset, starts[each.partition]) for each in named}

    async def delete_before(self, topic: str, positions: Positions) -> None:
        await self._client.delete_records(
            {TopicPartition(topic, n): RecordsToDelete(end) for n, end in positions.items()}
        )

    async def _configs(self, topics: Collection[str]) -> dict[str, list[Any]]:
        resources = [ConfigResource(ConfigResourceType.TOPIC, name) for name in topics]
        configs = {}
        for response in await self._client.describe_configs(resources):
            for code, _, _, name, entries in response.resources:
                _check(code)
                configs[name] = entries
        return configs


def _new_topic(name: str, partitions: int, replicas: int) -> NewTopic:
    topic = NewTopic(name, partitions, 1, topic_configs=_NEW_TOPIC)
    # The constructor refuses the value that asks for the broker's default.
    topic.replication_factor = replicas
    return topic


def _check(code: int) -> None:
    if code:
        raise errors.for_code(code)


def _named(topic: str, partitions: Collection[int]) -> list[TopicPartition]:
    return [TopicPartition(topic, number) for number in partitions]


def _numbered(offsets: Mapping[TopicPartition, int]) -> Positions:
    return {each.partition: offset for each, offset in offsets.items()}
