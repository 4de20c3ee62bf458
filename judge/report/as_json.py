"""A result as the object that schemas/result.schema.json describes."""

import json
from typing import Any

from judge.model import Counterexample, Curve, Growth, Result, Standing
from judge.values.display import json_value, show_call

FORMAT = 1


def json_text(results: list[Result], standing: Standing | None) -> str:
    """One result alone, or with a standing those of a whole assignment."""
    document = to_json(results[0])
    if standing:
        assignment = standing.assignment
        document = {"format": FORMAT, "assignment": assignment.name, "total": standing.total}
        document |= {"max_total": assignment.max_total, "results": list(map(to_json, results))}
    return json.dumps(document, allow_nan=False)


def to_json(result: Result) -> dict[str, Any]:
    example = result.counterexample
    document = {
        "format": FORMAT,
        "problem": result.problem,
        "submission": result.submission,
        "verdict": result.verdict.value,
        "score": result.score,
        "max_score": result.max_score,
        **_without_blanks({"seed": result.seed}),
        "sandbox": list(result.sandbox),
        "confined": result.confined,
        "time_limit_ms": result.time_limit_ms,
        "reason": result.reason,
        "counterexample": _counterexample(example) if example else None,
        "traceback": [step._asdict() for step in result.traceback],
        "printed": result.printed,
        "hints": list(result.hints),
        "notes": list(result.notes),
        "groups": [group._asdict() for group in result.groups],
        "cases": [_without_blanks(case._asdict()) for case in result.cases if case.verdict],
        "not_run": [case.name for case in result.cases if not case.verdict],
    }
    document |= {"examples": [one._asdict() for one in result.examples]} if result.examples else {}
    document |= {"printed_outside": result.printed_outside} if result.printed_outside else {}
    return document | {"growth": _growth(result.growth)} if result.growth else document


def _without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _counterexample(example: Counterexample) -> dict[str, Any]:
    return {
        "call": "\n".join(example.steps)
        or show_call(example.function, list(example.args.values()), None),
        "args": {name: json_value(value) for name, value in example.args.items()},
        "expected": json_value(example.expected),
        "raises": example.raises,
        "got": json_value(example.got),
        "returned": example.returned,
        **({"given": dict(example.given)} if example.given else {}),
        **(
            {"text": dict(zip(("name", "expected", "got"), example.texts))} if example.texts else {}
        ),
    }


def _growth(growth: Growth) -> dict[str, Any]:
    def by_size(pick: Any) -> dict[str, dict[str, float]]:
        return {
            measure: {
                trend.size: round(pick(trend), 2)
                for trend in growth.trends
                if trend.measure == measure and pick(trend) is not None
            }
            for measure in ("time", "memory")
        }

    def points(curve: Curve) -> list[list[float]]:
        return [list(point) for point in curve.points]

    return by_size(lambda trend: trend.submission.exponent) | {
        "reference": by_size(lambda trend: trend.reference.exponent),
        "declared": by_size(lambda trend: trend.declared),
        "complexity": growth.declared,
        "curves": [
            {
                "measure": trend.measure,
                "size": trend.size,
                "points": points(trend.submission),
                "reference_points": points(trend.reference),
                "poor_fit": trend.submission.poor_fit,
            }
            for trend in growth.trends
        ],
        "note": growth.note,
    }
