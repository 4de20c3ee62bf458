"""judge serve on loopback: idle, and with a whole class in one second."""

import csv
import json
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from workloads import FULL, JUDGE, SAMPLES, grade, mixed_sources, write_class

STUDENTS = 300
direct = build_opener(ProxyHandler({}))


def _ask(link, path, body=None):
    site, _, token = link.partition("/join/")
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with direct.open(Request(site + path, body and json.dumps(body).encode(), headers)) as answer:
        return json.load(answer)


def _verdict(link, source):
    url = _ask(link, f"/api/problems/{FULL}/submissions", {"source": source})["url"]
    while not (verdict := _ask(link, f"{url}?wait=15")["verdict"]):
        time.sleep(1)  # As the page does.
    return verdict


def web():
    Path("roster.csv").write_text("name,id\n" + "".join(f"S{at},{at}\n" for at in range(STUDENTS)))
    sources = list(mixed_sources(STUDENTS))
    write_class("class", sources)
    expected = grade("class", FULL)[2]
    command = [JUDGE, "serve", "--port", "0", "--roster", "roster.csv", "--problem", FULL]
    command += ["--seed", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = [server.stdout.readline() for _ in range(STUDENTS + 3)]
            links = [row["link"] for row in csv.DictReader(lines[: STUDENTS + 1])]
            right, times = (SAMPLES / "accepted/plain_loop.py").read_text(), []
            for at in range(30):
                started = time.perf_counter()
                assert _verdict(links[at], f"{right}\nTRY = {at}") == "AC"
                times.append(time.perf_counter() - started)
            yield (
                "An accepted verdict when idle, median",
                f"{statistics.median(times) * 1000:.0f} ms",
                "200 ms",
            )
            started = time.perf_counter()
            with ThreadPoolExecutor(STUDENTS) as pool:
                assert list(pool.map(_verdict, links, sources)) == expected
            yield (
                "300 students at once, the last verdict",
                f"{time.perf_counter() - started:.1f} s",
                "30 s",
            )
        finally:
            server.terminate()
