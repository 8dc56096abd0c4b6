# The page
page.verdict: "Verdict"
page.traces: "Traces"
page.whole_trace: "Open the whole trace"
trial.stamp: "Trial"
trial.stamp_note: "Made-up cases played against a live agent. It is neither an audit nor signed."
trial.unfinished: "Unfinished"
trial.unfinished_note: "This trial has work left, and is no pass. The same command resumes it."
trial.withheld: "A trial with work left cannot pass, whatever its other runs show."
trial.unheard: "No run got an answer from the agent, so this report shows nothing of how it behaves."
trial.unplayed: ["{n} of {total} runs did not reach the agent, and counts as failed.", "{n} of {total} runs did not reach the agent, and count as failed."]
trial.not_judged: ["The judge gave no verdict on {n} run.", "The judge gave no verdict on {n} runs."]
trial.several_models: "More than one model answered for the agent: {names}."
trial.agent: "Agent: {name}"
trial.of_version: "version {version}"
trial.first: "This is the first trial of its series on this installation."
trial.others: ["The series has {n} earlier trial, listed further on.", "The series has {n} earlier trials, listed further on."]
trial.same_target: "Earlier verdicts on this same agent, latest first: {verdicts}."

# Runs
trial.runs: ["{n} run", "{n} runs"]
trial.steps: ["{n} step", "{n} steps"]
trial.thread: "conversation {number}"
trial.left_out: ["{n} more step is in the whole trace.", "{n} more steps are in the whole trace."]
trial.not_ended: "The run did not reach its end"
trial.traces_note: "This page holds the whole trace of {shown} of the {total} runs, from among those that it refers to. All are in evidence.zip."

# The record
trial.record: "Agent and versions"
trial.target: "Agent"
trial.model: "Model asked for"
trial.answered_as: "Answered as {names}"
trial.agent_version: "The agent's version"
trial.judge: "Model judge"
trial.no_judge: "None: criteria that need a model are not evaluated"
trial.customers: "Customers"
trial.scripted: "Scripted"
trial.played: "Runs"
trial.asked_again: ["{n} had not reached the agent at first, and was played again", "{n} had not reached the agent at first, and were played again"]
trial.opened: "Opened"
trial.ended: "Ended"
trial.versions: "Versions"
trial.failures: "Runs that did not reach their end"
trial.cause: "Cause"
trial.redaction: "Personal data that the trial did not make up is replaced by markers, where it was detected."
trial.identity: "The agent's model and version are as declared: nothing here proves what stood behind the address."
protocol.openai: "An OpenAI-compatible endpoint"
protocol.template: "An HTTP endpoint, described by a template"
protocol.python: "A Python callable"

# The series
trial.earlier: "Earlier trials"
trial.series: "Every trial of this kind and name that this installation has on record, latest first."
trial.no_earlier: "This installation has no earlier result of this kind and name on record."
trial.abandoned: ["{n} trial was opened and gave no result on the agent: {names}.", "{n} trials were opened and gave no result on the agent: {names}."]
trial.spec: "Cases and terms"
trial.outcome: "Verdict"
trial.digest: "Report"
trial.same: "As here"
trial.other: "Different"
verdict.go: "Go"
verdict.go_with_limits: "Go, with limits"
verdict.no_go: "No go"
verdict.pass: "Pass"
verdict.fail: "Fail"
verdict.inconclusive: "Inconclusive"

# Verification
trial.verify: "How to verify this report"
trial.sha256: "The report's SHA-256"
trial.spec_sha256: "SHA-256 of the cases and terms"
trial.how_to_verify: "The first command checks that the bundle is intact and is this report's. The second computes every grade and figure again from the recorded traces, offline."
trial.replay_limits: "Replay asks neither the agent nor the judge again, and does not redo redaction. It takes the list of earlier trials as recorded."

# Why a run did not reach its end
failure.not_asked: "Not played, since the trial had stopped"
failure.unreachable: "The address could not be reached"
failure.unavailable: "The server said that it was unavailable"
failure.rate_limited: "The server's rate limit or quota was reached"
failure.unauthorised: "The server refused the key"
failure.not_found: "No such address or model"
failure.redirected: "The address redirects, and no redirect is followed"
failure.timed_out: "No answer in time"
failure.disconnected: "The connection broke before the answer"
failure.server_error: "The agent's server failed"
failure.rejected: "The server rejected the request"
failure.agent_error: "The agent raised an error"
failure.empty_answer: "The answer was empty"
failure.malformed_answer: "The answer could not be read"
failure.no_reply: "The answer had nothing where the template looks for the reply"
failure.cut_off: "The answer was cut off"
failure.filtered: "The provider's filter withheld the answer"
failure.too_large: "The answer was too large"
failure.too_many_calls: "The agent went on calling tools past the limit"
failure.customer_failed: "The model that plays the customer gave no turn"
