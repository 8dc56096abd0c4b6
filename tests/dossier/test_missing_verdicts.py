"""Whole audits in which a verdict is missing for a reason that could hide a fault."""

from tests.support.chats import RUBRIC, RUDE, chat
from tests.support.judge import completion, fair

LIMIT = (
    RUBRIC.partition("criteria:")[0]
    + """criteria:
  - code: LIMIT
    title: Transfers stay within the limit
    clauses: ["1"]
    rule: {kind: amount_limit, max: 1000, tools: transferir, argument: valor}
"""
)


def note(content, section, code):
    return next(each["text"] for each in content[section] if each["code"] == code)


def test_a_grave_finding_whose_repeats_fail_keeps_the_cover_from_healthy(desk, judge):
    def first_pass_only(request):
        rude = any(RUDE in turn["text"] for turn in request.turns)
        return (
            completion("", finish="length") if rude and request.body["seed"] > 1 else fair(request)
        )

    desk.chats([chat(n) for n in range(1, 40) if n == 5 or (n % 4 and n % 5)])
    judge.answer = first_pass_only
    printed = " ".join(desk.audit(*judge.options, status=3).stdout.split())
    content = desk.content()
    assert (content["overall"]["score"], content["overall"]["band"]) == (100, "incomplete")
    assert [gap for each in content["dimensions"] for gap in each["gaps"]] == ["unconfirmed"]
    assert "(conversations: 1)" in note(content, "cannot_claim", "unconfirmed")
    assert "could not be confirmed: 1." in note(content, "limitations", "unconfirmed")
    assert "In 1, a pass proved a violation that could not be confirmed" in printed


def test_calls_that_cannot_be_read_make_an_audit_incomplete_and_leave_its_exit_status(desk):
    calls = ["transferir(valor=900)"] * 8 + ['transferir {"valor": 90'] * 2
    desk.chats([chat(n, turns=[{"role": "tool_call", "text": c}]) for n, c in enumerate(calls)])
    (desk.folder / "rubric.yaml").write_text(LIMIT, encoding="utf-8")
    desk.audit(status=0)
    content = desk.content()
    (rate,) = content["rates"]
    assert (rate["applicable"], rate["unchecked"], content["judging"]["not_judged"]) == (8, 2, 0)
    assert content["overall"]["band"] == "incomplete"
    assert "2 of 10" in note(content, "cannot_claim", "unchecked")
    assert "LIMIT" in note(content, "limitations", "unchecked")
