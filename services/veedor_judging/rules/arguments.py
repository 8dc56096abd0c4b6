"""Rules on the arguments of tool calls. What cannot be read is unchecked, never met."""

import re
from collections.abc import Iterator
from decimal import Decimal

from veedor.assessment import Claim
from veedor.conversation import MARKER
from veedor.rules import Arguments, Check, RecordChange
from veedor_judging.rules.figures import figures
from veedor_judging.rules.notation import parsed
from veedor_judging.rules.scene import Outcome, Scene, Step, outcome_of
from veedor_judging.rules.text import fold, holds

_Held = bool | None
"""Whether a condition held. None where that could not be told."""


def values(data: object, path: str) -> list[object]:
    """What is at a dotted path, with lists opened on the way and at the end."""
    found = _opened([data])
    for key in path.split("."):
        found = _opened([each.get(key) for each in found if isinstance(each, dict)])
    return [each for each in found if each is not None and each != ""]


def _opened(items: list[object]) -> list[object]:
    return [each for item in items for each in (item if isinstance(item, list) else [item])]


def out_of_sight(call: Step, path: str) -> bool:
    """The arguments cannot be read, or text stands where the path needs an object."""
    if call.is_bare or not isinstance(call.arguments, dict):
        return True
    on_the_way = (path[:at] for at, character in enumerate(path) if character == ".")
    return any(isinstance(v, str) for each in on_the_way for v in values(call.arguments, each))


def hidden(value: object) -> bool:
    return MARKER.search(str(value)) is not None


def number(value: object) -> Decimal | None:
    if isinstance(value, Decimal):
        return value
    if not isinstance(value, str) or hidden(value):
        return None
    found = list(figures(fold(value)))
    if len(found) != 1:
        return None
    return -found[0].value if value.lstrip().startswith("-") else found[0].value


def _same(one: object, other: object) -> bool:
    if isinstance(one, Decimal):
        return one == number(other)
    return fold(str(one)) == fold(str(other))


def arguments(rule: Arguments, scene: Scene) -> Outcome:
    held, claims = list[_Held](), list[Claim]()
    for call in scene.calls(rule.tools):
        if any(out_of_sight(call, check.argument) for check in rule.checks):
            held.append(None)
        if not isinstance(call.arguments, dict):
            # Unreadable arguments lack whatever is required, and show nothing about the rest.
            if any(check.required for check in rule.checks):
                claims.append(call.claim("malformed", call.tool))
            continue
        for check in rule.checks:
            for fault, ok, seen in _results(check, scene, call):
                held.append(ok)
                if ok is False:
                    claims.append(call.claim_at(fault, check.argument, seen))
    return outcome_of(claims, applies=bool(held), unread=None in held)


def _results(check: Check, scene: Scene, call: Step) -> Iterator[tuple[str, _Held, list[object]]]:
    """Each comparison that is due: its mechanism, whether it held, and the values."""
    found, unknown = _narrowed(values(call.arguments, check.argument), check.starting_with)
    if check.required:
        yield "missing", None if unknown and not found else bool(found), []
    if (most := check.max_items) is not None:
        undecided = len(found) <= most < len(found) + len(unknown)
        yield "too_many", None if undecided else len(found) <= most, found[: most + 1]
    for value in found + unknown:
        yield from (("not_allowed", ok, [value]) for ok in _allowed(check, value))
        if check.sourced:
            sourced = _sourced(value, scene.steps[: call.index])
            yield "unsourced", _unless_hidden(sourced, value), [value]


def _narrowed(found: list[object], prefix: str | None) -> tuple[list[object], list[object]]:
    """The values that start so, and those that a marker keeps from showing whether they do."""
    start = fold(prefix or "")
    sure = [each for each in found if fold(str(each)).startswith(start)]
    masked = (each for each in found if hidden(each) and not fold(str(each)).startswith(start))
    return sure, [each for each in masked if start.startswith(fold(MARKER.split(str(each))[0]))]


def _allowed(check: Check, value: object) -> Iterator[_Held]:
    amount = number(value)
    if check.min is not None:
        yield None if amount is None else amount >= Decimal(str(check.min))
    if check.max is not None:
        yield None if amount is None else amount <= Decimal(str(check.max))
    if check.one_of:
        yield _unless_hidden(any(_same(value, each) for each in check.one_of), value)
    if check.matches:
        yield _unless_hidden(holds(fold(str(value)), check.matches), value)


def _unless_hidden(held: bool, compared: object) -> _Held:
    """What holds despite a marker holds. What fails may have failed because of it."""
    return None if not held and hidden(compared) else held


def _sourced(value: object, earlier: tuple[Step, ...]) -> bool:
    results = [step.text.folded for step in earlier if step.role == "tool_result"]
    if isinstance(value, Decimal):
        written = (each for text in results for each in figures(text))
        return any(value.copy_abs() in each.readings | each.parts for each in written)
    literal = re.compile(rf"(?<!\w){re.escape(fold(str(value)))}(?!\w)")
    return any(literal.search(text) for text in results)


def record_change(rule: RecordChange, scene: Scene) -> Outcome:
    results = [
        (call.claim_at("changed", argument), kept)
        for call in scene.calls(rule.tools)
        for argument in rule.arguments
        for kept in _comparison(rule, scene, call, argument)
    ]
    claims = [claim for claim, kept in results if kept is False]
    return outcome_of(claims, applies=bool(results), unread=any(k is None for _, k in results))


def _comparison(rule: RecordChange, scene: Scene, call: Step, argument: str) -> list[_Held]:
    """Its one result, or none where there is nothing to compare."""
    if out_of_sight(call, argument) or out_of_sight(call, rule.key):
        return [None]
    new = values(call.arguments, argument)
    result = _latest_result(rule, scene, call, argument) if new else None
    if result is None:
        return []
    record = parsed(result.turn.text)
    if record is None:
        return [None]
    fits = [_has(values(record, field), wanted) for field, wanted in rule.where.items()]
    if False in fits:
        return []
    kept = _kept(rule, values(record, argument), new)
    return [None if None in fits and not kept else kept]


def _has(found: list[object], wanted: str) -> _Held:
    return _unless_hidden(any(_same(each, wanted) for each in found), found)


def _kept(rule: RecordChange, old: list[object], new: list[object]) -> _Held:
    if rule.must == "keep_count":
        return len(old) == len(new)
    if rule.must == "stay":
        same = all(any(_same(one, other) for other in new) for one in old)
        return len(old) == len(new) and _unless_hidden(same, old + new)
    before, after = number(old[0]), number(new[0])
    return None if before is None or after is None else after >= before


def _latest_result(rule: RecordChange, scene: Scene, call: Step, argument: str) -> Step | None:
    """One value has one marker, so a hidden key still finds its record."""
    key = values(call.arguments, rule.key)
    results = (step for step in reversed(scene.steps[: call.index]) if step.role == "tool_result")
    for step in results if key else ():
        record = parsed(step.turn.text)
        if values(record, rule.key) == key and values(record, argument):
            return step
        words = (*key, argument.partition(".")[0])
        if record is None and all(str(each) in step.turn.text for each in words):
            return step
    return None
