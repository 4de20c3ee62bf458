import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import grade, make_problem, notebook_of, verdicts, write, zip_of

import judge
from judge.submission.outline import Outline
from judge.submission.reading import submission_from

RIGHT = "def f(x):\n    return x % 5\n"
PRECISE = "def f(x): return x % (len(str(decimal.Decimal(1) / 3)) - 57)"
WITH_HELPER = ["def g(x): return x % 5", "def f(x): return g(x)"]
COLAB = "# Commented out IPython magic to ensure Python compatibility.\n"


def run(*cells, form="notebook"):
    make_problem(RIGHT, "cases: [{args: [7]}, {args: [8]}]")
    if form == "notebook":
        return judge.run(write("work.ipynb", notebook_of(*cells).encode()), "test")
    return judge.run(write("work.py", "\n\n".join(cells).encode()), "test")


@pytest.mark.parametrize("form", ["notebook", "script"])
@pytest.mark.parametrize(
    "cells",
    [
        ["%matplotlib inline\n!pip install x \\\n  --quiet\nfiles = !ls\nlen?\n" + RIGHT],
        ["%%time\n" + RIGHT],
        ["%time FIVE = 5", "def f(x):\n    return (x\n% FIVE)"],
        [RIGHT, "%%bash\necho $HOME > f"],
        ["def f(x): pass", RIGHT],
        [RIGHT, "def f(x) oops"],
        ["import matplotlib.pyplot as plt, math", "def f(x): return math.fmod(x, 5)", "plt.show()"],
        ["from pandas import *", "def f(x: DataFrame): return x % 5"],
        [RIGHT, "import time; time.sleep(15)", "input()", "exit()", "bytearray(1 << 32)"],
        ["x = bytearray(1 << 32)", RIGHT],
        ["T = {}", "def fill():\n    T.update({7: 2, 8: 3})", "fill()", "def f(x): return T[x]"],
        ["def start():\n    global N\n    N = 5\nstart()", "def f(x): return x % N"],
        ["def f(x): return g(x)", "def g(x): return x", "def g(x): return x % 5"],
        ["def f(x): return sum([x % 5])", "sum = 0"],
        ["def g(x): return x % 5", "def f(x): return g(x)", "g = g(1)"],
        ["N = 5", "def f(x): return x % N", "import time; time.sleep(N)"],
        ["import math\nprint 'x'\nmath.fmod? # see", "def f(x): return math.fmod(x, 5)"],
        [
            "try:\n    import pandas\n    import math\nexcept ImportError:\n    !pip x",
            "def f(x): return math.fmod(x, 5)",
        ],
        ["def f(x): pass", RIGHT + "print 'x'"],
        [RIGHT, "f = f(7)"],
        [RIGHT, "for f in [1, 2]: pass", "f = 0.5"],
        ["g = lambda x: x % 5", "def f(x): return g(x)", "for g in range(3): pass"],
        ["T = [5]", "def f(x): return x % T[0]", "import time\nfor t in T: time.sleep(t)"],
        ["T = [[]]", "def f(x): return x % T[0][0]", "for row in T: row.append(5)"],
        ["T = [9, 5]", "def f(x): return x % T[0]", "import heapq\nif len(T): heapq.heapify(T)"],
        ["T = [1]", "def g(): T[0] = 5", "for _ in T: g()", "def f(x): return x % T[0]"],
        ["T = [1]", "n = len(T) + 4", "T[0] = n", "def f(x): return x % T[0]"],
        ["def f(x): return x", "f = (lambda g: lambda x: g(x) % 5)(f)"],
        ["T = []", "T.append([])", "T[0].append(5)", "def f(x): return x % T[0][0]"],
        ["def make(): return lambda x: x % 5", "f = make()", "f = f(7)"],
        ["T = {}", "T[7] = lambda: 2", "T.update({8: lambda: 3})", "def f(x): return T[x]()"],
        ["def f(x): return T[x]()", "T = {}\nT[7] = lambda: 2\nT[8] = lambda: 3"],
        ["def f(x): pass", "if True:\n    f = lambda x: x if x < 5 else f(x - 5)\n    print(f(1))"],
        ["import decimal", "decimal.getcontext().prec = 60", PRECISE],
        [
            "import decimal, time",
            "time.sleep(9)",
            "decimal.getcontext().prec = 60",
            "input()",
            PRECISE,
        ],
        ["import decimal, os", "os._exit(1)", "c = decimal.getcontext()\nc.prec = 60", PRECISE],
        ["def g(x): return x % 5", "def f(x): return globals()['g'](x)", "print(f(1))"],
        ["exec('N = 5')", "def f(x): return x % N"],
        ["def f(x):\n    display(x)\n    return x % 5"],
        [
            "from IPython.display import *",
            "def f(x):\n    clear_output(wait=True)\n    return x % 5",
        ],
        [
            "from IPython import display",
            "def f(x):\n    display.display(display.HTML(''))\n    return x % 5",
        ],
        [RIGHT, "assert f(1) == 2", "import unittest\nunittest.main()"],
        ["import nowhere", "def f(x: List[int]) -> nowhere.T: return x % 5"],
        ["def f(x): return sum(n for n in [x % 5])", "from numpy import *"],
        ["def f(x): return min(x % 5, 9)", "from numpy import min"],
        ["def f(x): return fmod(x, 5)", "from math import *"],
        ["def f(x): return pow(x, 1.0) % 5", "from math import pow"],
        ["N = 5", "def f(x): return x % N", "for N in (1, 2): print(f(N))"],
        [
            "def f(x): return math.fmod(x, 5)",
            "if __name__ == '__main__':\n    import math\n    input()",
        ],
        ["if __name__ == '__main__':\n    def f(x): return x % 5"],
        [
            "import os",
            "T = {'n': 5}",
            "def f(x): return x % T['n']",
            "def demo(t): os._exit(1)",
            *["demo(T)"] * 7,
        ],
        ["def g(x): return x % 5", "def f(x): return g(x)", "n = len('ab')", "g = n * 2"],
        [
            "import os",
            *["for _ in 'a':\n    g = os._exit(1)"] * 7,
            "def g(x): return x % 5",
            "def f(x): return g(x)",
        ],
        ["%pylab inline", "def f(x): return int(np.mod(x, 5) + sqrt(0))"],
        ["sum = 0\nfor n in range(3): sum += n", "def f(x): return sum([x % 5])"],
        ["if True:\n    import nowhere\n    import math", "def f(x): return math.fmod(x, 5)"],
        ["class C: pass", "C.n = 5", "def f(x): return x % C.n"],
    ],
    ids=lambda cells: cells[0][:25],
)
def test_right_work_is_accepted_in_any_form(cells, form):
    assert run(*cells, form=form).verdict == "AC"


def test_a_cell_in_another_language_is_not_read():
    assert run(RIGHT, "%%bash\ndef f(x): pass").verdict == "AC"


@pytest.mark.parametrize(
    "export",
    [
        f"# In[1]:\n\n\nget_ipython().run_cell_magic('time', '', {RIGHT!r})\n",
        "get_ipython().run_line_magic('time', 'N = 5')\ndef f(x): return x % N\n",
        "get_ipython().magic(u'time N = 5')\ndef f(x): return x % N\n",
        f"{COLAB}# %%time\n# def f(x):\n#     return x % 5\n\nprint(f(1))\n",
        f"{COLAB}def f(x):\n    return (x\n#         % 5)\n",
        f"# In[1]:\n\n{RIGHT}\n# In[2]:\n\n print('done')\n",
        "def f(x):\n    get_ipython().system('ls')\n    return x % 5\n",
    ],
)
def test_code_that_an_export_hides_is_judged(export):
    assert run(export, form="script").verdict == "AC"


@pytest.mark.parametrize("name", ["a.ipynb.json", "a.ipynb.txt", "a.json", "a.py", "download"])
def test_a_notebook_is_told_by_its_content(name):
    run(RIGHT)
    path = write(f"class/{name}", notebook_of("!ls", RIGHT).encode("utf-8-sig"))
    assert judge.run(path).verdict == "AC"
    grade("class")
    assert verdicts() == {name.partition(".")[0]: "AC"}


def test_a_script_that_is_named_as_a_notebook_and_an_old_notebook_are_read():
    run(RIGHT)
    old = {"nbformat": 3, "worksheets": [{"cells": [{"cell_type": "code", "input": [RIGHT]}]}]}
    for text in (RIGHT, json.dumps(old)):
        assert judge.run(write("a.ipynb", text)).verdict == "AC"


def test_notes_name_what_was_passed_over():
    unneeded = run("import pandas", RIGHT, "input('Press Enter')", form="script").notes
    assert "`import pandas` (line 1), `input('Press Enter')` (line 7)" in unneeded[0]
    failed = run("N = 5", "N = int(input())", "def f(x): return x % N").notes
    assert "(cell 3, line 1) was passed over. It raised EOFError" in failed[0]
    assert run("import os", "N = 5", RIGHT, "def unused(): pass").notes == ()


@pytest.mark.parametrize("form", ["notebook", "script"])
@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["N = int(open('n.txt').read())"], ["`N = int(open('n.txt').read())`", "Error"]),
        (["import pandas as pd", "N = pd.N"], ["`import pandas as pd`", "ModuleNotFoundError"]),
        (["from tools import *"], ["`from tools import *`", "as one zip"]),
        (["if __name__ == '__main__':\n    N = int(input())"], ["only under"]),
        (["N = (5"], ["`N = (5`", "SyntaxError"]),
    ],
)
def test_a_missing_name_is_traced_to_its_statement(cells, words, form):
    result = run("def f(x): return 2 if x == 7 else x % N", *cells, form=form)
    assert result.verdict == "RE"
    assert result.score == 50
    assert [word for word in words if word not in result.hints[0]] == []


@pytest.mark.parametrize("form", ["notebook", "script"])
@pytest.mark.parametrize(
    ("cells", "verdict"),
    [
        (["def f(x): return x", "input()"], "WA"),
        ([*WITH_HELPER, "g = abs"], "WA"),
        ([*WITH_HELPER, "if len('a'):\n    def g(x): return x"], "WA"),
        ([*WITH_HELPER, "from math import ceil as g"], "WA"),
        ([*WITH_HELPER, "def use():\n    global g\n    g = abs", "use()"], "WA"),
        ([RIGHT, "if True:\n    def f(x): return x"], "WA"),
        (["N = 5", "def f(x): return x % N", "N = 4 + 5"], "WA"),
        (["def f(x):\n    y = x % 5\nreturn y"], "CE"),
        (["def f(x):\n    y = x\ny %= 5\n    return y"], "CE"),
        (["def g(x) return x % 5", "def f(x): return g(x)"], "CE"),
        (["N = len(bytearray(1 << 32))", "def f(x): return x % N"], "MLE"),
    ],
)
def test_wrong_work_stays_wrong(cells, verdict, form):
    assert run(*cells, form=form).verdict == verdict


def test_scratch_work_in_a_students_module_or_against_the_rules_costs_nothing():
    make_problem(RIGHT, "forbid: {calls: [sorted], imports: [heapq]}\ncases: [{args: [7]}]")
    scratch = "\nimport heapq, pandas\ndef test(): sorted([])\n!ls\ninput()\nprint 'x'\n"
    files = {
        "a.py": "from b import g\ndef f(x): return g(x)" + scratch,
        "b.py": "N = 5\ndef g(x): return x % N" + scratch,
    }
    assert judge.run(write("work.zip", zip_of(files)), "test").verdict == "AC"


def test_the_last_definition_wins():
    assert run(RIGHT, "def f(x): return 0").verdict == "WA"
    assert run(RIGHT, "@missing\ndef f(x): return 0").verdict == "RE"
    assert "cell 3, line 1 has a syntax error" in run(RIGHT, "def f(x) return 0").notes[0]


@pytest.mark.parametrize(
    ("cell", "verdict"), [("def f(x):\n    return 1 / 0", "RE"), ("def f(x):\n    return (", "CE")]
)
def test_errors_cite_the_cell_and_line(cell, verdict):
    result = run("import math\nimport os", "%%time\n" + cell)
    assert result.verdict == verdict
    assert result.traceback[0].place == "work.ipynb, cell 3, line 3"


def test_a_misspelled_name_gets_its_hint():
    assert "You wrote F" in run("def F(x): return x % 5").hints[0]


@pytest.mark.parametrize("text", ["", "{", "[]", '{"cells": [1]}', "[" * 100_000], ids=len)
def test_a_broken_file_is_ce_with_the_cause(text):
    make_problem(RIGHT, "cases: [{args: [7]}]")
    result = judge.run(write("work.ipynb", text), "test")
    assert result.verdict == "CE"
    assert "not a whole notebook" in result.reason


pieces = st.sampled_from(
    [
        "def f(x):",
        " ",
        "\n",
        "\r",
        "%",
        "%%time",
        "!",
        "x=1",
        "\\",
        '"""',
        "(",
        "?",
        "#",
        "\0",
        "\f",
    ]
)


@given(st.lists(st.lists(pieces, max_size=8).map("".join), max_size=4))
def test_any_cells_keep_their_line_numbers(cells):
    notebook = submission_from("a.ipynb", notebook_of(*cells).encode())
    outline = Outline(notebook)
    kept = outline.source_of(outline.statements)
    assert kept.count("\n") == notebook.source.count("\n")
    compile(kept, "kept", "exec")
