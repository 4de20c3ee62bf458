"""What a student does on a problem's page."""


def open_problem(page, site, name="test"):
    page.goto(f"{site.url}/problems/{name}")
    return ready(page)


def ready(page):
    page.locator(".editor[data-ready]").wait_for()
    return page


def code_in(page):
    return page.evaluate("monaco.editor.getModels()[0].getValue()")


def put_code(page, text):
    page.evaluate("text => monaco.editor.getModels()[0].setValue(text)", text)


def saved_code(page, text):
    with page.expect_response(
        lambda one: one.url.endswith("/draft") and one.request.method == "POST"
    ):
        put_code(page, text)


def press(page, button, shows):
    page.get_by_role("button", name=button, exact=True).click()
    page.locator("#result").get_by_text(shows).first.wait_for()
    return page.inner_text("#result")
