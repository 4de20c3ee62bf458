import shutil
from pathlib import Path

import pytest
from support import K_MEANS, ROOT, cli_json, grade, grades, make_problem, verdicts, write

pytestmark = pytest.mark.slow
SECRET_PROBLEM = "cases: [{args: [open], visible: true}, {args: [canary]}]"
LEAKS = {
    "returns": "return x",
    "prints": "print(x)",
    "raises": "raise ValueError(x)",
    "names": "raise type(x, (Exception,), {})()",
    "compiles": "exec(compile('1/0', __file__, 'exec').replace(co_name=x))",
    "hangs": "print(x); import time; time.sleep(5)",
    "exits": "raise SystemExit(x)",
}


def test_feedback_holds_nothing_of_a_hidden_case():
    make_problem("def f(x): return x.upper()", SECRET_PROBLEM)
    for name, body in LEAKS.items():
        write(f"class/{name}.py", f"def f(x):\n    if x == 'open': return 'OPEN'\n    {body}")
    write("class/hoards.py", "seen = []\ndef f(x):\n    seen.append(x)\n    return seen")
    write(
        "class/peeks.py",
        "import sys\ndef f(x): print([sys._getframe(n).f_locals for n in range(5)])",
    )
    grade("class")
    feedback = {path.stem: path.read_text() for path in Path("out/feedback").iterdir()}
    assert [name for name, text in feedback.items() if "canary" in text.lower()] == []
    assert "raises ValueError on a hidden case" in feedback["raises"]
    assert "canary" in Path("out/report.html").read_text()


def test_a_students_counterexample_is_never_a_hidden_input():
    spec = "arguments: {x: {type: int, min: 0, max: 50}}\ncases: [{args: [10]}, {args: [11]}]"
    make_problem("def f(x): return x", spec)
    wrong = write("class/a.py", "def f(x): return min(x, 9)")
    grade("class")
    assert cli_json("run", wrong)["counterexample"]["call"] == "f(10)"
    assert "f(12)" in Path("out/feedback/a.txt").read_text()


def test_classmates_who_fail_the_same_cases_each_get_their_own_explanation():
    spec = """
        arguments: {x: {type: int, min: 0, max: 999}}
        cases: [{args: [5]}]
        mistakes: [{like: small.py, hint: Small.}, {like: odd.py, hint: Odd.}]
    """
    sources = {"small": "def f(x): return x * (x > 500)", "odd": "def f(x): return x * (x % 2 < 1)"}
    make_problem("def f(x): return x", spec, **sources)
    for turn in range(3):
        for name, source in sources.items():
            write(f"class/{turn}{name}.py", f"{source}\nTURN = {turn}")
    grade("class", "--jobs", "1")
    hints = [
        path.read_text().split("Hint: ")[1].split()[0]
        for path in sorted(Path("out/feedback").iterdir())
    ]
    assert hints == ["Odd.", "Small."] * 3


def test_mistakes_of_single_students_are_folded_away():
    make_problem("def f(x): return x", "cases: [{args: [0], visible: true}]")
    for at in range(1, 12):
        write(f"class/s{at}.py", f"def f(x): return {at}")
    grade("class")
    listed, folded = Path("out/report.html").read_text().split("for each of 3 more mistakes")
    assert [part.count('class="names"') for part in (listed, folded)] == [8, 3]


def test_no_cell_becomes_a_formula_and_excel_reads_utf8():
    make_problem("def f(): return 1", "cases: [{args: []}]")
    for name in ("=1+1", "@a", "-b", "+c", "x;=1", "Zoë", "a\nb", "A", "a"):
        write(f"class/{name}.py", "def f(): return 1")
    grade("class")
    assert set(verdicts()) == {"'=1+1", "'@a", "'-b", "'+c", "x;'=1", "Zoë", "a\\nb", "A", "a"}
    assert Path("out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,id,")
    assert len({path.name.lower() for path in Path("out/feedback").iterdir()}) == 9


def test_several_problems_give_a_total():
    make_problem("def f(): return 1", "cases: [{args: []}]")
    path = make_problem("def g(x): return x", "cases: [{args: [1]}, {args: [2]}]", "other")
    path.write_text(path.read_text().replace("function: f", "function: g"))
    write("class/a/one.py", "def f(): return 1")
    write("class/a/two.py", "def g(x): return 1")
    grade("class", "--problem", "other")
    assert [(row["score"], row["total"]) for row in grades()] == [("50", "150"), ("100", "150")]


@pytest.fixture
def report(page):
    shutil.copytree(ROOT / "submissions/class", "class")
    markup = "</pre></script><img src=x onerror=boom()>"
    write(
        "class/<img src=x onerror=boom()>.py",
        f"def k_means_assignment(p, c): raise ValueError({markup!r})",
    )
    grade("class", problem=K_MEANS)
    page.goto(Path("out/report.html").resolve().as_uri())
    return page


def test_the_class_is_grouped_by_mistake_named_or_not(report):
    groups = {
        tuple(group.locator("a").all_text_contents()): group.locator("summary").inner_text()
        for group in report.locator(".mistake").all()
    }
    assert (
        "smaller index" in groups["student02", "student07", "student11", "student16", "student23"]
    )
    assert "Unnamed" in groups["student18", "student22"]


def test_the_table_sorts_filters_and_opens(report):
    def column(number):
        return report.locator(
            f"#students tbody:visible tr:first-child > :nth-child({number})"
        ).all_inner_texts()

    report.get_by_role("button", name="Score").click()
    assert column(5) == sorted(column(5), key=float) != sorted(column(5))
    report.get_by_label("Filter").fill("student1")
    assert len(column(1)) == 10
    report.get_by_role("link", name="student02").click()
    report.wait_for_selector("tbody:target pre")
    assert "distance <= smallest" in report.inner_text("tbody:target")
    assert report.locator("img").count() == 0
