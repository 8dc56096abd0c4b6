"""`veedor rubric`: check a rubric, list the library, print the baseline."""

from pathlib import Path
from typing import Annotated, Any

import typer

from veedor.canonical import digest, plain
from veedor.commands import AsJson, print_json
from veedor.rubric import DIMENSIONS, Language, Rubric
from veedor_governance.rubrics import library, loader

commands = typer.Typer(help="Write and check rubrics.", no_args_is_help=True)


InLanguage = Annotated[Language, typer.Option(help="The language of the texts.")]


@commands.command()
def check(
    file: Annotated[Path, typer.Argument(help="The rubric, as YAML.")], as_json: AsJson = False
) -> None:
    """Report every error in a rubric, or else what it covers and what it leaves out."""
    summary = _summary(loader.load(file))
    if as_json:
        print_json(summary)
    else:
        typer.echo(_summary_text(summary))


@commands.command()
def criteria(lang: InLanguage = "en", as_json: AsJson = False) -> None:
    """List the library's criteria and their parameters."""
    entries = [_entry(code, each, lang) for code, each in library.templates().items()]
    if as_json:
        print_json(entries)
    else:
        typer.echo("\n".join(map(_entry_text, entries)))


@commands.command()
def baseline(lang: InLanguage = "en", as_json: AsJson = False) -> None:
    """Print the baseline rubric, as a starting point for your own."""
    if as_json:
        print_json(plain(loader.baseline(lang)))
    else:
        typer.echo(loader.baseline_text(lang).rstrip("\n"))


def _summary(rubric: Rubric) -> dict[str, Any]:
    anchored = {clause for each in rubric.criteria for clause in each.clauses}
    covered = {each.dimension for each in rubric.criteria}
    clauses = rubric.policy.clauses if rubric.policy else ()
    return {
        "name": rubric.name,
        "version": rubric.version,
        "sha256": digest(rubric),
        "rule_criteria": [each.code for each in rubric.rule_criteria],
        "model_criteria": [each.code for each in rubric.model_criteria],
        "clauses_without_criterion": [
            each.id for each in clauses if each.kind == "conversation" and each.id not in anchored
        ],
        "dimensions_without_criterion": [each for each in DIMENSIONS if each not in covered],
        "library_criteria_left_out": list(rubric.unanchored),
    }


def _summary_text(summary: dict[str, Any]) -> str:
    lists = (
        f"{key.replace('_', ' ').capitalize()} ({len(value)}): {', '.join(value) or 'none'}"
        for key, value in summary.items()
        if isinstance(value, list)
    )
    head = f"{summary['name']} {summary['version']} is valid."
    return "\n".join([head, *lists, f"SHA-256: {summary['sha256']}"])


def _entry(code: str, template: library.Template, language: Language) -> dict[str, Any]:
    return {
        "code": code,
        "dimension": template.dimension,
        "impact": template.impact,
        "test": "rule" if template.rule else "model",
        "title": template.title[language],
        "statement": template.statement[language],
        "applies_when": template.applies_when[language],
        "parameters": [
            {
                "name": name,
                "type": each.type,
                "about": each.about[language],
                "default": each.default,
            }
            for name, each in template.parameters.items()
        ],
    }


def _entry_text(entry: dict[str, Any]) -> str:
    head = "{code}  {title} [{dimension}, {impact}, {test}]\n    {statement}".format(**entry)
    parameters = (
        "    - {name} ({type}, {need}): {about}".format(
            need="required" if each["default"] is None else "optional", **each
        )
        for each in entry["parameters"]
    )
    return "\n".join([head, *parameters])
