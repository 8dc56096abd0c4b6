"""A trial's failed run as a scenario of its own, which no change to its parent case can alter."""

from dataclasses import dataclass

from veedor.errors import require
from veedor.trials import RunPlayed
from veedor.yaml_files import Document, suggestion
from veedor_trials.handed_in import ReadinessReport
from veedor_trials.readiness.kind import KIND
from veedor_trials.readiness.references import Names
from veedor_trials.readiness.soundness import check_scenario
from veedor_trials.readiness.suite import Scenario
from veedor_trials.regressing.source import Evidence, Made
from veedor_trials.trace import Trace


@dataclass(frozen=True)
class Runs:
    evidence: Evidence
    report: ReadinessReport

    def failures(self) -> list[dict[str, object]]:
        return [
            {"which": run, "category": grade.category}
            for run, grade in self.report.content.results.runs.items()
            if grade.status == "failed"
        ]

    def make(self, which: str) -> Made:
        content, failed = self.report.content, [str(row["which"]) for row in self.failures()]
        run = next((each for each in failed if which in (each, each.rpartition("#")[0])), "")
        hint = suggestion(which, failed) or "; leave out WHICH and --out for their names"
        require(run, f"the trial has no failed run '{which}'{hint}")
        base = content.spec.scenario_of(run)
        origin = {
            "trial": content.ledger.chain,
            "report_sha256": self.report.sha256,
            "run": run,
            "category": content.results.runs[run].category,
            "agent_version": content.target.agent_version,
        }
        update = {
            "name": f"regression/{base.name}-{self.report.sha256[:6]}-{run.rpartition('#')[2]}",
            "origin": {key: value for key, value in origin.items() if value},
        }
        scenario = _scripted(base, self._trace(run)).model_copy(update=update)
        document = Document(run)
        check_scenario(Names(content.spec, document), (), scenario)
        causes = "; ".join(cause for _, cause in sorted(document.problems))
        require(not causes, f"the run {run} ended too soon to make a scenario: {causes}")
        return Made(
            scenario, (f"It uses the tools and the state of the suite {content.spec.name}.",)
        )

    def _trace(self, run: str) -> Trace:
        item = KIND.runs(self.report.content.spec).index(run)
        played = [event for event in self.evidence.latest_first(RunPlayed) if event.item == item]
        reached = played and played[0].fact(RunPlayed).stands
        require(reached, f"the run {run} never reached the agent, so it shows no fault of it")
        return self.evidence.read(played[0], "trace", Trace)


def _scripted(scenario: Scenario, trace: Trace) -> Scenario:
    """What a model said as the customer is said again word for word."""
    if not scenario.persona:
        return scenario
    said = [step.text for step in trace.steps if step.role == "customer" and not step.thread]
    script = (*scenario.customer, *filter(str.strip, said[len(scenario.customer) :]))
    return scenario.model_copy(update={"customer": script, "persona": None, "if_asked": None})
