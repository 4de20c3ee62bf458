"""Loads a problem, from the cache when none of its files has changed."""

import os

from judge.base import cache
from judge.base.files import read_whole
from judge.model.problem import MAX_FILE_MEGABYTES, Problem


def load_problem(path: str) -> Problem:
    data = read_whole(path, max_megabytes=MAX_FILE_MEGABYTES)
    key = cache.key_for("problem", os.path.abspath(path), data)
    cached: Problem | None = cache.fetch(key)
    if cached:
        return cached._replace(path=path)
    from judge.problem.parse import parse_problem  # yaml and jsonschema take 90 ms to import.

    problem, made_from = parse_problem(data, path)
    cache.store(key, problem, made_from)
    return problem
