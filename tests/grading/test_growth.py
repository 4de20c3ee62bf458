import pytest
from support import make_problem, run

import judge
from judge.explain.growth.measure import fit

pytestmark = pytest.mark.slow
SPEC = """
    sizes: {n: [1, 3000]}
    arguments: {x: {type: "list[int]", shape: [n]}}
    complexity: {time: n, memory: n}
    random: 5
"""


@pytest.fixture(autouse=True)
def problem(in_an_empty_folder):
    make_problem("def f(x): return len(x)", SPEC)


def growth(source):
    result = run(source, growth=True)
    return result, judge.to_json(result)["growth"]


def test_linear_and_quadratic_memory_are_told_apart():
    _, linear = growth("def f(x): return len(x[:])")
    result, quadratic = growth("def f(x): return len([bytes(len(x)) for _ in x])")
    assert linear["memory"]["n"] == pytest.approx(1, abs=0.3)
    assert quadratic["memory"]["n"] == pytest.approx(2, abs=0.3)
    assert quadratic["declared"]["memory"] == {"n": 1}
    assert "grows faster than it should" in judge.to_text(result)


def test_a_submission_that_is_too_slow_is_measured_and_keeps_its_verdict():
    result, measured = growth("import time\ndef f(x): time.sleep(len(x) / 1000); return len(x)")
    assert result.verdict == "TLE"
    assert "n" in measured["time"]


def test_a_problem_without_sizes_says_so():
    make_problem("def f(x): return x", "cases: [{args: [1]}]")
    assert "declares no sizes" in growth("def f(x): return x")[1]["note"]


def test_the_fit_ignores_fixed_costs_and_admits_when_it_is_poor():
    clean = fit([(2**step, 50 + 4**step) for step in range(12)])
    assert round(clean.exponent, 2) == 2
    assert clean.poor_fit is False
    assert fit([(size, 2**size) for size in (2, 4, 8, 16)]).poor_fit
    assert fit([(2, 1), (4, 2)]).exponent is None
