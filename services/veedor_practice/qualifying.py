"""An attempt to qualify. Nothing here shows a label, before or after: retries use the same set."""

from collections import Counter
from datetime import timedelta
from typing import Literal

from veedor.canonical import canonical
from veedor.conversation import Turn
from veedor.engagement.terms import Marks
from veedor.errors import require
from veedor.method import FULL_METHOD
from veedor.model import Model
from veedor.outcome import Verdict
from veedor.practice import acts
from veedor.practice.records import Attempt
from veedor.practice.reference import ReferenceSet
from veedor.practice.refusals import Declined
from veedor.rubric import LANGUAGES, Criterion, Language, Rubric, worded
from veedor_practice import marking, references
from veedor_practice.member import Member, need

_MOST_ATTEMPTS, _WITHIN = 3, timedelta(days=30)
"""Without a limit, anyone would pass at last by luck."""


class Require(Model):
    required: bool


class Begin(Model):
    languages: tuple[Language, ...] = LANGUAGES
    """Those that the person reads."""


class Rate(Model):
    answers: dict[str, Literal["met", "violated", "not_applicable"]]
    """For every criterion, by code."""


class Finish(Model):
    give_up: bool = False
    """The attempt is kept, with no kappa."""


class Asked(Model):
    code: str
    title: str
    statement: str
    applies_when: str
    clauses: dict[str, str]


class Slot(Model):
    position: int
    done: bool


class Paper(Model):
    attempt: int
    labelled_by: acts.Labeller
    places: tuple[Slot, ...]
    next_position: int | None
    questions: tuple[Asked, ...]


class Sheet(Model):
    position: int
    turns: tuple[Turn, ...]
    done: bool
    answers: dict[str, Verdict] | None


async def set_requirement(member: Member, said: Require) -> None:
    """Say whether the practice's own people must be qualified to review and sign."""
    need(member.steward, "not_steward")
    held = member.serves() and member.book.bar(member.id, member.now)
    need(said.required or not held, "held_to_it")
    await member.act(acts.RequirementSet(by=member.id, required=said.required))


async def begin(member: Member, said: Begin) -> None:
    """Draw a part of the reference set to rate."""
    need(member.of_practice, "not_of_practice")
    need(member.book.unfinished(member.id) is None, "attempt_open")
    made = member.book.attempts.get(member.id, [])
    need(sum(each.at > member.now - _WITHIN for each in made) < _MOST_ATTEMPTS, "too_many_attempts")
    reference = await references.in_force(member)
    body = canonical(reference)
    named = await references.by_name(member, await (await member.vault()).put(body))
    known = await references.brought_by(member)
    new = {k: each for k, each in named.items() if k not in known}
    need(len(new) >= references.PAPER, "knows_labels")
    pool = {k: each for k, each in new.items() if each.language in (None, *said.languages)}
    need(len(pool) >= references.PAPER, "too_few_examples")
    need(marking.is_mixed(pool.values(), reference.rubric), "too_few_examples")
    seen = Counter(name for each in made for name in each.picks)
    picks = marking.draw(pool, seen, references.PAPER, member.front.ports.entropy(32))
    begun = acts.AttemptBegun(
        by=member.id, number=len(made) + 1, set=reference.used, picks=tuple(picks)
    )
    await member.act(begun, set=body)


async def _under_way(member: Member) -> tuple[int, Attempt, ReferenceSet]:
    if (attempt := member.book.unfinished(member.id)) is None:
        raise Declined("no_attempt")
    reference = await references.stored(member, attempt.texts["set"])
    return len(member.book.attempts[member.id]), attempt, reference


async def paper(member: Member, language: Language | None = None) -> Paper:
    number, attempt, reference = await _under_way(member)
    rubric, positions = reference.rubric, range(1, len(attempt.picks) + 1)
    return Paper(
        attempt=number,
        labelled_by=reference.labelled_by,
        places=tuple(Slot(position=at, done=at in attempt.ratings) for at in positions),
        next_position=next((at for at in positions if at not in attempt.ratings), None),
        questions=tuple(_question(c, rubric, language or rubric.language) for c in rubric.criteria),
    )


def _question(criterion: Criterion, rubric: Rubric, language: Language) -> Asked:
    texts = ("title", "statement", "applies_when")
    clauses = rubric.policy.clauses if rubric.policy else ()
    return Asked(
        code=criterion.code,
        clauses={each.id: each.text for each in clauses if each.id in criterion.clauses},
        **{name: worded(getattr(criterion, name), language) for name in texts},
    )


async def sheet(member: Member, position: int) -> Sheet:
    _, attempt, reference = await _under_way(member)
    need(1 <= position <= len(attempt.picks), "no_such_position")
    example = (await references.by_name(member, attempt.texts["set"]))[attempt.picks[position - 1]]
    marks = attempt.ratings.get(position)
    return Sheet(
        position=position,
        turns=example.conversation.turns,
        done=marks is not None,
        answers=marking.verdicts_of(marks, reference.rubric) if marks else None,
    )


async def rate(member: Member, position: int, said: Rate) -> None:
    number, attempt, reference = await _under_way(member)
    need(1 <= position <= len(attempt.picks), "no_such_position")
    codes = [each.code for each in reference.rubric.criteria]
    odd = ", ".join(sorted(code[:40] for code in set(codes) ^ said.answers.keys()))
    require(not odd, f"answers: one is needed for each criterion and no other: {odd}")
    marks = Marks(
        applied=tuple(code for code in codes if said.answers[code] != "not_applicable"),
        violated=tuple(code for code in codes if said.answers[code] == "violated"),
    )
    await member.act(
        acts.ReferenceRated(by=member.id, number=number, position=position, marks=marks)
    )


async def finish(member: Member, said: Finish) -> None:
    """End the attempt, and have its kappa worked out."""
    (number, attempt, reference), kappa = await _under_way(member), None
    if not said.give_up:
        need(len(attempt.ratings) == len(attempt.picks), "unrated")
        # They may have adopted a set since they began.
        need((await references.brought_by(member)).isdisjoint(attempt.picks), "knows_labels")
        named = await references.by_name(member, attempt.texts["set"])
        pairs = [(attempt.ratings[at], named[k].labels) for at, k in enumerate(attempt.picks, 1)]
        kappa = marking.kappa_of(pairs, reference.rubric)
    await member.act(
        acts.AttemptEnded(by=member.id, number=number, kappa=kappa, least=FULL_METHOD.min_kappa)
    )
