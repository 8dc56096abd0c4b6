"""Where the practice and its people stand, as far as the person who asks may know."""

from veedor.conversation import Instant
from veedor.method import FULL_METHOD
from veedor.model import Model
from veedor.practice.acts import SetUsed
from veedor.practice.book import Bar
from veedor.roles import AUDITORS
from veedor_practice import accreditation, corpus, drift
from veedor_practice.member import Member


class Reviewer(Model):
    person: str
    name: str
    qualified: bool
    qualified_until: Instant | None
    barred: Bar | None
    """Why they may not review or sign now."""
    attempts: tuple[drift.AttemptMade, ...]


class PracticeStanding(Model):
    required: bool
    """Whether the practice's own people must be qualified. Outside auditors always must."""
    set_by: str | None
    least_kappa: float
    own_reference: SetUsed | None
    """Null for the shipped set, which is model-labelled."""
    you: Reviewer
    people: tuple[Reviewer, ...]
    """For an administrator or a method owner."""
    judges: tuple[drift.Measurement, ...]
    outsiders: tuple[accreditation.Outsider, ...]
    consents: tuple[corpus.Consenting, ...]


async def standing(member: Member) -> PracticeStanding:
    book, inside = member.book, member.of_practice
    return PracticeStanding(
        required=book.required,
        set_by=member.name_of(book.requirement.by) if book.requirement and inside else None,
        least_kappa=FULL_METHOD.min_kappa,
        own_reference=book.references[-1].set if book.references else None,
        you=_reviewer(member, member.id),
        people=tuple(_reviewer(member, each) for each in _staff(member)),
        judges=drift.of_judges(member) if inside else (),
        outsiders=await accreditation.outsiders(member) if inside else (),
        consents=await corpus.consents(member),
    )


def _staff(member: Member) -> list[str]:
    known = {*member.book.attempts, *member.book.accredited}
    everyone = sorted(member.state.people) if member.steward else ()
    return [each for each in everyone if each in known or member.serves(AUDITORS, each)]


def _reviewer(member: Member, person: str) -> Reviewer:
    until = member.book.qualified_until(person)
    subject = person in member.book.accredited or member.serves(person=person)
    return Reviewer(
        person=person,
        name=member.name_of(person),
        qualified=until is not None and member.now < until,
        qualified_until=until,
        barred=member.book.bar(person, member.now) if subject else None,
        attempts=drift.of_person(member.book.attempts.get(person, [])),
    )
