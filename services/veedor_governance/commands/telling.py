"""The API's longer answers as a person reads them. `--json` prints them whole."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import typer

from veedor.commands import print_rows, printable
from veedor.roles import spoken
from veedor.scoring import BANDS
from veedor_governance.commands.remote import show, tell
from veedor_governance.gates.refusals import REFUSALS

Answer = Mapping[str, Any]

REOPENED = {
    "empty": "no conversation had the audit's agent, channel and days",
    "void": "the sample is void",
    "restarted": "the rubric or the judge has changed",
}


def _say(*lines: str) -> None:
    """The later lines of someone's text are marked, so that they cannot pass for Veedor's."""
    for line in lines:
        typer.echo(printable(line).replace("\n", "\n     | "))


def _table(title: str, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        _say("", title)
        _rows(rows)


def _rows(rows: Sequence[Mapping[str, object]]) -> None:
    print_rows("", rows, as_json=False)


def _stated(values: Answer) -> str:
    """Zero is stated, and what is unknown is left out."""
    return ", ".join(f"{k.replace('_', ' ')} {v}" for k, v in values.items() if v is not None)


def standing(audit: Answer) -> None:
    _say(*_terms(audit), *_course(audit), *_ending(audit))
    tell(audit, as_json=False)


def _terms(audit: Answer) -> Iterator[str]:
    scope, period = audit["scope"], audit["scope"]["period"]
    yield f"Client: {audit['client_name']} ({audit['client']})"
    yield f"Agent: {scope['agent'] or 'none named'}. Channel: {scope['channel'] or 'none named'}"
    days = ["{first_day} to {last_day}, {timezone}".format(**period)] if period else []
    days += ["conversations with no time"] * scope["takes_undated"]
    yield f"Period: {', and '.join(days)}"
    people = (f"{each['person']} ({spoken(each['role'])})" for each in audit["people"])
    yield f"People: {', '.join(people)}"
    yield f"Rubric: {audit['rubric_version'] or 'not frozen'}"


def _course(audit: Answer) -> Iterator[str]:
    progress = dict(audit["progress"])
    if reopened := progress.pop("reopened"):
        yield f"The population is open again: {REOPENED[reopened]}."
    if any(progress.values()):
        yield f"Progress: {_stated(progress)}"
    for each in audit["calibrations"]:
        told = {name: each[name] for name in ("drawn", "rated", "result")}
        told["kappa"] = each["kappa"] and each["kappa"]["value"]
        about = f"by {each['reviewer']['name']}" + ("" if each["current"] else ", set aside")
        yield f"Calibration {each['number']}, {about}: {_stated(told)}"


def _ending(audit: Answer) -> Iterator[str]:
    under_way = audit["stage"] not in ("issued", "stopped", "purged")
    for block in (under_way and audit["blocks"]) or ():
        about = f" ({', '.join(block['about'])})" if block["about"] else ""
        yield f"Before issue: {REFUSALS[block['code']]}{about}"
    if audit["to_sign"]:
        yield f"To sign: {audit['to_sign']}"
    for each in audit["issued"]:
        yield "Version {number}: {sha256}, signed by {by} at {at}".format(**each)
        yield from (f"Version {each['number']} is flagged: {flag}" for flag in each["flags"])
    if audit["rectifying"]:
        yield "A rectification is open."
    if stop := audit["stopped"]:
        yield f"Stopped by {stop['by']}: {stop['ground']}. {stop['reason'] or ''}".rstrip()
    if audit["purged"]:
        yield "Its contents have been purged."


def bench(found: Answer) -> None:
    mapping = found["mapping"]
    _say(f"Revision {found['revision']} of the draft. `veedor workbench export` saves all of it.")
    _table("Clauses", [_clause(each) for each in mapping["clauses"]])
    _table("Criteria", [_criterion(each) for each in mapping["criteria"]])
    _table("Questions for the client", mapping["questions"])
    _say("", *_gaps(mapping), *_left_to_do(mapping["problems"]))
    for state, versions in (("Frozen", found["frozen"]), ("Submitted", [found["submitted"]])):
        for each in filter(None, versions):
            edition = "version {version} ({change}), sha256 {sha256}".format(**each["edition"])
            _say(f"{state} by {each['by']}: {edition}")
    _table("Changes from the last frozen version", found["differences"])


def _clause(row: Answer) -> dict[str, object]:
    codes = [each["code"] for each in row["criteria"]]
    shown = {name: row[name] for name in ("id", "confirmed", "kind")}
    return shown | {"criteria": codes, "text": row["text"]}


def _criterion(row: Answer) -> dict[str, object]:
    shown = {name: row[name] for name in ("code", "confirmed", "judge", "impact")}
    anchors = [*row["clauses"], *row["requirements"]]
    return shown | {"title": row["title"], "rests on": anchors, "statement": row["statement"]}


def _gaps(mapping: Answer) -> Iterator[str]:
    lists = {
        "Obligations that no criterion checks": mapping["clauses_without_criterion"],
        "Library criteria left out": [each["code"] for each in mapping["criteria_without_anchor"]],
        "Dimensions that will have no score": mapping["dimensions_without_criterion"],
    }
    yield from (f"{title}: {', '.join(listed)}" for title, listed in lists.items() if listed)


def _left_to_do(problems: Sequence[Answer]) -> Iterator[str]:
    others = [each for each in problems if not each["code"].startswith("unconfirmed_c")]
    if unconfirmed := len(problems) - len(others):
        yield f"To do: confirm clauses and criteria ({unconfirmed}), with `veedor workbench edit`"
    yield from (f"To do: {each['message']}" for each in others)


def results(figures: Answer) -> None:
    """Unrounded, so that no score seems to lie in another band."""
    _say(f"After review, which has discarded {figures['discarded']} of the judge's instances.")
    _say("Only a signed dossier concludes anything.")
    now, before = ([*of["dimensions"], of["overall"]] for of in (figures, figures["original"]))
    _table("Scores, out of 100", [_score(*pair) for pair in zip(now, before, strict=True)])
    _table("Rates of violation, from 0 to 1", [_rate(each) for each in figures["rates"]])
    _table("Rates corrected for the judge's error", figures["corrected_rates"])
    _table("Their intervals' mean width, if more were rated", figures["narrowing"])


def _score(row: Answer, judges: Answer) -> dict[str, object]:
    return {
        "dimension": row.get("name", "overall"),
        "score": row["score"],
        "interval": _interval(row),
        "band": f"{row['band'] or 'no score'}{' (capped)' * row['capped']}",
        "judge's own": judges["score"],
        "gaps": row.get("gaps"),
    }


def _rate(row: Answer) -> dict[str, object]:
    return {**row, "interval": _interval(row)}


def _interval(row: Answer) -> str | None:
    limits = row.get("interval") or row
    return None if limits.get("low") is None else "{low} to {high}".format(**limits)


def patterns(found: Answer) -> None:
    listed = found["patterns"]
    _rows([_pattern(each) for each in listed])
    _table(
        "Manifestations",
        [{"pattern": each["id"], **part} for each in listed for part in each["parts"]],
    )
    if not found["confirmed"]:
        _table("Ways to split", [way for each in listed for way in _ways_to_split(each)])


def _pattern(row: Answer) -> dict[str, object]:
    named = ("id", "criterion", "impact", "conversations", "standing", "share", "next_instance")
    shown = {name: row[name] for name in (*named, "reviewed")}
    return shown | {"stratum": "adverse" if row["adverse"] else "representative"}


def _ways_to_split(row: Answer) -> Iterator[dict[str, object]]:
    for by, counts in row["facets"].items():
        values = [f"{value} ({count})" for value, count in counts.items()]
        yield {"pattern": row["id"], "--by": by, "--value (instances)": values}


def calibration(report: Answer) -> None:
    """Unrounded, so that no kappa seems to lie on the other side of the minimum."""
    agreement = report["agreement"]
    dimensions = agreement["dimensions"]
    _say(
        f"Calibration {report['attempt']}, by {report['reviewer']['name']}: {report['result']}",
        f"Rated: {agreement['rated']}. Least aggregate kappa that passes: {report['min_kappa']}",
    )
    aggregate = {"name": "aggregate", "kappa": agreement["aggregate"]}
    _table("Agreement", [_kappa(each) for each in (*dimensions, aggregate)])
    bands = [row for each in dimensions if each["kappa"]["pairs"] for row in _bands(each)]
    _table("Pairs, by the reviewer's band and the judge's", bands)
    _table("Disagreements", [_dispute(each) for each in report["disagreements"]])
    if not report["disagreements"]:
        _say("", "No disagreement.")


def _kappa(row: Answer) -> dict[str, object]:
    kappa = row["kappa"]
    value = "undefined" if kappa["value"] is None else kappa["value"]
    return {
        "dimension": row["name"],
        "kappa": f"{value}{' (indicative)' * row.get('indicative', False)}",
        "interval": _interval(kappa),
        **{name: kappa[name] for name in ("observed", "expected", "pairs")},
        **{name: row.get(name) for name in ("not_judged", "unscored")},
    }


def _bands(dimension: Answer) -> Iterator[dict[str, object]]:
    for band, counts in zip(BANDS, dimension["table"], strict=True):
        judges = {f"judge {name}": count for name, count in zip(BANDS, counts, strict=True)}
        yield {"dimension": dimension["name"], "reviewer": band, **judges}


def _dispute(row: Answer) -> dict[str, object]:
    shown = {name: row[name] for name in ("number", "dimension", "reviewer", "judge")}
    return shown | {name: (row["explained"] or {}).get(name) for name in ("cause", "habit", "note")}


def ratings(found: Answer) -> None:
    show({"criteria": found["questions"]}, as_json=False)
    left = [str(each["position"]) for each in found["places"] if not each["done"]]
    _say(f"Still to rate, {len(left)} of {len(found['places'])}: {' '.join(left)}".rstrip(": "))


def conversation(found: Answer) -> None:
    """Turns are numbered as findings cite them, and a text's later lines cannot pass for a turn."""
    for number, turn in enumerate(found["turns"]):
        about = [turn["tool"], turn["caller"] and f"called by {turn['caller']}"]
        speaker = ", ".join(filter(None, (turn["role"], *about)))
        _say(f"{number:>2} {speaker}: {turn['text']}")
    _say("")
    show({name: value for name, value in found.items() if name != "turns"}, as_json=False)
