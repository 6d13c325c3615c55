"""The arithmetic that a person does after putting numbers into a formula, and no more."""

from grader.formula.printing import decimal
from grader.formula.tree import Apply, Node, Number, Numeral, combine, integer
from grader.formula.values import Q

# A longer power or factorial reads better as it stands.
_MOST_FOLDED_BITS = 64
_GROWING = frozenset({"pow", "factorial", "binomial", "gamma", "mul", "div"})
_MOST_LOGARITHM_BITS = 100
_MOST_UNREDUCED_BITS = 10_000
_MOST_PLACES = 15
_DECIMAL_RANGE = (Q(1, 10**6), Q(10**20))


def tidy(node: Node) -> Node:
    """Folds the numbers and drops every `+ 0`, `* 1` and `^ 1`. Terms keep their order."""
    if not node.operands:
        return node
    operator, operands = node.operator, [tidy(operand) for operand in node.operands]
    if node.exact is not None and (
        node.exact.height_bits() <= _MOST_FOLDED_BITS
        or operator not in _GROWING
        or (operator in ("mul", "div") and all(isinstance(each, Number) for each in operands))
    ):
        return Number(node.exact)
    if operator == "add":
        return _sum(operands)
    if operator == "neg":
        return _product([integer(-1), *operands])
    if operator == "mul":
        return _product(operands)
    if operator == "div":
        return _quotient(*operands)
    if operator == "pow":
        return _power(*operands)
    if operator == "loggamma" and operands[0].exact in (1, 2):
        return integer(0)
    if operator == "abs":
        return Apply("abs", _unsigned(operands[0]))
    function = Apply(operator, *operands)
    return function if function.exact is None or operator in _GROWING else Number(function.exact)


def _unsigned(node: Node) -> Node:
    return node.operands[0] if node.operator == "neg" else node


def _sum(terms: list[Node]) -> Node:
    places = [place for place, term in enumerate(terms) if isinstance(term, Number)]
    constant = sum((term.exact for term in terms if isinstance(term, Number)), Q(0))
    kept = [term for term in terms if not isinstance(term, Number)]
    if constant or not kept:
        kept.insert(places[0], Number(constant))
    return _one_logarithm(kept) or combine("add", kept)


def _one_logarithm(terms: list[Node]) -> Node | None:
    """log 2 + 2 log 3 as log 18, while that is the shorter."""
    product, bits = Q(1), 0
    for term in terms:
        count, factors = _split(term)
        if len(factors) != 1 or factors[0].operator != "log" or count.q != 1:
            return None
        number = factors[0].operands[0].exact
        bits += abs(int(count)) * number.height_bits() if number else 0
        if number is None or bits > _MOST_UNREDUCED_BITS:
            return None
        product *= number ** int(count)
    if product.height_bits() > _MOST_LOGARITHM_BITS or _split(terms[0])[0] < 0:
        return None
    return integer(0) if product == 1 else Apply("log", Number(product))


def _split(node: Node) -> tuple[Q, list[Node]]:
    """A product's numerical coefficient, and its other factors."""
    if isinstance(node, Number):
        return node.exact, []
    if node.operator not in ("neg", "mul"):
        return Q(1), [node]
    coefficient, factors = Q(-1 if node.operator == "neg" else 1), []
    for operand in node.operands:
        number, others = _split(operand)
        coefficient *= number
        factors += others
    return coefficient, factors


def _scaled(coefficient: Q, factors: list[Node]) -> Node:
    if not coefficient or not factors:
        return Number(coefficient)
    size = abs(coefficient)
    product = combine("mul", factors if size == 1 else [Number(size), *factors])
    return Apply("neg", product) if coefficient < 0 else product


def _product(factors: list[Node]) -> Node:
    coefficient, others = _split(Apply("mul", *factors))
    if len(others) == 1 and others[0].operator == "div" and others[0].operands[0].exact == 1:
        return _quotient(Number(coefficient), others[0].operands[1])
    return _scaled(coefficient, others)


def _quotient(numerator: Node, denominator: Node) -> Node:
    (above, upper), (below, lower) = _split(numerator), _split(denominator)
    if not above or (not lower and abs(below) == 1):
        return _scaled(above * below, upper)
    fraction = Apply("div", _scaled(abs(above), upper), _scaled(abs(below), lower))
    return Apply("neg", fraction) if above * below < 0 else fraction


def _power(base: Node, exponent: Node) -> Node:
    if exponent.exact == 0 or base.exact == 1:
        return integer(1)
    if exponent.exact == 1:
        return base
    return Apply("pow", _unsigned(base) if exponent.exact == 2 else base, exponent)


def terminates(value: Q) -> bool:
    """Whether it is a decimal of readable length."""
    low, high = _DECIMAL_RANGE
    return bool(10**_MOST_PLACES % value.q == 0 and low <= abs(value) < high)


def in_decimals(node: Node) -> Node:
    """The same tree, with each fraction that terminates written as a decimal, but no exponent."""
    if node.operator == "pow" and node.operands[1].exact is not None:
        return Apply("pow", in_decimals(node.operands[0]), node.operands[1])
    if node.operands:
        return Apply(node.operator, *map(in_decimals, node.operands))
    if not isinstance(node, Number) or node.exact.q == 1 or not terminates(node.exact):
        return node
    size = abs(node.exact)
    numeral = Numeral(size, decimal(Number(size), 3 * _MOST_PLACES))
    return Apply("neg", numeral) if node.exact < 0 else numeral
