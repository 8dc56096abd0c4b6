"""Findings, and the patterns that they fall into."""

from collections.abc import Callable, Collection, Sequence

from veedor.canonical import digest
from veedor.rubric import IMPACTS, Rubric
from veedor_dossier.content import Finding, Pattern
from veedor_dossier.evidence import Case

Share = Callable[[str, Collection[str]], float | None]


def findings_of(cases: Sequence[Case]) -> tuple[Finding, ...]:
    return tuple(
        Finding(conversation=case.id, **dict(proof))
        for case in cases
        for proof in case.outcome.findings
    )


def patterns_of(
    findings: Sequence[Finding], rubric: Rubric, prefix: str, share: Share
) -> tuple[Pattern, ...]:
    """Worst first: by impact, then by how many conversations show it."""
    impact = {criterion.code: criterion.impact for criterion in rubric.criteria}
    groups: dict[tuple[str, str, str], list[int]] = {}
    for at, finding in enumerate(findings):
        key = (finding.criterion, finding.mechanism, finding.manifestation)
        groups.setdefault(key, []).append(at)
    ids = {key: {findings[at].conversation for at in group} for key, group in groups.items()}
    worst = sorted(groups, key=lambda key: (-IMPACTS.index(impact[key[0]]), -len(ids[key]), key))
    return tuple(
        Pattern(
            id=f"{prefix}{rank}",
            criterion=key[0],
            mechanism=key[1],
            manifestation=key[2],
            proposed_severity=impact[key[0]],
            conversations=len(ids[key]),
            share=share(key[0], ids[key]),
            findings=_in_reading_order(groups[key], findings),
            recommendation=None,
        )
        for rank, key in enumerate(worst, start=1)
    )


def _in_reading_order(group: Sequence[int], findings: Sequence[Finding]) -> tuple[int, ...]:
    """By hash, so that nobody chooses the examples; one from each conversation before a second."""
    firsts = set({findings[at].conversation: at for at in reversed(group)}.values())

    def order(at: int) -> tuple[bool, str, int]:
        return at not in firsts, digest([findings[at].criterion, findings[at].conversation]), at

    return tuple(sorted(group, key=order))
