"""How `veedor --help` is laid out."""

from typing import Any

from typer.core import TyperGroup, TyperOption

# A command that is not named here is listed first, under "Commands".
_PANELS = {
    "Audit files, with no server": "audit inspect redact rubric judge verify replay",
    "Before and between audits": "readiness fairness decisions monitoring",
    "Send conversations to a server": "send audits",
    "Issue a dossier, as a person on a server": (
        "login engagements workbench patterns calibration exceptions practice"
    ),
    "Operate a server": "serve service sealing-keys clients people dead-letters log",
    "Keep and erase": "retention purge",
}


class ByJob(TyperGroup):
    """The commands under the job that each is for, since a newcomer needs few of them."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for panel, names in _PANELS.items():
            for name in names.split():
                command: Any = self.commands.pop(name)
                command.rich_help_panel = panel
                self.commands[name] = command
        _show_flags_bare(self)


def _show_flags_bare(command: Any) -> None:
    """Typer would show `--json <bool>`, as if it took a value."""
    for each in command.params:
        if isinstance(each, TyperOption) and each.is_flag:
            each.metavar = ""
    for below in getattr(command, "commands", {}).values():
        _show_flags_bare(below)
