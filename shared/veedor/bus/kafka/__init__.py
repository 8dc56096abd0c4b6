"""The bus of a cluster, on Apache Kafka."""

from veedor.bus.kafka.bus import KafkaBus, open_kafka

__all__ = ["KafkaBus", "open_kafka"]
