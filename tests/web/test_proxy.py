"""Runs the nginx example from the docs, in front of a judge that is down."""

import http.client
import os
import re
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

import pytest
from support import ROOT, eventually, write


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def test_a_join_link_reaches_no_log_while_the_judge_is_down(tmp_path):
    if not shutil.which("nginx"):
        (pytest.fail if os.environ.get("JUDGE_REQUIRE_TOOLS") else pytest.skip)("needs nginx")
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=x -keyout judge.key -out judge.pem"
    subprocess.run(["openssl", *certificate.split()], check=True, capture_output=True)
    port, example = (
        free_port(),
        re.search(r"```nginx(.*?)```", (ROOT / "docs/web.md").read_text(), re.S)[1],
    )
    for old, new in {
        "443": f"127.0.0.1:{port}",
        ":8000": f":{free_port()}",
        "/etc/ssl": str(tmp_path),
    }.items():
        example = example.replace(old, new)
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    around = "daemon off; pid pid; error_log error.log; events {} http { access_log access.log;"
    settings = write(tmp_path / "nginx.conf", f"{around} {folders} {example} }}")
    unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
    with subprocess.Popen(["nginx", "-p", tmp_path, "-e", "error.log", "-c", settings]) as nginx:
        try:
            eventually(Path("pid").exists, 10)
            # A browser that shows the error page asks for an icon, and names that page.
            for path, headers in (
                ("/join/secret", {}),
                ("/favicon.ico", {"Referer": "/join/secret"}),
            ):
                connection = http.client.HTTPSConnection("127.0.0.1", port, context=unchecked)
                connection.request("GET", path, headers=headers)
                assert connection.getresponse().status == 502
                connection.close()
        finally:
            nginx.terminate()
    assert "secret" not in Path("error.log").read_text() + Path("access.log").read_text()
