"""A tree as text that reads back to the same value, as LaTeX, and as a decimal."""

import re
from collections.abc import Sequence
from enum import IntEnum

from grader.formula.evaluate import approximate, round_to_digits
from grader.formula.names import GREEK, anatomy
from grader.formula.tree import Apply, Enclosure, Name, Node, Number, Numeral, walk
from grader.formula.values import Q, Shape, reshape


class _Binding(IntEnum):
    """How tightly a printed form holds together."""

    SUM = 0
    SIGNED = 1
    PRODUCT = 2
    POWER = 3
    ATOM = 4


_BINDINGS = {
    "add": _Binding.SUM,
    "neg": _Binding.SIGNED,
    "mul": _Binding.PRODUCT,
    "div": _Binding.PRODUCT,
    "percent": _Binding.PRODUCT,
    "pow": _Binding.POWER,
    "factorial": _Binding.POWER,
}
# `gamma` may be a variable.
_TYPED_NAMES = {"gamma": "Gamma"}
_LATEX_FORMS = {
    "pi": r"\pi",
    "e": "e",
    "div": r"\frac{%s}{%s}",
    "sqrt": r"\sqrt{%s}",
    "abs": r"\left|%s\right|",
    "floor": r"\lfloor %s \rfloor",
    "ceil": r"\lceil %s \rceil",
    "binomial": r"\binom{%s}{%s}",
}
_LATEX_FUNCTIONS = {
    "gamma": r"\Gamma",
    "loggamma": r"\log\Gamma",
    **{name: rf"\mathrm{{{name}}}" for name in ("erf", "sign", "asinh", "acosh", "atanh")},
    "asin": r"\arcsin",
    "acos": r"\arccos",
    "atan": r"\arctan",
}
_TALL = re.compile(r"\\frac|\\binom")
_DIGITS = 15
_PLAIN_DECIMAL_PLACES = range(-6, 21)


def decimal(node: Node, digits: int = _DIGITS) -> str:
    """A constant rounded to significant digits, without trailing zeros."""
    value = approximate(node, digits + 20)
    if not value:
        return "0"
    coefficient, place = round_to_digits(abs(value), digits)
    figures = str(coefficient)
    leading = place + len(figures) - 1
    figures = figures.rstrip("0")
    sign = "-" if value < 0 else ""
    if leading not in _PLAIN_DECIMAL_PLACES:
        return f"{sign}{figures[0]}.{figures[1:]}".rstrip(".") + f"e{leading}"
    if leading < 0:
        return f"{sign}0.{'0' * (-leading - 1)}{figures}"
    whole = figures[: leading + 1].ljust(leading + 1, "0")
    return f"{sign}{whole}.{figures[leading + 1 :]}".rstrip(".")


def _with_enough_digits(figures: str) -> str:
    """Without its zeros, a decimal such as 2.5 would claim to be exact when it is typed back."""
    missing = _DIGITS - len(figures.replace(".", "").lstrip("-0"))
    if figures == "0" or missing <= 0:
        return figures
    return figures + "." * ("." not in figures) + "0" * missing


def _spelled_out(node: Node) -> Node:
    """A signed, fractional or enclosed number, as the operations that it is printed with."""
    if isinstance(node, Enclosure):
        figures, _, exponent = decimal(node).partition("e")
        figures = _with_enough_digits(figures)
        shown: Node = Numeral(Q(1), figures.lstrip("-"))
        if exponent:
            shown = Apply("mul", shown, Apply("pow", Number(Q(10)), Number(Q(int(exponent)))))
        return Apply("neg", shown) if figures[0] == "-" else shown
    if type(node) is Number and node.exact < 0:
        return Apply("neg", Number(-node.exact))
    if type(node) is Number and node.exact.q != 1:
        return Apply("div", Number(Q(node.exact.p)), Number(Q(node.exact.q)))
    return node


def _binding(node: Node) -> _Binding:
    node = _spelled_out(node)
    if node.operator == "mul" and _binding(node.operands[0]) == _Binding.SIGNED:
        return _Binding.SIGNED
    return _BINDINGS.get(node.operator, _Binding.ATOM)


def _signed_terms(terms: Sequence[str]) -> str:
    return terms[0] + "".join(
        f" - {term[1:]}" if term[0] == "-" else f" + {term}" for term in terms[1:]
    )


def to_text(node: Node) -> str:
    node = _spelled_out(node)
    if isinstance(node, Number):
        return node.text if isinstance(node, Numeral) else str(node.exact)
    if isinstance(node, Name):
        return node.name
    operands = node.operands
    match node.operator:
        case "pi" | "e":
            return node.operator
        case "add":
            return _signed_terms([_text(term, _Binding.SIGNED) for term in operands])
        case "neg":
            return "-" + _text(operands[0], _Binding.PRODUCT)
        case "mul":
            rest = (_text(factor, _Binding.PRODUCT) for factor in operands[1:])
            return "*".join((_text(operands[0], _Binding.SIGNED), *rest))
        case "div":
            return f"{_text(operands[0], _Binding.PRODUCT)}/{_text(operands[1], _Binding.POWER)}"
        case "pow":
            return f"{_text(operands[0], _Binding.ATOM)}^{_text(operands[1], _Binding.ATOM)}"
        case "factorial":
            return _text(operands[0], _Binding.ATOM) + "!"
        case "percent":
            return _text(operands[0], _Binding.ATOM) + "%"
    return f"{_TYPED_NAMES.get(node.operator, node.operator)}({', '.join(map(to_text, operands))})"


def _text(node: Node, least: _Binding) -> str:
    return to_text(node) if _binding(node) >= least else f"({to_text(node)})"


def name_latex(name: str) -> str:
    return _letter_latex(name) + ("^2" if anatomy(name).squared else "")


def _letter_latex(name: str) -> str:
    letter, index, accent, _ = anatomy(name)
    if letter in GREEK.values():
        latex = "\\" + letter
    else:
        latex = letter if len(letter) == 1 else _upright(letter)
    if accent:
        latex = rf"\{accent}{{{latex}}}"
    if len(index) > 1:
        return f"{latex}_{{{index if index.isdigit() else _upright(index)}}}"
    return f"{latex}_{index}" if index else latex


def _upright(word: str) -> str:
    return r"\mathrm{" + re.sub(r"[\W_]+", r"\\,", word) + "}"


def _is_variance(node: Node) -> bool:
    return isinstance(node, Name) and anatomy(node.name).squared


def to_latex(node: Node) -> str:
    node = _spelled_out(node)
    if isinstance(node, Number):
        return to_text(node).replace("...", r"\dots")
    if isinstance(node, Name):
        return name_latex(node.name)
    operands = node.operands
    match node.operator:
        case "add":
            return _signed_terms([_latex(term, _Binding.SIGNED) for term in operands])
        case "neg":
            return "-" + _latex(operands[0], _Binding.PRODUCT)
        case "mul":
            return _product_latex(operands)
        case "pow":
            return _power_latex(*operands)
        case "factorial":
            return _base_latex(operands[0]) + "!"
        case "percent":
            return _latex(operands[0], _Binding.ATOM) + r"\%"
        case "sqrt" if isinstance(operands[0], Name) and _is_variance(operands[0]):
            return _letter_latex(operands[0].name)
        case "exp" if _is_short_exponent(operands[0]):
            return f"e^{{{to_latex(operands[0])}}}"
        case "log" if operands[0].operator == "binomial":
            return rf"\log{to_latex(operands[0])}"
        case "polygamma":
            order = to_latex(operands[0])
            primes = {"0": "", "1": "'"}.get(order, f"^{{({order})}}")
            return rf"\psi{primes}{_bracketed(to_latex(operands[1]))}"
    if node.operator in _LATEX_FORMS:
        return _LATEX_FORMS[node.operator] % tuple(map(to_latex, operands))
    function = _LATEX_FUNCTIONS.get(node.operator, "\\" + node.operator)
    return function + _bracketed(", ".join(map(to_latex, operands)))


def _bracketed(latex: str) -> str:
    return rf"\left({latex}\right)" if _TALL.search(latex) else f"({latex})"


def _latex(node: Node, least: _Binding) -> str:
    return to_latex(node) if _binding(node) >= least else _bracketed(to_latex(node))


def _is_short_exponent(node: Node) -> bool:
    return all(_spelled_out(each).operator in ("", "add", "neg", "mul") for each in walk(node))


def _base_latex(node: Node) -> str:
    """Something raised to a power or followed by `!`, so that the mark covers all of it."""
    latex = to_latex(node)
    is_letter = latex.startswith(("\\sigma", "\\tau")) and node.operator == "sqrt"
    is_whole = is_letter or _spelled_out(node).operator in ("", "pi", "e", "abs", "binomial")
    return latex if is_whole and not _is_variance(node) else _bracketed(latex)


def _power_latex(base: Node, exponent: Node) -> str:
    if isinstance(base, Name) and _is_variance(base) and isinstance(exponent, Number):
        return f"{_letter_latex(base.name)}^{{{2 * exponent.exact}}}"
    raised = str(exponent.exact) if type(exponent) is Number else to_latex(exponent)
    return f"{_base_latex(base)}^{{{raised}}}"


def _product_latex(factors: Sequence[Node]) -> str:
    pieces = [_latex(factors[0], _Binding.SIGNED)]
    for factor in factors[1:]:
        latex = _latex(factor, _Binding.PRODUCT)
        # Side by side, `2 3` would be one number and `2 \frac{1}{2}` a mixed one.
        needs_dot = latex[0].isdigit() or latex.startswith(r"\frac")
        pieces.append(rf"\cdot {latex}" if needs_dot else latex)
    return " ".join(pieces)


def entries_text(entries: Sequence[str], shape: Shape) -> str:
    """Typed entries, given row by row, as one typed answer."""
    if len(shape) == 2:
        entries = [entries_text(row, shape[1:]) for row in reshape(entries, shape)]
    return f"[{', '.join(entries)}]" if shape else entries[0]


def entries_latex(entries: Sequence[str], shape: Shape) -> str:
    """Typeset entries, given row by row, as one number, vector or matrix."""
    if len(shape) == 2:
        rows = r" \\ ".join(" & ".join(row) for row in reshape(entries, shape))
        return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
    return _bracketed(", ".join(entries)) if shape else entries[0]
