"""Ways to declare a solution's inputs, from the widest to the tamest."""

import re
from itertools import islice, product
from typing import Any, NamedTuple

from judge.authoring.mentions import mentions
from judge.authoring.new.parameters import Parameter, filled
from judge.authoring.new.solution import Solution
from judge.values.kinds import Kind, holds, spell
from judge.values.places import parts_of
from judge.values.type_hints import parse_kind

Spec = dict[str, Any]

_SIZE_NAMES = "nmpqrs"
_COLLECTIONS = ("list", "tuple", "sequence", "set", "frozenset", "dict", "str", "bytes", "ndarray")
_COUNTS = ("n", "k", "count", "size", "length", "times", "capacity")  # Never negative.
_BARE_ITEMS = tuple(map(parse_kind, ("int", "list[int]", "str")))
_NUMBER_BOUNDS = ((), (0,), (1,), (1, 100), (-15, 15), (0, 15), (1, 8))  # Any `min`, and any `max`.
_LENGTHS = ((0, 30), (1, 30), (2, 30), (1, 12), (1, 6))
_MAX_WIDTH = 5
_MAX_SHAPINGS = 40
_USES_A_MATRIX = re.compile(r"axis=|\.T\b|shape\[1\]|\[[^][]*:,|linalg|@")
_WORDS = ["the", "The", "cat", "a"]


class Guess(NamedTuple):
    """One answer to each thing that a signature leaves open."""

    item: Kind  # What a bare `list` holds.
    alphabet: str
    bounds: tuple[int, ...]
    has_optional: bool
    lengths: tuple[int, int]
    shaping: int  # Which of the shapes that the collections could have together.


def guesses_for(solution: Solution, parameters: list[Parameter]) -> list[Guess]:
    """Those that narrow the least come first."""
    letters = "".join(one for one in mentions(*solution.code) if isinstance(one, str))
    examples = "".join(_leaves([one.seen for one in parameters], str))
    alphabets = dict.fromkeys(
        "".join(sorted({*text})) for text in ("", letters + examples, examples, letters)
    )
    shapings = range(len(_shapings(solution, parameters, _BARE_ITEMS[1])))
    is_bare = any(holds(one.kind, "any") for one in parameters)
    has_text = is_bare or any(holds(one.kind, "str") for one in parameters)
    options: list[Any] = [
        _BARE_ITEMS[: None if is_bare else 1],
        list(alphabets)[: None if has_text else 1],
        _NUMBER_BOUNDS,
        (True, False),
        _LENGTHS,
        shapings,
    ]
    costs = 2, 1, 1, 6, 1, 0.4
    ranked = sorted(
        product(*(range(len(one)) for one in options)),
        key=lambda places: sum(place * cost for place, cost in zip(places, costs)),
    )
    return [Guess(*(one[place] for one, place in zip(options, places))) for places in ranked]


def declared(solution: Solution, parameters: list[Parameter], guess: Guess) -> Spec:
    """The keys `sizes` and `arguments`."""
    parameters = [one for one in parameters if one.is_required or guess.has_optional]
    shapings = _shapings(solution, parameters, guess.item)
    sizes: Spec = {}
    arguments: Spec = {}
    for parameter, shape in zip(parameters, shapings[guess.shaping % len(shapings)]):
        arguments[parameter.name] = entry = declaration(parameter, guess)
        entry |= {"shape": list(shape)} if shape else {}
        if shape and (re.search("binary|bisect", solution.name) or "sorted" in parameter.name):
            entry["sorted"] = True
        for depth, name in enumerate(shape):
            least, most = guess.lengths
            sizes.setdefault(name, [max(least, 1), _MAX_WIDTH] if depth else [least, most])
    return {key: one for key, one in (("sizes", sizes), ("arguments", arguments)) if one}


def declaration(parameter: Parameter, guess: Guess) -> Spec:
    kind = filled(parameter.kind, guess.item)
    entry: Spec = {"type": spell(kind)}
    if holds(kind, "int", "float"):
        # With only examples to go by, negative numbers are drawn if they hold one.
        is_unsigned = (
            not parameter.is_hinted and min(_leaves(parameter.seen, int, float), default=0) >= 0
        )
        entry |= dict(zip(("min", "max"), guess.bounds))
        if is_unsigned or (kind.name == "int" and parameter.name in _COUNTS):
            entry["min"] = max(entry.get("min", 0), 0)
    return entry | ({"alphabet": guess.alphabet} if guess.alphabet and holds(kind, "str") else {})


def often_drawn(solution: Solution, parameters: list[Parameter]) -> list[float | str]:
    """What the solution mentions, and a few words that can repeat."""
    kinds = [filled(one.kind, _BARE_ITEMS[0]) for one in parameters]
    mentioned = mentions(
        *solution.code, *(one for one in solution.tree.body if hasattr(one, "targets"))
    )
    numbers = [one for one in mentioned if not isinstance(one, str)]
    texts = [one for one in mentioned if isinstance(one, str)]
    if ".split(" in solution.text:
        texts += [f"{word} " for word in _WORDS]
    elif any(holds(kind, "str") and kind.name != "str" for kind in kinds) and not texts:
        texts += _WORDS
    has_numbers = any(holds(kind, "int", "float") for kind in kinds) and max(numbers, default=0) > 2
    return [*numbers * has_numbers, *texts * any(holds(kind, "str") for kind in kinds)]


def _leaves(value: Any, *types: type) -> list[Any]:
    return [part for _, part in parts_of(value) if type(part) in types]


def _shapings(
    solution: Solution, parameters: list[Parameter], item: Kind
) -> list[tuple[tuple[str, ...], ...]]:
    """A shape for each parameter. The first ones tie the fewest lengths together."""
    taken = [one.name for one in parameters]
    free = (name for name in (*_SIZE_NAMES, *(f"n{at}" for at in range(99))) if name not in taken)
    width, first = "width" if "d" in taken else "d", ""
    options: list[list[tuple[str, ...]]] = []
    for parameter in parameters:
        kind = filled(parameter.kind, item)
        own = next(free) if kind.name in _COLLECTIONS else ""
        first = first or own
        outer = (
            [first]
            if own == first
            else [first, own, width]
            if "zip(" in solution.text
            else [own, first, width]
        )
        vectors: list[tuple[str, ...]] = [(name,) for name in outer]
        matrices: list[tuple[str, ...]] = [(name, width) for name in outer[:2]]
        matrices += [(width, own)] * (own != first) + [(first, first)]
        if kind.name == "ndarray":
            depths = {getattr(one, "ndim", 1) for one in parameter.seen}
            is_matrix = 2 in depths or (not depths and _USES_A_MATRIX.search(solution.text))
            options.append(matrices + vectors if is_matrix else vectors + matrices)
        else:  # Rows are taken to be of one length.
            is_matrix = kind.name == "list" and kind.parts[0].name == "list"
            options.append((matrices if is_matrix else vectors) if own else [()])
    places = islice(product(*(range(len(one)) for one in options)), 5000)
    return [
        tuple(one[at] for one, at in zip(options, ats))
        for ats in sorted(places, key=sum)[:_MAX_SHAPINGS]
    ]
