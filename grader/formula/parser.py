"""Tokens to a tree, by recursive descent. Text with two honest readings is refused.

rows    = row (";" row)*                 power = atom ["!" | "%"] ["^" signed]
row     = sum ("," sum)*                 atom  = number | name | function | "|" sum "|"
sum     = product (("+" | "-") product)*       | "(" rows ")"
product = signed (["*" | "/"] signed)*   signed = ("+" | "-")* power
"""

from grader.errors import ReadError
from grader.formula import grids
from grader.formula.cursor import Cursor
from grader.formula.functions import FUNCTIONS
from grader.formula.grids import Parsed, scalar
from grader.formula.numerals import ambiguous, numeral_node
from grader.formula.tokens import CLOSERS, Token, outside_brackets, split
from grader.formula.tree import Apply, E, Node, names_in
from grader.text import Message

_FUNCTION_KINDS = frozenset({"function", "call", "choose"})
_ROOTS = ("sqrt", "√", "cbrt")
_SIGNS = frozenset("+-")
_OPENERS = frozenset("([{")
_FACTOR_STARTS = frozenset({"number", "name", "wrapper", "|"}) | _FUNCTION_KINDS | _OPENERS
_ROW_ENDS = frozenset({"end", ";", *CLOSERS.values()})
_SUFFIXES = frozenset({"!", "%", "^", "'", ".", "choose"})
_BINOMIAL_LOOKAHEAD = 40


class Parser(Cursor):
    """With `spaced`, white space parts entries, as in `[1 -2]`."""

    def __init__(self, tokens: list[Token], names: tuple[str, ...], spaced: bool = False) -> None:
        super().__init__(tokens, names)
        self.spaced = spaced
        self.in_bars = False

    def parse(self) -> Parsed:
        try:
            value = self._rows()
        except ReadError as error:
            if error.column is None:
                error.column = self.tokens[max(self.place - 1, 0)].column
            raise
        if self.next.kind != "end":
            raise self.unexpected()
        return value

    def _rows(self) -> Parsed:
        rows = [self._row()]
        while self.next.kind == ";":
            self.take()
            if self.next.kind not in _ROW_ENDS:
                rows.append(self._row())
        return rows[0] if len(rows) == 1 else rows

    def _row(self) -> Parsed:
        entries = [self._sum()]
        while self.next.kind not in _ROW_ENDS:
            if self.next.kind == ",":
                self.take()
                if self.next.kind not in _ROW_ENDS:
                    entries.append(self._sum())
            elif self.spaced and self.next.gap:
                entries.append(self._sum())
                if isinstance(entries[-1], list) and not isinstance(entries[-2], list):
                    entries[-2:] = [grids.product(entries[-2:])]
            else:
                break
        return entries[0] if len(entries) == 1 else entries

    def _sum(self) -> Parsed:
        terms = [self._product()]
        while self.next.kind in _SIGNS:
            if self.spaced and self.next.gap and not self.peek(1).gap:
                break
            is_negative = self.take().kind == "-"
            term = self._product()
            terms.append(grids.apply("neg", [term]) if is_negative else term)
        return terms[0] if len(terms) == 1 else grids.apply("add", terms)

    def _is_negated(self) -> bool:
        is_negative = False
        while self.next.kind in _SIGNS:
            is_negative ^= self.take().kind == "-"
        return is_negative

    def _signed(self) -> Parsed:
        if self.next.kind in _SIGNS and self._is_negated():
            return grids.apply("neg", [self._power()])
        return self._power()

    def _starts_factor(self) -> bool:
        """Whether the next token multiplies what stands before it."""
        token = self.next
        if token.kind not in _FACTOR_STARTS or (self.spaced and token.gap):
            return False
        if token.kind == "number" and self.tokens[self.place - 1].kind in ("number", "name", "%"):
            return bool(token.gap) and self.peek(1).kind in ("^", "choose", "!")
        return token.kind != "|" or not self.in_bars

    def _product(self) -> Parsed:
        is_negative = self.next.kind in _SIGNS and self._is_negated()
        start = self.place
        # A slash divides the factors since the last one, so that a long product stays flat.
        quotients: list[Parsed] = []
        factors = [self._power()]
        if self.next.kind in ("number", "function") and self.place == start + 1:
            factors = [self._mixed_number(start) or factors[0]]
        while True:
            kind = self.next.kind
            if kind == "/":
                numerator = grids.product(factors) if factors else quotients.pop()
                quotients.append(self._quotient(numerator, start))
                factors = []
            elif kind == "*":
                self.take()
                start = self.place
                factors.append(self._signed())
            elif kind in _FACTOR_STARTS and self._starts_factor():
                start = start if factors else self.place
                factors.append(self._power())
            else:
                value = grids.product(quotients + factors)
                return grids.apply("neg", [value]) if is_negative else value

    def _quotient(self, numerator: Parsed, start: int) -> Parsed:
        below = []
        while self.next.kind == "/":
            slash = self.place
            self.take()
            below.append(self._signed())
        quotient = grids.apply("div", [numerator, grids.product(below)])
        if self.next.kind not in _FACTOR_STARTS or not self._starts_factor():
            return quotient
        if self._denominator_ends(numerator, below[-1], slash):
            return quotient
        end = self.place
        factor = self._power()
        if isinstance(factor, list):
            return grids.product([quotient, factor])
        raise self._two_scopes(start, slash + 1, end)

    def _denominator_ends(self, numerator: Parsed, denominator: Parsed, slash: int) -> bool:
        """Whether the factor that comes next surely stands beside the fraction, not under it."""
        following = self.next
        is_closed = self.tokens[self.place - 1].kind == ")"
        is_exponential = following.text == "exp" or (following.value, self.peek(1).kind) == (E, "^")
        if is_exponential and (following.gap or is_closed):
            return True
        # Whoever brackets `1/(2 sigma2)` would have put another factor of it inside too.
        if is_closed and self.tokens[slash + 1].kind == "(" and not isinstance(denominator, list):
            return bool(following.gap) or denominator.operator == "mul"
        # A space ends the denominator in `n/2 log(x)` and `1/2 x`, but not surely in `S/2 x`.
        is_number = not isinstance(numerator, list) and numerator.exact is not None
        return bool(following.gap) and (
            following.kind != "name" or (is_number and not self.tokens[slash].gap)
        )

    def _two_scopes(self, start: int, inner: int, end: int) -> ReadError:
        """The tokens from `end` on may belong to the operand that starts at `inner`, or not."""
        rest = self.since(end)
        return ambiguous(
            self.since(start),
            f"{self.since(start, inner)}({self.since(inner)})",
            f"({self.since(start, end)}){rest if rest[0] in '*/' else '*' + rest}",
            self.tokens[end].column,
        )

    def _mixed_number(self, start: int) -> Node | None:
        """`2 8/9`, `2\\frac{8}{9}` or `2¾`, of which the whole number has been taken."""
        ahead = self.tokens[start : start + 9]
        form = "".join("9" if each.text.isdigit() else each.text for each in ahead)
        if form.startswith("9frac{9}{9}") and not (self.spaced and ahead[1].gap):
            length, above, below = 8, ahead[3].value, ahead[6].value
        elif form.startswith("99/9") and not self.spaced:
            length, above, below = 4, ahead[1].value, ahead[3].value
        else:
            return None
        if not 0 < above.exact < below.exact or ahead[length].kind in ("^", "!"):
            return None
        for _ in range(length - 1):
            self.take()
        mixed = Apply("add", ahead[0].value, Apply("div", above, below))
        if self._starts_factor():
            whole, part = ahead[0].text, f"{above.text}/{below.text}"
            first, second = f"({whole} + {part})", f"{whole}*({part})"
            raise ambiguous(self.since(start), first, second, ahead[0].column)
        if self.next.kind == "%":
            self.take()
            return Apply("percent", mixed)
        return mixed

    def _power(self) -> Parsed:
        start = self.place
        value = self._atom()
        if self.next.kind not in _SUFFIXES:
            return value
        if isinstance(value, list):
            if self.next.kind == "%":
                self.take()
                return grids.apply("percent", [value])
            return grids.transposed(value) if self._takes_transpose() else value
        if self.next.kind == "choose" and not self._opens_pair():
            self.take()
            value = Apply("binomial", value, scalar(self._atom()))
        if self.next.kind in ("!", "%"):
            value = Apply("factorial" if self.take().kind == "!" else "percent", value)
        return self._raised(value, start) if self.next.kind == "^" else value

    def _takes_transpose(self) -> bool:
        for mark in ("'", "^T", "^t", ".T", "^{T}"):
            if (
                "".join(each.text for each in self.tokens[self.place : self.place + len(mark)])
                == mark
            ):
                for _ in mark:
                    self.take()
                return True
        return False

    def _opens_pair(self) -> bool:
        """Whether the next `C` begins `C(n, k)`, and does not stand between n and k."""
        ahead = self.tokens[self.place + 1 : self.place + _BINOMIAL_LOOKAHEAD]
        end = next((place for place in outside_brackets(ahead) if place), len(ahead))
        return self.peek(1).kind == "(" and bool(split(ahead[1:end], (",",))[1])

    def _raised(self, base: Node, start: int) -> Node:
        self.take()
        inner = self.place
        self.descend()
        exponent = scalar(self._signed())
        self.depth -= 1
        last = self.tokens[self.place - 1].kind
        if last in ("number", "name") and self.next.kind == "name" and self.peek(1).kind != "^":
            # `x^2y` and `x^a b` are products by custom; `e^2x` and `e^-a b` are not so clear.
            if self.next.gap:
                is_clear = self.spaced or last == "number" or self.tokens[inner].kind != "-"
            else:
                is_clear = last == "number" and bool(names_in(base))
            if not is_clear:
                end = self.place
                self._power()
                raise self._two_scopes(start, inner, end)
        if exponent.exact == 2 and base.operator == "sqrt" and self.tokens[start].kind == "name":
            return base.operands[0]
        return Apply("pow", base, exponent)

    def _atom(self) -> Parsed:
        kind = self.next.kind
        if kind == "number" or kind == "name":
            node: Node = self.take().value
            return node
        self.descend()
        value: Parsed
        if kind in CLOSERS:
            value = self._bracketed(self.spaced)
        elif kind == "|":
            opener, outer, self.in_bars = self.take(), self.in_bars, True
            value = Apply("abs", scalar(self._sum()))
            self.in_bars = outer
            self.close(opener)
        elif kind == "function" or (kind in _FUNCTION_KINDS and self.peek(1).kind in _OPENERS):
            value = self._function()
        elif kind == "wrapper" and self.peek(1).kind in _OPENERS:
            is_diagonal = self.take().text.lower() == "diag"
            value = self._bracketed(self.spaced)
            value = grids.diagonal(value) if is_diagonal else value
        else:
            raise self.unexpected(wanted_operand=True)
        self.depth -= 1
        return value

    def _bracketed(self, spaced: bool = False) -> Parsed:
        opener = self.take()
        outer = self.spaced, self.in_bars
        self.spaced, self.in_bars = spaced, False
        value = self._rows()
        self.spaced, self.in_bars = outer
        self.close(opener)
        return value

    def _function(self) -> Parsed:
        start = self.place
        token = self.take()
        name = token.value
        if name in ("frac", "binom") and self.next.kind != "(":
            pair = [self._tex_argument(), self._tex_argument()]
            return grids.apply("div", pair) if name == "frac" else _call(name, token, pair)
        if name in ("log2", "log10") and not self._starts_factor():
            return Apply("log", numeral_node(name[3:]))
        extra = []
        if self.next.kind == "_":
            self.take()
            extra = [scalar(self._atom())]
        exponent = self._function_exponent() if self.next.kind == "^" else None
        if self.next.kind not in _OPENERS:
            arguments: Parsed = self._bare_argument(name, start)
        elif name == "sqrt" and self.next.kind == "[":
            arguments = self._bracketed()
            if self.next.kind in ("{", "(", "number", "name") and not self.next.gap:
                name, arguments = "root", [self._tex_argument(), arguments]
        else:
            arguments = self._bracketed()
        value = _call(
            name, token, (arguments if isinstance(arguments, list) else [arguments]) + extra
        )
        return value if exponent is None else Apply("pow", value, exponent)

    def _tex_argument(self) -> Parsed:
        return self._bracketed() if self.next.kind == "{" else self._atom()

    def _function_exponent(self) -> Node:
        """The 2 of `log^2 x`. A negative one would as likely mean the inverse function."""
        caret = self.take()
        exponent = None if self.next.kind == "-" else scalar(self._atom())
        if exponent is None or exponent.exact is None or exponent.exact <= 0:
            raise ReadError("ambiguous", Message("formula.function-power"), caret.column)
        return exponent

    def _bare_argument(self, name: str, start: int) -> Parsed:
        """`ln 30`, `log 2pi`, `√2`: up to the next operator, bracket or function."""
        inner = self.place
        is_root = name in _ROOTS
        is_number_first = self.next.kind == "number"
        factors = [self._atom() if is_root else self._signed()]
        while self._starts_factor():
            token = self.next
            is_name = token.kind == "name"
            is_call = token.kind in _FUNCTION_KINDS and token.value not in (*_ROOTS, "frac")
            if is_call or (token.gap and (is_root or not is_name)):
                break
            if is_root and token.value in _ROOTS:
                break
            end = self.place
            factors.append(self._power())
            if is_root or not is_name or (token.gap and not is_number_first):
                raise self._two_scopes(start, inner, end)
        operator, operand = self.next, self.peek(1)
        is_tight = operator.kind == "/" or (operator.kind == "*" and not operand.gap)
        if is_tight and not (operator.gap or is_root) and operand.kind in ("number", "name"):
            end = self.place
            self.take()
            self._power()
            raise self._two_scopes(start, inner, end)
        return scalar(grids.product(factors))


def _call(name: str, token: Token, arguments: list[Parsed]) -> Node:
    function = FUNCTIONS[name]
    if not function.fewest <= len(arguments) <= function.most:
        message = Message("formula.arguments", name=token.text, count=len(arguments))
        raise ReadError("unreadable", message, token.column)
    return function.build(*map(scalar, arguments))
