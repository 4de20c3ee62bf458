"""Runs in the sandbox: draws one random block, small cases by Hypothesis and others seeded."""

import gc

from judge.base.errors import InputError, JudgeError
from judge.inputs import sizes as sizing
from judge.inputs.author_code import AuthorCode
from judge.inputs.collector import Collector
from judge.inputs.domain import Domain
from judge.inputs.draw import fill_seeded


def draw_block(code: AuthorCode, position: int, seed: str) -> list[bytes]:
    problem = code.problem
    block = problem.blocks[position]
    collector = Collector(Domain(problem, code), block.options)
    place = f"{problem.path}:{block.line}"
    try:
        _fill(collector, code, f"{seed}/{block.name}")
    except JudgeError:
        raise
    except Exception as error:
        if reference := block.options.get("strategy") or block.options.get("generator"):
            raise code.failure(reference, error) from None
        if not isinstance(error, TypeError | ValueError | ArithmeticError):
            raise
        complaint = f"`arguments` declares values that cannot be made: {error}"
        raise InputError(f"{place}: {complaint}") from None
    if not collector.found:
        reason = next(iter(collector.complaints.most_common(1)), ("none was drawn",))[0]
        tries = f"`{block.name}` gave no allowed case in {collector.tries:,} tries"
        raise InputError(f"{place}: {tries}. Mostly, {reason}")
    return list(collector.found)


def _fill(collector: Collector, code: AuthorCode, seed: str) -> None:
    options = collector.options
    is_small = "generator" not in options and sizing.is_small(collector.domain, options)
    if "strategy" not in options and not is_small:
        fill_seeded(collector, seed)
        return
    from judge.inputs.by_hypothesis import fill

    gc.freeze()
    authored = code.get(options["strategy"], "strategy") if "strategy" in options else None
    fill(collector, authored, seed)
