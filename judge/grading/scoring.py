"""Weighted, all-or-nothing groups, scaled to a score out of 100."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from judge.model import MAX_SCORE, Case, CaseResult, CheckedCase, GroupResult, Problem, Verdict


def case_results(cases: Sequence[Case], checked: Sequence[CheckedCase]) -> tuple[CaseResult, ...]:
    ran, accepted = {}, Verdict.AC
    for case, observation, failure in checked:
        time_ms = 0.0 if observation.at_import else int(observation.seconds * 1e6 + 0.5) / 1000
        verdict, why = (
            (failure.verdict, (failure.reason, failure.credit)) if failure else (accepted, ())
        )
        ran[id(case)] = CaseResult(case.name, case.group, case.visible, verdict, time_ms, *why)
    return tuple(
        [ran.get(id(one)) or CaseResult(one.name, one.group, one.visible) for one in cases]
    )


def weights_of(problem: Problem, cases: Sequence[Case]) -> Mapping[str, float]:
    """Without `groups`, tests weigh what their marks say. Beside marked ones, the rest weigh 0."""
    if not problem.tests or problem.states_groups:
        return problem.groups
    marked: dict[str, float] = {}
    for case in cases:
        if case.test:
            marked[case.group] = marked.get(case.group, 0) + (case.test.weight or 0)
    return (marked if any(marked.values()) else dict.fromkeys(marked, 1.0)) | problem.groups


def score_groups(
    weights: Mapping[str, float], cases: Sequence[CaseResult]
) -> tuple[float, tuple[GroupResult, ...]]:
    sizes = Counter([case.group for case in cases])
    failed = [one for one in reversed(cases) if one.verdict != "AC"]
    first_other, shares = {one.group: one.verdict for one in failed}, dict[str, float]()
    for one in failed:
        shares[one.group] = min(shares.get(one.group, 1), one.credit or 0)
    total, earned, groups = sum(weights.values()) or 1, 0.0, []
    for name, weight in weights.items():
        verdict = first_other.get(name, Verdict.AC)
        worth, share = _tidy(MAX_SCORE * weight / total), shares.get(name, 1)
        earned += weight * share
        groups.append(GroupResult(name, verdict, _tidy(worth * share), worth, sizes[name]))
    return _tidy(MAX_SCORE * earned / total), tuple(groups)


@lru_cache(maxsize=256)
def _tidy(score: float) -> float:
    score = round(score, 2)
    return int(score) if score == int(score) else score
