"""An own model's derivation: the way that the search went, told as a textbook would tell it."""

from collections.abc import Callable, Iterator
from itertools import groupby

from sympy import Expr, Mul, Symbol

from grader.derive import claims, moves
from grader.derive.claims import Curvature, Equation, Estimator, Score
from grader.derive.forms import free_names, latex
from grader.derive.moves import Move
from grader.derive.search.algebra import derivative, factorise
from grader.derive.search.claims import BestGiven, Heights, Iterates, OnData, Slopes, Stretch
from grader.derive.search.climb import Point, Surface
from grader.derive.search.effort import Budget
from grader.derive.search.line import Kind, Line
from grader.derive.search.maximum import Joint
from grader.derive.search.numbers import order
from grader.derive.search.profiles import Profile
from grader.derive.search.region import Region
from grader.derive.sheet import Sheet, hat
from grader.derive.solution import Stage
from grader.formula.printing import name_latex
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Name, Node, has_no_closed_form, integer
from grader.models.custom.opening import opening_moves
from grader.models.custom.statistics import definition_line, meanings
from grader.models.custom.working import Working
from grader.text import Message, Tex, Text, join

_LONGEST_LINE = 190
_MOST_COMPARED = 6


def moves_of(working: Working, sheet: Sheet, height: Callable[[Point], Node]) -> list[Move]:
    sums = working.evidence.sums
    region = working.evidence.region
    has_room = all(order(*(end.value for end in region.ends(each))) for each in region.symbols)
    opening = (m for m in opening_moves(sums) if has_room or m.stage is not Stage.SCORE)
    body = [*opening, *_Teller(working, height).moves()]
    used = {
        n for move in body for line in move.lines for side in line.trees for n in free_names(side)
    }
    shown = {s: m for s, m in meanings(sums).items() if s.name in used | {sums.size.name}}
    lines = (definition_line(sums, each) for each in shown if each.name not in sheet.withheld)
    listed = join((join((Tex(name_latex(s.name)), m), ": ") for s, m in shown.items()), "; ")
    return [moves.setup(*lines, reason=Message("steps.setup-with", statistics=listed)), *body]


def _name(symbol: Symbol) -> Tex:
    return Tex(name_latex(symbol.name))


def _is_enclosed(value: Expr) -> bool:
    return has_no_closed_form(from_sympy(value))


class _Teller:
    def __init__(self, working: Working, height: Callable[[Point], Node]) -> None:
        self._working, self._height, self._top = working, height, working.top
        self._sums, self._maximum = working.evidence.sums, working.maximum
        # The parameters dealt with so far, as this data gives them in terms of the rest.
        self._followers: dict[Symbol, Expr] = {}
        self._evidence: list[claims.Line] = []

    def moves(self) -> Iterator[Move]:
        if self._working.authored:
            yield from self._authored()
            return
        waiting: list[Symbol] = []
        for move in self._maximum.moves:
            if isinstance(move, Joint):
                yield from self._joint(move)
            elif isinstance(move, Line):
                yield from self._line(move)
            elif move.formula is not None and (move.formula.free_symbols or not self._top):
                waiting.append(move.symbol)
                yield self._profile(move, move.formula)
            elif move.formula is not None:
                yield self._pushed(move.symbol)
            self._follow(move)
        if not self._top:
            yield from self._no_maximum()
            return
        for symbol in reversed(waiting):
            reason = Message("custom.put-back")
            yield moves.solve(symbol.name, self._estimator(symbol), reason=reason)
        yield self._conclusion()

    def _follow(self, move: Line | Profile | Joint) -> None:
        if isinstance(move, Profile) and move.formula is not None:
            value = move.formula
        elif isinstance(move, Line) and move.tops:
            value = self._top.get(move.symbol, move.tops[0].value)
        else:
            return
        change = {move.symbol: value}
        self._followers = {**{s: f.xreplace(change) for s, f in self._followers.items()}, **change}

    @property
    def _follower_trees(self) -> dict[str, Node]:
        return {symbol.name: from_sympy(value) for symbol, value in self._followers.items()}

    def _formula(self, symbol: Symbol) -> Expr | None:
        turn = self._working.turns.get(symbol)
        return turn.rule.formula if turn and turn.rule else None

    def _estimator(self, symbol: Symbol) -> Estimator:
        formula, closed = self._formula(symbol), self._working.estimators.get(symbol)
        if formula is None:
            return Estimator(symbol.name)
        sides = [] if closed is None else [self._sums.form(closed)]
        if closed is None or formula.has_free(*self._top):
            hats = {each.name: Name(hat(each.name)) for each in self._top}
            sides.insert(0, self._sums.form(formula, hats))
        return Estimator(symbol.name, *sides)

    def _pushed(self, symbol: Symbol) -> Move:
        ends = self._sums.distribution.region.ends(symbol)
        if all(order(end.value, self._top[symbol]) for end in ends):
            title, reason = Message("steps.push", name=_name(symbol)), Message("custom.push")
        else:
            title, reason = Message("steps.follow-the-slope"), Message("custom.follow-the-slope")
        return moves.solve(symbol.name, self._estimator(symbol), title=title, reason=reason)

    def _profile(self, profile: Profile, on_data: Expr) -> Move:
        name, formula = profile.symbol.name, self._formula(profile.symbol)
        lines: list[claims.Line] = []
        if formula is not None and not self._followers:
            lines = [BestGiven(name, self._sums.form(formula))]
        elif len(latex(tree := from_sympy(on_data))) < _LONGEST_LINE and not self._followers:
            lines = [OnData(BestGiven(name, tree))]
        title = Message("custom.profile", name=_name(profile.symbol))
        reason = Message("custom.profile-end" if profile.slope else "custom.profile-root")
        return Move(f"profile:{name}", Stage.SOLVE, title, reason, tuple(lines), (name,))

    def _line(self, line: Line) -> Iterator[Move]:
        symbol = line.symbol
        if not line.whole and line.chart.signs:
            self._evidence.append(self._slopes(line))
        if not self._top:
            return
        name, estimator, kind = symbol.name, self._estimator(symbol), line.tops[0].kind
        if line.flat:
            ends = [
                (from_sympy(t.value) if t.value.is_finite else None, t.attained) for t in line.tops
            ]
            yield moves.solve(name, Stretch(name, *ends), reason=Message("custom.solve-flat"))
        elif kind is Kind.END and (line.chart.strays or line.rivals) and not line.whole:
            yield moves.solve(name, estimator, reason=Message("custom.solve-restricted"))
        elif kind is Kind.END:
            yield self._pushed(symbol)
        elif kind is Kind.KINK:
            code = "custom.solve-whole" if line.whole else "custom.solve-kink"
            yield moves.solve(name, estimator, reason=Message(code))
        elif _is_enclosed(self._top[symbol]) and self._formula(symbol) is None:
            iterates = self._iterates(line.function, Region((symbol,), ()))
            lines = (*self._profile_score(symbol), *iterates, estimator)
            yield moves.solve(name, *lines, reason=Message("custom.solve-numerically"))
        else:
            lines = (*self._equation(line), estimator)
            reason = Message("custom.solve-in-range") if line.chart.strays else ""
            yield moves.solve(name, *lines, reason=reason)

    def _slopes(self, line: Line) -> Slopes:
        spots, cuts, signs, place = line.chart.spots, [line.chart.spots[0].value], [], 0
        for sign, run in groupby(line.chart.signs):
            place += len(list(run))
            cuts.append(spots[place].value)
            signs.append(sign)
        trees = [from_sympy(cut) if cut.is_finite else None for cut in cuts]
        return Slopes(line.symbol.name, trees, signs, self._follower_trees)

    def _profile_score(self, symbol: Symbol) -> Iterator[claims.Line]:
        """The score once the one parameter before this follows its root."""
        turns = self._working.turns
        if len(self._followers) == 1 and symbol in turns and turns[symbol].score is not None:
            (first,) = self._followers
            rule = turns[first].rule
            if rule and rule.formula == rule.root:
                at = {first.name: self._sums.form(rule.formula)}
                yield Score(symbol.name, self._sums.form(turns[symbol].score), at=at)

    def _equation(self, line: Line) -> Iterator[claims.Line]:
        turn = self._working.turns.get(line.symbol)
        if turn and turn.rule and turn.rule.crossing is not None:
            yield Equation(self._sums.form(self._sums.with_size(turn.rule.crossing)), integer(0))
        elif factored := factorise(derivative(line.function, line.symbol), line.symbol):
            tops = (f.expr for f in factored.factors if f.power > 0 and f.kernels_in(line.symbol))
            numerator = from_sympy(Mul(*tops))
            if len(latex(numerator)) < _LONGEST_LINE and not self._sums.has_kinks:
                yield OnData(Equation(numerator, integer(0)), line.symbol.name)

    def _iterates(self, function: Expr, region: Region) -> Iterator[claims.Line]:
        if iterates := Surface(function, region, Budget()).iterations(self._top):
            yield Iterates([s.name for s in region.symbols], iterates, self._follower_trees)

    def _joint(self, joint: Joint) -> Iterator[Move]:
        first, *others = symbols = joint.region.symbols
        inside = joint.region.contains({s: self._top[s] for s in symbols}, inside=True)
        numeric = inside and any(_is_enclosed(self._top[symbol]) for symbol in symbols)
        iterates = self._iterates(joint.function, joint.region) if numeric else ()
        code = (
            "custom.joint-numerically"
            if numeric
            else "custom.joint"
            if inside
            else "custom.joint-edge"
        )
        yield moves.solve(first.name, *iterates, Estimator(first.name), reason=Message(code))
        for symbol in others:
            yield moves.solve(
                symbol.name, Estimator(symbol.name), reason=Message("custom.joint-rest")
            )

    def _authored(self) -> Iterator[Move]:
        if not self._top:
            hint = Message("custom.look-at-edges")
            yield from moves.no_maximum(hint=hint, reason=Message("custom.authored-none"))
            return
        for symbol in self._top:
            reason = Message("custom.solve-authored")
            yield moves.solve(symbol.name, Estimator(symbol.name), reason=reason)
        yield moves.maximum(reason=Message("custom.authored"))

    def _no_maximum(self) -> tuple[Move, Move]:
        last = self._maximum.moves[-1]
        assert not isinstance(last, Joint)
        if isinstance(last, Line) and last.escape is not None:
            end = last.escape
            shown = latex(from_sympy(end)) if end.is_finite else "-" * bool(end < 0) + r"\infty"
            reason = Message("custom.escapes", name=_name(last.symbol), end=Tex(shown))
        else:
            reason = Message("custom.never-stops", name=_name(last.symbol))
        return moves.no_maximum(
            *self._evidence, hint=Message("custom.look-at-edges"), reason=reason
        )

    def _conclusion(self) -> Move:
        maximum = self._maximum
        if curvature := self._curvature():
            return moves.maximum(curvature, reason=Message("steps.concave"))
        compared = [*maximum.points, *self._working.rivals][:_MOST_COMPARED]
        if compared[1:]:
            trees = [{s.name: from_sympy(value) for s, value in p.items()} for p in compared]
            self._evidence.append(Heights(trees, list(map(self._height, compared))))
        staged = Message("custom.staged") if maximum.moves[1:] else None
        return moves.maximum(*self._evidence, reason=join((staged, self._why())))

    def _curvature(self) -> Curvature | None:
        line, *later = self._maximum.moves
        if later or not isinstance(line, Line) or line.tops[0].kind is not Kind.STATIONARY:
            return None
        sums, symbol = self._sums, line.symbol
        bend = sums.slope(sums.slope(sums.kernel, symbol), symbol)
        if sums.has_kinks or sums.totals_in(bend) or sums.region.sign(bend) >= 0:
            return None
        holds_here = self._working.evidence.region.sign(self._working.evidence.on_data(bend)) < 0
        return Curvature(symbol.name, sums.form(bend), sign=-1) if holds_here else None

    def _why(self) -> Text:
        maximum, last = self._maximum, self._maximum.moves[-1]
        if maximum.flats:
            return Message("custom.why-flat")
        if maximum.points[1:]:
            return Message("custom.why-tie")
        if isinstance(last, Joint):
            if last.concavity and not last.concavity.coordinates:
                return Message("custom.why-arcs")
            if last.concavity:
                listed = ", ".join(latex(from_sympy(each)) for each in last.concavity.coordinates)
                return Message("custom.why-concave", coordinates=Tex(listed))
            return Message("custom.why-exponential" if last.single_peak else "custom.why-boxes")
        assert isinstance(last, Line)
        signs = tuple(sign for sign, _ in groupby(last.chart.signs))
        if last.whole and signs == (1, -1):
            return Message("custom.why-whole")
        return {
            (): Message("custom.why-only"),
            (1,): Message("custom.why-rises"),
            (-1,): Message("custom.why-falls"),
            (1, -1): Message("custom.why-single-peak"),
        }.get(signs, Message("custom.why-highest"))
