"""What the three outputs say, above all where there is little or nothing to report."""

import re

import pytest

from tests.render import made_up
from tests.render.made_up import changed
from tests.render.reading import Page, first_pages, pdf_pages, printed
from veedor.rubric import DIMENSIONS, LANGUAGES
from veedor_dossier.content import Adverse, Interval, Overall, Scope
from veedor_dossier.render import html, pdf
from veedor_dossier.render.document import document

FULL = made_up.dossier("en").content
NO_ADVERSE = Adverse(flagged=0, flagged_in_sample=0, size=0, ids=(), findings=(), patterns=())
NO_FINDINGS = {"findings": (), "patterns": (), "adverse": NO_ADVERSE, "by_version": ()}


def overall(score, band):
    return Overall(
        score=score, band=band, critical_dimensions=(), critical_findings=0, capped=False
    )


def nothing_scored(gap, language="en", **judging):
    return made_up.dossier(
        language,
        **NO_FINDINGS,
        overall=overall(None, None),
        dimensions=tuple(
            made_up.dimension(name, None, None, criteria_evaluated=0, gaps=(gap,))
            for name in DIMENSIONS
        ),
        rates=tuple(made_up.rate(each.criterion, None, gap) for each in FULL.rates),
        judging=changed(FULL.judging, **judging),
        scope=Scope(
            source="files", client=None, agent=None, channel=None, period=None, agent_versions=()
        ),
    )


def table_of(dossier, anchor):
    section = next(each for each in document(dossier).sections if each.anchor == anchor)
    return next(block for block in section.blocks if block.kind == "table")


def test_the_three_outputs_give_the_same_figures():
    for text in first_pages(made_up.dossier("en")):
        for expected in (
            "Banco Inventado",
            "12 of 10,000 conversations",
            "88.4 out of 100",
            "84.96 81.8 – 87.1 Attention",
            "66.2 63.0 – 68.3 Critical",
            "One dimension is in the critical band: resolution.",
            "That caps the reading at “attention”",
            "6 of the rubric’s 24 criteria (25.0%) were not evaluated",
            "5 of 12 conversations in the sample; an estimated 4.7% of the population",
        ):
            assert expected in text


def test_sections_come_in_the_order_of_the_method():
    sections = document(made_up.dossier()).sections
    assert " ".join(f"{each.number}:{each.anchor}" for each in sections) == (
        ":before_issue 1:scope 2:conclusion 3:method 4:sample 5:scores 6:rates 7:patterns "
        "8:adverse 9:calibration 10:quality 11:exceptions 12:limitations 13:data 14:signature "
        "A:matrix B:passes"
    )


def test_a_chart_puts_estimate_interval_and_thresholds_on_one_scale():
    table = table_of(made_up.dossier("en"), "scores")
    ticks = [(tick.label, tick.at, tick.threshold) for tick in table.columns[1].axis]
    assert ticks == [("60", 0, False), ("70", 25, True), ("85", 62.5, True), ("100", 100, False)]
    plot = table.rows[2].cells[1].plot
    assert (plot.low, plot.at, plot.high, plot.tone) == (7.5, 15.5, 20.75, "critical")


def test_the_axis_reaches_down_to_the_lowest_interval():
    low = made_up.dimension("resolution", 21.0, "critical")
    table = table_of(made_up.dossier("en", dimensions=(low,)), "scores")
    assert table.columns[1].axis[0].label == "10"
    assert table.rows[0].cells[1].plot.low > 0


def test_a_criterion_not_evaluated_has_no_figure_and_no_mark():
    rows = table_of(made_up.dossier("en"), "rates").rows
    cells = next(row.cells for row in rows if "FAC-03" in row.cells[0].note)
    assert [cell.text for cell in cells[1:]] == ["Not evaluated", "—", "", "—"]
    assert cells[1].plot is None


def test_an_incomplete_audit_has_nothing_in_the_healthy_tone():
    dimensions = tuple(
        made_up.dimension(name, 100.0, "incomplete", criteria_evaluated=1, gaps=("not_evaluated",))
        for name in DIMENSIONS
    )
    dossier = made_up.dossier(
        "en", **NO_FINDINGS, dimensions=dimensions, overall=overall(100.0, "incomplete")
    )

    def healthy(each):
        return [name for name in Page(html(each, {})).values("class") if "healthy" in name]

    assert healthy(made_up.dossier())
    assert not healthy(dossier)
    assert "\x1b[32m" in printed(made_up.dossier(), force_terminal=True, color_system="standard")
    assert "\x1b[32m" not in printed(dossier, force_terminal=True, color_system="standard")
    for text in first_pages(dossier):
        assert "does not show that the agent is sound" in text
        assert "That says nothing of what has no verdict" in text


@pytest.mark.parametrize(
    ("gap", "judging", "reason", "extent"),
    [
        ("not_evaluated", {"criteria_not_evaluated": 24}, "Not evaluated", "24 criteria (100%)"),
        ("not_judged", {"criteria_not_evaluated": 0, "not_judged": 13}, "Not judged", "13 of 13"),
    ],
)
def test_with_nothing_scored_there_is_no_reading(gap, judging, reason, extent):
    for text in first_pages(nothing_scored(gap, **judging)):
        assert text.count(reason) == 6
        assert text.count("Not stated") == 3
        assert extent in text
        assert "there is no overall reading" in text
        assert "This is not a clean result" in text
        assert "Healthy" not in text


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_section_is_ever_blank(language):
    bare = nothing_scored("not_evaluated", language)
    empty = dict.fromkeys(("exceptions", "limitations", "data_handling", "cannot_claim"), ())
    matrix = changed(FULL.traceability, clauses=(), requirements=(), clauses_without_criterion=())
    content = changed(
        bare.content, **empty, traceability=matrix, method=changed(FULL.method, judge=None)
    )
    dossier = changed(bare, content=content)
    text = " ".join(pdf_pages(pdf(dossier)))
    for section in document(dossier).sections:
        assert section.blocks
        assert all(getattr(block, "items", True) for block in section.blocks)
        assert text.count(section.title) >= 2


def test_a_census_says_that_it_has_no_interval():
    exact = tuple(
        changed(each, interval=each.score and Interval(low=each.score, high=each.score))
        for each in FULL.dimensions
    )
    sample = changed(FULL.sample, census=True, reached_margin=0.0)
    for text in first_pages(made_up.dossier("en", sample=sample, dimensions=exact)):
        assert "no sampling margin" in text
        assert "96.4 census" in text
        assert "95%" not in text
        assert "estimated" not in text


def test_the_worst_patterns_are_one_a_criterion_and_include_the_adverse_stratum():
    milder = (FULL.patterns[1], changed(FULL.patterns[1], id="twin"), FULL.patterns[2])
    worst = document(made_up.dossier("en", patterns=milder)).cover.worst
    assert [each.label for each in worst] == ["A1", "P2", "P3"]
    assert "not an estimate" in worst[0].frequency
    assert worst[0].criterion == "Criterion DAT-01, “No pide claves ni PIN”"
    assert worst[1].criterion.endswith(
        "violated in 78 of the 370 conversations to which it applied"
    )
    assert "flagged-1" in worst[0].examples[0].source


def test_a_share_of_what_was_judged_is_not_given_as_one_of_the_population():
    rates = tuple(changed(each, not_judged=4) for each in FULL.rates)
    worst = document(made_up.dossier("en", rates=rates)).cover.worst
    assert worst[0].frequency == "5 conversations; 4.7% of those judged on this criterion"


def test_limits_that_do_not_fit_the_first_page_are_in_the_limitations():
    limits = made_up.notes(*(f"Limit number {n}." for n in range(9)))
    text = Page(html(made_up.dossier("en", cannot_claim=limits), {})).text
    assert [text.count(each.text) for each in limits] == [1] * 9


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_summary_fits_80_columns_without_breaking_a_row(language):
    lines = printed(made_up.dossier(language)).splitlines()
    assert max(map(len, lines)) <= 80
    assert sum(" – " in line and line.rstrip().endswith(" 4") for line in lines) == 5


def test_a_census_with_conversations_not_judged_explains_its_intervals_and_its_losses():
    dossier = made_up.dossier(
        "en",
        sample=changed(FULL.sample, census=True),
        judging=changed(FULL.judging, criteria_not_evaluated=0, not_judged=13),
        rates=(*FULL.rates[:3], made_up.rate("FAC-03", None, "not_judged")),
    )
    page = document(dossier).cover
    assert page.scores.rows[1].cells[3].text == "93.2 – 98.5"
    assert "allows for the conversations with no verdict" in page.legend
    assert "leaves 1 of the rubric’s 24 criteria with no result" in page.coverage


@pytest.mark.parametrize(
    ("language", "status", "sentence"),
    [
        ("en", "Unchecked", "In 7 of 13 conversations (53.8%), a rule could not read"),
        ("es", "Sin comprobar", "En 7 de 13 conversaciones (53,8 %), una regla no pudo leer"),
        ("pt", "Sem verificação", "Em 7 de 13 conversas (53,8%), uma regra não conseguiu ler"),
    ],
)
def test_what_a_rule_could_not_read_shows_in_every_output(language, status, sentence):
    dossier = nothing_scored("unchecked", language, unchecked=7)
    for text in first_pages(dossier):
        assert status in text
        assert sentence in text
    cells = table_of(dossier, "rates").rows[1].cells
    assert (cells[1].text, cells[4].note) == (status, f"7 {status.lower()}")


def test_a_dimension_with_no_score_says_first_that_criteria_were_not_evaluated():
    partly = made_up.dimension(
        "resolution", None, None, criteria_evaluated=2, gaps=("not_evaluated",)
    )
    table = table_of(made_up.dossier("en", dimensions=(partly,)), "scores")
    assert table.rows[0].cells[1].text == "Not evaluated"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_dossier_of_a_stream_speaks_of_no_files(language):
    dossier = made_up.dossier(language, scope=changed(FULL.scope, source="stream"))
    assert (
        re.findall(r"(?i)\b(?:file|archivo|fichero|arquivo)s?\b", Page(html(dossier, {})).text)
        == []
    )
