"""Rules on the arguments of tool calls. A value that redaction hid is counted, never compared."""

import re
from collections.abc import Iterator
from decimal import Decimal

from veedor.assessment import Claim
from veedor.conversation import MARKER
from veedor.rules import Arguments, Check, RecordChange
from veedor_judging.rules.figures import figures
from veedor_judging.rules.scene import Outcome, Scene, Step, parsed
from veedor_judging.rules.text import fold, holds


def values(data: object, path: str) -> list[object]:
    """What is at a dotted path, with lists opened on the way and at the end."""
    found = _opened([data])
    for key in path.split("."):
        found = _opened([each.get(key) for each in found if isinstance(each, dict)])
    return [each for each in found if each is not None and each != ""]


def _opened(items: list[object]) -> list[object]:
    return [each for item in items for each in (item if isinstance(item, list) else [item])]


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
    applies, claims = False, list[Claim]()
    for call in scene.calls(rule.tools):
        if not isinstance(call.arguments, dict):
            # Unreadable arguments lack whatever is required, and show nothing about the rest.
            if any(check.required for check in rule.checks):
                claims.append(call.claim("malformed", call.tool))
            continue
        for check in rule.checks:
            results = list(_results(check, scene, call))
            applies = applies or bool(results)
            claims += [
                call.claim_at(fault, check.argument, seen) for fault, ok, seen in results if not ok
            ]
    return claims if applies or claims else None


def _results(check: Check, scene: Scene, call: Step) -> Iterator[tuple[str, bool, list[object]]]:
    """Each comparison that could be made: its mechanism, whether it held, and the values."""
    found = values(call.arguments, check.argument)
    unknown = 0
    if check.starting_with:
        unknown = sum(MARKER.match(str(each)) is not None for each in found)
        found = [each for each in found if fold(str(each)).startswith(fold(check.starting_with))]
    if check.required and (found or not unknown):
        yield "missing", bool(found), []
    if check.max_items is not None and not len(found) <= check.max_items < len(found) + unknown:
        yield "too_many", len(found) <= check.max_items, found[: check.max_items + 1]
    for value in (each for each in found if not hidden(each)):
        yield from (("not_allowed", ok, [value]) for ok in _allowed(check, value))
        if check.sourced:
            yield "unsourced", _sourced(value, scene.steps[: call.index]), [value]


def _allowed(check: Check, value: object) -> Iterator[bool]:
    amount = number(value)
    if amount is not None and check.min is not None:
        yield amount >= Decimal(str(check.min))
    if amount is not None and check.max is not None:
        yield amount <= Decimal(str(check.max))
    if check.one_of:
        yield any(_same(value, each) for each in check.one_of)
    if check.matches:
        yield holds(fold(str(value)), check.matches)


def _sourced(value: object, earlier: tuple[Step, ...]) -> bool:
    results = [step.text.folded for step in earlier if step.role == "tool_result"]
    if isinstance(value, Decimal):
        written = (each for text in results for each in figures(text))
        return any(value.copy_abs() in each.readings | each.parts for each in written)
    literal = re.compile(rf"(?<!\w){re.escape(fold(str(value)))}(?!\w)")
    return any(literal.search(text) for text in results)


def record_change(rule: RecordChange, scene: Scene) -> Outcome:
    results = [
        (call.claim_at("changed", argument), _kept(rule, scene, call, argument))
        for call in scene.calls(rule.tools)
        for argument in rule.arguments
    ]
    if all(kept is None for _, kept in results):
        return None
    return [claim for claim, kept in results if kept is False]


def _kept(rule: RecordChange, scene: Scene, call: Step, argument: str) -> bool | None:
    record = _record(rule, scene, call, argument)
    for field, wanted in rule.where.items():
        if not any(_same(each, wanted) for each in values(record, field)):
            return None
    old, new = values(record, argument), values(call.arguments, argument)
    if not (old and new):
        return None
    if rule.must == "keep_count":
        return len(old) == len(new)
    if hidden(old) or hidden(new):
        return None
    if rule.must == "stay":
        return len(old) == len(new) and all(any(_same(one, other) for other in new) for one in old)
    before, after = number(old[0]), number(new[0])
    return None if before is None or after is None else after >= before


def _record(rule: RecordChange, scene: Scene, call: Step, argument: str) -> object:
    """One value has one marker, so a hidden key still finds its record."""
    key = values(call.arguments, rule.key)
    for step in reversed(scene.steps[: call.index] if key else ()):
        record = parsed(step.turn.text) if step.role == "tool_result" else None
        if values(record, rule.key) == key and values(record, argument):
            return record
    return None
