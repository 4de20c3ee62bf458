"""The part of the JSON API that is for staff: links and adjustments."""

from flask import Blueprint, abort

from judge.base.errors import InputError
from judge.base.times import read_time
from judge.course.adjusting import record
from judge.model import Adjustment, Change
from judge.report.grades import describe_adjustment
from judge.web.site import Json, sent_text, site, visitor

staff_api = Blueprint("staff_api", __name__, url_prefix="/api")


@staff_api.before_request
def admit_staff() -> None:
    site().staff_links()


@staff_api.post("/links")
def reissue_link() -> Json:
    links, wanted = site().staff_links(), sent_text("person")
    people = [one for one in links.people.values() if wanted in (one.key, one.id or one.name)]
    if not people:
        abort(404, "Nobody on the roster has that id.")
    with links.issuing(people[:1], site().url) as (link,):
        return {"link": link, "name": people[0].name}


@staff_api.post("/adjustments")
def adjust() -> Json:
    person, problem, name = (
        site().student(sent_text("person")),
        sent_text("problem", ""),
        sent_text("assignment", ""),
    )
    fitting = (
        one
        for one in site().course.assignments
        if problem in one.points or (not problem and one.name == name)
    )
    assignment = next(fitting, None) or abort(404, "There is no such problem or assignment.")
    if not (why := sent_text("why").strip()):
        abort(400, "Give a reason.")
    try:
        change, text = Change(sent_text("change")), sent_text("value", "0")
        is_extension = change is Change.EXTENSION
        value = read_time(text, assignment.zone).timestamp() if is_extension else float(text)
        problem *= change in (Change.SCORE, Change.EXCUSE)
        wanted = Adjustment(change, person.key, "", problem, value, why, visitor().name, 0)
        made = record(site().service.store, assignment, wanted)
    except (InputError, ValueError) as error:
        abort(400, f"Nothing was changed: {error}.")
    return {"done": describe_adjustment(made, assignment.zone)}


@staff_api.post("/adjustments/<int(max=1000000000):number>/undo")
def undo(number: int) -> Json:
    site().course.term.undo(number, visitor().name)
    return {"done": "It is undone."}
