"""Messages as Kafka records, and back. Whatever another producer wrote is still a message."""

from collections.abc import Mapping, Sequence

from aiokafka import ConsumerRecord, TopicPartition

from veedor.bus import Message
from veedor.bus.window import MOST_TRACES, Record

FILLER = "veedor-filler"
"""The header of an empty record that is written only so that Kafka closes a segment."""
_FIRST_TRACE = "traceparent"
_OTHER_TRACES = "veedor-traceparents"


def headers_of(message: Message) -> dict[str, str]:
    first, others = message.traces[:1], message.traces[1:MOST_TRACES]
    groups = {_FIRST_TRACE: first, _OTHER_TRACES: others}
    return {name: " ".join(traces) for name, traces in groups.items() if traces}


def records_of(
    topic: str, fetched: Mapping[TopicPartition, Sequence[ConsumerRecord]]
) -> list[Record]:
    return [
        Record(raw.partition, raw.offset, _message(topic, raw))
        for partition in fetched.values()
        for raw in partition
        if raw.value or FILLER not in dict(raw.headers)
    ]


def _message(topic: str, raw: ConsumerRecord) -> Message:
    headers = dict(raw.headers)
    words = [
        w for name in (_FIRST_TRACE, _OTHER_TRACES) for w in (headers.get(name) or b"").split()
    ]
    traces = tuple(word.decode("ascii") for word in words[:MOST_TRACES] if word.isascii())
    return Message(topic, (raw.key or b"").decode("utf-8", "replace"), raw.value or b"", traces)
