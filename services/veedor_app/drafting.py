"""Files to draft dossiers: one for each agent, channel and sub-period."""

import os
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager, aclosing, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from veedor import facts
from veedor.audit import state_of
from veedor.canonical import digest
from veedor.clients import LOCAL
from veedor.errors import require
from veedor.events import ConversationsRedacted
from veedor.method import METHOD
from veedor.ports import Judge, Ports
from veedor.rubric import Rubric
from veedor.settings import Settings
from veedor.store import Store
from veedor.vault import Vault, intake_of
from veedor_app import conduct
from veedor_app.cpu import one_thread
from veedor_app.embedded import Embedded
from veedor_app.finishing import Destination, Finished
from veedor_app.home import Home
from veedor_app.options import DraftOptions
from veedor_app.output import check_folder, folders_for, others_in
from veedor_app.reading import Batches, Reading
from veedor_app.spending import estimate_said
from veedor_app.wiring import NoJudge, ports_for, routes
from veedor_dossier.api import Dossier
from veedor_governance.opening import VERSIONS, Plan, Statement, chain_for, opened, rubric_and_judge
from veedor_judging import api as judging
from veedor_redaction.api import Transcript, TranscriptsRead, redact_transcripts
from veedor_sampling.api import Survey, Window, survey


@dataclass(frozen=True)
class Drafting:
    reading: Reading
    rubric: Rubric
    options: DraftOptions
    out: Path
    settings: Settings

    async def run(self) -> Finished:
        set_up = self._set_up()
        check_folder(self.out)
        home = Home.open(self.settings.home)
        async with home.store() as store, home.scratch() as intake, self._judge() as model:
            with one_thread() as cpu:
                ports = ports_for(store, intake, cpu, model)
                await self._take_in(ports)
                return await self._draft(await self._plans(set_up, ports), home, ports)

    def _judge(self) -> AbstractAsyncContextManager[Judge]:
        settings, options = self.settings, self.options
        if options.judge is None:
            return nullcontext(NoJudge())
        return judging.open_judge(settings.judge_key, options.concurrency, settings.judge_timeout)

    def _set_up(self) -> list[Statement]:
        if self.options.judge and not self.rubric.model_criteria:
            self.reading.progress.note("The rubric has rules alone, so no model is asked.")
        return rubric_and_judge(self.rubric, self.options.judge)

    async def _take_in(self, ports: Ports) -> None:
        await Vault.create(ports.intake.contents, intake_of(LOCAL), os.urandom(32))
        runner = Embedded(routes(concurrency=1), ports)
        async with self.reading.started() as (cpu, raw):
            await runner.run(self._redact(raw, runner, replace(ports, cpu=cpu), 2 * cpu.count))
        clashes = await ports.intake.population.clashes(LOCAL)
        for first, second in clashes:
            self.reading.reject_clash(first.place, second.place)
        # Every version goes, or the order of the input would choose among them.
        await ports.intake.population.remove(LOCAL, [first.key for first, _ in clashes])

    async def _redact(self, raw: Batches, runner: Embedded, ports: Ports, window: int) -> None:
        async def redacted(batch: list[Transcript]) -> list[ConversationsRedacted]:
            read = TranscriptsRead(LOCAL, batch, self.reading.redaction)
            return await redact_transcripts([read], ports)

        async with aclosing(self.reading.each_batch(raw, redacted, window)) as batches:
            async for events in batches:
                await runner.publish(events)

    async def _plans(self, set_up: Sequence[Statement], ports: Ports) -> dict[Path, Plan]:
        found = await self._survey(ports)
        folders = folders_for(found.scopes, self.out)
        for folder in folders.values():
            check_folder(folder)
        for stale in others_in(self.out, folders.values()):
            self.reading.progress.note(f"Note: {stale} is from another run, and stays as it is.")
        closing = facts.ClosingRequested(
            repeats=await ports.intake.population.repeats(LOCAL),
            skipped=self.reading.skipped,
            declared_total=self.options.declared_total,
            unanswered=found.unanswered if len(folders) == 1 else 0,
        )
        language, plans = self.options.lang or self.rubric.language, {}
        for scope, population in found.scopes.items():
            first = self._opened(self.options.client, scope)
            opening = [first, *set_up, (closing, {})]
            # What is only printed, such as the client's name, gives a sibling of the same work.
            asked = [self._opened(None, scope), *set_up]
            work = await _unpurged_work(population, asked, ports.store)
            chain = f"{work}-{digest([first[0], closing])[:8]}"
            plans[folders[scope]] = Plan(LOCAL, chain, opening, language)
        return plans

    def _opened(self, client_name: str | None, scope: facts.Scope) -> Statement:
        fact, contents = opened(client_name, "files", scope, self.options.seed)
        if self.reading.redaction is None:
            return fact, contents
        versions = VERSIONS | {"client_rules": digest(self.reading.redaction)}
        return fact.model_copy(update={"versions": versions}), contents

    async def _survey(self, ports: Ports) -> Survey:
        options = self.options
        window = Window(self.reading.options.timezone, options.first_day, options.last_day)
        found = await survey(ports.intake.population, LOCAL, window, METHOD)
        dates = " between those dates" if options.first_day or options.last_day else ""
        require(found.scopes, f"nothing to audit: no conversation{dates} has a turn by the agent")
        require(
            options.declared_total is None or len(found.scopes) == 1,
            f"--declared-total is for one audit, and this input makes {len(found.scopes)}",
        )
        if found.outside:
            self.reading.progress.note(f"Conversations outside the dates: {found.outside:,}")
        if found.unanswered and len(found.scopes) > 1:
            why = "no turn by the agent under their agent, channel and period"
            self.reading.progress.note(f"Conversations in no audit ({why}): {found.unanswered:,}")
        return found

    async def _draft(self, plans: Mapping[Path, Plan], home: Home, ports: Ports) -> Finished:
        """Every sample is drawn first, so that the estimate and the budget cover them all."""
        options, progress = self.options, self.reading.progress
        chains = [plan.chain for plan in plans.values()]
        destinations = [Destination(plan.chain, folder) for folder, plan in plans.items()]
        for plan, destination in zip(plans.values(), destinations, strict=True):
            async with destination.lock(home, progress):
                await self._draw(plan, destination, ports)
        estimate = judging.Estimate.of(await _waiting(chains, ports))
        if options.estimate_only:
            return Finished(estimate)
        if estimate.requests:
            progress.note(estimate_said(estimate, options.budget.prices))
        if options.budget.limits:
            purse = judging.BudgetedPurse(options.budget, ports.store.ledger, chains)
            ports = replace(ports, purse=purse)
        ended = [(each.folder, await self._finish(each, home, ports)) for each in destinations]
        drafts = [(folder, dossier) for folder, dossier in ended if dossier]
        return Finished(estimate, drafts, len(await _waiting(chains, ports)))

    async def _draw(self, plan: Plan, destination: Destination, ports: Ports) -> None:
        for chain in await ports.store.ledger.chains(LOCAL):
            if chain.startswith(destination.work) and chain != plan.chain:
                await judging.share_replies(ports.store.contents, chain, plan.chain)
        await conduct.draw(plan, ports, self.reading.progress)

    async def _finish(self, destination: Destination, home: Home, ports: Ports) -> Dossier | None:
        options, progress, pending = self.options, self.reading.progress, ports.store.pending
        by_file = options.judge and options.judge.by_file
        await (destination.remember(pending) if by_file else destination.forget(pending))
        async with destination.lock(home, progress):
            return await destination.finish(home, ports, options.concurrency, progress)


async def _waiting(chains: Sequence[str], ports: Ports) -> list[judging.Waiting]:
    return [each for chain in chains for each in await judging.waiting_in(chain, ports)]


async def _unpurged_work(population: str, asked: Sequence[Statement], store: Store) -> str:
    """A purged chain takes no more events, so the same work is then done under another name."""
    chains, work = await store.ledger.chains(LOCAL), chain_for("audit", population, asked)
    while any([(await state_of(store, c)).purged for c in chains if c.startswith(work)]):
        work = chain_for("audit", work, asked)
    return work
