"""`veedor judge export` and `veedor judge import`."""

from pathlib import Path
from typing import Annotated

import typer

from veedor.commands import AsJson, on_server, print_json, printable
from veedor.settings import read_settings
from veedor_app import by_file, jobs
from veedor_app.commands.audit import draft_as_json, print_draft, print_waiting
from veedor_app.failures import raise_if_passes_failed, warn_of_changed_models, warn_of_parts
from veedor_app.home import Home
from veedor_app.progress import Notes, on_stderr

commands = typer.Typer()

Client = Annotated[
    str | None,
    typer.Option(metavar="ID", help="For a server's audits: their client. Run it as the operator."),
]


@commands.command()
def export(
    context: typer.Context,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The batch file to write.")],
    audit: Annotated[
        str | None,
        typer.Argument(help="Only this audit: its --out folder, or with --client its id."),
    ] = None,
    client: Client = None,
    as_json: AsJson = False,
) -> None:
    """Write the requests that wait for the model, in OpenAI's batch format."""
    if client:
        count = on_server(context, lambda f: by_file.export_from_server(f, client, audit, out))
    else:
        home, folder = Home.open(read_settings().home), Path(audit) if audit else None
        count = jobs.run(by_file.export_drafts(home, folder, out))
    if as_json:
        print_json({"file": out, "requests": count})
    elif count:
        typer.echo(printable(f"Requests written to {out}: {count:,}"))
        Notes().note(
            "Have them answered as a batch, and give the answers to `veedor judge import`."
        )
    else:
        typer.echo(printable(f"No request waits, so {out} is empty."))


@commands.command("import")
def import_answers(
    context: typer.Context,
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="A batch's output and error files.")
    ],
    client: Client = None,
    as_json: AsJson = False,
) -> None:
    """Take the answers to exported requests. After the last round, write the dossier."""
    if client:
        done = on_server(context, lambda front: by_file.import_to_server(front, client, files))
    else:
        home = Home.open(read_settings().home)
        with on_stderr() as progress:
            done = jobs.run(by_file.import_to_drafts(home, files, progress))
    if done.unknown:
        Notes().note(f"Answers to no request: {len(done.unknown):,}, first at {done.unknown[0]}")
    if as_json:
        audits = [draft_as_json(folder, dossier) for folder, dossier in done.drafts]
        counts = {name: getattr(done, name) for name in ("taken", "not_run", "repeated", "waiting")}
        print_json(counts | {"unknown": len(done.unknown), "audits": audits})
    else:
        _print(done)
    warn_of_changed_models(dossier for _, dossier in done.drafts)
    warn_of_parts(dossier for _, dossier in done.drafts)
    raise_if_passes_failed((dossier for _, dossier in done.drafts), by_file=True)


def _print(done: by_file.Imported) -> None:
    typer.echo(f"Answers taken: {done.taken:,}")
    if done.repeated:
        typer.echo(f"Taken before, and left as they were: {done.repeated:,}")
    if done.not_run:
        typer.echo(f"Not run by the provider, and so still waiting: {done.not_run:,}")
    for folder, dossier in done.drafts:
        print_draft(folder, dossier)
    if done.waiting is None:
        typer.echo("The server is checking them. Export again for any further passes.")
    elif done.waiting:
        print_waiting(done.waiting)
