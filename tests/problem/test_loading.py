import json
import re
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import HEADER, ROOT, cli, make_problem, run, write

from judge import InputError
from judge.model import arguments_of
from judge.problem.catalog import load_problem

SAME = "def f(x): return x"


def test_the_smallest_problem_works():
    write("clamp/reference.py", "def clamp(x, lo, hi): return max(lo, min(x, hi))")
    write(
        "clamp/problem.yaml",
        """\
        format: 1
        title: Clamp
        function: clamp
        reference: reference.py
        cases:
          - {name: inside, args: [2, 0, 5], expect: 2, visible: true}
          - {name: tuples, call: "clamp((1, 9), (0, 0), (5, 5))"}
        """,
    )
    for problem in ("clamp", "clamp/problem.yaml"):
        assert run("def clamp(a, b, c): return sorted([a, b, c])[1]", problem).score == 100


def test_scalars_are_read_as_people_mean_them():
    path = make_problem(SAME, "cases: [{args: [[1e-6, no, on, 010, 1:30, 2024-01-02, 1_000, ~]]}]")
    typed = [1e-6, "no", "on", 10, "1:30", "2024-01-02", 1000, None]
    assert arguments_of(load_problem(str(path)).cases[0].script) == [typed]


def test_a_byte_order_mark_and_crlf_are_fine():
    path = make_problem(SAME, "cases:\n  - args: [é]\n    expect: é\n")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert run(SAME, None).verdict == "AC"


BOMB = "".join(f"x{at + 1}: &a{at + 1} [{f'*a{at}, ' * 9}]\n" for at in range(12))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("cases: [{args: [1]}]\ncases: []", r":6: `cases` is already given on line 5"),
        (
            "cases:\n  - args: [1]\n    expcet: 1",
            r":7: unknown key `expcet`: did you mean `expect`",
        ),
        ("cases:\n  - args: [1, 2]", r":6: f\(x\) takes 1 argument, but this gives 2"),
        ("cases:\n  - call: f(__import__('os'))", r":6: .* not a Python literal"),
        ("cases:\n  - args: [None]", r":6: YAML reads None as text"),
        ("cases:\n  - args: [[(1, 2)]]", r":6: YAML reads \(1 as text: .*use `call`"),
        ("arguments: {x: 'set[list[int]]'}\nrandom: 5", r":6: .*cannot be made: .*unhashable"),
        ("cases:\n\t- args: [1]", r":6: .*use spaces"),
        ("limits: {time_ms: fast}", r":5: `time_ms` must be a number"),
        ("checker: missing.py\ncases: [{args: [1]}]", r":5: .*missing.py: No such file"),
        ("random: 5", r":5: random cases need the full type of `x`"),
        ("groups: {a: 1}\ncases: [{args: [1], group: b}]", r":6: unknown group `b`"),
        ("arguments: {x: {type: int, max: 5}}\ncases: [{args: [6]}]", r":6: .*above its max of 5"),
        ("cases: [{args: [!!python/object/apply:os.getpid []]}]", r":5: tags are not read"),
        ("x0: &a0 [1]\n" + BOMB, r":\d+: aliases repeat"),
        ("sizes: {n: [1, 2]}\nconstraints: ['n < 9**9**9']", r":6: .*too large to compute"),
        ("arguments: {x: {type: int, max: 9^9^9}}", r":5: .*too large to compute"),
        ("cases: " + "[" * 5000, r":5: .*nest"),
        ("#" * (9 << 20), r": the file is over the limit of 8 MB"),
        ("", r":1: the problem has no cases"),
    ],
    ids=lambda text: text[:30],
)
def test_a_malformed_problem_is_refused_with_its_line(spec, message):
    make_problem(SAME, spec)
    with pytest.raises(InputError, match=f"^problems/test/problem.yaml{message}"):
        run(SAME)


def test_the_command_gives_one_message_and_exit_2():
    make_problem(SAME, "titel: x")
    done = cli("run", write("mine.py", SAME))
    assert done.returncode == 2
    assert done.stdout == ""
    assert done.stderr.count("\n") == 1


def test_a_later_format_asks_for_a_newer_judge():
    path = write("problem.yaml", HEADER.replace("1", "2"))
    with pytest.raises(InputError, match="needs a newer judge"):
        load_problem(str(path))


def _keys(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", {})
        for part in schema.values():
            yield from _keys(part)


KEYS = sorted(set(_keys(json.loads((ROOT / "judge/schemas/problem.schema.json").read_text()))))


def test_the_reference_page_covers_every_key():
    words = set(re.findall(r"`(\w+)[`:]", (ROOT / "docs/problem-format.md").read_text()))
    assert set(KEYS) - words == set()


words = st.sampled_from([*KEYS, "x", "n", "int", "list[int]", "f(1)", "reference.py", "n <= 2"])
trees = st.recursive(
    words | st.integers(-1, 3) | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2),
    max_leaves=5,
)


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.sampled_from(KEYS), trees, max_size=2))
def test_any_spec_is_loaded_or_refused(spec):
    lines = (
        f"{key}: {json.dumps(value)}\n"
        for key, value in ({"cases": [{"args": [1]}]} | spec).items()
    )
    with suppress(InputError):
        assert load_problem(str(make_problem(SAME, "".join(lines)))).function == "f"
