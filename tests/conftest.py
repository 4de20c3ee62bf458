import os

import hypothesis
import pytest
from support import need, write
from web_server import ROSTER, Server

hypothesis.settings.register_profile("quick", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["JUDGE_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))
    for name in ("NO_COLOR", "FORCE_COLOR"):
        os.environ.pop(name, None)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def browser():
    """Chromium, or with JUDGE_BROWSER=firefox the system's Firefox."""
    name = os.environ.get("JUDGE_BROWSER", "chromium")
    path = need(name, f"{name}-browser", f"{name}-esr")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        channel = "moz-firefox" if name == "firefox" else None
        yield getattr(playwright, name).launch(executable_path=path, channel=channel)


@pytest.fixture
def page(browser):
    """Fails the test on a script error, a refused resource or a request to another host."""
    context, faults = browser.new_context(), []
    page = context.new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda entry: "Content Security" in entry.text and faults.append(entry.text))
    own = ("http://127.0.0.1", "blob:http://127.0.0.1", "file:", "data:")
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def serve():
    servers, links = [], {}

    def start(*words, roster=False):
        if servers:
            servers.pop().stop()
        extra = ["--roster", str(write("roster.csv", ROSTER))] if roster else []
        servers.append(Server([*words, *extra], links))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
