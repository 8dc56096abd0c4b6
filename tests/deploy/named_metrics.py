"""What the dashboard and the alerts ask Prometheus for."""

import json
import re

import yaml

from tests.deploy.tools import text


def alerts() -> list[dict]:
    groups = yaml.safe_load(text("deploy/prometheus/alerts.yml"))["groups"]
    return [rule for group in groups for rule in group["rules"]]


def dashboard_queries() -> list[str]:
    panels = json.loads(text("deploy/grafana/dashboards/veedor.json"))["panels"]
    return [target["expr"] for panel in panels for target in panel["targets"]]


def queries() -> list[str]:
    return [*dashboard_queries(), *(rule["expr"] for rule in alerts())]


def series_in(query: str) -> set[str]:
    """Every name that is not a function, a keyword or a label."""
    bare = re.sub(r"\{[^}]*\}|\[[^]]*\]|\bby \([^)]*\)", "", query)
    return set(re.findall(r"\b[a-z_]\w*\b(?!\s*\()", bare)) - {"and", "or", "offset"}


def named_metrics() -> set[str]:
    """As /metrics spells them. Prometheus's own `up` is left out."""
    return {name for query in queries() for name in series_in(query)} - {"up"}
