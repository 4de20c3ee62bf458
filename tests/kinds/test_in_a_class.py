"""Each kind of problem, through `grade` and the web's own input."""

from pathlib import Path

import pytest
from support import grade, make_open_problem, verdicts, write

pytestmark = pytest.mark.slow
DOUBLER = "print(2 * int(input('n? ')))"
COUNTER = """
class Counter:
    total = 0
    def add(self, n):
        self.total += n
        return self.total
"""
KINDS = {
    "program": (
        DOUBLER,
        DOUBLER.replace("2 *", "2 +"),
        'cases: [{stdin: "2", visible: true}, {stdin: "7654"}]',
        ("21", "42"),
    ),
    "steps": (
        COUNTER,
        COUNTER.replace("+=", "="),
        """cases:
          - {steps: "Counter().add(1)", visible: true}
          - {steps: "c = Counter(); c.add(7654); c.add(1)"}""",
        ("c = Counter()\nc.add(40)\nc.add(2)", "42"),
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_staff_see_the_hidden_case_and_the_student_does_not(kind):
    right, wrong, cases, _ = KINDS[kind]
    make_open_problem(right, cases)
    write("class/ann.py", right)
    write("class/bob.py", wrong)
    assert grade("class").returncode == 0
    assert verdicts() == {"ann": "AC", "bob": "WA"}
    assert "7654" in Path("out/report.html").read_text()
    assert "7654" not in Path("out/feedback/bob.txt").read_text()


@pytest.mark.parametrize("kind", KINDS)
def test_own_input_shows_what_the_code_does(kind, serve, page):
    right, _, cases, (typed, shown) = KINDS[kind]
    make_open_problem(right, cases)
    page.goto(serve("--problem", "test").url + "/problems/test")
    page.set_input_files("#file", write("mine.py", right))
    page.get_by_text("The editor now holds").wait_for()
    page.check("#use-own")
    page.fill("#call", typed)
    page.click("#run")
    page.get_by_role("heading", name="Your input").wait_for()
    assert shown in page.inner_text("#result")
