import os

import hypothesis
import pytest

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
