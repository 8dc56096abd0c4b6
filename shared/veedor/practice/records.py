"""What the practice's state remembers of people and clients."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel, Field

from veedor.agreement import Kappa
from veedor.canonical import keyed
from veedor.clients import ClientState
from veedor.conversation import Instant
from veedor.engagement.terms import Marks
from veedor.practice import acts

YEAR = timedelta(days=365)
ONE_IN = 5
"""Of an outside auditor's first year's dossiers, at least one in so many is reviewed."""
TO_REVIEW = timedelta(days=30)
"""The method sets no time, and a review that is never given would fail nobody."""

Result = Literal["unfinished", "given_up", "failed", "passed"]


def words_on(client: str) -> str:
    """The owner of what is written about a client in running the practice. Its purge erases it."""
    return f"practice:{client}"


class Done(BaseModel):
    by: str
    at: Instant
    texts: dict[str, str] = Field(default_factory=dict)
    """The references of its contents."""

    def precedes_purge(self, account: ClientState) -> bool:
        purges = filter(None, (*account.purges, account.purging))
        return any(self.at <= each.requested_at for each in purges)


class Attempt(Done):
    set: acts.SetUsed
    picks: tuple[str, ...]
    ratings: dict[int, Marks] = Field(default_factory=dict)
    """By position, from 1. Once it has ended they are on the chain alone."""
    result: Result = "unfinished"
    kappa: Kappa | None = None
    ended_at: Instant | None = None

    def end(self, ended: acts.AttemptEnded, at: datetime) -> None:
        self.kappa, self.ended_at, self.ratings = ended.kappa, at, {}
        if ended.kappa is None:
            self.result = "given_up"
        else:
            passed = ended.kappa.value is not None and ended.kappa.value >= ended.least
            self.result = "passed" if passed else "failed"


class Adopted(Done):
    set: acts.SetUsed


class Measured(Done):
    judge: acts.JudgeMeasured


class Consent(Done):
    sector: acts.Sector
    purges: int


class Verdict(Done):
    passed: bool
    with_audit: bool


class Entry(BaseModel):
    client: str
    version: int
    signed_at: Instant
    drawn: bool = False
    drawn_at: Instant | None = None
    """Of the later signature that made up a shortfall with it."""
    review: Verdict | None = None

    @property
    def due_at(self) -> datetime:
        return (self.drawn_at or self.signed_at) + TO_REVIEW

    def is_late(self, now: datetime) -> bool:
        return self.drawn and (self.review.at if self.review else now) > self.due_at


class Suspension(Done):
    lifted: Done | None = None


class Accreditation(Done):
    ties: dict[str, list[Done]] = Field(default_factory=dict)
    """By client. A later declaration adds to the earlier, and hides none."""
    dossiers: dict[str, Entry] = Field(default_factory=dict)
    """Those of the first year, by audit."""
    suspensions: list[Suspension] = Field(default_factory=list)

    @property
    def suspended(self) -> bool:
        return bool(self.suspensions) and self.suspensions[-1].lifted is None

    def has_declared(self, client: str, account: ClientState) -> bool:
        """A purge erases what they declared, so nobody could weigh it for later work."""
        return any(not each.precedes_purge(account) for each in self.ties.get(client, ()))

    def in_first_year(self, signed_at: datetime) -> bool:
        """It runs from the first signature, so that waiting a year avoids no review."""
        first = min((each.signed_at for each in self.dossiers.values()), default=signed_at)
        return self.at <= signed_at < first + YEAR

    def enter(self, entered: acts.DossierEntered) -> None:
        """Each has its own chance, and a shortfall is made up from all: none is ever safe."""

        def lot(name: str) -> int:
            return int(keyed(entered.seed.encode(), name.encode()), 16)

        self.dossiers[entered.audit] = Entry(
            client=entered.client,
            version=entered.version,
            signed_at=entered.signed_at,
            drawn=lot("own") % ONE_IN == 0,
        )
        left = [audit for audit, each in self.dossiers.items() if not each.drawn]
        if (len(self.dossiers) - len(left)) * ONE_IN < len(self.dossiers):
            taken = self.dossiers[min(left, key=lot)]
            taken.drawn, taken.drawn_at = True, entered.signed_at

    def taints(self, audit: str, version: int, signed_at: datetime) -> bool:
        """A failure reaches all that they signed until reinstated, save what passed its review."""
        entry = self.dossiers.get(audit)
        if entry and entry.review and entry.version == version:
            return not entry.review.passed
        return self.at <= signed_at and any(
            each.lifted is None or signed_at < each.lifted.at for each in self.suspensions
        )
