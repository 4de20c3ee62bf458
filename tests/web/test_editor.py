"""The editor and the drafts: nothing is lost, and nothing goes to the wrong person."""

import pytest
from support import K_MEANS, LAST_TIE, make_problem, notebook_of, write
from web_pages import code_in, open_problem, press, put_code, ready, saved_code

pytestmark = pytest.mark.slow
RIGHT = "def f(x):\n    return 2 * x\n"
SLOW = "import time\ndef f(x):\n    time.sleep(1.5)\n    return 2 * x\n"
SPEC = """
limits: {time_ms: 3000}
arguments: {x: {type: int, min: 0, max: 9}}
cases: [{name: two, args: [2], visible: true}]
"""


@pytest.fixture
def site(serve):
    make_problem(RIGHT, SPEC)
    return serve(roster=True)


@pytest.fixture
def problem(site, page):
    page.goto(site.link("1"))
    return open_problem(page, site)


def test_it_edits_as_a_real_editor_does(problem):
    put_code(problem, "")
    problem.click(".monaco-editor")
    problem.keyboard.type("def f(x")
    assert code_in(problem) == "def f(x)"
    problem.keyboard.type("):\n# first:\nreturn 1")
    problem.keyboard.press("Control+/")
    assert code_in(problem) == "def f(x):\n    # first:\n    # return 1"
    for key in ("Control+z", "Control+z", "Tab"):
        problem.keyboard.press(key)
    assert code_in(problem).rstrip() == "def f(x):\n    # first:\n    return"
    for key in ("Escape", "Tab", "Control+Enter"):
        problem.keyboard.press(key)
    assert problem.evaluate("document.activeElement.id") == "use-own"
    problem.get_by_text("Wrong answer").wait_for()


def test_the_failing_line_is_marked(problem):
    put_code(problem, "def f(x):\n    y = 0\n    return x / y\n")
    press(problem, "Run", "ZeroDivisionError")
    marks = "monaco.editor.getModels()[0].getAllDecorations()"
    line = f"{marks}.find(one => one.options.className == 'failing-line').range.startLineNumber"
    assert problem.evaluate(line) == 3


def test_the_code_and_the_hint_are_visible_together(problem, site):
    problem.set_viewport_size({"width": 1280, "height": 800})
    put_code(open_problem(problem, site, K_MEANS), LAST_TIE.read_text())
    press(problem, "Submit", "smaller index")
    editor, hint = (problem.locator(one).bounding_box() for one in (".editor", "#result .hint"))
    assert editor["y"] >= 0
    assert editor["height"] > 200
    assert editor["y"] + editor["height"] < hint["y"] < 800 - hint["height"]


def test_a_phone_gets_a_text_area_that_fits(browser, site):
    context = browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True)
    phone = context.new_page()
    phone.add_init_script(
        "const real = matchMedia; window.matchMedia = (q) => real(q.replace('(pointer: "
        "coarse)', 'all'))"
    )
    phone.goto(site.link("1"))
    phone.goto(f"{site.url}/problems/{K_MEANS}")
    phone.fill("#code", LAST_TIE.read_text())
    press(phone, "Submit", "75")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    context.close()


def test_a_draft_follows_the_student_to_another_browser(problem, site, browser):
    saved_code(problem, "# mine")
    other = browser.new_page()
    other.goto(site.link("1"))
    assert code_in(open_problem(other, site)) == "# mine"
    other.close()


def test_a_reload_straight_after_typing_loses_nothing(problem):
    problem.route("**/draft", lambda route: route.abort())
    put_code(problem, "# just typed")
    problem.reload()
    assert code_in(ready(problem)) == "# just typed"


def test_an_older_tab_cannot_write_over_a_newer_one(problem, site):
    problem.route(
        "**/draft", lambda one: one.continue_() if one.request.method == "POST" else one.abort()
    )
    other = open_problem(problem.context.new_page(), site)
    saved_code(other, "# an hour of work")
    other.close()
    put_code(problem, " ")
    problem.get_by_text("changed in another tab").wait_for()
    problem.reload()
    assert code_in(ready(problem)) == "# an hour of work"
    problem.get_by_role("button", name="Use those changes").wait_for()


def test_an_upload_can_be_taken_back(problem):
    put_code(problem, "# typed")
    problem.set_input_files("#file", write("a.py", RIGHT))
    problem.get_by_role("button", name="Bring it back").click()
    assert code_in(problem) == "# typed"


def test_a_notebooks_syntax_error_is_named_by_its_cell(problem):
    problem.set_input_files("#file", write("a.ipynb", notebook_of(RIGHT, "def f(x):\n  return (")))
    problem.get_by_text("There is a syntax error in cell 3").wait_for()


def test_history_shows_old_code_beside_its_result_and_leaves_the_draft(problem):
    put_code(problem, "def f(x): return 'old'")
    press(problem, "Submit", "Wrong answer")
    put_code(problem, "# new")
    problem.get_by_role("tab", name="History").click()
    assert "return 'old'" in press(problem, "Open", "The code of this submission")
    assert code_in(problem) == "# new"


def test_a_full_storage_and_an_upload_during_a_wait_are_told(problem):
    problem.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; 0")
    put_code(problem, SLOW)
    problem.get_by_text("storage is full").wait_for()
    press(problem, "Submit", "Judging")
    problem.set_input_files("#file", write("a.py", RIGHT))
    problem.get_by_text("Wait for the result").wait_for()


def test_a_row_that_waits_is_updated_after_a_reload(problem):
    put_code(problem, SLOW)
    press(problem, "Submit", "Judging")
    problem.reload()
    problem.get_by_role("tab", name="History").click()
    problem.locator("#history").get_by_text("Accepted").wait_for()


def test_signing_out_leaves_nothing_and_an_old_tab_cannot_submit_for_the_next(problem, site):
    other = open_problem(problem.context.new_page(), site)
    put_code(other, RIGHT)
    other.get_by_role("button", name="Sign out").click()
    other.get_by_text("You have signed out").wait_for()
    assert other.evaluate("localStorage.length") == 0
    assert other.goto(site.link("1")).status == 401
    other.get_by_label("Paste the private link").fill(site.link("2"))
    other.get_by_role("button", name="Sign in").click()
    other.locator("nav").get_by_text("Second").wait_for()
    assert "/join" not in other.url
    press(problem, "Submit", "Someone else has signed in")
    assert site.ask("/api/submissions", who="2").json == {"submissions": []}
    assert site.ask("/api/problems/test/draft", who="1").json["source"] == RIGHT


def test_run_shows_what_each_example_gave_and_printed(problem):
    put_code(
        problem, "print('outside')\ndef f(x):\n    print(*range(30), sep='\\n')\n    return x + x"
    )
    shown = press(problem, "Run", "The examples pass")
    assert "f(2)\n# 4" in shown
    assert "outside" in shown
    assert "29" not in shown
    problem.get_by_text("Printed, starting with").click()
    assert "29" in problem.inner_text("#result")


def test_own_input_is_held_to_the_bounds_and_is_never_used_unseen(problem, site):
    put_code(problem, RIGHT)
    problem.get_by_label("Run on my own input").check()
    for call, words in [("f(-1)", "never gives such an input"), ("f([[1] [2]])", "comma missing")]:
        problem.get_by_label("Your own call").fill(call)
        press(problem, "Run", words)
    problem.goto(site.url)
    problem.go_back()
    assert ready(problem).is_checked("#use-own") == problem.is_visible("#call")
