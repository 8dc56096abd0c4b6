"""Every command, option and setting that the deployment files and their manual name exists."""

import re
from itertools import takewhile

import pytest
import typer
import yaml

from tests.deploy.tools import ROOT, kustomized, manifests, text
from veedor.settings import Settings
from veedor_app import cli
from veedor_app.wiring import TOPICS

PAGES = ["docs/deploying.md", "docs/runbook.md"]
FILES = [
    *PAGES,
    "Dockerfile",
    "docker-compose.yml",
    "deploy/compose/write-env.sh",
    "deploy/local/cluster.py",
]


def parse(arguments):
    """As the command line would, without running anything."""
    command = typer.main.get_command(cli.app)
    while hasattr(command, "commands"):
        command, arguments = command.commands[arguments[0]], arguments[1:]
    return command.make_context("veedor", list(arguments)).params


def unknown_in(line):
    command, words = typer.main.get_command(cli.app), line.split()
    while hasattr(command, "commands") and words:
        if words[0] not in command.commands:
            return [words[0]]
        command = command.commands[words.pop(0)]
    options = {name for parameter in command.params for name in parameter.opts}
    own = takewhile(lambda word: word not in ("|", ">", "&&"), words)
    return [word for word in own if word.startswith("--") and word not in options]


def test_every_setting_exists():
    named = re.findall(
        r"VEEDOR_(?!TEST_)([A-Z_]*[A-Z])\b", "\n".join([kustomized(), *map(text, FILES)])
    )
    assert len(set(named)) > 10
    assert {name.lower() for name in named} <= Settings.model_fields.keys()


def test_every_containers_command_parses():
    services = yaml.safe_load(text("docker-compose.yml"))["services"].values()
    commands = [each["command"].split() for each in services if "healthcheck" in each]
    owners = [*manifests("Deployment").values()]
    owners.append(manifests("CronJob")["rebuild"]["spec"]["jobTemplate"])
    commands += [each["spec"]["template"]["spec"]["containers"][0]["args"] for each in owners]
    assert len([parse(command) for command in commands]) == 15
    with pytest.raises(Exception, match="No such option"):
        parse(["service", "judging", "--ops"])


def test_every_command_in_the_manual_exists():
    lines = re.findall(r"(?<![\w/-])(?<!-n )veedor ([a-z][^`\n]*)", "\n".join(map(text, PAGES)))
    assert len(lines) > 10
    assert [word for line in lines for word in unknown_in(line)] == []
    assert unknown_in("log rebuilt") + unknown_in("log export --to") == ["rebuilt", "--to"]


def test_the_manual_names_every_topic_and_only_files_that_exist():
    assert [topic for topic in TOPICS if f"`{topic}`" not in text(PAGES[0])] == []
    paths = re.findall(r"(?<![\w/-])(?:k8s|deploy)/[\w./-]+\.\w+", "\n".join(map(text, PAGES)))
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []
