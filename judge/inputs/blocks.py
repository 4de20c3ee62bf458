"""Runs in the sandbox: draws one random block, by a seeded generator or the author's strategy."""

import gc

from judge.base.errors import InputError, JudgeError
from judge.inputs.author_code import AuthorCode
from judge.inputs.domain import Domain
from judge.inputs.draw import Collector, fill_seeded


def draw_block(code: AuthorCode, position: int, seed: str) -> list[bytes]:
    problem = code.problem
    block = problem.inputs.blocks[position]
    collector = Collector(problem, Domain(problem.inputs, code), block)
    place = f"{problem.path}:{block.line}"
    try:
        _fill(collector, code, f"{seed}/{block.name}")
    except JudgeError:
        raise
    except Exception as error:
        if reference := block.strategy or block.generator:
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
    block = collector.block
    if not block.strategy:
        fill_seeded(collector, seed)
        return
    from judge.inputs.by_hypothesis import fill

    gc.freeze()
    fill(collector, code.get(block.strategy, "strategy"), seed)
