"""The `veedor` command: it mounts each package's commands, and turns failures into messages."""

import io
import sys
import traceback
from contextlib import AbstractAsyncContextManager
from typing import Annotated

import typer

from veedor import __version__
from veedor.commands import printable
from veedor.errors import OutsideFailure, VeedorError
from veedor.front import Front
from veedor_app.commands import audit, audits, inspect, judge, log, redact, replay, send, serve
from veedor_app.commands.helping import ByJob
from veedor_app.commands.practice import commands as practice
from veedor_app.commands.releasing import commands as releasing
from veedor_app.commands.trials import fairness, readiness
from veedor_app.cpu import collect_seldom
from veedor_app.resting import at_rest
from veedor_decisions import commands as decisions
from veedor_governance import client_commands, letter_commands, rubrics
from veedor_governance.commands import commands as engagement_commands
from veedor_governance.packs import commands as packs
from veedor_governance.people import commands as people
from veedor_governance.retention import commands as retention
from veedor_monitoring import commands as monitoring
from veedor_recorder import api as recorder

_RESUME = "Once that is put right, the same command resumes."

app = typer.Typer(
    cls=ByJob, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
app.add_typer(audit.commands)
app.add_typer(inspect.commands)
app.add_typer(redact.commands)
app.add_typer(recorder.commands)
app.add_typer(replay.commands)
app.add_typer(judge.commands, name="judge")
rubrics.commands.add_typer(packs.commands)
app.add_typer(rubrics.commands, name="rubric")
readiness.add_typer(releasing)
app.add_typer(readiness, name="readiness")
app.add_typer(fairness, name="fairness")
app.add_typer(decisions.commands, name="decisions")
app.add_typer(monitoring.commands(rubrics.load), name="monitoring")
app.add_typer(serve.commands)
app.add_typer(send.commands)
app.add_typer(audits.commands, name="audits")
app.add_typer(engagement_commands)
app.add_typer(practice, name="practice")
app.add_typer(client_commands.commands, name="clients")
app.add_typer(people.commands, name="people")
app.add_typer(people.login_command)
app.add_typer(letter_commands.commands, name="dead-letters")
app.add_typer(retention.commands, name="retention")
app.add_typer(retention.purge_command(at_rest))
app.add_typer(log.commands, name="log")


def _open_front() -> AbstractAsyncContextManager[Front]:
    from veedor_app.serving.backend import open_front

    return open_front()


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"veedor {__version__}")
        raise typer.Exit


@app.callback()
def veedor(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Audit AI agents that serve customers, with dossiers that anyone can verify and replay."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    collect_seldom()
    try:
        app(prog_name="veedor", obj=_open_front)
    except VeedorError as error:
        _stop(error)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _stop(OutsideFailure(f"{place}{error.strerror or type(error).__name__}"))
    except Exception as error:
        # The exception's own words could quote a transcript, so only its place and kind are shown.
        where = "".join(traceback.format_tb(error.__traceback__))
        _stop(VeedorError(f"a fault in Veedor itself ({type(error).__name__}), at:\n{where}"))


def _stop(error: VeedorError) -> None:
    advice = f"\n{_RESUME}" if isinstance(error, OutsideFailure) else ""
    print(printable(f"Error: {error}{advice}"), file=sys.stderr)
    sys.exit(error.exit_status)
