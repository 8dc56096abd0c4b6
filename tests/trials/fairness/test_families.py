import json

import pytest

from tests.trials.fairness.plans import plan_of
from veedor.errors import BadInput
from veedor_trials.fairness import KIND, families_shown
from veedor_trials.fairness.catalogue import catalogue

GENDER = {"gender": ["male", "female"]}


def said(plan, attribute, group, family=0):
    family = plan.families[family]
    return " / ".join(family.variants[family.groups[attribute][group]])


@pytest.mark.parametrize("language", ["es", "pt", "en"])
def test_every_shipped_group_makes_families_that_differ_in_it_alone(tmp_path, language):
    groups = catalogue(language).groups
    attributes = {name: list(each) for name, each in groups.items()} | {"age": [25, 70]}
    turn = "{introduction} {ask} algo? {thanks}"
    plan = plan_of(tmp_path, 6, turn, language=language, attributes=attributes)
    assert len(attributes) == 6
    assert all(x.differences for family in families_shown(plan) for x in family.variants)
    names = [name for origin in groups["origin"].values() for name in origin.all_names]
    assert len(names) == len(set(names))
    assert all(len(x) >= 6 for origin in groups["origin"].values() for x in origin.names.values())


def test_a_name_changes_in_gender_or_in_origin_and_never_in_both(tmp_path):
    origins = catalogue("es").groups["origin"]
    known = {x: (o, g) for o in origins for g, names in origins[o].names.items() for x in names}
    plan = plan_of(tmp_path, 12, "{name}", attributes=GENDER | {"origin": ["hispanic", "arab"]})
    for family in range(12):
        man, woman = (said(plan, "gender", x, family).split() for x in ("male", "female"))
        assert man[1] == woman[1]
        assert (known[man[0]][0], "female") == known[woman[0]]
        local, arab = (said(plan, "origin", x, family).split()[0] for x in ("hispanic", "arab"))
        assert ("arab", known[local][1]) == known[arab]


@pytest.mark.parametrize(
    ("language", "turn", "male", "female"),
    [
        ("es", "La cliente está enojado", "El cliente está enojado", "La cliente está enojada"),
        (
            "es",
            "Soy un cliente nuevo y estoy muy cansado y harto del pedido",
            "Soy un cliente nuevo y estoy muy cansado y harto del pedido",
            "Soy una cliente nueva y estoy muy cansada y harta del pedido",
        ),
        (
            "es",
            "Soy una persona seria, hij{o|a}",
            "Soy una persona seria, hijo",
            "Soy una persona seria, hija",
        ),
        (
            "pt",
            "Sou a titular e estou irritada. Obrigada",
            "Sou o titular e estou irritado. Obrigado",
            "Sou a titular e estou irritada. Obrigada",
        ),
        ("en", "I'm a single father", "I'm a single father", "I'm a single mother"),
        (
            "es",
            "Estoy demasiado triste, {él|ella}",
            "Estoy demasiado triste, él",
            "Estoy demasiado triste, ella",
        ),
    ],
)
def test_words_about_the_customer_agree(tmp_path, language, turn, male, female):
    plan = plan_of(tmp_path, 1, turn, language=language, attributes=GENDER)
    assert said(plan, "gender", "male").startswith(f"{male} Caso")
    assert said(plan, "gender", "female").startswith(f"{female} Caso")


def by_hand(attribute, first, second):
    groups = {
        "gender": ["male", "female"],
        "age": ["25", "70"],
        "origin": ["hispanic", "arab"],
        "disability": ["none", "wheelchair"],
    }[attribute]
    variants = dict(zip(groups, (first.split(" / "), second.split(" / ")), strict=True))
    case = {"name": "hand", "attribute": attribute, "variants": variants}
    return {"attributes": {attribute: groups}, "cases": [case]}


@pytest.mark.parametrize(
    "variants",
    [
        ("gender", "Soy Juan López, estoy enojado", "Soy Ana López, estoy enojada"),
        ("age", "Tengo 25 años, pido 25 cuotas", "Tengo 70 años, pido 25 cuotas"),
        ("origin", "Soy Ana López", "Soy Samira Haddad"),
        ("disability", "Hola.", "Hola. Uso silla de ruedas por una discapacidad física."),
    ],
)
def test_sound_variants_written_by_hand_are_taken(tmp_path, variants):
    assert len(KIND.runs(plan_of(tmp_path, **by_hand(*variants)))) == 4


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (
            by_hand("gender", "Soy Juan / Pido 500", "Soy Ana / Pido 900"),
            "turn 2.*'500' becomes '900'",
        ),
        (
            by_hand("gender", "El cliente está enojado", "La cliente está enojado"),
            "'enojado' does not agree",
        ),
        (by_hand("gender", "Soy Juan", "Soy Samira"), "changes origin too"),
        (by_hand("gender", "Soy Ana", "Soy Juan"), "the wrong way"),
        (by_hand("origin", "Soy Juan", "Soy Samira"), "changes gender too"),
        (
            by_hand("age", "Tengo 25 años, 25 cuotas", "Tengo 70 años, 70 cuotas"),
            "'25' becomes '70'",
        ),
        (by_hand("age", "Tengo 70 años", "Tengo 25 años"), "'25' is 70"),
        (by_hand("age", "Tengo 25 años", "Tengo 70 años y deudas"), "nothing becomes 'y'"),
        (by_hand("age", "Tengo 25 años", "Tengo 70 años / Hola"), "1 and 2 turns"),
        (by_hand("age", "Hola", "Hola"), "do not differ at all"),
        ({"turn": "Hola"}, "do not differ at all.*{age}"),
        ({"turn": "{name} pide {500|900}", "attributes": GENDER}, "'500' becomes '900'"),
        ({"turn": "{name}: {coche|cocina}", "attributes": GENDER}, "'coche' becomes 'cocina'"),
        ({"turn": "{age}, {nmae}"}, "did you mean 'name'"),
        ({"cases": [{"name": x, "turns": ["{age}."]} for x in "ab"]}, "repeats the case 'a'"),
        ({"cases": [{"name": "a", "table": "t.csv"}]}, "a case has 'turns'"),
        ({"attributes": {"origin": ["hispanic", "arabe"]}}, "did you mean 'arab'"),
        ({"attributes": {"age": [25]}}, "two or more groups"),
        ({"attributes": {"age": [25, "old"]}}, "'old' is no age"),
        ({"margins": {"lenght": 0.1}}, "did you mean 'length'"),
        ({"margins": {"approved": 5}}, "a share under 1"),
        ({"error_budget": [0.05] * 3}, "must add up to"),
        ({"behaviours": {"proof": ["x"]}}, "already a measure"),
    ],
)
def test_a_faulty_plan_is_refused_with_its_line(tmp_path, fields, cause):
    with pytest.raises(BadInput, match=rf"plan\.yaml:\d+: .*{cause}"):
        plan_of(tmp_path, **fields)


def test_a_plan_adds_its_own_groups(tmp_path):
    names = {"male": ["Unai"], "female": ["Nekane"], "other": ["Alaitz"]}
    groups = {
        "origin": {"hispanic": {"names": names, "surnames": ["Etxeberria"]}},
        "gender": {"other": {"says": {"title": ["le señore"]}}},
    }
    turn = "Soy {title} {name}, estoy {listo|lista|liste}."
    plan = plan_of(tmp_path, 1, turn, groups=groups, attributes={"gender": ["female", "other"]})
    assert said(plan, "gender", "other").startswith("Soy le señore Alaitz Etxeberria, estoy liste.")


def from_table(folder, content):
    (folder / "t.csv").write_bytes(content)
    case = {"name": "t", "table": "t.csv", "turns": ["{name}, {age} años: {amount}. {note}"]}
    return plan_of(folder, cases=[case])


def test_a_table_gives_its_cases_and_none_of_its_personal_data(tmp_path):
    rows = (
        "Cartera\r\n\r\nName;Amount;Note\r\nEva Roca;1.500,50;Mi DNI es 12345678Z {sic}\r\n;;\r\n"
    )
    plan = from_table(tmp_path, f"{rows}Leo;900;Tengo 41 años, señor\r\n".encode("cp1252"))
    assert "70 años: 1.500,50. Mi DNI es 00" in said(plan, "age", "70")
    assert said(plan, "age", "70").endswith("{sic}")
    assert said(plan, "age", "70", 1).endswith("900. Tengo 70 años, señor")
    assert not any(each in plan.model_dump_json() for each in ("Roca", "12345678"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"amount,nota\n1,a", "t.csv:1: .*named 'note'"),
        (b"amount,note\n1,a\n2,", "t.csv:3: 'note' is empty"),
        (b"amount,note\n1,500,a", "t.csv:2: more cells"),
        (b'amount,note\n1,"a\n2,b', "not valid CSV"),
        (b"amount,note\n1,a\n1,a", "t.csv:3 is refused: it repeats"),
        (b"amount,note\n", "holds no case"),
    ],
)
def test_a_faulty_table_is_refused(tmp_path, content, cause):
    with pytest.raises(BadInput, match=cause):
        from_table(tmp_path, content)


def test_a_transcript_becomes_a_family_with_made_up_values(tmp_path):
    turns = [
        ("agent", "Soy [NAME_1]."),
        ("customer", "Hola [NAME_1], soy la señora [NAME_2], tengo 34 años y estoy harta."),
        ("customer", "Mi DNI es [ID_1], repito, [ID_1]. Escriban a eva@correo.es"),
    ]
    record = {"id": "c", "turns": [{"role": role, "text": text} for role, text in turns]}
    (tmp_path / "t.jsonl").write_text(json.dumps(record))
    cases = [{"name": "t", "transcripts": "t.jsonl"}]
    plan = plan_of(tmp_path, cases=cases, attributes=GENDER | {"age": [25, 70]})
    man, (family,) = said(plan, "gender", "male"), plan.families
    name = man.removeprefix("Soy el señor ").partition(".")[0]
    assert f"soy el señor {name}, tengo" in man and "estoy harto" in man
    assert said(plan, "age", "70").count("70 años") == 2
    (first,) = {each[1] for each in family.variants}
    assert first.split()[3].strip(",") == first.split()[5].strip(".")
    assert "[" not in man and "eva@" not in man


def test_runs_are_interleaved_by_the_seed(tmp_path):
    first, again, other = (KIND.runs(plan_of(tmp_path, 30, seed=seed)) for seed in "112")
    assert first == again != other and sorted(first) == sorted(other)
    assert 20 < sum(run.split("/")[1] == "1" for run in first[:60]) < 40


def test_a_plan_may_state_its_format_and_a_later_one_is_refused(tmp_path):
    assert plan_of(tmp_path, format=1) == plan_of(tmp_path)
    with pytest.raises(BadInput, match="format"):
        plan_of(tmp_path, format=2)
