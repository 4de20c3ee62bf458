"""Puts the routes together."""

import sqlite3
import time

from flask import Flask, g, jsonify, make_response, render_template, request
from jinja2 import ChoiceLoader, PackageLoader
from werkzeug import Response
from werkzeug.exceptions import HTTPException, ServiceUnavailable, TooManyRequests

from judge.base.source import MAX_SOURCE_BYTES
from judge.report.html import configure
from judge.report.markdown import markdown_html
from judge.store.connection import may_pass
from judge.web.access import access
from judge.web.api import api
from judge.web.fair_queue import TooManyError
from judge.web.pages import pages
from judge.web.site import Site, timestamp
from judge.web.site import site as site_of_request
from judge.web.staff import staff
from judge.web.staff_api import staff_api

MAX_REQUEST_BYTES = 4 * MAX_SOURCE_BYTES
_TOO_LARGE = f"That is too large. The limit on code is {MAX_SOURCE_BYTES >> 20} MB."


def create_app(site: Site) -> Flask:
    app = Flask(__name__)
    app.extensions["judge"] = site
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    environment = configure(app.jinja_env)
    environment.loader = ChoiceLoader([PackageLoader("judge.web"), PackageLoader("judge.report")])
    environment.filters |= {"markdown": markdown_html, "moment": timestamp}
    environment.globals["now"] = time.time
    app.context_processor(lambda: {"site": site, "person": g.get("person")})
    for blueprint in (access, api, pages, staff, staff_api):
        app.register_blueprint(blueprint)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(TooManyError, _too_many)
    app.register_error_handler(sqlite3.DatabaseError, _not_stored)
    return app


def _refusal(error: HTTPException) -> Response:
    message = _TOO_LARGE if error.code == 413 else error.description
    if request.path.startswith(("/api/", "/results/")):
        return make_response(jsonify(error=message), error.code)
    if error.code == 401 and site_of_request().links:
        shown = message if request.path.startswith("/join") else ""
        return make_response(render_template("sign_in.html", message=shown), 401)
    return make_response(render_template("refusal.html", message=message), error.code)


def _too_many(error: TooManyError) -> Response:
    response = _refusal(TooManyRequests(str(error)))
    response.headers["Retry-After"] = str(error.retry_after)
    return response


def _not_stored(error: sqlite3.DatabaseError) -> Response:
    cause = error if may_pass(error) else "the database is damaged"  # Its text can quote code.
    return _refusal(ServiceUnavailable(f"Nothing was stored ({cause}). Tell the course staff."))
