"""The matrix from policy and regulation to criteria, with the gaps both ways."""

from veedor.rubric import Criterion, Language, Rubric, worded
from veedor_dossier.content import CriterionRow, RequirementRow, Traceability


def traceability_of(rubric: Rubric, language: Language) -> Traceability:
    clauses = rubric.policy.clauses if rubric.policy else ()
    anchored = {clause for criterion in rubric.criteria for clause in criterion.clauses}
    return Traceability(
        criteria=tuple(_row(criterion, language) for criterion in rubric.criteria),
        clauses=clauses,
        requirements=tuple(
            RequirementRow(
                id=each.id, citation=each.citation, summary=worded(each.summary, language)
            )
            for each in rubric.requirements
        ),
        clauses_without_criterion=tuple(
            clause.id
            for clause in clauses
            if clause.kind == "conversation" and clause.id not in anchored
        ),
        criteria_without_clause={
            code: worded(title, language) for code, title in rubric.unanchored.items()
        },
    )


def _row(criterion: Criterion, language: Language) -> CriterionRow:
    return CriterionRow(
        code=criterion.code,
        origin=criterion.origin,
        dimension=criterion.dimension,
        impact=criterion.impact,
        judge="model" if criterion.rule is None else "rules",
        title=worded(criterion.title, language),
        statement=worded(criterion.statement, language),
        applies_when=worded(criterion.applies_when, language),
        mechanisms={code: worded(text, language) for code, text in criterion.mechanisms.items()},
        parameters=criterion.parameters,
        clauses=criterion.clauses,
        requirements=criterion.requirements,
    )
