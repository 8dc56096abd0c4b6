import hmac
import random
from collections import Counter

from scipy.stats import chisquare

from veedor.method import METHOD
from veedor_sampling.draw import Draw, is_control
from veedor_sampling.manifest import Line


def population(size, flagged_every=10):
    return [Line(f"d{n}", n % flagged_every == 0, f"c-{n}", ("1", n % 4 + 1)) for n in range(size)]


def draw(lines, seed="seed", part=700):
    drawing = Draw(Counter(line.cell for line in lines), seed, METHOD)
    for start in range(0, len(lines), part):
        drawing.take(lines[start : start + part])
    return drawing.result()


def lowest(lines, count):
    ranked = sorted(lines, key=lambda line: hmac.new(b"seed", line.id.encode(), "sha256").digest())
    return {line.id for line in ranked[:count]}


def test_each_stratum_takes_its_lowest_hmacs_and_the_adverse_one_takes_the_next_flagged():
    lines = population(3_000)
    record, items = draw(lines)
    for at, stratum in enumerate(record.strata):
        week = [line for line in lines if line.cell[1] == stratum.first_week]
        assert {item.id for item in items if item.stratum == at} == lowest(week, stratum.drawn)
    drawn = {item.id for item in items[: record.size]}
    others = [line for line in lines if line.flagged and line.id not in drawn]
    assert {item.id for item in items[record.size :]} == lowest(others, 52)
    assert (record.size, record.adverse, record.flagged) == (341, 52, 300)
    assert record.flagged_in_sample == 300 - len(others)


def test_order_and_paging_change_nothing_and_the_seed_does():
    lines = population(3_000)
    assert draw(random.Random(1).sample(lines, len(lines)), part=97) == draw(lines)
    assert draw(lines, "another")[0].ids_sha256 != draw(lines)[0].ids_sha256


def test_the_adverse_stratum_fills_even_when_everything_is_flagged():
    assert draw(population(3_000, flagged_every=1))[0].adverse == 52


def test_a_census_has_no_adverse_stratum():
    record, items = draw(population(384))
    assert (record.census, len(items), record.adverse, record.flagged_in_sample) == (
        True,
        384,
        0,
        39,
    )


def test_every_conversation_is_as_likely_as_another():
    lines = population(400)
    times = Counter(
        i.id for n in range(150) for i in draw(lines, f"s{n}")[1] if i.stratum is not None
    )
    assert len(times) == 400
    assert chisquare(list(times.values())).pvalue > 0.01


def test_the_control_is_a_twentieth_of_those_drawn():
    lines = population(20_000)
    drawn = [(f"s{n}", item.id) for n in range(8) for item in draw(lines, f"s{n}", 5_000)[1]]
    assert 0.04 < sum(is_control(seed, name, METHOD) for seed, name in drawn) / len(drawn) < 0.06
