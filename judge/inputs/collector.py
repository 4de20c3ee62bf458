"""Gathers the inputs that are drawn for one random block."""

from collections import Counter
from typing import Any

from judge.inputs import sizes as sizing
from judge.inputs.domain import Domain, Sizes
from judge.values.codec import decode, encode

DEFAULT_COUNT = 100
_TRIES_PER_CASE = 10


class Collector:
    """Keeps the distinct inputs that the problem allows."""

    def __init__(self, domain: Domain, options: dict[str, Any]) -> None:
        self.domain, self.options = domain, options
        self.ranges = sizing.ranges_for(domain, options)
        default = max(1, len(self.ranges)) if options.get("large") else DEFAULT_COUNT
        self.count: int = options.get("count", default)
        self.tries = _TRIES_PER_CASE * self.count + 30
        self.found: dict[bytes, None] = {}
        self.complaints: Counter[str] = Counter()

    @property
    def is_full(self) -> bool:
        return len(self.found) >= self.count

    def fits(self, sizes: Sizes) -> bool:
        if constraint := self.domain.broken_constraint(sizes):
            self.complaints[f"the sizes break `{constraint}`"] += 1
        return constraint is None

    def offer(self, arguments: list[Any]) -> None:
        packed = encode(arguments)
        if packed in self.found:
            return
        if complaint := self.domain.complaint(decode(packed), self.options.get("filter")):
            self.complaints[complaint] += 1
        else:
            self.found[packed] = None
