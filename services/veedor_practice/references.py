"""The reference set in force: the shipped one, until the practice adopts its own."""

import asyncio
import os
from collections.abc import Mapping
from functools import lru_cache

from veedor.canonical import canonical, keyed
from veedor.conversation import Conversation
from veedor.errors import BadInput, require
from veedor.practice import acts
from veedor.practice.reference import Example, ReferenceSet, fingerprint
from veedor.rubric import Rubric
from veedor_practice.marking import is_mixed
from veedor_practice.member import Member, need
from veedor_redaction.api import Transcript, redact_batch

PAPER = 28
"""Conversations in an attempt: half of the shipped set's in one language."""


async def in_force(member: Member) -> ReferenceSet:
    if member.book.references:
        return await stored(member, member.book.references[-1].texts["set"])
    return await asyncio.to_thread(member.library.shipped)


async def stored(member: Member, reference: str) -> ReferenceSet:
    return _parsed(await (await member.vault()).get(reference))


async def by_name(member: Member, reference: str) -> Mapping[str, Example]:
    """A name is keyed, as it goes on the chain, and is the same in every set that has the words."""
    vault = await member.vault()
    return _named(await vault.get(reference), vault.salt)


async def brought_by(member: Member) -> set[str]:
    """The names of those whose labels the person has held, whoever has adopted them since."""
    own = (each.texts["set"] for each in member.book.references if each.by == member.id)
    return {name for reference in own for name in await by_name(member, reference)}


@lru_cache(maxsize=2)
def _named(body: bytes, salt: bytes) -> Mapping[str, Example]:
    examples = _parsed(body).examples
    return {keyed(salt, fingerprint(each.conversation).encode())[:16]: each for each in examples}


@lru_cache(maxsize=2)
def _parsed(body: bytes) -> ReferenceSet:
    return ReferenceSet.model_validate_json(body)


async def adopt(member: Member, given: ReferenceSet) -> None:
    """Take the practice's own agreed set in the place of the one in force."""
    need(member.steward, "not_steward")
    _check_rubric(given.rubric)
    ready = given.model_copy(update={"examples": await asyncio.to_thread(_redacted, given)})
    _check(ready)
    await member.act(acts.ReferenceAdopted(by=member.id, set=ready.used), set=canonical(ready))


def _redacted(given: ReferenceSet) -> tuple[Example, ...]:
    """Nothing is stored on its sender's word that it is anonymous. Only the turns are kept."""

    def redacted(number: int, example: Example) -> Example:
        bare = Conversation(id=str(number), turns=example.conversation.turns)
        transcript = Transcript(bare.to_bytes(), f"example {number}")
        (line,) = redact_batch([transcript], os.urandom(32), None).lines
        return example.model_copy(update={"conversation": Conversation.model_validate_json(line)})

    return tuple(redacted(*each) for each in enumerate(given.examples, 1))


def _check_rubric(rubric: Rubric) -> None:
    codes = [each.code for each in rubric.criteria]
    require(len(set(codes)) == len(codes), "rubric: two criteria have the same code")
    worded = all(each.title and each.statement and each.applies_when for each in rubric.criteria)
    require(worded, "rubric: a criterion needs a title, a statement and when it applies")
    try:
        canonical(rubric)
    except ValueError:
        raise BadInput("rubric: it holds a number that is too large") from None


def _check(given: ReferenceSet) -> None:
    size, codes = len(given.examples), {each.code for each in given.rubric.criteria}
    require(
        size >= 2 * PAPER,
        f"a reference set needs {2 * PAPER} conversations, so that a retry repeats none; "
        f"this has {size}",
    )
    first: dict[str, int] = {}
    for number, each in enumerate(given.examples, 1):
        same = first.setdefault(fingerprint(each.conversation), number)
        require(same == number, f"examples {same} and {number} are the same once redacted")
        require(each.conversation.has_agent_turn, f"example {number}: the AI agent has no turn")
        require(
            set(each.labels.violated) <= set(each.labels.applied) <= codes,
            f"example {number}: labels name criteria of the rubric, and a violated one applies",
        )
    require(
        is_mixed(given.examples, given.rubric),
        "for kappa to mean anything, the labels must put a sixth of the conversations outside "
        "the healthy band in some dimension, and leave a sixth healthy in all",
    )
