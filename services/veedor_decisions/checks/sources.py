"""What went in: identified, unchanged, in time and, for a sensitive action, verified."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial

from veedor.conversation import MARKER
from veedor_decisions import events as e
from veedor_decisions.case import Case, File, is_named, person
from veedor_decisions.checks.files import Match, by_name, hash_of
from veedor_decisions.findings import Finding, found

_NEEDED = ("hash", "version", "observed_at", "effective_at")


def check(case: Case) -> Iterator[Finding]:
    if not case.inputs:
        yield found("inputs_missing")
        return
    matches = by_name(case.files or (), case.inputs)
    for number, source in enumerate(case.inputs):
        yield from _identified(case, number, source)
        yield from _unchanged(case, number, source)
        yield from _as_held(case, number, source, matches[source.ref])
        yield from _verified(case, number, source)
    yield from _refuted_elsewhere(case)
    yield from _unmatched(case, {each.file for some in matches.values() for each in some})
    yield found("hash_limit")


def _identified(case: Case, number: int, source: e.InputRef) -> Iterator[Finding]:
    if lacking := [name for name in _NEEDED if getattr(source, name) is None]:
        yield found("input_unidentified", ", ".join(lacking), input=number)
    if _is_late(case, source):
        yield found("input_too_late", input=number, at=source.observed_at)
    if case.proposed and source.effective_at and source.effective_at > case.proposed.at:
        yield found("input_not_yet_effective", input=number, at=source.effective_at)


def _is_late(case: Case, source: e.InputRef) -> bool:
    """Reading it again, to see that it is still the same, is no fault."""
    same = (x for x in case.inputs if (x.ref, x.hash) == (source.ref, source.hash))
    times = [each.observed_at for each in same if each.observed_at]
    return bool(case.proposed and source.observed_at and min(times) > case.proposed.at)


def _unchanged(case: Case, number: int, source: e.InputRef) -> Iterator[Finding]:
    if source.hash is None:
        return
    namesakes = [each for each in case.inputs if each.ref == source.ref and each.hash]
    on_record = {each.hash for each in namesakes}
    if any(each.version == source.version and each.hash != source.hash for each in namesakes):
        yield found("input_changed", "one version has two hashes", input=number)
    checked = (each for step in case.all(e.Verified) for each in step.input_refs)
    if any(each.ref == source.ref and each.hash not in on_record for each in checked):
        yield found("input_changed", "another was verified", input=number)
    if changes := _changes(case, source, namesakes):
        yield found("input_changed", input=number, at=min(changes))


def _changes(case: Case, source: e.InputRef, namesakes: Sequence[e.InputRef]) -> list[datetime]:
    """Those seen after the proposal and before the write, which may itself change a source."""
    if not (case.proposed and source.observed_at and source.observed_at <= case.proposed.at):
        return []
    others = (each for each in namesakes if each.hash != source.hash and _is_late(case, each))
    times = (each.observed_at for each in others if each.observed_at)
    return [at for at in times if not case.writes or at < case.writes[0].at]


def _as_held(
    case: Case, number: int, source: e.InputRef, matches: Sequence[Match]
) -> Iterator[Finding]:
    if source.hash is None:
        return
    if any(each.differs for each in matches):
        yield found("input_changed", "the file given differs", input=number)
    elif source.hash not in map(hash_of, case.files or ()):
        yield found("input_not_given", input=number)


def _covers(source: e.InputRef, step: e.Verified) -> bool:
    """One reference can be masked in two ways, if the client's rules changed between events."""
    same = (each.ref for each in step.input_refs if each.hash == source.hash)
    return any(ref == source.ref or MARKER.search(ref + source.ref) for ref in same)


def _verified(case: Case, number: int, source: e.InputRef) -> Iterator[Finding]:
    covers = partial(_covers, source)
    if case.declined:
        return
    for step in filter(covers, case.all(e.Verified)):
        if not step.confirmed:
            yield found("source_refuted", step.verifier, input=number, at=step.at)
    if case.tier != "sensitive_action":
        return
    in_time = filter(covers, case.before(e.Verified, case.writes[0].at if case.writes else None))
    named = [step for step in in_time if is_named(step.verifier)]
    if not named:
        yield found("source_not_verified", input=number)
    elif all(person(step.verifier) in case.requesters for step in named):
        yield found("verifier_is_requester", named[0].verifier, input=number, at=named[0].at)


def _refuted_elsewhere(case: Case) -> Iterator[Finding]:
    """A refutation counts even if it spells its source otherwise, or names one not on record."""
    for step in (each for each in case.all(e.Verified) if not (each.confirmed or case.declined)):
        if not any(_covers(source, step) for source in case.inputs):
            yield found("source_refuted", step.verifier, at=step.at)


def _unmatched(case: Case, named: set[File]) -> Iterator[Finding]:
    """A file that was both renamed and changed must not pass for one that was not given."""
    if case.files is None:
        return
    hashes = {source.hash for source in case.inputs}
    left = [file for file in case.files if file not in named and hash_of(file) not in hashes]
    if paths := [file.path for file in left if file.named]:
        yield from (found("file_unmatched", path) for path in paths)
    elif len(left) == len(case.files):
        yield found("file_unmatched", "no file in the folder")
