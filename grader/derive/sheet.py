"""One data set's numbers, ready to be put into general formulas."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial

from flint import arb, ctx
from sympy import Expr

from grader.derive.forms import Factors, Total, free_names, latex, totals_in
from grader.derive.summary import Summary
from grader.derive.tidy import in_decimals, terminates, tidy
from grader.errors import ReadError
from grader.formula.evaluate import ball
from grader.formula.symbolic import to_sympy
from grader.formula.tree import Enclosure, Node, has_no_closed_form, names_in, substitute, walk
from grader.formula.values import Q

# How many values a displayed sum lists one by one, and how many terms a key may have.
_MOST_LISTED = 10
MOST_TERMS = 200
_MOST_BITS = 8000
# In characters of LaTeX: a value that is put into formulas, and a side of an equation.
_LONGEST_VALUE = 48
_LONGEST_SIDE = 190


def hat(name: str) -> str:
    return f"{name}_hat"


def numeric(constant: Node) -> Expr:
    """A number for comparison only: SymPy is spared its form, which it may labour to simplify."""
    if constant.exact is None and constant.operands:
        constant = Enclosure(partial(ball, constant, {}))
    return to_sympy(constant, {})


def key_of(constant: Node) -> Expr:
    """A number as SymPy holds it. One with no readable closed form becomes a single enclosure."""
    if constant.exact is None and (
        has_no_closed_form(constant) or any(map(_is_vast, walk(constant)))
    ):
        return numeric(constant)
    return to_sympy(constant, {})


def _is_vast(node: Node) -> bool:
    if node.exact is None:
        return node.operator in ("factorial", "binomial") and not names_in(node)
    return bool(node.exact.height_bits() > _MOST_BITS)


class Sheet:
    """`values` holds the statistics, the known parameters and the estimates (`mu_hat`).

    `withheld` names the statistics that are an estimate themselves, as the largest value can be:
    they stay symbols until the step that gives that estimate.
    """

    def __init__(
        self,
        parameters: Sequence[str],
        values: Mapping[str, Node],
        data: Summary,
        withheld: Collection[str] = (),
    ) -> None:
        self.parameters, self.values, self.data, self.withheld = parameters, values, data, withheld

    def value(self, node: Node, point: Mapping[str, Node] | None = None) -> Node:
        """The formula on this data, exactly. Raises `ReadError` where it is undefined.

        A sum with too many terms to write out becomes an enclosure, or stays if it holds unknowns.
        """
        values = {**self.values, **point} if point else self.values
        return self._filled(node, values, self._evaluated)

    def _filled(
        self, node: Node, values: Mapping[str, Node], replace: Callable[[Total], Node]
    ) -> Node:
        node = substitute(node, values)
        if node.exact is not None:
            return node
        totals = {
            total.name: replace(total.of(substitute(total.term, values)))
            for total in totals_in(node)
        }
        return substitute(node, totals) if totals else node

    def _evaluated(self, total: Total) -> Node:
        data, has_unknowns = total.data(self.data), bool(free_names(total))
        if not data.more_distinct_than(MOST_TERMS):
            with suppress(ReadError):
                terms = total.written_out(data.table)
                if has_unknowns or not any(map(_is_vast, walk(terms))):
                    return terms
        if has_unknowns:
            return total

        def enclose(bits: int) -> arb:
            with ctx.workprec(bits):
                return total.ball({}, self.data)

        return Enclosure(cache(enclose))

    def expanded(self, node: Node) -> Node:
        """As `value`, tidied, with every sum written out however long it is."""
        node = self.value(node)
        rest = {
            total.name: total.written_out(total.data(self.data).table) for total in totals_in(node)
        }
        return tidy(substitute(node, rest))

    @cached_property
    def decimal(self) -> bool:
        """Whether the data has decimal places, so that its sums read best with them too."""
        unit = Q(1, self.data.denominator * self.data.censored.denominator)
        return unit != 1 and terminates(unit)

    def dressed(self, node: Node) -> Node:
        return in_decimals(node) if self.decimal else node

    @cached_property
    def short_values(self) -> dict[str, Node]:
        """The values that are short enough to stand in a displayed formula."""
        return {
            name: value
            for name, value in self.values.items()
            if value.operator != "add"
            and not has_no_closed_form(value)
            and len(latex(self.dressed(value))) <= _LONGEST_VALUE
        }

    def shown(self, node: Node, reveal: bool = False, raw: bool = False) -> Node | None:
        """The formula with this data put in, for display. None if that is too long to read."""
        try:
            filled = self._filled(node, self._putting(reveal), self._listed)
            if totals_in(filled):
                return None
            filled = self.dressed(filled if raw else tidy(filled))
        except ReadError:
            return None
        return filled if len(latex(filled)) <= _LONGEST_SIDE else None

    def abridged(self, node: Node, reveal: bool = False) -> Node:
        """The formula with the statistics put in, and its sums left as sums."""

        def counted(total: Total) -> Node:
            return total.of(self.dressed(tidy(total.term)), str(total.data(self.data).size))

        try:
            return self.dressed(tidy(self._filled(node, self._putting(reveal), counted)))
        except ReadError:
            return node

    def _putting(self, reveal: bool) -> Mapping[str, Node]:
        values = self.short_values
        return {name: values[name] for name in values if reveal or name not in self.withheld}

    def _listed(self, total: Total) -> Node:
        data = total.data(self.data)
        if data.more_distinct_than(_MOST_LISTED):
            return total
        table = sorted(data.table)
        if data.size <= _MOST_LISTED and data.sample.counts is None:
            table = [(value, 1) for value in data.sample.values]
        if total.kind == "sum" or len(table) < 2 or not free_names(total):
            return total.written_out(table)
        return Factors([self.dressed(tidy(total.written_out([row]))) for row in table])

    def estimates_in(self, node: Node) -> set[str]:
        """The parameters whose estimates a displayed formula would show."""
        names = free_names(node) & self.short_values.keys()
        return {name for name in self.parameters if hat(name) in names}
