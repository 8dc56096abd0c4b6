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


def test_a_token_that_is_refused_is_named_with_the_way_to_another(desk, judge):
    judge.answer = lambda request: Raw("{}", 401)
    desk.settings = {"VEEDOR_URL": judge.url, "VEEDOR_TOKEN": "old"}
    told = desk.run("engagements", "open", "acme", status=2).stderr
    assert "VEEDOR_TOKEN" in told and "veedor login" in told
