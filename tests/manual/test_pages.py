"""The manual's links lead somewhere, and its commands, options and `make` targets exist."""

import re
from runpy import run_path

import typer

from tests.conftest import ROOT
from tests.manual.pages import EVERY_PAGE, FENCED, commands_in, text_of
from veedor_app import cli


def prose(page):
    return FENCED.sub("", text_of(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in EVERY_PAGE:
        for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
            name, _, anchor = target.partition("#")
            there = (ROOT / page).parent / name if name else ROOT / page
            if not there.exists() or (anchor and anchor not in anchors(there)):
                broken.append(f"{page}: {target}")
    assert broken == []


def test_the_readme_leads_to_every_page():
    readme = text_of("README.md")
    assert [p for p in EVERY_PAGE if p.startswith("docs/") and f"({p}" not in readme] == []


def test_every_example_uses_commands_and_options_that_exist():
    root = typer.main.get_command(cli.app)
    examples = [(page, words) for page in EVERY_PAGE for words in commands_in(page)]
    assert len(examples) > 50
    for page, words in examples:
        command = root
        for word in words:
            command = getattr(command, "commands", {word: command})[word]
        known = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
        given = {word for word in words if word.startswith("--")}
        assert given <= known and not hasattr(command, "commands"), (page, words)


def test_every_make_target_and_example_agent_that_is_named_exists():
    manual = "\n".join(map(text_of, EVERY_PAGE))
    named = re.findall(r"(?:^|`|=\S+ )make ([a-z][a-z-]*)(?:.*AGENT=([\w-]+))?", manual, re.M)
    assert {"demo", "test-browser"} < {target for target, _ in named}
    for target, agent in named:
        assert f"\n{target}:" in text_of("Makefile")
        assert not agent or agent in run_path(str(ROOT / f"examples/{target}/agents.py"))["AGENTS"]


def test_the_help_lists_each_command_under_a_job_and_shows_no_value_for_a_flag(desk):
    listed = desk.run("--help").stdout
    assert "─ Audit files, with no server ─" in listed and "─ Commands ─" not in listed
    assert re.search(r"--skip-bad +Go on", desk.run("audit", "--help").stdout)
