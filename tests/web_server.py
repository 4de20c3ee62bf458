"""A real `judge serve`, and requests to it."""

import csv
import http.client
import json
import subprocess
from typing import NamedTuple

from support import COMMAND

ROSTER = "name,id,role\nFirst <b>,1,\nSecond,2,student\nTeacher,t,staff\n"


class Answer(NamedTuple):
    status: int
    text: str
    headers: dict

    @property
    def json(self):
        return json.loads(self.text)


class Server:
    def __init__(self, words, links):
        self.process = subprocess.Popen(
            [*COMMAND, "serve", "--port", "0", *words], stdout=subprocess.PIPE, text=True
        )
        lines = []
        while not (line := self.process.stdout.readline()).startswith("Serving at"):
            assert line, "the server did not start"
            lines.append(line)
        self.url = line.split()[2].rstrip("/")
        links |= {row["id"]: row["link"].rpartition("/")[2] for row in csv.DictReader(lines)}
        self.tokens = links

    def link(self, who):
        return f"{self.url}/join/{self.tokens[who]}"

    def ask(self, path, body=None, who=None, **headers):
        headers = {"Content-Type": "application/json"} | {
            key.replace("_", "-"): text for key, text in headers.items()
        }
        headers |= {"Authorization": f"Bearer {self.tokens[who]}"} if who else {}
        connection = http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=60)
        data = body if isinstance(body, bytes | None) else json.dumps(body)
        connection.request("GET" if body is None else "POST", path, data, headers)
        with connection.getresponse() as response:
            answer = Answer(response.status, response.read().decode(), dict(response.headers))
        connection.close()
        return answer

    def send(self, source, who=None, kind="submissions", **fields):
        return self.ask(f"/api/problems/test/{kind}", {"source": source, **fields}, who)

    def judged(self, source, who=None, kind="submissions", **fields):
        return self.ask(
            self.send(source, who, kind, **fields).json["url"] + "?wait=20", who=who
        ).json

    def stop(self):
        self.process.kill()
        self.process.communicate()
