"""Runs the nginx example from the docs, with TLS."""

import http.client
import re
import socket
import ssl
import subprocess
from pathlib import Path

import pytest
from small_course import DOUBLE, SHOUT, write_course
from support import ROOT, eventually, need, write
from web_pages import press, put_code, ready


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def proxy(tmp_path):
    """The port that nginx listens on, and the one that it passes requests to."""
    program, outer, inner = need("nginx"), free_port(), free_port()
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=x -keyout judge.key -out judge.pem"
    subprocess.run(["openssl", *certificate.split()], check=True, capture_output=True)
    example = re.search(r"```nginx(.*?)```", (ROOT / "docs/web.md").read_text(), re.S)[1]
    example = example.replace("443", f"127.0.0.1:{outer}").replace(":8000;", f":{inner};")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    # Its workers may be another user, who cannot reach this folder.
    settings = "proxy_max_temp_file_size 0;" + "".join(f"{one}_temp_path {one};" for one in kinds)
    around = "daemon off; pid pid; error_log error.log; events {} http { access_log access.log;"
    whole = f"{around} {settings} {example.replace('/etc/ssl', str(tmp_path))} }}"
    command = [
        program,
        "-p",
        tmp_path,
        "-e",
        "error.log",
        "-c",
        write(tmp_path / "nginx.conf", whole),
    ]
    with subprocess.Popen(command) as nginx:
        try:
            eventually(Path("pid").exists, 10)
            yield outer, inner
        finally:
            nginx.terminate()


def test_a_join_link_reaches_no_log_while_the_judge_is_down(proxy):
    unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
    # A browser that shows the error page asks for an icon, and names that page.
    for path, headers in ("/join/secret", {}), ("/favicon.ico", {"Referer": "/join/secret"}):
        connection = http.client.HTTPSConnection("127.0.0.1", proxy[0], context=unchecked)
        connection.request("GET", path, headers=headers)
        assert connection.getresponse().status == 502
        connection.close()
    assert "secret" not in Path("error.log").read_text() + Path("access.log").read_text()


@pytest.mark.slow
def test_two_weeks_through_the_proxy(proxy, serve, browser):
    write_course()
    url, offered = f"https://127.0.0.1:{proxy[0]}", []
    page = browser.new_page(ignore_https_errors=True)
    for week, problem, answer in (1, "double", DOUBLE), (2, "shout", SHOUT):
        offered += ["--assignment", f"hw{week}.yaml"]
        site = serve(*offered, "--roster", "class.csv", "--url", url, "--port", str(proxy[1]))
        page.goto(site.link("1"))
        page.goto(f"{url}/problems/{problem}")
        put_code(ready(page), answer)
        press(page, "Submit", "Accepted")
    assert [cookie["secure"] for cookie in page.context.cookies()] == [True]
    page.goto(site.link(""))
    table = page.evaluate("fetch('/staff/grades.csv').then(answer => answer.text())")
    assert "First Student,1,double,AC,100,100,0,late" in table
    assert "First Student,1,shout,AC,100,100,20," in table
    page.close()
