"""`veedor practice`: qualification, accreditation, indicators, the corpus and the method."""

from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from veedor.commands import AsJson, print_json, print_rows
from veedor.errors import CheckFailed, require
from veedor.practice.acts import Sector
from veedor.rubric import LANGUAGES, Language
from veedor_governance.commands.remote import Id, Reason, call, contents_of, show

commands = typer.Typer(help="Run the practice, as a person.", no_args_is_help=True)

Person = Annotated[str, typer.Argument(help="A person's id.")]
Client = Annotated[str, typer.Argument(help="A client's id.")]
Codes = Annotated[str, typer.Option(metavar="CODES", help="Criteria, separated by commas.")]

_ROOT = "/v1/practice"


def _act(as_json: bool, path: str, body: dict[str, Any] | bytes, *parts: str) -> None:
    """Without `--json`, it prints the parts of the answer that the act is about."""
    standing = call("POST", _ROOT + path, body)
    show(standing if as_json else {part: standing[part] for part in parts}, as_json)


def _items(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]


@commands.command()
def status(as_json: AsJson = False) -> None:
    """Show qualifications and their drift, outside auditors, quality reviews and consents."""
    show(call("GET", _ROOT), as_json)


@commands.command("require")
def require_qualification(
    required: Annotated[bool, typer.Option("--on/--off", help="Outside auditors always must.")],
    as_json: AsJson = False,
) -> None:
    """Say whether the practice's people must be qualified to review and sign."""
    _act(as_json, "/requirement", {"required": required}, "required")


@commands.command()
def reference(
    files: Annotated[list[Path], typer.Argument(help="As `veedor judge evaluate` takes them.")],
    by_people: Annotated[
        bool, typer.Option("--people-labelled/--model-labelled", help="Who agreed the labels.")
    ],
    rubric: Annotated[Path | None, typer.Option(help="Without one, the baseline.")] = None,
    as_json: AsJson = False,
) -> None:
    """Adopt the practice's own reference set. You cannot then qualify on it yourself."""
    from veedor_governance.for_practice import as_reference
    from veedor_governance.reference import read_sets
    from veedor_governance.rubrics import load

    labelled = read_sets(files, load(rubric) if rubric else None)
    rubrics = {tuple(c.code for c in case.rubric.criteria) for case in labelled.cases}
    require(len(rubrics) == 1, "a reference set has one rubric for all its conversations")
    for note in labelled.notes:
        typer.echo(note, err=True)
    given = as_reference(labelled, "people" if by_people else "model")
    _act(as_json, "/reference", given.model_dump_json().encode(), "own_reference")


@commands.command()
def qualify(
    languages: Annotated[
        str, typer.Option(help="Those that you read, separated by commas.")
    ] = ",".join(LANGUAGES),
    lang: Annotated[Language | None, typer.Option(help="Of the criteria.")] = None,
    as_json: AsJson = False,
) -> None:
    """Begin an attempt to qualify, unless one is under way, and list its criteria."""
    if all(each["result"] != "unfinished" for each in call("GET", _ROOT)["you"]["attempts"]):
        call("POST", f"{_ROOT}/attempt/begin", {"languages": _items(languages)})
    paper = call("GET", f"{_ROOT}/attempt", lang=lang)
    show(paper if as_json else {"questions": paper["questions"]} | _progress(paper), as_json)


def _progress(paper: dict[str, Any]) -> dict[str, object]:
    done = [each["done"] for each in paper["places"]]
    told = {name: paper[name] for name in ("attempt", "labelled_by", "next_position")}
    return told | {"rated": f"{sum(done)} of {len(done)}"}


@commands.command()
def rate(
    position: Annotated[int, typer.Argument(help="The conversation's, from 1.")],
    met: Codes = "",
    violated: Codes = "",
    not_applicable: Codes = "",
    as_json: AsJson = False,
) -> None:
    """Rate a conversation, with every criterion in one list. With no list, show it."""
    lists = {"met": met, "violated": violated, "not_applicable": not_applicable}
    pairs = [(code, answer) for answer, codes in lists.items() for code in _items(codes)]
    require(len(dict(pairs)) == len(pairs), "a criterion is named twice")
    path = f"{_ROOT}/attempt/ratings/{position}"
    if not pairs:
        sheet = call("GET", path)
        turns = [{each["role"]: each["text"]} for each in sheet["turns"]]
        show(sheet if as_json else sheet | {"turns": turns}, as_json)
        return
    paper = call("PUT", path, {"answers": dict(pairs)})
    show(paper if as_json else _progress(paper), as_json)


@commands.command()
def finish(
    give_up: Annotated[bool, typer.Option("--give-up", help="Keep it with no kappa.")] = False,
    as_json: AsJson = False,
) -> None:
    """End your attempt, and have its kappa worked out. It exits with 1 if you did not pass."""
    you = call("POST", f"{_ROOT}/attempt/finish", {"give_up": give_up})["you"]
    show(you["attempts"][-1] | {"qualified_until": you["qualified_until"]}, as_json)
    if you["attempts"][-1]["result"] == "failed":
        raise CheckFailed("the attempt did not reach the method's least kappa")


@commands.command()
def record_judge(
    file: Annotated[Path, typer.Argument(help="A result that `judge evaluate --out` saved.")],
    as_json: AsJson = False,
) -> None:
    """Record a judge's result on a reference set, to follow its drift."""
    _act(as_json, "/judges", contents_of(file), "judges")


@commands.command()
def accredit(person: Person, as_json: AsJson = False) -> None:
    """Accredit an outside auditor, for good."""
    _act(as_json, "/accredit", {"person": person}, "outsiders")


@commands.command()
def ties(
    client: Client,
    prior: Annotated[str, typer.Option(help="What your ties to it are.")] = "",
    none: Annotated[bool, typer.Option("--none", help="You have none.")] = False,
    as_json: AsJson = False,
) -> None:
    """As an outside auditor, declare your prior ties to a client."""
    require(none != bool(prior), "give either --prior or --none")
    _act(as_json, "/ties", {"client": client, "ties": prior or None}, "outsiders")


@commands.command()
def review(
    person: Person,
    audit: Id,
    passed: Annotated[bool, typer.Option("--pass/--fail", help="Failing suspends its signer.")],
    reason: Reason,
    as_json: AsJson = False,
) -> None:
    """Give the quality review of an outside auditor's dossier that was drawn."""
    said = {"person": person, "audit": audit, "passed": passed, "reason": reason}
    _act(as_json, "/review", said, "outsiders")


@commands.command()
def reinstate(person: Person, reason: Reason, as_json: AsJson = False) -> None:
    """End a suspension. The dossiers that it marked stay marked."""
    _act(as_json, "/reinstate", {"person": person, "reason": reason}, "outsiders")


@commands.command()
def indicators(as_json: AsJson = False) -> None:
    """Show the indicators of your clients' audits, and each quarter's medians."""
    show(call("GET", f"{_ROOT}/indicators"), as_json)


@commands.command()
def candidates(as_json: AsJson = False) -> None:
    """List the clients' own criteria that recur at three clients."""
    show(call("GET", f"{_ROOT}/candidates"), as_json)


@commands.command()
def consent(
    client: Client,
    sector: Annotated[str, typer.Option(help=f"One of {', '.join(get_args(Sector))}.")] = "",
    basis: Annotated[str, typer.Option(help="Where the contract allows it.")] = "",
    withdraw: Annotated[bool, typer.Option("--withdraw", help="End the consent.")] = False,
    as_json: AsJson = False,
) -> None:
    """Record or withdraw a client's consent to the aggregate corpus."""
    fits = not (sector or basis) if withdraw else sector and basis
    require(fits, "give either --sector and --basis, or --withdraw")
    said = {"client": client} | ({} if withdraw else {"sector": sector, "basis": basis})
    _act(as_json, "/corpus/withdraw" if withdraw else "/corpus/consent", said, "consents")


@commands.command()
def corpus(as_json: AsJson = False) -> None:
    """Show pattern counts by sector, library criterion and mechanism, from five clients up."""
    found = call("GET", f"{_ROOT}/corpus")
    if as_json:
        print_json(found)
        return
    rows = [{"sector": x["sector"]} | cell for x in found["sectors"] for cell in x["cells"]]
    print_rows("cells", rows, as_json)


@commands.command()
def versions(as_json: AsJson = False) -> None:
    """Show the public register of the method's versions. It needs no token."""
    show(call("GET", f"{_ROOT}/method"), as_json)


@commands.command()
def approve_version(
    version: Annotated[str, typer.Argument(help="MAJOR.MINOR.")],
    changes_results: Annotated[
        bool, typer.Option("--changes-results/--same-results", help="If it can, it is MAJOR.")
    ],
    reason: Annotated[str, typer.Option(help="Why. It is published.")],
    impact: Annotated[str, typer.Option(help="On earlier dossiers. It is published.")],
    as_json: AsJson = False,
) -> None:
    """As a method owner, register a version. That does not change what the code runs."""
    said = {"version": version, "changes_results": changes_results}
    show(call("POST", f"{_ROOT}/method", said | {"reason": reason, "impact": impact}), as_json)
