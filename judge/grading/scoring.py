"""Weighted, all-or-nothing groups, scaled to a score out of 100."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from judge.model import MAX_SCORE, Case, CaseResult, CheckedCase, GroupResult, Verdict


def case_results(cases: Sequence[Case], checked: Sequence[CheckedCase]) -> tuple[CaseResult, ...]:
    ran, accepted = {}, Verdict.AC
    for case, observation, failure in checked:
        time_ms = 0.0 if observation.at_import else int(observation.seconds * 1e6 + 0.5) / 1000
        verdict, reason = (failure.verdict, failure.reason) if failure else (accepted, "")
        ran[id(case)] = CaseResult(case.name, case.group, case.visible, verdict, time_ms, reason)
    return tuple(
        [ran.get(id(one)) or CaseResult(one.name, one.group, one.visible) for one in cases]
    )


def score_groups(
    weights: Mapping[str, float], cases: Sequence[CaseResult]
) -> tuple[float, tuple[GroupResult, ...]]:
    sizes = Counter([case.group for case in cases])
    first_other = {one.group: one.verdict for one in reversed(cases) if one.verdict != "AC"}
    total, earned, groups = sum(weights.values()), 0.0, []
    for name, weight in weights.items():
        verdict = first_other.get(name, Verdict.AC)
        worth, passed = _tidy(MAX_SCORE * weight / total), verdict is Verdict.AC
        earned += weight if passed else 0
        groups.append(GroupResult(name, verdict, worth if passed else 0, worth, sizes[name]))
    return _tidy(MAX_SCORE * earned / total), tuple(groups)


@lru_cache(maxsize=256)
def _tidy(score: float) -> float:
    score = round(score, 2)
    return int(score) if score == int(score) else score
