"""The class that judge 0.1.1 graded and served, for the files in store/written_by_0_1_1."""

from support import make_problem, write

SOURCES = {
    "first_LATE_11_901_a.py": "def f(x): return 1 / x[0], {len(x)}",
    "second_12_902_b.py": "def f(x): return x[0], {len(x)}",
    "third_13_903_c.py": "def f(x):\n    print('trying')\n    return [x[0], 2**70]",
    "fourth_14_904_d.py": "def f(x:",
    "fifth_15_905_e.py": "def f(x): return x[0], {len(x)} if x[0] < 5 else {}[0]",
}


def write_class():
    cases = "cases: [{name: zero, call: 'f((0,))', visible: true}, {call: 'f((7, 2))'}]"
    make_problem("def f(x): return x[0], {len(x)}", cases)
    for name, source in SOURCES.items():
        write(f"class/{name}", source)
