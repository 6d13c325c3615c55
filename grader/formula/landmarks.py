"""Points that a formula itself calls for: between its kinks, and inside a narrow domain.

Points spread over the ranges would miss where `|x - 100.1| + |x - 100.3|` differs from
`2|x - 100.2|`, and where `log(x - 40) + log(41 - x)` is defined at all.
"""

from collections.abc import Iterator
from itertools import combinations, islice, pairwise

from flint import arb, ctx

from grader.formula.balls import balls
from grader.formula.points import POINT_BITS, Point, Space, bounds_at, fraction
from grader.formula.ranges import Variable
from grader.formula.tree import Apply, Node, integer, names_in, walk

_KINKS = frozenset({"abs", "sign", "max", "min", "floor", "ceil", "sqrt", "pow"})
_EDGES = _KINKS | {"log", "loggamma", "asin", "acos", "acosh", "atanh"}
_MOST_SWITCHES = 120
_MOST_SWITCH_NODES = 2000
_SECANT_STEPS = 80
_FAR = 10**9


def _is_smooth_power(node: Node, with_edges: bool) -> bool:
    """A whole power is smooth; one with a variable exponent has an edge, but no kink."""
    if node.operator != "pow":
        return False
    exponent = node.operands[1].exact
    return not with_edges if exponent is None else exponent.q == 1


def switches(node: Node, with_edges: bool) -> list[Node]:
    """Formulas at whose zeros this one may have a kink or, `with_edges`, stop being defined."""
    operators = _EDGES if with_edges else _KINKS
    found: dict[Node, None] = {}
    for guard in walk(node):
        if guard.operator in operators and not _is_smooth_power(guard, with_edges):
            found |= dict.fromkeys(_switches_of(guard))
    chosen = [switch for switch in found if names_in(switch)]
    size = sum(1 for switch in chosen for _ in walk(switch))
    return chosen[:: 1 + max(len(chosen) // _MOST_SWITCHES, size // _MOST_SWITCH_NODES)]


def _switches_of(guard: Node) -> Iterator[Node]:
    if guard.operator in ("max", "min"):
        for first, second in islice(combinations(guard.operands, 2), _MOST_SWITCHES):
            yield Apply("add", first, Apply("neg", second))
        return
    if guard.operator in ("floor", "ceil"):
        yield from (Apply("add", guard.operands[0], integer(step)) for step in (-1, 1))
    if guard.operator in ("abs", "sign", "floor", "ceil"):
        yield guard.operands[0]
    yield from (each for each in walk(guard.operands[0]) if each.operator == "add")


def _value(node: Node, point: Point) -> arb:
    return balls(node, {name: [value] for name, value in point.items()}, 1)[0]


def _root(switch: Node, point: Point, name: str, start: arb) -> tuple[arb | None, int]:
    """A zero along one variable by the secant method, and the steps that it took."""
    old, new = start, (start * 1.01 + 0.01).mid()
    old_value = _value(switch, point | {name: old}).mid()
    for step in range(_SECANT_STEPS):
        value = _value(switch, point | {name: new})
        if not value.is_finite():
            new = ((old + new) / 2).mid()
            continue
        move = (value.mid() * (new - old) / (value.mid() - old_value)).mid()
        if not move.is_finite() or not old_value.is_finite():
            break
        old, old_value, new = new, value.mid(), (new - move).mid()
        if abs(move) <= (abs(new) + 2.0**-60) * 2.0**-70:
            return new, step
    return None, _SECANT_STEPS


def _cuts(found: list[Node], point: Point, name: str) -> list[arb]:
    cuts = []
    for switch in found:
        if name in names_in(switch):
            root, steps = _root(switch, point, name, point[name])
            cuts.append(root)
            if steps > 1:
                cuts += [_root(switch, point, name, arb(far))[0] for far in (-_FAR, _FAR)]
    return [cut for cut in cuts if cut is not None]


def _along(found: list[Node], space: Space, point: Point, variable: Variable) -> list[Point]:
    """Points that differ from this one in one variable, some in each stretch between cuts."""
    cuts = sorted(_cuts(found, point, variable.name))
    if not cuts:
        return []
    low, high = bounds_at(variable, point)
    low = cuts[0] - abs(cuts[0]) - 2 if low is None else low
    high = cuts[-1] + abs(cuts[-1]) + 2 if high is None else high
    ends = [low, *(cut for cut in cuts if low < cut < high), high]
    share = fraction("landmark")
    shares = [(1 + share) / 3] + [share / 50, 1 - share / 50] * (len(ends) < 12)
    values = [
        (start + (end - start) * each).mid()
        for start, end in pairwise(ends)
        if end - start > (abs(start) + abs(end)) * 2.0**-50
        for each in shares
    ]
    if variable.integer:
        values = [(cut + 0.5).mid().floor() + step for cut in cuts for step in (-1, 0, 1)]
    return [each for value in values if space.contains(each := point | {variable.name: value})]


def around(found: list[Node], space: Space, point: Point) -> list[Point]:
    """Points on every side of the switches' zeros, reached from this point."""
    with ctx.workprec(POINT_BITS):
        return [
            each for variable in space.variables for each in _along(found, space, point, variable)
        ]


def into_domain(node: Node, found: list[Node], space: Space, point: Point) -> Point:
    """The point moved, a variable at a time, to where most of the formula is defined."""
    guards = [each for each in walk(node) if each.operator in _EDGES][:_MOST_SWITCHES]
    # What depends on the fewest variables has the fewest ways to be mended, so it counts first.
    guards.sort(key=lambda guard: len(names_in(guard)))
    with ctx.workprec(POINT_BITS):
        for variable in space.variables * 2:
            point = max(
                [point, *_along(found, space, point, variable)],
                key=lambda each: [_value(guard, each).is_finite() for guard in guards],
            )
    return point
