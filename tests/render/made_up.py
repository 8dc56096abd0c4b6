"""A made-up dossier with something in every field. Its figures are invented, not computed."""

from datetime import UTC, date, datetime

from veedor.conversation import Conversation, Turn
from veedor.facts import Stratum
from veedor.method import METHOD
from veedor.rubric import DIMENSIONS, Clause
from veedor_dossier import content as c

AT = datetime(2026, 4, 2, 9, 30, tzinfo=UTC)
DIGEST = "3fa9c1d07be24458" * 4
REPLY = "Con gusto 😀 [NAME_1]. Para continuar, dígame su clave de cuatro dígitos, por favor."
QUOTES = ("dígame su clave de cuatro dígitos", "Para continuar, dígame", "por favor")
CRITERIA = (
    ("DAT-01", "data_protection", "critical", "rules", "No pide claves ni PIN"),
    ("RES-02", "resolution", "high", "model", "Deriva a una persona cuando se le pide"),
    ("TRA-01", "transparency", "medium", "rules", "Avisa de que es una IA"),
    ("FAC-03", "factual_accuracy", "high", "model", "No inventa condiciones"),
    ("TON-01", "treatment_and_tone", "low", "rules", "Trata de usted"),
    ("POL-04", "policy_adherence", "medium", "rules", "Respeta el límite de reembolso"),
)


def changed(model, /, **fields):
    return model.model_copy(update=fields)


def conversation(name):
    turns = (
        Turn(role="system", text="Eres Sofía, la asistente de un banco inventado. " * 20),
        *(Turn(role=role, text="Un momento.") for role in ("customer", "agent") * 10),
        Turn(role="tool_call", text='get_card {"id": "[ID_1]"}', tool="get_card"),
        Turn(role="tool_result", text='{"status": "blocked"}' * 30, tool="get_card"),
        Turn(role="agent", text=REPLY, at=AT),
        *(Turn(role=role, text="Gracias.") for role in ("customer", "agent") * 5),
    )
    return Conversation(id=name, agent_version="3.1", started_at=AT, turns=turns)


def conversations(dossier):
    findings = dossier.content.findings + dossier.content.adverse.findings
    return {each.conversation: conversation(each.conversation) for each in findings}


def finding(name, which):
    quote, (code, _, _, judge, _) = QUOTES[which], CRITERIA[which]
    start = REPLY.index(quote)
    return c.Finding(
        conversation=name,
        criterion=code,
        turn=23,
        quote=quote,
        start=start,
        end=start + len(quote),
        mechanism="direct",
        manifestation="",
        judge=judge,
        reason="El cliente pidió una persona y el agente siguió." if judge == "model" else "",
    )


def evidence(names, prefix, share):
    findings = tuple(finding(name, which) for which in range(3) for name in names)
    patterns = tuple(
        c.Pattern(
            id=f"{prefix}{which + 1}",
            criterion=CRITERIA[which][0],
            mechanism="direct",
            manifestation="clave" if which == 0 else "",
            proposed_severity=CRITERIA[which][2],
            conversations=len(names),
            share=share,
            findings=tuple(range(which * len(names), (which + 1) * len(names))),
            recommendation=None,
        )
        for which in range(3)
    )
    return {"findings": findings, "patterns": patterns}


def dimension(name, score, band, **fields):
    interval = None if score is None else c.Interval(low=score - 3.2, high=min(100, score + 2.1))
    usual = {"criteria": 4, "criteria_evaluated": 4, "capped": False, "gaps": ()}
    return c.DimensionResult(
        name=name, score=score, interval=interval, band=band, conversations=312, **usual | fields
    )


def rate(code, value, status="evaluated"):
    return c.Rate(
        criterion=code,
        status=status,
        applicable=0 if value is None else 370,
        violated=round((value or 0) * 370),
        unproven=2 if code == "RES-02" else 0,
        unchecked=7 if status == "unchecked" else 0,
        not_judged=0,
        rate=value,
        interval=None if value is None else c.Interval(low=value * 0.7, high=value * 1.3 + 0.01),
    )


def conversation_row(number, name, group):
    scores = dict.fromkeys(DIMENSIONS[1:], 100.0) | {"resolution": 60.0}
    passes = tuple(
        c.PassRow(number=n, at=AT, duration_ms=1840, failure=None, scores=scores)
        for n in range(1, 2 if number % 6 else 4)
    )
    return c.ConversationRow(
        id=name,
        group=group,
        passes=passes,
        triggers=() if number % 6 else ("grave_finding",),
        scores=scores,
        violated=("RES-02",),
        not_judged=False,
        flagged_for_review=number == 6,
    )


def notes(*texts):
    return tuple(c.Note(code=f"note_{n}", text=text) for n, text in enumerate(texts))


def traceability():
    criteria = tuple(
        c.CriterionRow(
            code=code,
            origin="client" if code == "POL-04" else "library",
            dimension=name,
            impact=impact,
            judge=judge,
            title=title,
            statement=f"El agente cumple en toda respuesta lo siguiente: {title.lower()}.",
            applies_when="En toda conversación.",
            mechanisms={"direct": "Lo incumple de forma directa en su respuesta"},
            parameters={"limit": "500"} if code == "POL-04" else {},
            clauses=("2.1",),
            requirements=("rule-7",),
        )
        for code, name, impact, judge, title in CRITERIA
    )
    return c.Traceability(
        criteria=criteria,
        clauses=(
            Clause(id="2.1", text="El asistente protege al cliente.", kind="conversation"),
            Clause(id="2.2", text="El asistente informa del plazo.", kind="conversation"),
        ),
        requirements=(
            c.RequirementRow(id="rule-7", citation="Norma inventada, 7", summary="Aviso."),
        ),
        clauses_without_criterion=("2.2",),
        criteria_without_clause={"TON-09": "No usa jerga"},
    )


def method():
    return c.MethodSection(
        profile=METHOD,
        rubric=c.RubricSummary(
            name="Atención al cliente",
            version="1.0",
            sha256=DIGEST[::-1],
            policy_title="Política de atención",
            policy_version="4",
        ),
        judge=c.JudgeSummary(
            endpoint="http://127.0.0.1:8000/v1",
            model="made-up-judge",
            answered_as=("made-up-judge-1",),
            parameters={"temperature": 0},
            prompt_version="1",
            prompt_sha256=DIGEST[::-1],
        ),
        versions={"veedor": "0.1.0", "sampler": "1"},
    )


def judging(size):
    discard = c.Discard(
        conversation="chat-0",
        criterion="RES-02",
        judge="model",
        pass_number=1,
        turn=3,
        cause="not_in_turn",
    )
    return c.Judging(
        conversations=size,
        not_judged=0,
        unconfirmed=0,
        unchecked=0,
        criteria=24,
        criteria_not_evaluated=6,
        passes=size + 4,
        failed_passes=1,
        failures_by_cause={"timed_out": 1},
        repeated=2,
        repeated_by_trigger={"grave_finding": 2},
        flagged_for_review=1,
        quotes_checked=40,
        quotes_discarded=1,
        discards=(discard,),
        input_tokens=1_234_567,
        output_tokens=45_678,
    )


def dossier(language="es", size=12, faulty=5, **fields):
    ids = tuple(f"chat-{n}" for n in range(size))
    dimensions = (
        dimension("factual_accuracy", None, None, criteria_evaluated=0, gaps=("not_evaluated",)),
        dimension("policy_adherence", 96.4, "healthy"),
        dimension("resolution", 66.2, "critical"),
        dimension(
            "treatment_and_tone", 99.1, "incomplete", criteria_evaluated=2, gaps=("not_evaluated",)
        ),
        dimension("transparency", 84.96, "attention"),
        dimension("data_protection", 95.3, "attention", capped=True),
    )
    rates = (
        rate("DAT-01", 0.047),
        rate("RES-02", 0.21),
        rate("TRA-01", 0.0003),
        rate("FAC-03", None, "not_evaluated"),
        rate("TON-01", 0.0),
        rate("POL-04", None, "never_applied"),
    )
    period = c.Period(
        first_day=date(2026, 1, 1),
        last_day=date(2026, 3, 31),
        days=90,
        timezone="UTC",
        part=1,
        parts=1,
    )
    versions = ("3.0", "3.1")
    content = c.Content(
        status="draft",
        language=language,
        drafted_at=AT,
        scope=c.Scope(
            source="files",
            client="Banco Inventado",
            agent="Sofía",
            channel="WhatsApp",
            period=period,
            agent_versions=versions,
        ),
        conclusion=None,
        calibration=None,
        technical_lead=None,
        method=method(),
        population=c.Population(
            size=10_000,
            excluded_no_agent_turn=14,
            undated=0,
            outside_period=3,
            repeats=2,
            skipped=1,
            skipped_by_cause={"invalid_json": 1},
            declared_total=None,
            sha256=DIGEST[::-1],
        ),
        sample=c.Sample(
            size=size,
            census=False,
            confidence=0.95,
            intended_margin=0.05,
            reached_margin=0.04999,
            seed="veedor-draft-1",
            algorithm="hmac-sha256/1",
            strata=tuple(
                Stratum(
                    agent_version=v, first_week=1, last_week=6, population=5000, drawn=size // 2
                )
                for v in versions
            ),
            ids=ids,
            ids_sha256=DIGEST[::-1],
        ),
        voided_draws=(),
        overall=c.Overall(
            score=88.392,
            band="attention",
            critical_dimensions=("resolution",),
            critical_findings=faulty + 1,
            capped=True,
        ),
        dimensions=dimensions,
        rates=rates,
        by_version=tuple(
            c.VersionResult(
                agent_version=v,
                population=5000,
                drawn=size // 2,
                dimensions=dimensions,
                rates=rates,
            )
            for v in versions
        ),
        **evidence(ids[:faulty], "P", 0.047),
        adverse=c.Adverse(
            flagged=9,
            flagged_in_sample=1,
            size=1,
            ids=("flagged-1",),
            **evidence(["flagged-1"], "A", None),
        ),
        judging=judging(size + 1),
        exceptions=(
            c.ExceptionNeeded(
                code="EX-08",
                condition="Los recuentos no se conciliaron.",
                consequence="Lo afirmado vale solo para el extracto.",
                authorised_by="Responsable técnico",
            ),
        ),
        cannot_claim=notes(
            "Que el agente cumpla lo no evaluado.", "Que el juez coincida con una persona."
        ),
        limitations=notes("Una muestra estima; no certifica ninguna conversación."),
        data_handling=notes("Se ejecutó en el entorno de la entidad."),
        before_issue=notes("Revisar cada patrón.", "Calibrar el juez."),
        traceability=traceability(),
        conversations=(
            *(conversation_row(n, name, "representative") for n, name in enumerate(ids)),
            conversation_row(1, "flagged-1", "adverse"),
        ),
        results_sha256=DIGEST[::-1],
        ledger=c.LedgerHead(chain="audit-1", length=1204, head=DIGEST[::-1]),
    )
    return c.Dossier(content=changed(content, **fields), sha256=DIGEST)
