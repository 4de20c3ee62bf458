import pytest
from support import K_MEANS, LAST_TIE, RIGHT, ROOT, make_problem, notebook_of, write
from web_pages import open_problem, press, put_code

from judge.report.markdown import markdown_html

pytestmark = pytest.mark.slow
MATH_DIST = RIGHT.with_name("math_dist.py").read_text().replace("import math", "")


@pytest.fixture
def site(serve):
    return serve(roster=True)


@pytest.fixture
def problem(site, page):
    page.goto(site.link("1"))
    return open_problem(page, site, K_MEANS)


def test_a_student_reads_tries_fails_and_solves(problem):
    assert problem.locator("#problem math").count() > 5
    problem.get_by_role("tab", name="Hints").click()
    assert "zip" not in problem.inner_text("#hints")
    problem.get_by_text("Hint 1").click()
    assert "zip" in problem.inner_text("#hints")

    problem.set_input_files("#file", LAST_TIE)
    problem.get_by_text("The editor now holds").wait_for()
    assert "Hidden cases were not run" in press(problem, "Run", "Wrong answer")
    report = press(problem, "Submit", "75")
    assert "smaller index" in report
    assert "ties 0/20" in report
    assert problem.locator(".picture").evaluate("image => image.decode().then(() => true)")

    notebook = write(
        "work.ipynb.json", notebook_of("import pandas, math", "%%time\n" + MATH_DIST, "plt.show()")
    )
    problem.set_input_files("#file", notebook)
    problem.get_by_text("code from work.ipynb.json").wait_for()
    problem.get_by_label("Run on my own input").check()
    problem.get_by_label("Your own call").fill("k_means_assignment([[9]], [[0], [4], [8]])")
    assert "[2]" in press(problem, "Run", "Your input")
    press(problem, "Submit", "Accepted")
    problem.get_by_role("tab", name="History").click()
    problem.locator(".history li").nth(1).wait_for()
    problem.get_by_role("link", name="Problems").click()
    assert "Solved" in problem.get_by_role("link", name="assignment step").inner_text()


def test_a_students_text_stays_text(problem):
    markup = "<img src=x onerror=boom()>"
    put_code(
        problem, f"def k_means_assignment(p, c):\n    print({markup!r})\n    return {markup!r}"
    )
    assert markup in press(problem, "Submit", "Wrong answer")
    assert problem.locator("main img, nav span b").count() == 0


def test_staff_see_the_report_download_grades_and_replace_a_link(serve, page):
    make_problem("def f(): return 1", "cases: [{args: []}]")
    site = serve(roster=True)
    site.judged("def f(): return 1  # the first's work", "1")
    page.goto(site.link("t"))
    page.get_by_role("link", name="Staff").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download grades").click()
    assert (
        "First <b>,1,test,AC,100"
        in site.ask(download.value.url.removeprefix(site.url), who="t").text
    )
    page.get_by_label("Replace the link of Second").click()
    new_link = page.locator("td input").input_value()
    page.get_by_role("button", name="Class report").click()
    page.get_by_role("button", name="First <b>").click()
    assert "the first's work" in page.inner_text("#students")
    assert page.goto(site.link("2")).status == 401
    page.goto(new_link)
    assert "Second" in page.inner_text("nav")


def test_an_authors_html_stays_text():
    page = markdown_html(
        r"<script>a</script> [b](javascript:c) $\text{<img src=d>}$ $\nosuch{<e>}$"
    )
    assert [tag for tag in ("<script", "href", "<img", "<e>") if tag in page] == []


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("problems/*/*.md")), ids=lambda path: path.parent.name
)
def test_all_of_the_courses_math_is_rendered(path):
    page = markdown_html(path.read_text())
    assert "$" not in page
    assert "\\" not in page
