"""A term on the web: assignments, the roster, and the staff's pages."""

import csv
from pathlib import Path

import pytest
from small_course import DOUBLE, HALF_RIGHT, ROSTER, SHOUT, write_course
from support import cli, grade, make_problem, write
from web_pages import open_problem, press, put_code

pytestmark = pytest.mark.slow
BOTH = ["--assignment", "hw1.yaml", "--assignment", "hw2.yaml", "--roster", "class.csv"]


def submit(site, problem, source, who):
    sent = site.ask(f"/api/problems/{problem}/submissions", {"source": source}, who)
    return site.ask(sent.json["url"] + "?wait=20", who=who) if sent.status == 202 else sent


def rows(site, query=""):
    text = site.ask(f"/staff/grades.csv{query}", Authorization=f"Bearer {site.tokens['']}").text
    return list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))


def test_two_weeks_in_a_browser(serve, page):
    write_course()
    site = serve(*BOTH[:2], *BOTH[4:])
    page.goto(site.link("1"))
    put_code(open_problem(page, site, "double"), HALF_RIGHT)
    page.get_by_text("The deadline has passed").wait_for()
    assert "Late" in press(page, "Submit", "Wrong answer")
    assert rows(site)[0]["total"] == "0"

    page.goto(site.link(""))
    page.get_by_role("link", name="Staff").click()
    page.get_by_role("link", name="First Student").click()
    page.locator(".attempt summary").click()
    page.get_by_text("abs(2 * x)").wait_for()
    for summary, field, value, button in [
        ("Extend", "Until", "2098-01-01T12:00", "Extend"),
        ("Correct or excuse double", "Score out of 100", "80", "Correct"),
    ]:
        page.locator("summary", has_text=summary).click()
        form = page.locator("details[open] form").first
        form.get_by_label(field).fill(value)
        form.get_by_label("Reason").fill("<b>agreed</b>")
        with page.expect_navigation():
            form.get_by_role("button", name=button).click()
    assert "by Course staff" in page.inner_text("main")
    week_one = rows(site)
    assert week_one[0]["total"] == "24"

    site = serve(*BOTH)
    page.goto(site.link("1"))
    assert "You have 24 of 40 points" in page.inner_text("main")
    assert "<b>agreed</b>" in page.inner_text("main")
    put_code(open_problem(page, site, "shout"), SHOUT)
    press(page, "Submit", "Accepted")
    assert rows(site, "?assignment=hw1") == week_one
    assert [row["total"] for row in rows(site, "?assignment=hw2")] == ["20", "0", "0"]
    page.goto(site.link(""))
    page.goto(f"{site.url}/staff/student?key=1")
    with page.expect_navigation():
        page.get_by_role("button", name="Undo").last.click()
    assert rows(site)[0]["total"] == "15"


def test_an_assignment_is_offered_only_while_it_is_open_to_that_student(serve):
    write_course("2020-01-01\ncloses: 2020-01-02", "opens: 2099-01-01")
    site = serve(*BOTH)
    assert site.ask("/api/problems/shout", who="1").status == 404
    assert "shout" not in site.ask("/api/problems", who="1").text
    assert "closed at" in submit(site, "double", DOUBLE, "1").json["error"]
    cli("extend", "judge-results", 1, "--until", "2099-01-01", "--assignment", "hw1.yaml")
    assert submit(site, "double", DOUBLE, "1").json["late"] is False
    assert submit(site, "double", DOUBLE, "2").status == 403
    body = {"person": "2", "change": "excuse", "problem": "double", "why": "mine"}
    assert site.ask("/api/adjustments", body, "2").status == 403
    assert site.ask("/staff/attempts/1", who="2").status == 403


def test_only_the_roster_counts_and_it_can_grow_without_a_restart(serve):
    write_course()
    submit(serve(*BOTH[:2]), "double", DOUBLE, None)
    site = serve(*BOTH)
    assert {row["verdict"] for row in rows(site)} == {"not submitted"}
    write("class.csv", ROSTER + "Newcomer,4,,\n")
    site.tokens["4"] = cli("links", "class.csv").stdout.strip().rpartition("/")[2]
    assert submit(site, "shout", SHOUT, "4").json["verdict"] == "AC"
    write("class.csv", "half saved")
    assert {row["student"] for row in rows(site)} == {
        "Newcomer",
        *(f"{n} Student" for n in ("First", "Second", "Third")),
    }


def test_the_report_works_on_a_phone_in_print_and_with_accents(page):
    make_problem("def f(): return 1", "cases: [{args: []}]")
    long = "def f(): return 2  # " + "long " * 90 + "end"
    for name in ("José_11_901_a.py", "José_12_902_a.py"):
        write(f"class/{name}", long)
    grade("class")
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(Path("out/report.html").resolve().as_uri())
    assert page.inner_text(".names").split("\n") == ["José (11)", "José (12)"]
    page.fill("#filter", "jose")
    score = page.locator("#students tbody .number").first.bounding_box()
    assert 0 < score["x"] < 390 - score["width"]
    page.get_by_role("button", name="José").first.click()
    if page.context.browser.browser_type.name == "chromium":  # Firefox cannot be told to print.
        page.emulate_media(media="print")
        code = page.locator("#students .work pre").last
        assert code.evaluate("one => one.scrollWidth <= one.clientWidth")
        page.emulate_media(media="screen")
    page.fill("#filter", "nobody")
    assert page.get_by_text("Nobody matches").is_visible()
