"""Random numbers that are the same on every machine and in every release."""

import hashlib
import json
from collections.abc import Iterator

from grader.formula.values import Q

_BITS = 64


class Stream:
    """SHA-256 in counter mode. Stored variants depend on every detail of it."""

    def __init__(self, *labels: str) -> None:
        self._key = hashlib.sha256(json.dumps(labels).encode("ascii")).digest()
        self._position = 0

    def _word(self) -> int:
        self._position += 1
        digest = hashlib.sha256(self._key + self._position.to_bytes(8, "big")).digest()
        return int.from_bytes(digest[: _BITS // 8], "big")

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + (self._word() * (high - low + 1) >> _BITS)

    def coins(self, probability: Q) -> Iterator[bool]:
        """`uniform() < probability` again and again, in whole numbers."""
        least_miss = int((probability * 2**_BITS - Q(1, 2)).ceil())
        while True:
            yield self._word() < least_miss

    def uniform(self) -> Q:
        """A rational strictly between 0 and 1."""
        return Q(2 * self._word() + 1, 2 << _BITS)
