"""Lines of a derivation that come from searching one data set, and have no general form."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from flint import arb, arb_mat, ctx

from grader.derive.claims import Line, approximately, value_at
from grader.derive.forms import Form, latex
from grader.derive.reference import Point, Reference, agree
from grader.derive.sheet import Sheet, hat
from grader.formula.evaluate import approximate, ball, midpoint
from grader.formula.printing import name_latex
from grader.formula.tree import Node, Number, has_no_closed_form, substitute, walk
from grader.formula.values import Q

_DIGITS = 90
_SHOWN_DIGITS = 6
_LONGEST_EXACT = 60
_MOST_HALVINGS = 20
_NEW_LINE = r" \\ "
_ABOUT = r"\approx"
_RATIONAL = ("", "add", "neg", "mul", "div", "max", "min")


def number(constant: Node, sheet: Sheet) -> str:
    exact = "" if has_no_closed_form(constant) else latex(sheet.dressed(constant))
    return exact if 0 < len(exact) <= _LONGEST_EXACT else approximately(constant)


def following(reference: Reference, followers: Mapping[str, Node]) -> Reference:
    """The log-likelihood in the other parameters, when these follow their formulas."""

    def value(formula: Node, point: Point) -> Q:
        # An edge of the support is rational in the others, and must be met exactly.
        if all(node.operator in _RATIONAL for node in walk(formula)):
            numbers = {name: Number(entry) for name, entry in point.items()}
            return approximate(substitute(formula, numbers), _DIGITS)
        return midpoint(ball(formula, point, ctx.prec))

    def profile(point: Point) -> arb | None:
        rest = {name: value(formula, point) for name, formula in followers.items()}
        return reference.possible({**point, **rest})

    return Reference(profile, reference.points, reference.estimate)


class Finding(Line):
    """Shown only with the data put in. `reveals` names the estimates that it gives away."""

    def __init__(self, *reveals: str) -> None:
        super().__init__()
        self._reveals = set(reveals)

    def latex(self, sheet: Sheet) -> str:
        return ""

    def on(self, sheet: Sheet) -> Line:
        return _Shown(self.worked(sheet))

    def reveals(self, sheet: Sheet) -> set[str]:
        return self._reveals

    def worked(self, sheet: Sheet) -> str:
        raise NotImplementedError


class _Shown(Line):
    """The text of a finding, which is printed from the very numbers that the finding checks."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def latex(self, sheet: Sheet) -> str:
        return self._text

    def holds(self, reference: Reference) -> bool:
        return True


class OnData(Finding):
    """An ordinary line whose sides already hold the data."""

    def __init__(self, line: Line, *reveals: str) -> None:
        super().__init__(*reveals)
        self._line = line

    def worked(self, sheet: Sheet) -> str:
        return self._line.latex(sheet)

    def holds(self, reference: Reference) -> bool:
        return self._line.holds(reference)


class Requires(Line):
    """The likelihood is zero unless the first side is at most the second."""

    def latex(self, sheet: Sheet) -> str:
        return r" \le ".join(map(latex, self.trees))

    def holds(self, reference: Reference) -> bool:
        points = (*reference.points, *filter(None, [reference.estimate]))
        sides = ([value_at(side, reference, point) for side in self.sides] for point in points)
        return not any(small > large and not agree(small, large) for small, large in sides)


class BestGiven(Line):
    """With the other parameters held anywhere, this one is best at the formula."""

    def __init__(self, name: str, formula: Form) -> None:
        super().__init__(formula)
        self.name = name

    def latex(self, sheet: Sheet) -> str:
        return f"{name_latex(self.name)} = {latex(self.trees[0])}"

    def holds(self, reference: Reference) -> bool:
        for point in reference.points:
            best = value_at(self.sides[0], reference, point)
            if not best.is_finite():
                return False
            step = (abs(midpoint(best)) or 1) / Q(2**40)
            # The formula may be an edge of the support, so look from either side of it.
            heights = [
                reference.possible({**point, self.name: midpoint(best) + step * multiple})
                for multiple in (-(2**10), -1, 1, 2**10)
            ]
            far_left, left, right, far_right = (arb.neg_inf() if h is None else h for h in heights)
            top = max(left, right)
            if not (top > far_left and top > far_right):
                return False
        return True


class Slopes(Finding):
    """The sign of the score between each two cuts. A cut that is None is infinite."""

    def __init__(
        self,
        name: str,
        cuts: Sequence[Node | None],
        signs: Sequence[int],
        followers: Mapping[str, Node],
    ) -> None:
        super().__init__(name)
        self._name, self._cuts, self._signs, self._followers = name, cuts, signs, followers

    def worked(self, sheet: Sheet) -> str:
        letter = name_latex(self._name)
        lines = []
        for (low, high), sign in zip(pairwise(self._cuts), self._signs, strict=True):
            start = r"-\infty" if low is None else number(low, sheet)
            stop = r"\infty" if high is None else number(high, sheet)
            relation = ("=", ">", "<")[sign]
            lines.append(rf"{start} < {letter} < {stop}: \quad \ell'({letter}) {relation} 0")
        return _NEW_LINE.join(lines)

    def holds(self, reference: Reference) -> bool:
        along = following(reference, self._followers)
        base = reference.points[0]
        for ends, sign in zip(pairwise(self._cuts), self._signs, strict=True):
            low, high = (None if end is None else approximate(end) for end in ends)
            low = low if low is not None else Q(-1) if high is None else high - abs(high) - 1
            high = high if high is not None else low + abs(low) + 1
            for share in (Q(101, 1009), Q(503, 1009), Q(907, 1009)):
                slope = along.slope({**base, self._name: low + share * (high - low)}, self._name)
                if not (slope * sign > 0 if sign else agree(slope, arb(0))):
                    return False
        return True


class Stretch(Finding):
    """Every value between two ends is an estimate. Each end says whether it is one itself."""

    def __init__(self, name: str, *ends: tuple[Node | None, bool]) -> None:
        super().__init__(name)
        self._name, self._ends = name, ends

    def worked(self, sheet: Sheet) -> str:
        (low, low_closed), (high, high_closed) = self._ends
        start = r"-\infty" if low is None else number(low, sheet)
        stop = r"\infty" if high is None else number(high, sheet)
        below, above = (r"\le" if closed else "<" for closed in (low_closed, high_closed))
        return f"{start} {below} {name_latex(hat(self._name))} {above} {stop}"

    def holds(self, reference: Reference) -> bool:
        estimate = reference.estimate
        middle, top = estimate[self._name], reference.log_likelihood(estimate)
        ends = (approximate(end, _DIGITS) for end, _ in self._ends if end is not None)
        inside = ({**estimate, self._name: end + (middle - end) / 2**40} for end in ends)
        return all(agree(reference.log_likelihood(point), top) for point in inside)


class Heights(Finding):
    """The log-likelihood at the points that compete to be the maximum."""

    def __init__(self, points: Sequence[Mapping[str, Node]], heights: Sequence[Node]) -> None:
        super().__init__(*points[0])
        self._rows = list(zip(points, heights, strict=True))

    def worked(self, sheet: Sheet) -> str:
        lines = []
        for point, height in self._rows:
            listed = ", ".join(number(point[name], sheet) for name in sheet.parameters)
            shown = rf"\left({listed}\right)" if r"\frac" in listed else f"({listed})"
            lines.append(rf"\ell{shown} \approx {approximately(height, _SHOWN_DIGITS)}")
        return _NEW_LINE.join(lines)

    def holds(self, reference: Reference) -> bool:
        return all(
            agree(
                reference.log_likelihood({n: approximate(v, _DIGITS) for n, v in point.items()}),
                value_at(height, reference, {}),
            )
            for point, height in self._rows
        )


class Iterates(Finding):
    """Newton's iterates towards a root of the score in some of the parameters."""

    def __init__(
        self, names: Sequence[str], iterates: Sequence[Sequence[Q]], followers: Mapping[str, Node]
    ) -> None:
        super().__init__(*names)
        self._names, self._iterates, self._followers = names, iterates, followers

    def latex(self, sheet: Sheet) -> str:
        if len(self._names) > 1:
            return r"\theta_{t+1} = \theta_t - H(\theta_t)^{-1} \nabla \ell(\theta_t)"
        now, after = (self._indexed(self._names[0], index) for index in ("t", "t+1"))
        return rf"{after} = {now} - \frac{{\ell'({now})}}{{\ell''({now})}}"

    @staticmethod
    def _indexed(name: str, index: str | int) -> str:
        letter = name_latex(name)
        return f"({letter})_{{{index}}}" if set(letter) & set("_^") else f"{letter}_{{{index}}}"

    def worked(self, sheet: Sheet) -> str:
        return _NEW_LINE.join(
            r", \quad ".join(
                rf"{self._indexed(name, place)} {_ABOUT if place else '='} "
                + approximately(Number(value), _SHOWN_DIGITS)
                for name, value in zip(self._names, iterate, strict=True)
            )
            for place, iterate in enumerate(self._iterates)
        )

    def holds(self, reference: Reference) -> bool:
        """Each move is Newton's step, halved if need be, and the last ends at the estimate."""
        along, names = following(reference, self._followers), self._names

        def close(values: Sequence[arb | Q], targets: Sequence[Q], digits: int) -> bool:
            pairs = zip(values, targets, strict=True)
            return all(abs(arb(a) - b) < (abs(b) + Q(1, 10**12)) / 10**digits for a, b in pairs)

        for before, after in pairwise(self._iterates):
            point = {**reference.estimate, **dict(zip(names, before, strict=True))}
            bends = arb_mat([[along.curvature(point, a, b) for b in names] for a in names])
            step = bends.solve(arb_mat([[along.slope(point, a)] for a in names]), nonstop=True)
            moves = (
                [x - s / 2**halvings for x, s in zip(before, step.entries(), strict=True)]
                for halvings in range(_MOST_HALVINGS)
            )
            if not any(close(move, after, 12) for move in moves):
                return False
        return close(self._iterates[-1], [reference.estimate[name] for name in names], 5)
