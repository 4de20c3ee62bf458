import ast
import re

from support import ROOT

SOURCES = sorted((ROOT / "judge").rglob("*.py"))


def test_imports_point_down_the_table_in_the_docs():
    rows = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    order = [name for row in rows for name in re.findall(r"`(\w+)", row)]
    backwards = []
    for path in SOURCES:
        own = path.relative_to(ROOT / "judge").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text())) if not own.startswith("__") else ():
            if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "judge":
                used = [*node.module.split("."), node.names[0].name][1]
                backwards += [(path.name, used)] * (order.index(used) < order.index(own))
    assert backwards == []


def test_the_judge_knows_nothing_of_k_means():
    assert [
        path for path in SOURCES if re.search(r"k.?means|centroid", path.read_text(), re.I)
    ] == []
