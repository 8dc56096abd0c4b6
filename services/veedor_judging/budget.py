"""A ceiling on what a model may cost. A request goes only if its worst case stays under it."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Self

from veedor import facts
from veedor.errors import require
from veedor.events import Event
from veedor.exchanges import Exchange, Request
from veedor.settings import Settings
from veedor.store import Ledger, read_events
from veedor_judging.costs import Prices, Usage, most_usage, tokens_in, used_by
from veedor_judging.providers import as_sent

_REFUSED = Exchange(parameters={}, duration_ms=0, status=None, body="", fault="over_budget")
_ENDED = [facts.PassAnswered.TYPE, facts.PassFailed.TYPE]
_SECONDS_BETWEEN_READS = 2


@dataclass(frozen=True)
class Budget:
    prices: Prices | None = None
    money: float | None = None
    tokens: int | None = None

    @classmethod
    def given(cls, price: str | None, money: float | None, tokens: int | None) -> Self:
        return cls._named(price, money, tokens, "--judge-price", "--budget", "--budget-tokens")

    @classmethod
    def of(cls, settings: Settings) -> Self:
        names = (f"VEEDOR_JUDGE_{each}" for each in ("PRICE", "BUDGET", "BUDGET_TOKENS"))
        money, tokens = settings.judge_budget, settings.judge_budget_tokens
        return cls._named(settings.judge_price, money, tokens, *names)

    @classmethod
    def _named(
        cls, price: str | None, money: float | None, tokens: int | None, *names: str
    ) -> Self:
        require(money is None or 0 <= money < math.inf, f"{names[1]} takes an amount")
        require(money is None or price is not None, f"{names[1]} needs {names[0]}")
        require(tokens is None or tokens >= 0, f"{names[2]} takes a count")
        return cls(None if price is None else Prices.parse(price, names[0]), money, tokens)

    @property
    def limits(self) -> bool:
        return self.money is not None or self.tokens is not None

    def allows(self, usage: Usage) -> bool:
        if self.tokens is not None and usage.total > self.tokens:
            return False
        return self.money is None or self.prices is None or self.prices.cost(usage) <= self.money


@dataclass
class _Account:
    chains: Sequence[str]
    charges: dict[str, Usage] = field(default_factory=dict)
    """By the event that asked for the pass."""
    held: list[Usage] = field(default_factory=list)
    changed: asyncio.Condition = field(default_factory=asyncio.Condition)
    read_at: float = -math.inf
    more_room: int | None = None
    """What a server's refusal adds to an answer's limit. None until it has answered."""

    async def read(self, ledger: Ledger) -> None:
        """What earlier runs spent, and other replicas."""
        if time.monotonic() - self.read_at < _SECONDS_BETWEEN_READS:
            return
        for chain in self.chains:
            for event in await read_events(ledger, chain, types=_ENDED):
                said = event.data
                recorded = Usage(int(str(said["input_tokens"])), int(str(said["output_tokens"])))
                known = self.charges.get(str(event.cause), Usage())
                self.charges[str(event.cause)] = max(known, recorded, key=lambda each: each.total)
        self.read_at = time.monotonic()

    def with_held(self, more: Usage) -> Usage:
        return sum([*self.charges.values(), *self.held], more)


class BudgetedPurse:
    def __init__(self, budget: Budget, ledger: Ledger, together: Sequence[str] = ()) -> None:
        """The chains in `together` share the budget. Any other has it to itself."""
        self._budget, self._ledger = budget, ledger
        self._accounts = dict.fromkeys(together, _Account(together))

    async def pay(
        self, cause: Event, endpoint: str, request: Request, ask: Callable[[], Awaitable[Exchange]]
    ) -> Exchange:
        account = self._accounts.setdefault(cause.chain, _Account([cause.chain]))
        asked = most_usage(as_sent(endpoint, request))
        if not (worst := await self._hold(account, asked)):
            return _REFUSED
        charge = worst
        try:
            exchange = await ask()
            if exchange.status == 200:
                more = most_usage(exchange.parameters).output_tokens - asked.output_tokens
                account.more_room = max(account.more_room or 0, more)
            # A reply that came too late may have cost as much as any.
            charge = _charge(exchange, worst) + worst.times(exchange.late)
            return exchange
        finally:
            account.held.remove(worst)
            account.charges[cause.id] = account.charges.get(cause.id, Usage()) + charge
            async with account.changed:
                account.changed.notify_all()

    async def _hold(self, account: _Account, asked: Usage) -> Usage | None:
        """Those in flight mostly cost less than was held for them, so they are waited for.

        Requests go one at a time until an answer has shown what limit is really sent.
        """
        async with account.changed:
            await account.read(self._ledger)
            while True:
                worst = asked + Usage(0, account.more_room or 0)
                may_go = account.more_room is not None or not account.held
                if may_go and self._budget.allows(account.with_held(worst)):
                    account.held.append(worst)
                    return worst
                if not account.held:
                    return None
                await account.changed.wait()


def _charge(exchange: Exchange, worst: Usage) -> Usage:
    """A server that counts no tokens is not thereby free."""
    if (counted := used_by([exchange])).total:
        return counted
    answered = exchange.status == 200
    return Usage(worst.input_tokens, tokens_in(exchange.body)) if answered else Usage()
