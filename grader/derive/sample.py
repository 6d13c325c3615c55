"""Observed data, as exact rationals."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.formula.values import Q


@dataclass(frozen=True)
class Sample:
    """Each value is a `Q`, or a tuple of them for a row, in the order that the author gave.

    `counts` holds a frequency for each value when the data came as a frequency table.
    """

    values: tuple[Any, ...]
    counts: tuple[int, ...] | None = None
    censored: tuple[Q, ...] = ()

    @cached_property
    def size(self) -> int:
        """The number of fully observed values."""
        return len(self.values) if self.counts is None else sum(self.counts)

    @cached_property
    def frequencies(self) -> dict[Any, int]:
        """Each value that occurs, with how often."""
        pairs: Iterable[tuple[Any, int]]
        if self.counts is None:
            # Hashing a rational is slow, and a long sample shares one object among equal values.
            objects = dict(zip(map(id, self.values), self.values, strict=True))
            pairs = zip(objects.values(), Counter(map(id, self.values)).values(), strict=True)
        else:
            pairs = zip(self.values, self.counts, strict=True)
        table: dict[Any, int] = {}
        for value, frequency in pairs:
            if frequency:
                table[value] = table.get(value, 0) + frequency
        return table
