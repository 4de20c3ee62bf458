"""Makes a failing input as small and plain as it can be while it still fails.

Rows that share a size lose the same positions together, so candidates keep their shape.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, islice
from typing import Any

from judge.inputs.domain import Domain
from judge.model import Axis, Step
from judge.values import places
from judge.values.codec import encode
from judge.values.places import replaced

Arguments = list[Any]
_MAX_LEAVES_TO_SIMPLIFY = 300


def complexity(arguments: Arguments) -> tuple[int, float]:
    """Less is plainer."""
    parts = [part for _, part in places.parts_of(arguments)]
    size = sum(1 + len(part) if isinstance(part, str | bytes) else 1 for part in parts)
    return size, sum(map(_awkwardness, parts))


def shrink(
    domain: Domain,
    arguments: Arguments,
    still_fails: Callable[[Arguments], bool],
    should_stop: Callable[[], bool],
) -> Arguments:
    shrinker = _Shrinker(domain, arguments, still_fails, should_stop)
    before = None
    while before is not shrinker.best and not should_stop():
        before = shrinker.best
        shrinker.shorten_sizes()
        shrinker.shorten_containers()
        shrinker.simplify_leaves()
    return shrinker.best


def shrink_steps(
    steps: list[Step], still_fails: Callable[[list[Step]], bool], should_stop: Callable[[], bool]
) -> None:
    """Removes runs of steps, and then pairs, such as a push and its pop. The first step stays."""
    run = len(steps) // 2
    while run and not should_stop():
        for stop in range(len(steps), 1, -1 if run < 3 else -run):
            candidate = steps[: max(stop - run, 1)] + steps[stop:]
            if 1 < len(candidate) < len(steps) and not should_stop() and still_fails(candidate):
                steps = candidate
        run = 2 if run == 3 else run // 2
    for pair in combinations(range(1, len(steps) - 1), 2):
        candidate = [step for at, step in enumerate(steps) if at not in pair]
        if not should_stop() and still_fails(candidate):
            return shrink_steps(candidate, still_fails, should_stop)
    return None


class _Shrinker:
    def __init__(
        self,
        domain: Domain,
        arguments: Arguments,
        still_fails: Callable[[Arguments], bool],
        should_stop: Callable[[], bool],
    ) -> None:
        self.domain, self.still_fails, self.should_stop = domain, still_fails, should_stop
        self.best = arguments
        self.tried = {hash(encode(arguments))}

    def attempt(self, change: Callable[[], Arguments]) -> bool:
        try:
            candidate = change()
        except (ValueError, TypeError, OverflowError):
            return False  # An array or a set cannot hold that.
        if self.should_stop() or (key := hash(encode(candidate))) in self.tried:
            return False
        self.tried.add(key)
        if self.domain.complaint(candidate) or not self.still_fails(candidate):
            return False
        self.best = candidate
        return True

    def shorten_sizes(self) -> None:
        for name in self.domain.sizes:
            length = self.domain.measure(self.best).sizes.get(name, 0)
            self._remove_runs(length, partial(self._without_positions, name))

    def shorten_containers(self) -> None:
        for place, value in self._few_parts():
            shape = self.domain.arguments[place[0]].shape if self._declared(place) else ()
            shares_a_size = len(place) <= len(shape) and isinstance(shape[len(place) - 1], str)
            if (
                places.has_length(value)
                and not shares_a_size
                and places.part_at(self.best, place) is value
            ):
                self._remove_runs(len(value), partial(self._without_items, place))

    def simplify_leaves(self) -> None:
        if len(self._few_parts()) == _MAX_LEAVES_TO_SIMPLIFY:
            return
        for change in _whole_changes(self.best):
            if complexity(_mapped(change, self.best)) < complexity(self.best):
                self.attempt(partial(_mapped, change, self.best))
        for place, _ in self._few_parts():
            value = places.part_at(self.best, place)
            for simpler in _simpler(value):
                # Equal numbers often make the failure, as in a tie, so try them together first.
                together = partial(_mapped, partial(_swap, value, simpler), self.best)
                if self.attempt(together) or self.attempt(
                    partial(places.replaced, self.best, place, simpler)
                ):
                    break

    def _declared(self, place: places.Place) -> bool:
        return bool(place[0] < len(self.domain.arguments))

    def _few_parts(self) -> list[tuple[places.Place, Any]]:
        return list(islice(places.parts_of(self.best), 1, _MAX_LEAVES_TO_SIMPLIFY + 1))

    def _remove_runs(self, length: int, shortened: Callable[[int, int], Arguments]) -> None:
        run = length
        while run and not self.should_stop():
            stop = length
            while stop > 0 and not self.should_stop():
                start = max(stop - run, 0)
                if self.attempt(partial(shortened, start, stop)):
                    length -= stop - start
                stop = start
            run = 0 if run == 1 else min((run + 1) // 2, length)

    def _without_items(self, place: places.Place, start: int, stop: int) -> Arguments:
        return list(
            replaced(
                self.best, place, places.without(places.part_at(self.best, place), start, stop)
            )
        )

    def _without_positions(self, size: str, start: int, stop: int) -> Arguments:
        candidate = list(self.best)
        for position, (declared, value) in enumerate(zip(self.domain.arguments, self.best)):
            if declared.name == size:
                candidate[position] = value - (stop - start)
            else:
                candidate[position] = _cut_axis(size, start, stop, declared.shape, value)
        return candidate


def _cut_axis(size: str, start: int, stop: int, shape: Sequence[Axis], value: Any) -> Any:
    if size not in shape or not places.has_length(value):
        return value
    value = places.without(value, start, stop) if shape[0] == size else value
    is_deeper = size in shape[1:]
    return (
        places.each_changed(value, partial(_cut_axis, size, start, stop, shape[1:]))
        if is_deeper
        else value
    )


def _mapped(change: Callable[[Any], Any], value: Any) -> Any:
    return (
        places.each_changed(value, partial(_mapped, change))
        if places.children(value)
        else change(value)
    )


def _swap(old: Any, new: Any, value: Any) -> Any:
    return new if type(value) is type(old) and value == old else value


def _is_number(value: Any) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))


def _awkwardness(value: Any) -> float:
    if isinstance(value, str):
        return sum(character != "a" for character in value) / 10
    if not _is_number(value):
        return 0
    digits = len(repr(value)) if type(value) is float else 0
    return digits + math.log2(abs(value) + 1) + (0.5 if value < 0 else 0)


def _whole_changes(arguments: Arguments) -> list[Callable[[Any], Any]]:
    """Rescaling keeps ties and order, which changing one number at a time does not."""
    sizes = [abs(part) for _, part in places.parts_of(arguments) if _is_number(part) and part]
    unit = min(sizes, default=1)

    def rescaled(value: Any) -> Any:
        return round(value / unit) if _is_number(value) else value

    def rounded(value: Any) -> Any:
        return round(value) if _is_number(value) else value

    return [rescaled, rounded] if sizes and 1e-150 < unit <= max(sizes) < 1e150 else []


def _simpler(value: Any) -> list[Any]:
    options: list[Any] = []
    if isinstance(value, str) and len(value) <= 20:
        options = [value[:at] + "a" + value[at + 1 :] for at in range(len(value))]
    elif type(value) is int:
        options = [0, 1, 2, -value, value // 10, value // 2, value - (1 if value > 0 else -1)]
    elif _is_number(value):
        options = [0, 1, int(value), 0.0, 1.0, 0.5, -value]
        options += [float(f"{value:.{digits}g}") for digits in (1, 2, 4)] + [value / 2]
    return [option for option in options if _awkwardness(option) < _awkwardness(value)]
