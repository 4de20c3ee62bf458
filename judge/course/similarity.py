"""Finds answers that share fragments which few others have. It never changes a score."""

import builtins
import keyword
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from judge.model import Person, Problem, SimilarPair, StudentWork, Submission

REFERENCE = Person("(the reference)")
MIN_SIMILARITY = 0.1
MAX_PAIRS = 1000
SHOWN_PAIRS = 10
_LENGTH = 7  # Tokens in a fragment.
_MAX_CHARACTERS = 60_000  # Of one answer.
_MAX_SHARERS = 25  # A fragment in more distinct answers than this is not worth following.
_SHORT = 12  # An answer with about this many rare fragments or fewer proves little.
_KEPT_WORDS = {*keyword.kwlist, *vars(builtins)}
# Comments, texts, imports and return types match without a token.
_TOKEN = re.compile(
    r"""\#.*|\w?(?:\"\"\"(?s:.*?)(?:\"\"\"|\Z)|'''(?s:.*?)(?:'''|\Z)|"[^"\n]*"?|'[^'\n]*'?)"""
    r"|^(?:import|from) .*|->[^:\n]*|(self\.\w+|\.?\w+|[^\s\w,;\\])",
    re.MULTILINE,
)
_BLOCK = re.compile(r"\n(?=[A-Za-z_])")


class _Answer(NamedTuple):
    person: Person
    source: str


class _Tokens(dict[str, int]):
    """Numbers each token. All names that a student chose get the same number."""

    def __missing__(self, text: str) -> int:
        is_chosen = text.removeprefix("self.").isidentifier() and text not in _KEPT_WORDS
        self[text] = 0 if is_chosen else len(self) + 1
        return self[text]


class SimilarityIndex:
    """The answers of a class to one problem, added one at a time."""

    def __init__(self, problem: Problem, *, shares_files: bool) -> None:
        """With `shares_files`, a file may also hold answers to other problems."""
        self._problem, self._shares_files, self._tokens = problem, shares_files, _Tokens()
        given = (problem.starter, *problem.environment.helpers.values())
        self._given = frozenset(chain.from_iterable(map(self._fragments, given)))
        self._answers: dict[frozenset[int], list[_Answer]] = {}
        self.add(REFERENCE, Submission("", problem.reference_source))

    def add(self, person: Person, submission: Submission) -> None:
        source = "\n".join([submission.source, *(text for _, text in submission.modules)])
        source = self._own_part(source[:_MAX_CHARACTERS])
        if fragments := frozenset(self._fragments(source)) - self._given:
            self._answers.setdefault(fragments, []).append(_Answer(person, source))

    def pairs(self) -> list[SimilarPair]:
        """Most alike first."""
        weights, answers = self._weights(), list(self._answers.values())
        sizes = [sum(map(weights.__getitem__, fragments)) for fragments in self._answers]
        scored = [
            (weight / (math.sqrt(sizes[one] * sizes[other]) + _SHORT), one, other)
            for (one, other), weight in self._shared(weights, sizes).items()
        ]
        pairs = []
        for similarity, one, other in sorted(scored, reverse=True)[:MAX_PAIRS]:
            for first, second in _pairings(answers[one], answers[other]):
                is_identical = first.source == second.source
                if similarity >= MIN_SIMILARITY:
                    pairs.append((round(similarity, 3), is_identical, first, second))
        return [
            SimilarPair(
                self._problem.name, first.person, second.person, similarity, is_identical
            )._replace(evidence=self._evidence(first, second, weights) if at < SHOWN_PAIRS else ())
            for at, (similarity, is_identical, first, second) in enumerate(pairs[:MAX_PAIRS])
        ]

    def _weights(self) -> dict[int, float]:
        """The fewer students have a fragment, the more it weighs. A common one weighs nothing."""
        counts = Counter[int]()
        for fragments, answers in self._answers.items():
            counts.update(dict.fromkeys(fragments, len(answers)) if answers[1:] else fragments)
        common = max(sum(map(len, self._answers.values())) / 4, 5)
        by_count = {n: max(1 - math.log(max(n - 1, 1), common), 0) ** 2 for n in {*counts.values()}}
        return {fragment: by_count[count] for fragment, count in counts.items()}

    def _shared(
        self, weights: dict[int, float], sizes: list[float]
    ) -> dict[tuple[int, int], float]:
        holders = defaultdict[int, list[int]](list)
        for at, fragments in enumerate(self._answers):
            for fragment in filter(weights.__getitem__, fragments):
                holders[fragment].append(at)
        by_holders = defaultdict[tuple[int, ...], float](float)
        for fragment, found in holders.items():
            if 1 < len(found) <= _MAX_SHARERS:
                by_holders[tuple(found)] += weights[fragment]
        shared = defaultdict[tuple[int, int], float](float)
        for group, weight in by_holders.items():
            for pair in combinations(group, 2):
                shared[pair] += weight
        equal = (
            at for at, answers in enumerate(self._answers.values()) if answers[1:] and sizes[at]
        )
        return shared | {(at, at): sizes[at] for at in equal}

    def _fragments(self, source: str) -> Iterator[int]:
        tokens = list(map(self._tokens.__getitem__, filter(None, _TOKEN.findall(source))))
        return map(hash, zip(*(tokens[start:] for start in range(_LENGTH))))

    def _own_part(self, source: str) -> str:
        """The top-level statements that this problem's names lead to."""
        wanted = list(self._problem.environment.names)
        if not (self._shares_files and wanted):
            return source
        blocks, by_name, kept = _BLOCK.split(source), defaultdict[str, list[int]](list), set()
        for at, block in enumerate(blocks):
            if found := re.match(r"(?:def |class )?(\w+)", block):
                by_name[found[1]].append(at)
        for name in wanted:
            for at in by_name.pop(name, ()):
                kept.add(at)
                wanted += by_name.keys() & re.findall(r"\w+", blocks[at])
        return "\n".join(blocks[at] for at in sorted(kept))

    def _evidence(
        self, first: _Answer, second: _Answer, weights: dict[int, float]
    ) -> tuple[list[tuple[str, bool]], ...]:
        both = set(self._fragments(first.source)).intersection(self._fragments(second.source))
        return tuple(
            self._marked(one.source, set(filter(weights.get, both))) for one in (first, second)
        )

    def _marked(self, source: str, shared: set[int]) -> list[tuple[str, bool]]:
        starts = [found.start() for found in _TOKEN.finditer(source) if found[1]]
        places = (at for at, fragment in enumerate(self._fragments(source)) if fragment in shared)
        marked = {start for at in places for start in starts[at : at + _LENGTH]}
        lines = re.finditer(r"^.*$", source.rstrip(), re.MULTILINE)
        return [(line[0], not marked.isdisjoint(range(*line.span()))) for line in lines]


def _pairings(some: list[_Answer], others: list[_Answer]) -> Iterator[tuple[_Answer, _Answer]]:
    """The reference comes second. In a large group, everyone is paired with the first only."""
    if some is others:
        pairs = combinations(some, 2) if len(some) <= 5 else ((some[0], one) for one in some[1:])
    else:
        pairs = ((a, b) for at, a in enumerate(some) for b in others[: 5 if at < 5 else 1])
    return ((b, a) if a.person is REFERENCE else (a, b) for a, b in pairs)


class ClassSimilarity:
    """An index for each problem of an assignment."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        shares_files = len(problems) > 1
        self._indexes = {
            one.name: SimilarityIndex(one, shares_files=shares_files) for one in problems
        }

    def add(self, work: StudentWork) -> None:
        for attempt, submission, _ in filter(None, work.attempts):
            self._indexes[attempt.problem].add(work.standing.person, submission)

    def pairs(self) -> list[SimilarPair]:
        found = (pair for index in self._indexes.values() for pair in index.pairs())
        return sorted(found, key=lambda pair: -pair.similarity)
