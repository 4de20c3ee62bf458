import ast
import re
import shutil
import subprocess
import sys
from collections import Counter

from support import ROOT, make_problem, write

import judge
from judge.values.types import BY_MARK, VALUE_TYPES

SOURCES = sorted((ROOT / "judge").rglob("*.py"))
PAGE = (ROOT / "docs/architecture.md").read_text()


def test_imports_point_down_the_table_in_the_docs():
    table = PAGE.partition("## Folders")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    order = [name for row in rows for name in re.findall(r"`(\w+)", row)]
    backwards = []
    for path in SOURCES:
        own = path.relative_to(ROOT / "judge").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text())) if not own.startswith("__") else ():
            if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "judge":
                used = [*node.module.split("."), node.names[0].name][1]
                backwards += [(path.name, used)] * (order.index(used) < order.index(own))
    assert backwards == []


def test_the_files_that_the_page_names_exist():
    named = re.findall(r"`(\w+/[\w/.]+\.(?:py|json))`", PAGE)
    assert len(named) > 40
    tops = ROOT, ROOT / "judge"
    assert [name for name in named if not any((top / name).exists() for top in tops)] == []


def test_each_public_class_has_a_docstring_and_a_name_of_its_own():
    nodes = [node for path in SOURCES for node in ast.parse(path.read_text()).body]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef) and node.name[0] != "_"]
    assert [node.name for node in classes if not ast.get_docstring(node)] == []
    assert [name for name, count in Counter(one.name for one in classes).items() if count > 1] == []


def test_no_two_types_of_value_share_a_mark():
    assert len(BY_MARK) == sum(one.mark >= 0 for one in VALUE_TYPES)


def test_the_pages_one_file_adds_a_type_of_value():
    shutil.copytree(ROOT / "judge", "copy/judge", ignore=shutil.ignore_patterns("__pycache__"))
    name, text = re.search(r'```python title="(.+?)"\n(.*?)```', PAGE, re.DOTALL).groups()
    write(f"copy/judge/values/types/{name}", text)
    make_problem("def f(x): return [x + 1]", "cases: [{call: f(IPv4Address(0))}]")
    write("wrong.py", "def f(x): return [x + 2]")
    start = "import sys; sys.path.insert(0, 'copy'); from judge.cli.main import main; main()"
    command = [sys.executable, "-c", start, "run", "wrong.py"]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    assert "result[0] is IPv4Address('0.0.0.2'), not IPv4Address('0.0.0.1')." in report


def test_the_judge_knows_nothing_of_k_means():
    assert [
        path for path in SOURCES if re.search(r"k.?means|centroid", path.read_text(), re.I)
    ] == []


def test_every_name_of_the_api_exists():
    assert [name for name in judge.__all__ if not hasattr(judge, name)] == []
