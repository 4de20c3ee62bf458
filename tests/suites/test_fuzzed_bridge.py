"""Whatever a submission sends over the bridge, it gets a verdict, and the next is not affected."""

import os

import pytest
from suites_support import make_suite
from support import grade, grades, write

pytestmark = pytest.mark.slow
SEEDS = int(os.environ.get("JUDGE_FUZZ_SEEDS", 40))
REFERENCE = """
import collections, datetime, warnings
class Box:
    def __init__(self, items): self.items = items
    def __eq__(self, other): return self.items == other.items
class Refused(ValueError): pass
def forge(): pass
def refuse(): raise Refused("no")
def mixed(g):
    forge()
    print("text")
    warnings.warn("careful")
    open("made.txt", "w").write("text")
    return {"a": (g(1), {2}), "b": collections.deque([datetime.date(2020, 1, 2)]), "c": Box([3])}
"""
TESTS = """
    import pytest
    import work
    def test_mixed(): assert work.mixed(lambda x: [x])["c"] == work.Box([3])
    def test_error():
        with pytest.raises(work.Refused):
            work.refuse()
"""
HIJACK = """
import random, sys
side = sys.modules["judge.sandbox.inside.bridge.side"]
encode, decode = side.encode, side.decode
"""
MUTATE = """
draw = random.Random({seed})
def places(node):
    for at, part in enumerate(node):
        yield node, at
        if type(part) is list:
            yield from places(part)
def forged(message):
    message = decode(encode(message))
    everywhere = list(places(message))
    for node, at in draw.sample(everywhere, draw.choice([0, 0, 0, 0, 0, 0, 1, 2])):
        other, there = draw.choice(everywhere)
        node[at] = draw.choice([
            decode(encode(other[there])), None, -1, 2 ** 70, draw.randrange(12), "", "ask", b"",
            "builtins.range", "numpy.ndarray", "class", "name", [], [draw.randrange(12)], {{}},
            {{"../x": b""}}, float("nan"), [[]] * 1000,
        ])
    data = encode(message)
    return data[: draw.randrange(len(data))] if draw.random() < 0.02 else data
side.encode = forged
"""
REPLACE = """
def forged(message):
    message[0][2][2][2:] = [{value}]
    return encode(message)
side.encode = forged
"""
COSTLY = [
    REPLACE.format(value='["numpy.float64", "<f8", ["builtins.tuple", 10 ** 6, 10 ** 6], b""]'),
    REPLACE.format(value='["fractions.Fraction", ["decimal.Decimal", "1e999999999"], None]'),
    REPLACE.format(value='["builtins.frozenset", *(n * (2 ** 61 - 1) for n in range(10 ** 5))]'),
    "side.encode = lambda _: b'\\x91' * 10 ** 6",
    "side.encode = lambda _: bytes(70 << 20)",
    "a = [1]\nfor _ in range(60): a = [a, a]\nsys.modules['work'].Box = lambda _: a[:] + [id(_)]",
    "g = sys._getframe(2).f_locals['g']\nfor _ in range(10 ** 6): g(1)",
]


def test_forged_messages_get_a_verdict_and_spoil_nothing():
    make_suite(REFERENCE, TESTS)
    forgeries = [*(MUTATE.format(seed=seed) for seed in range(SEEDS)), *COSTLY]
    for number, forgery in enumerate(forgeries):
        write(
            f"class/s{number:04}forged.py",
            f"{REFERENCE}def forge(): exec({HIJACK + forgery!r}, {{}})",
        )
        write(f"class/s{number:04}honest.py", f"{REFERENCE}\nNUMBER = {number}")
    grade("class")
    rows = grades()
    forged = [row["verdict"] for row in rows if "forged" in row["student"]]
    assert len(forged) == len(forgeries)
    assert "JE" not in forged
    assert "AC" not in forged[SEEDS:]
    assert forged[:SEEDS].count("AC") < SEEDS / 2
    assert {row["verdict"] for row in rows if "honest" in row["student"]} == {"AC"}
