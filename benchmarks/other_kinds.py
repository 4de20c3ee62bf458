"""Classes that answer a suite, a program, a table and a notebook, beside each kind's peer."""

import json
import os
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from against_peers import CORES, ENVIRONMENT, PYTEST, contest
from workloads import write_class

CLASS_SIZE, PEERS_SAMPLE, CASES = 300, 20, 20
OTTER = shutil.which("otter")
WORDS = """def count_words(text):
    counts = {}
    for word in text.lower().split():
        counts[word] = counts.get(word, 0) + 1
    return counts
"""
SUMS = """count = int(input())
numbers = [int(input()) for _ in range(count)]
print(sum(numbers), max(numbers))
"""
TOTALS = """def totals(sales):
    return sales.groupby("shop")["price"].sum()
"""
LAB = [
    "import pandas as pd\nsales = pd.read_csv('sales.csv')",
    "sales.head()",
    "rows = len(sales)",
    "dearest = int(sales['price'].max())",
    "totals = sales.groupby('shop')['price'].sum().to_dict()",
    "cheap = sales[sales['price'] < 50]['price'].tolist()",
]
DRAW = random.Random(0)


def _problem(name, reference, spec, **files):
    folder = Path("problems", name)
    folder.mkdir(parents=True)
    head = {"format": 1, "title": name, "reference": "reference.py"}
    files |= {"reference.py": reference, "problem.yaml": json.dumps(head | spec)}
    for filename, text in files.items():
        (folder / filename).write_text(text)
        Path(filename).write_text(text)


def _class(name, right, old, new):
    """Distinct code, of which a fifth is wrong."""
    sources = (
        f"STUDENT = {number}\n" + (right if number % 5 else right.replace(old, new))
        for number in range(CLASS_SIZE)
    )
    return write_class(name, sources)


def _each(check, _problem, paths):
    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(check, paths[:PEERS_SAMPLE]))


def _pytest(path):
    folder = Path(path).stem
    os.makedirs(folder, exist_ok=True)
    shutil.copy(path, f"{folder}/work.py")
    shutil.copy("test_it.py", folder)
    return subprocess.run(PYTEST, capture_output=True, cwd=folder).returncode == 0


def _suite():
    texts = [" ".join(DRAW.choices(["a", "A", "be", "sea"], k=12)) for _ in range(CASES)]
    tests = "from collections import Counter\nfrom work import count_words\n" + "".join(
        f"def test_{at}(): assert count_words({text!r}) == Counter({text.lower()!r}.split())\n"
        for at, text in enumerate(texts)
    )
    _problem("suite", WORDS, {"module": "work", "tests": ["test_it.py"]}, **{"test_it.py": tests})
    peers = {"pytest, on a suite of 20 tests": (partial(_each, _pytest), "at least 7")}
    return contest("suite", peers, _class("suite", WORDS, ".lower()", ""))


def _program():
    lists = [DRAW.choices(range(1000), k=10) for _ in range(CASES)]
    inputs = {"\n".join(map(str, [10, *one, ""])): f"{sum(one)} {max(one)}\n" for one in lists}

    def passes(path):
        run = partial(subprocess.run, [sys.executable, path], capture_output=True, text=True)
        return [run(input=text).stdout for text in inputs] == list(inputs.values())

    _problem("program", SUMS, {"cases": [{"stdin": text} for text in inputs]})
    peers = {"python, on a program's 20 inputs": (partial(_each, passes), "at least 8")}
    return contest("program", peers, _class("program", SUMS, "max(", "min("))


def _sales(rows):
    return {"shop": DRAW.choices("abcd", k=rows), "price": DRAW.choices(range(100), k=rows)}


def _tables():
    tables = [_sales(30) for _ in range(CASES)]
    cases = [{"call": f"totals(pd.DataFrame({table}))"} for table in tables]
    tests = f"""import pandas as pd, pytest, work
@pytest.mark.parametrize("table", {tables})
def test(table):
    sales = pd.DataFrame(table)
    pd.testing.assert_series_equal(work.totals(sales), sales.groupby("shop")["price"].sum())
"""
    spec = {"function": "totals", "packages": ["pandas"], "cases": cases}
    _problem("tables", TOTALS, spec, **{"test_it.py": tests})
    peers = {"pytest, on 20 cases with pandas": (partial(_each, _pytest), "at least 20")}
    return contest("tables", peers, _class("tables", TOTALS, ".sum()", ".max()"))


def _otter(path):
    out = Path(f"{Path(path).stem}-otter")
    out.mkdir(exist_ok=True)
    command = [OTTER, "run", "--autograder", "autograder.zip", "--output-dir", out, path]
    subprocess.run(command, capture_output=True, check=True)
    tests = json.loads((out / "results.json").read_text())["tests"]
    return all(test.get("score") == test.get("max_score") for test in tests)


def _notebook():
    sales = _sales(500)
    table = "shop,price\n" + "".join(f"{a},{b}\n" for a, b in zip(*sales.values()))
    names = ["rows", "dearest", "totals", "cheap"]
    cases = [{"name": name, "steps": name} for name in names]
    spec = {"packages": ["pandas"], "files": ["sales.csv"], "cases": cases}
    _problem("notebook", "\n".join(LAB), spec, **{"sales.csv": table})
    os.mkdir("notebook")
    paths = [f"notebook/s{number:05}.ipynb" for number in range(CLASS_SIZE)]
    for number, path in enumerate(paths):
        texts = [one if number % 5 else one.replace("max", "min") for one in LAB]
        cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        cells = [cell | {"source": text} for text in (f"STUDENT = {number}", *texts)]
        whole = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
        Path(path).write_text(json.dumps(whole))
    if OTTER:
        exec("\n".join(LAB), answers := {})
        os.mkdir("tests")
        for name in names:
            case = {"code": f">>> {name} == {answers[name]}\nTrue", "hidden": False}
            test = {"name": name, "points": 1, "suites": [{"cases": [case], "type": "doctest"}]}
            Path(f"tests/{name}.py").write_text(f"OK_FORMAT = True\ntest = {test}")
        subprocess.run([OTTER, "generate", "sales.csv"], capture_output=True, check=True)
    peers = {"otter, on a notebook with pandas": (OTTER and partial(_each, _otter), "at least 30")}
    return contest("notebook", peers, paths)


def class_rates():
    os.environ.update(ENVIRONMENT)
    for kind in (_suite, _program, _tables, _notebook):
        yield from kind()
