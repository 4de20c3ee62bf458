"""What every problem that ships must offer."""

import pytest
from support import ROOT, write

import judge
from judge.problem.catalog import find_problem

NAMES = sorted(path.parent.name for path in ROOT.glob("problems/*/problem.yaml"))
pytestmark = [pytest.mark.slow, pytest.mark.parametrize("name", NAMES)]


def test_it_is_sound_and_each_sample_gets_its_folders_verdict(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    faults = [one.message for one in judge.verify(name).findings if one.level != "ok"]
    # The margin to the time limit depends on how busy the machine is.
    assert [message for message in faults if "A slower machine" not in message] == []


def test_it_has_all_its_parts(name):
    problem, samples = find_problem(name), ROOT / "submissions" / name
    assert all(
        [
            problem.page(problem.teaching.statement),
            problem.page(problem.teaching.theory),
            problem.teaching.hints,
        ]
    )
    assert len(list(samples.glob("accepted/*.py"))) >= 2
    assert len(list(samples.glob("wrong_answer/*.py"))) >= 3 <= len(problem.teaching.mistakes)
    result = judge.run(write(f"{problem.environment.module or 'answer'}.py", problem.starter))
    assert result.problem == name
    assert result.verdict == "WA"
    assert result.score == 0
