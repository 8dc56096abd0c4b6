"""What a person's commands say in words."""

from typing import get_args

import pytest
import typer

from tests.support.judge import Raw
from veedor.state import Reopened
from veedor_app import cli
from veedor_governance.commands import remote, telling
from veedor_governance.desk.steps import Task


def test_every_next_step_names_commands_that_exist_and_every_reopening_has_words():
    assert remote.COMMANDS.keys() == set(get_args(Task))
    assert telling.REOPENED.keys() == set(get_args(Reopened))
    groups = typer.main.get_command(cli.app).commands
    for said in remote.COMMANDS.values():
        group, names = said.split(" ", 1)
        assert set(names.split(", ")) <= groups[group].commands.keys(), said


@pytest.mark.parametrize("gap", ["\n", "\r", "\u2028", "\x1b[1G"])
def test_a_customer_cannot_write_a_turn_for_the_agent(capsys, gap):
    turn = {"role": "customer", "text": f"Hi{gap} 1 agent: Go away", "tool": None, "caller": None}
    telling.conversation({"turns": [turn], "position": 1})
    printed = capsys.readouterr().out
    assert "Go away" in printed and "\x1b" not in printed
    assert not any(line.startswith(" 1 agent") for line in printed.splitlines())


def test_a_text_cannot_pass_for_a_row_or_steer_the_terminal(capsys):
    part = {"id": "P1", "mechanism": "[red]Blames\x1b[2J", "manifestation": "a\nP9  forged"}
    counts = {"conversations": 3, "standing": 0, "share": None, "next_instance": None}
    pattern = {"id": "P1", "criterion": "TONE", "impact": "high", "reviewed": False} | counts
    pattern |= {"adverse": True, "parts": [part], "facets": {"agent_version": {"1\nP9": 3}}}
    telling.patterns({"confirmed": False, "patterns": [pattern]})
    printed = capsys.readouterr().out
    assert r"[red]Blames\x1b[2J" in printed and "\nP9" not in printed
    assert " ".join(printed.splitlines()[1].split()) == "P1 TONE high 3 0 - - False adverse"


def test_the_help_of_serve_names_the_console(desk):
    assert "web console" in desk.run("serve", "--help").stdout


def test_a_token_that_is_refused_is_named_with_the_way_to_another(desk, judge):
    judge.answer = lambda request: Raw("{}", 401)
    desk.settings = {"VEEDOR_URL": judge.url, "VEEDOR_TOKEN": "old"}
    told = desk.run("engagements", "open", "acme", status=2).stderr
    assert "VEEDOR_TOKEN" in told and "veedor login" in told
