"""Files to draft dossiers: one for each agent, channel and sub-period."""

import os
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace
from pathlib import Path

from veedor import facts
from veedor.canonical import canonical, digest, sha256
from veedor.events import ConversationsRedacted
from veedor.method import METHOD
from veedor.ports import Ports
from veedor.rubric import Rubric
from veedor.settings import Settings
from veedor.vault import Vault, intake_of
from veedor_app.conduct import Plan, Statement, conduct
from veedor_app.cpu import one_thread
from veedor_app.embedded import Embedded
from veedor_app.home import Home
from veedor_app.options import DraftOptions, require
from veedor_app.output import check_folder, folders_for, write_folder
from veedor_app.reading import Reading
from veedor_app.wiring import VERSIONS, ports_for, routes
from veedor_dossier.api import Dossier
from veedor_judging import api as judging
from veedor_redaction.api import Transcript, TranscriptsRead, redact_transcripts
from veedor_sampling.api import Window, survey

CLIENT = "local"
"""A draft is a self-check, so its client is whoever owns the home."""


@dataclass(frozen=True)
class Drafting:
    reading: Reading
    rubric: Rubric
    options: DraftOptions
    out: Path
    settings: Settings

    async def run(self) -> list[tuple[Path, Dossier]]:
        set_up = self._set_up()
        check_folder(self.out)
        home, settings = Home.open(self.settings.home), self.settings
        judge = judging.open_judge(
            settings.judge_key, self.options.concurrency, settings.judge_timeout
        )
        async with home.store() as store, home.scratch() as intake, judge as model:
            with one_thread() as cpu:
                ports = ports_for(store, intake, cpu, model)
                await self._take_in(ports)
                plans = await self._plans(set_up, ports)
                return [
                    (at, await self._draft(plan, at, home, ports)) for at, plan in plans.items()
                ]

    def _set_up(self) -> list[Statement]:
        frozen = canonical(self.rubric)
        statements: list[Statement] = [
            (facts.RubricFrozen(sha256=sha256(frozen)), {"rubric": frozen})
        ]
        if self.options.judge_url is not None and self.options.judge_model is not None:
            judge, prompt = judging.configure(
                self.options.judge_url, self.options.judge_model, self.rubric
            )
            if self.rubric.model_criteria:
                statements.append((judge, {"prompt": prompt}))
            else:
                self.reading.progress.note("The rubric has rules alone, so no model is asked.")
        return statements

    async def _take_in(self, ports: Ports) -> None:
        await Vault.create(ports.intake.contents, intake_of(CLIENT), os.urandom(32))
        runner = Embedded(routes(concurrency=1), ports)
        with self.reading.workers() as cpu:
            await runner.run(self._redact(runner, replace(ports, cpu=cpu), window=2 * cpu.count))
        clashes = await ports.intake.population.clashes(CLIENT)
        for first, second in clashes:
            self.reading.reject_clash(first.place, second.place)
        # Every version goes, or the order of the input would choose among them.
        await ports.intake.population.remove(CLIENT, [first.key for first, _ in clashes])

    async def _redact(self, runner: Embedded, ports: Ports, window: int) -> None:
        async def redacted(batch: list[Transcript]) -> list[ConversationsRedacted]:
            return await redact_transcripts([TranscriptsRead(CLIENT, batch)], ports)

        async with aclosing(self.reading.each_batch(redacted, window)) as batches:
            async for events in batches:
                await runner.publish(events)

    async def _plans(self, set_up: Sequence[Statement], ports: Ports) -> dict[Path, Plan]:
        scopes = await self._scopes(ports)
        folders = folders_for(scopes, self.out)
        for folder in folders.values():
            check_folder(folder)
        closing = facts.ClosingRequested(
            repeats=await ports.intake.population.repeats(CLIENT),
            skipped=self.reading.skipped,
            declared_total=self.options.declared_total,
        )
        return {
            folders[scope]: self._plan([(self._opened(scope), {}), *set_up, (closing, {})], state)
            for scope, state in scopes.items()
        }

    async def _scopes(self, ports: Ports) -> dict[facts.Scope, str]:
        options = self.options
        window = Window(self.reading.options.timezone, options.first_day, options.last_day)
        found = await survey(ports.intake.population, CLIENT, window, METHOD)
        dates = " between those dates" if options.first_day or options.last_day else ""
        require(found.scopes, f"nothing to audit: no conversation{dates} has a turn by the agent")
        require(
            options.declared_total is None or len(found.scopes) == 1,
            f"--declared-total is for one audit, and this input makes {len(found.scopes)}",
        )
        if found.left_out:
            why = "outside the dates, or in a period with no turn by the agent"
            self.reading.progress.note(f"Conversations in no audit ({why}): {found.left_out:,}")
        return found.scopes

    def _opened(self, scope: facts.Scope) -> facts.AuditOpened:
        return facts.AuditOpened(
            client_name=self.options.client,
            scope=scope,
            method=METHOD,
            seed=self.options.seed or METHOD.draft_seed,
            versions=VERSIONS,
        )

    def _plan(self, opening: Sequence[Statement], population: str) -> Plan:
        """The same work gets the same chain, and so resumes; any change starts a new one."""
        chain = f"audit-{digest([population, [fact for fact, _ in opening]])[:24]}"
        return Plan(CLIENT, chain, opening, self.options.lang or self.rubric.language)

    async def _draft(self, plan: Plan, folder: Path, home: Home, ports: Ports) -> Dossier:
        progress = self.reading.progress
        async with home.lock(plan.chain, progress):
            await conduct(plan, ports, self.options.concurrency, progress)
            progress.show("Writing the dossier", 0, 0)
            async with home.lock(_lock_name(folder), progress):
                return await write_folder(ports.store, plan.chain, folder)


def _lock_name(folder: Path) -> str:
    return f"out-{sha256(os.fsencode(folder.resolve()))[:24]}"
