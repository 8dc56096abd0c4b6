"""A reconstruction for the terminal: the decision first, then the timeline, then the test."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from veedor.canonical import canonical
from veedor_decisions.envelope import Moment, Reconstruction
from veedor_decisions.events import Action
from veedor_decisions.findings import Finding
from veedor_decisions.reads import Summary
from veedor_decisions.register import Listing

_NEGATIVE = {"confirmed": "not confirmed", "agreed": "disagreed", "succeeded": "failed"}


def report(shown: Reconstruction) -> str:
    parts = {
        f"Decision {shown.envelope.decision_id}": _table(_first(shown)),
        "Reasons": _table((each.code, each.text) for each in shown.envelope.reason_codes),
        "Sources": _table(_sources(shown)),
        "Timeline, in UTC": _table(map(_moment, shown.timeline)),
        "Record": _table(_record(shown)),
        "Notes": _findings(shown, shown.notes),
        "Not checked": _findings(shown, shown.unchecked),
        "Gaps": _findings(shown, shown.gaps),
    }
    blocks = ["\n  ".join([title, *lines]) for title, lines in parts.items() if lines]
    return "\n\n".join([*blocks, _verdict(shown)])


def _first(shown: Reconstruction) -> Iterator[tuple[str, str | None]]:
    envelope = shown.envelope
    yield "Status", _spoken(shown.status)
    if shown.status == "erased":
        return
    policy = envelope.policy_id and f"{envelope.policy_id}, version {envelope.policy_version}"
    yield "Action", _action(envelope.proposed_action) if envelope.proposed_action else None
    yield "Object", envelope.object_ref
    yield "Tier", _spoken(shown.tier)
    yield "Requester", envelope.actor
    yield "Reviewer", envelope.reviewer
    yield "Approver", envelope.approver
    yield "Policy", policy
    yield "Model or rule", envelope.model_or_rule_version
    yield "Outcome", envelope.outcome_ref
    optional = {"Supersedes": envelope.supersedes, "Appeal": envelope.appeal_ref}
    yield from ((name, value) for name, value in optional.items() if value)


def _action(action: Action) -> str:
    given = (f"{name}={canonical(value).decode()}" for name, value in action.parameters.items())
    return " ".join([action.name, *given])


def _sources(shown: Reconstruction) -> Iterator[tuple[str | None, ...]]:
    changed = {gap.input for gap in shown.gaps if gap.code == "input_changed"}
    for number, source in enumerate(shown.envelope.input_refs):
        checked = "hash matches" if number in shown.files_checked else "hash not checked"
        version = f"version {source.version or '-'}"
        observed = f"observed {_time(source.observed_at) or '-'}"
        yield source.ref, version, observed, "CHANGED" if number in changed else checked


def _moment(moment: Moment) -> tuple[str | None, ...]:
    said = [word for name, word in _NEGATIVE.items() if moment.stated.get(name) is False]
    if own := moment.stated.get("to_state" if moment.event == "transition" else "result"):
        said.append(_spoken(own) or "")
    if expiry := moment.stated.get("expires_at"):
        said.append(f"valid until {_time(datetime.fromisoformat(expiry))}")
    event = ", ".join([moment.event, *said])
    recorded = f"recorded {_time(moment.recorded_at)}"
    return _time(moment.at), moment.evidence, event, moment.who, recorded


def _record(shown: Reconstruction) -> Iterator[tuple[str, str | None]]:
    record = shown.record
    links = "links intact, not authenticated" if record.intact else "DAMAGED"
    yield "Chain", f"{record.chain}, {record.length} events, {links}"
    yield "Envelope", f"sha256 {shown.sha256}"
    if shown.status != "erased":
        yield "Classification", shown.envelope.classification
    yield "Kept until", str(shown.keep_until or "-")
    yield "Earlier reads", str(len(shown.reads))


def _findings(shown: Reconstruction, findings: Sequence[Finding]) -> list[str]:
    lines = []
    for each in findings:
        source = None if each.input is None else shown.envelope.input_refs[each.input].ref
        about = "; ".join(filter(None, (source, each.detail, _time(each.at)))).replace("\n", " ")
        said = f"{each.code} [{each.evidence}]: {each.sentence}"
        lines.append(f"{said} ({about})" if about else said)
    return lines


def _verdict(shown: Reconstruction) -> str:
    gaps = f"Gaps: {len(shown.gaps)}." if shown.gaps else "No gap found."
    unchecked = f" Not checked: {len(shown.unchecked)}." if shown.unchecked else ""
    wanted = any(each.code == "input_not_given" for each in shown.unchecked)
    derived = shown.envelope.object_ref == shown.record.chain
    advice = " Give the sources with --inputs PATH." if wanted and not derived else ""
    return gaps + unchecked + advice


def row(summary: Summary) -> dict[str, object]:
    return {
        "decision": summary.decision_id,
        "opened": _time(summary.opened_at),
        "object": summary.object_ref,
        "action": summary.action,
        "status": summary.status,
        "approver": summary.approver,
        "gaps": list(summary.gaps),
    }


def entries(listed: Listing) -> list[dict[str, object]]:
    return [
        {
            "kind": each.terms.event,
            "version": " ".join(each.terms.subject),
            "owner": each.terms.owner,
            "from": _time(each.terms.in_force_from),
            "until": _time(each.terms.in_force_until),
            "state": each.state,
            "in force": "yes" if each.in_force else "no",
            "tests": len(each.terms.tests),
        }
        for versions in (listed.policies, listed.components)
        for each in versions
    ]


def _table(rows: Iterable[Sequence[str | None]]) -> list[str]:
    """A cell keeps to its line, so that no text can pass for a line of the report."""
    cells = [[" ".join((cell or "-").split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def _spoken(code: str | None) -> str | None:
    return code and code.replace("_", " ")


def _time(moment: datetime | None) -> str | None:
    return f"{moment:%Y-%m-%d %H:%M:%S}" if moment else None
