"""Runs the pages: a block with a title is a file, and a console block is commands and output."""

import re
import runpy
import shlex
import shutil

import pytest
from support import ROOT, cli, write

pytestmark = pytest.mark.slow
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
PAGES = [page for page in sorted(ROOT.glob("docs/*.md")) if "```console" in page.read_text()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_commands_print_what_it_shows(page):
    if "submissions/class" in page.read_text():
        shutil.copytree(ROOT / "submissions/class", "submissions/class")
    for language, title, text in BLOCK.findall(page.read_text()):
        if title:
            write(title, text)
        for step in re.split(r"^\$ judge ", text, flags=re.M)[1:] if language == "console" else []:
            command, *shown = step.splitlines()
            command, _, target = command.partition(" > ")
            done = cli(*shlex.split(command))
            assert done.returncode in (0, 1), done.stderr
            assert [line for line in shown if line.strip() not in done.stdout] == []
            if target:
                write(target, done.stdout)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (file or page.name)
        assert target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]


def test_the_python_example_runs(capsys):
    blocks = BLOCK.findall((ROOT / "docs/scripting.md").read_text())
    runpy.run_path(write("example.py", next(text for _, title, text in blocks if title)))
    assert "Wrong answer" in capsys.readouterr().out


def test_the_command_reference_says_what_help_says():
    maker = runpy.run_path(ROOT / "tests/cli/command_reference.py")
    assert maker["PAGE"].read_text() == maker["reference"](), "run tests/cli/command_reference.py"
