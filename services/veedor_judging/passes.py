"""One pass of the model over one conversation: which requests it takes, given their answers."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from veedor.conversation import Conversation
from veedor.exchanges import Exchange, Request
from veedor.facts import BY_FILE
from veedor.replies import Replies, failure_of
from veedor_judging import prompt
from veedor_judging.configure import Brief
from veedor_judging.costs import LIMITS, most_usage
from veedor_judging.parts import Part
from veedor_judging.providers import as_sent
from veedor_judging.providers.concessions import Concession, conceding, concession_for

Ask = Callable[[Request], Awaitable[Exchange]]

_MOST_HALVINGS = 6
_TOO_LONG = ("too_long", "prompt_cut")
_WORTH_ASKING_AGAIN = ("not_a_completion", "not_json", "incomplete", "off_schema")
_NOT_SENT = Exchange(parameters={}, duration_ms=0, status=None, body="", fault="too_long")


class Deferred(Exception):
    """Raised by an `Ask` whose answer is to come later, as one from a batch file does."""


async def make_pass(brief: Brief, conversation: Conversation, number: int, ask: Ask) -> Replies:
    """Before it raises Deferred, it has asked for all that does not depend on a missing answer."""
    making = _Making(brief, conversation, number, ask)
    whole = await making.judge(Part.whole(conversation), halvings=0, conceded=set())
    if whole and making.deferred:
        raise Deferred
    answers = making.answers if whole else {}
    shown = tuple(tuple(part.shown) for part in answers.values()) if len(answers) > 1 else ()
    return Replies(format=2, exchanges=tuple(making.exchanges), answers=tuple(answers), shown=shown)


@dataclass
class _Making:
    brief: Brief
    conversation: Conversation
    number: int
    ask: Ask
    exchanges: list[Exchange] = field(default_factory=list)
    answers: dict[int, Part] = field(default_factory=dict)
    deferred: bool = False

    async def judge(self, part: Part, halvings: int, conceded: set[Concession]) -> bool:
        """False at the first part that fails, since the others would be paid for in vain.

        A half keeps its concessions to itself, since the other may have been answered without them.
        """
        try:
            failure = await self._answer(part, conceded)
        except Deferred:
            self.deferred = True
            return True
        if failure is None:
            self.answers[len(self.exchanges) - 1] = part
            return True
        divisible = failure in _TOO_LONG and halvings < _MOST_HALVINGS
        halves = part.halves(self.conversation) if divisible else None
        if halves is None:
            return False
        for half in halves:
            if not await self.judge(half, halvings + 1, conceded.copy()):
                return False
        return True

    async def _answer(self, part: Part, conceded: set[Concession]) -> str | None:
        first = self._request(part, again=False)
        if not self._fits(first):
            self.exchanges.append(_NOT_SENT)
            return _NOT_SENT.fault
        failure = await self._exchange(first, conceded)
        if failure in _WORTH_ASKING_AGAIN:
            return await self._exchange(self._request(part, again=True), conceded)
        if failure == "cut_off" and self._fits(roomier := _with_more_room(first)):
            return await self._exchange(roomier, conceded)
        return failure

    async def _exchange(self, request: Request, conceded: set[Concession]) -> str | None:
        offered = conceding(conceded, as_sent(BY_FILE, request)) if conceded else request
        self.exchanges.append(exchange := await self.ask(offered))
        if (step := self._concession(offered, exchange)) and step not in conceded:
            conceded.add(step)
            return await self._exchange(request, conceded)
        return failure_of(exchange, self.brief.criteria)

    def _concession(self, offered: Request, exchange: Exchange) -> Concession | None:
        """A live client bargains within one exchange. By file, each step takes a round."""
        if not (self.brief.judge.by_file and exchange.fault == "rejected"):
            return None
        return concession_for(as_sent(BY_FILE, offered), exchange.body)

    def _request(self, part: Part, again: bool) -> Request:
        brief = self.brief
        fixed = brief.judge, brief.instructions, brief.criteria
        return prompt.request(*fixed, self.conversation, part.shown, self.number, again)

    def _fits(self, request: Request) -> bool:
        context = self.brief.judge.context
        return context is None or most_usage(request, with_schema=False).total <= context


def _with_more_room(request: Request) -> Request:
    """A model that thinks aloud spends its limit on that, and would do so on every retry."""
    return request | {name: 2 * int(str(request[name])) for name in LIMITS if name in request}
