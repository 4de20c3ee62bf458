"""Makes a failing input as small and plain as it can be while it still fails.

Rows that share a size lose the same positions together, so candidates keep their shape.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any

from judge.inputs.domain import Axis, Domain
from judge.values.codec import encode, is_array
from judge.values.places import Place, part_at, parts_of, replaced

Arguments = list[Any]
_MAX_LEAVES_TO_SIMPLIFY = 300


def complexity(arguments: Arguments) -> tuple[int, float]:
    """Less is plainer."""
    parts = [part for _, part in parts_of(arguments)]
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

    def attempt(self, candidate: Arguments) -> bool:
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
            if _has_length(value) and not shares_a_size and part_at(self.best, place) is value:
                self._remove_runs(len(value), partial(self._without_items, place))

    def simplify_leaves(self) -> None:
        if len(self._few_parts()) == _MAX_LEAVES_TO_SIMPLIFY:
            return
        for change in _whole_changes(self.best):
            candidate = _mapped(self.best, change)
            if complexity(candidate) < complexity(self.best):
                self.attempt(candidate)
        for place, _ in self._few_parts():
            value = part_at(self.best, place)
            for simpler in _simpler(value):
                # Equal numbers often make the failure, as in a tie, so try them together first.
                together = _mapped(self.best, partial(_swap, value, simpler))
                if self.attempt(together) or self.attempt(replaced(self.best, place, simpler)):
                    break

    def _declared(self, place: Place) -> bool:
        return bool(place[0] < len(self.domain.arguments))

    def _few_parts(self) -> list[tuple[Place, Any]]:
        return list(islice(parts_of(self.best), 1, _MAX_LEAVES_TO_SIMPLIFY + 1))

    def _remove_runs(self, length: int, without: Callable[[int, int], Arguments]) -> None:
        run = length
        while run and not self.should_stop():
            stop = length
            while stop > 0 and not self.should_stop():
                start = max(stop - run, 0)
                if self.attempt(without(start, stop)):
                    length -= stop - start
                stop = start
            run = 0 if run == 1 else min((run + 1) // 2, length)

    def _without_items(self, place: Place, start: int, stop: int) -> Arguments:
        return list(replaced(self.best, place, _cut(part_at(self.best, place), start, stop)))

    def _without_positions(self, size: str, start: int, stop: int) -> Arguments:
        candidate = list(self.best)
        for position, (declared, value) in enumerate(zip(self.domain.arguments, self.best)):
            if declared.name == size:
                candidate[position] = value - (stop - start)
            else:
                candidate[position] = _cut_axis(value, declared.shape, size, start, stop)
        return candidate


def _has_length(value: Any) -> bool:
    containers = (list, tuple, set, frozenset, dict, str, bytes)
    return isinstance(value, containers) or (is_array(value) and value.ndim > 0)


def _cut(value: Any, start: int, stop: int) -> Any:
    if is_array(value):
        return value[[*range(start), *range(stop, len(value))]]
    if isinstance(value, dict):
        return dict(_cut(list(value.items()), start, stop))
    if isinstance(value, set | frozenset):
        return type(value)(_cut(sorted(value, key=encode), start, stop))
    return value[:start] + value[stop:]


def _cut_axis(value: Any, shape: Sequence[Axis], size: str, start: int, stop: int) -> Any:
    if size not in shape or not _has_length(value):
        return value
    if is_array(value):
        for axis in (axis for axis, name in enumerate(shape) if name == size):
            value = _cut(value.swapaxes(0, axis), start, stop).swapaxes(0, axis)
        return value
    value = _cut(value, start, stop) if shape[0] == size else value
    if size in shape[1:] and isinstance(value, list | tuple):
        return type(value)(_cut_axis(item, shape[1:], size, start, stop) for item in value)
    return value


def _mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    if is_array(value):
        copy = value.copy()
        copy.flat = [change(item) for item in value.ravel().tolist()]
        return copy
    if isinstance(value, dict):
        return {key: _mapped(item, change) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return type(value)(_mapped(item, change) for item in value)
    return change(value)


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
    sizes = [abs(part) for _, part in parts_of(arguments) if _is_number(part) and part]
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
