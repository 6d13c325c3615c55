"""Keys, and the credit that an answer earns against one."""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from grader.errors import ReadError
from grader.formula.chains import disagreement
from grader.formula.cursor import unknown_name
from grader.formula.equivalence import Formula, Key
from grader.formula.evaluate import approximate
from grader.formula.match import Match
from grader.formula.points import space_of
from grader.formula.ranges import Variable
from grader.formula.reading import Reading
from grader.formula.rounding import Figures, Rule, blurred
from grader.formula.tree import Apply, Node, Number, has_no_closed_form, names_in
from grader.formula.values import Q
from grader.text import Message

__all__ = ["Comparison", "FormulaKey", "Match", "NumberKey"]

_SAME, _ROUNDING, _DIFFERENT = Match.SAME, Match.ROUNDING, Match.DIFFERENT
_DEFAULT_RULE = Rule()


class Comparison(NamedTuple):
    match: Match
    # Each entry earns its share, and half of that for a numeral that is nearly right.
    credit: Q
    entries: tuple[Match, ...]


@lru_cache(maxsize=1024)
def _comparison(matches: tuple[Match, ...]) -> Comparison:
    same, near = matches.count(_SAME), matches.count(_ROUNDING)
    if same + near == len(matches):
        match = _ROUNDING if near else _SAME
    elif Match.UNDECIDED in matches:
        match = Match.UNDECIDED
    else:
        match = Match.SOME if same or near else _DIFFERENT
    return Comparison(match, Q(2 * same + near, 2 * len(matches)), matches)


class _Number:
    """One entry of a key that is a constant."""

    def __init__(self, node: Node, rule: Rule) -> None:
        self.node = node
        self.rule = rule

    @cached_property
    def _key(self) -> Key:
        return Key(self.node, space_of(()))

    @cached_property
    def _value(self) -> Q | None:
        try:
            return approximate(self.node, max(40, (self.rule.digits or 0) + 20))
        except ReadError:
            return None

    def match(self, reading: Reading, place: int) -> Match:
        answer = reading.entries[place]
        key, value = self.node.exact, answer.exact
        are_rational = key is not None and value is not None
        if are_rational and key == value:
            return _SAME
        if self.rule.tolerance is not None:
            return self._within(answer, self.rule.tolerance)
        figures = reading.figures[place]
        match = _DIFFERENT if figures is None else self._rounded(figures)
        if match is _SAME or are_rational:
            return match
        exactly = self._key.match(reading.formulas[place])
        return match if exactly is _DIFFERENT else exactly

    def _rounded(self, figures: Figures) -> Match:
        value = self._value
        return Match.UNDECIDED if value is None else self.rule.judge(figures, value)

    def _within(self, answer: Node, tolerance: Q) -> Match:
        approximate(answer)  # An undefined answer is the learner's error; an undefined key is not.
        if self._value is None:
            return Match.UNDECIDED
        distance = Apply("abs", Apply("add", answer, Apply("neg", self.node)))
        excess = approximate(Apply("add", distance, Number(-tolerance)))
        return _SAME if excess <= 0 else _DIFFERENT


class NumberKey:
    def __init__(self, entries: Sequence[Node], rule: Rule = _DEFAULT_RULE) -> None:
        self.entries = tuple(entries)
        self.rule = rule
        self._numbers = [_Number(entry, rule) for entry in entries]

    def compare(self, reading: Reading) -> Comparison:
        """Raises `ReadError` for an undefined answer."""
        if len(reading.entries) != len(self._numbers):
            return _comparison((_DIFFERENT,) * len(self._numbers))
        matches = []
        try:
            for place, number in enumerate(self._numbers):
                matches.append(number.match(reading, place))
        except KeyError as error:
            raise ReadError("unknown-name", unknown_name(error.args[0], ())) from None
        comparison = _comparison(tuple(matches))
        if reading.conclusion and comparison.match is not _SAME:
            concluded = self.compare(reading.conclusion)
            return concluded if concluded.match is _SAME else comparison
        return comparison


class FormulaKey:
    """`up_to_constant` is True, or the names that the free constant must not depend on."""

    def __init__(
        self,
        entries: Sequence[Node],
        variables: Sequence[Variable],
        up_to_constant: bool | Collection[str] = False,
    ) -> None:
        self.entries = tuple(entries)
        self._names = tuple(variable.name for variable in variables)
        moving = self._names if up_to_constant is True else up_to_constant or None
        self._space = space_of(tuple(variables), None if moving is None else frozenset(moving))
        self._keys = [Key(entry, self._space) for entry in entries]

    def compare(self, reading: Reading) -> Comparison:
        """Raises `ReadError` for an undefined answer, or for a chain whose sides differ."""
        if len(reading.entries) != len(self._keys):
            return _comparison((_DIFFERENT,) * len(self._keys))
        if reading.adds_constant and self._space.moving is None:
            raise ReadError("unknown-name", Message("formula.no-free-constant"))
        try:
            if reading.unchecked_sides:
                self._check_sides(reading)
            return _comparison(tuple([self._match(reading, n) for n in range(len(self._keys))]))
        except KeyError as error:
            raise ReadError("unknown-name", unknown_name(error.args[0], self._names)) from None

    def compare_nodes(self, entries: Sequence[Node]) -> Comparison:
        return self.compare(Reading(tuple(entries), (len(entries),)))

    def _match(self, reading: Reading, place: int) -> Match:
        key = self._keys[place]
        if reading.figures[place] and self._space.moving is None and not names_in(key.node):
            return _Number(key.node, _DEFAULT_RULE).match(reading, place)
        match = key.match(reading.formulas[place])
        # Nobody can type a constant with no closed form, so there a decimal stands for it.
        if match is not _SAME and self._takes_decimals[place]:
            answer = reading.entries[place]
            if (rounded := blurred(answer)) != answer and key.lies_within(rounded):
                return _SAME
        return match

    @cached_property
    def _takes_decimals(self) -> list[bool]:
        return list(map(has_no_closed_form, self.entries))

    def _check_sides(self, reading: Reading) -> None:
        for side in reading.unchecked_sides:
            for entry, other in zip(reading.entries, side, strict=True):
                if Key(entry, self._space).match(Formula(other)) is _DIFFERENT:
                    raise disagreement(other, entry, "=")
        reading.unchecked_sides = ()
