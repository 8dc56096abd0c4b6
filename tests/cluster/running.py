"""A cluster with topics and a database of its own, as a site that the shared suites can use."""

from contextlib import contextmanager

from deploy.local.cluster import Cluster
from tests.support.desk import Desk
from tests.support.server import Site
from veedor.settings import Settings


@contextmanager
def running(name, folder, kafka, mongo, model, replicas, otlp_url, **more):
    settings = {"KAFKA_PREFIX": f"{name}.", "MONGO_DATABASE": name, "KAFKA_PARTITIONS": 3}
    settings |= {"JUDGE_URL": model.url, "JUDGE_MODEL": "made-up", "WORKERS": 1} | more
    variables = {f"VEEDOR_{key}": str(value) for key, value in settings.items()}
    variables |= {"OTEL_EXPORTER_OTLP_ENDPOINT": otlp_url, "OTEL_BSP_SCHEDULE_DELAY": "500"}
    with Cluster(folder / "cluster", kafka, mongo, variables, replicas) as cluster:
        site = Site(cluster.url, Desk(folder, cluster.settings))
        ours = {k[7:].lower(): v for k, v in cluster.settings.items() if k.startswith("VEEDOR_")}
        site.cluster, site.settings = cluster, Settings(**ours)
        yield site
