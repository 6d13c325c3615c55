"""Numbers, vectors and matrices in a derivation: in full where they fit, else summarised."""

from collections.abc import Iterable, Sequence
from math import lcm
from typing import Any

from sympy import Expr

from grader.derive.matrix.linear import Matrix, entries_of, rows_of
from grader.derive.numbers import exact
from grader.formula import symbolic
from grader.formula.enclosed import Enclosed
from grader.formula.printing import entries_latex
from grader.formula.values import Q, Shape, flatten, map_entries, shape_of

DIGITS = 6
_AND = r", \quad "
MOST_ENTRIES = 8
_MOST_COLUMNS = 4
_MOST_IN_A_FRACTION = 10**7
_MOST_PLACES = 8
_MOST_FIGURES = 12
_MOST_CLOSED_FORM = 70


def decimal(number: Q | Expr, digits: int = DIGITS) -> str:
    figures, _, exponent = symbolic.decimal(exact(number), digits).partition("e")
    if len(whole := figures.lstrip("-")) > digits and whole.isdigit():
        # Zeros that only hold places would look like digits.
        if len(whole) <= _MOST_FIGURES:
            return decimal(number, len(whole))
        exponent = str(len(whole) - 1)
        figures = decimal(exact(number) / 10 ** int(exponent), digits)
    return rf"{figures} \times 10^{{{exponent}}}" if exponent else figures


def combination(terms: Iterable[tuple[Q | int, str]]) -> str:
    """A sum of multiples, such as `2 a - b`. An empty symbol stands for 1."""
    text = ""
    for coefficient, symbol in terms:
        if coefficient:
            size = "" if abs(coefficient) == 1 and symbol else number(abs(Q(coefficient)))
            sign = "-" if coefficient < 0 else "+"
            text += " " + " ".join(filter(None, (sign, size, symbol)))
    return "-" + text[3:] if text.startswith(" -") else text[3:] or "0"


def number(value: Q | int) -> str:
    """Exactly, however long."""
    short = _short_forms([exact(value)], stacked=True)
    return short[0] if short else fraction(Q(value))


def fraction(value: Q) -> str:
    return symbolic.latex(exact(value))


def listed(pieces: Sequence[str]) -> str:
    """Side by side, and only the first few and the last when there are many."""
    return _AND.join(pieces if len(pieces) <= MOST_ENTRIES else (*pieces[:3], r"\dots", pieces[-1]))


def fits(value: Any) -> bool:
    """Whether a value can be written out exactly in the middle of a formula."""
    return bool(inline("", value))


def inline(name: str, value: Any) -> str:
    """The value, with a vector as a column, or its name if it is too large to write out."""
    nested = _nested(value)
    shape = shape_of(nested)
    forms = _short_forms(flatten(nested), stacked=not shape) if _is_small(shape) else None
    if forms is None:
        return name
    return entries_latex(forms, (*shape, 1) if len(shape) == 1 else shape)


def in_full(name: str, value: Any) -> str:
    """`name = value`, exactly and whatever its size: a learner cannot work from a summary."""
    nested = _nested(value)
    shape, entries = shape_of(nested), flatten(nested)
    forms = _short_forms(entries, stacked=len(shape) < 2) or list(map(symbolic.latex, entries))
    return f"{name} = {entries_latex(forms, shape)}"


def stated(name: str, value: Any, through: str = "", origin: int = 1) -> str:
    """`name = through = value`: rounded if it is long, and by a few entries if it is large."""
    nested = _nested(value)
    shape, entries = shape_of(nested), flatten(nested)
    if not _is_small(shape):
        places = [
            (place // shape[1] + 1, place % shape[1] + 1) if len(shape) == 2 else (place + origin,)
            for place in (0, 1, len(entries) - 1)
        ]
        first, second, last = (
            stated(f"{name}_{{{','.join(map(str, place))}}}", entry)
            for place, entry in zip(places, (*entries[:2], entries[-1]), strict=True)
        )
        return _AND.join((first, second, r"\dots", last))
    text = f"{name} = {through}" if through else name
    forms = _short_forms(entries, stacked=len(shape) < 2)
    if forms and entries_latex(forms, shape) != through:
        text += f" = {entries_latex(forms, shape)}"
    if not (forms and all(entry.is_Rational for entry in entries)):
        text += rf" \approx {entries_latex(list(map(decimal, entries)), shape)}"
    return text


def _nested(value: Any) -> Any:
    if isinstance(value, Matrix):
        value = entries_of(value) if value.ncols() == 1 else rows_of(value)
    return map_entries(exact, value)


def _is_small(shape: Shape) -> bool:
    return all(
        size <= most for size, most in zip(shape, (MOST_ENTRIES, _MOST_COLUMNS), strict=False)
    )


def _short_forms(entries: Sequence[Expr], stacked: bool) -> list[str] | None:
    """All as decimals where they come from decimal data, else all as fractions or closed forms."""
    if not all(entry.is_Rational for entry in entries):
        if any(entry.has(Enclosed) for entry in entries):
            return None
        forms = list(map(symbolic.latex, entries))
        return forms if max(map(len, forms)) <= _MOST_CLOSED_FORM else None
    common = lcm(*(entry.q for entry in entries))
    as_fractions = all(map(_is_short_fraction, entries))
    as_decimals = 10**_MOST_PLACES % common == 0 and all(
        abs(entry) * common < 10**_MOST_FIGURES for entry in entries
    )
    # Halves, quarters and fifths read better as fractions.
    if as_decimals and (not as_fractions or (common > 5 and common % 5 == 0)):
        return [decimal(entry, _MOST_FIGURES + _MOST_PLACES) for entry in entries]
    return list(map(symbolic.latex if stacked else str, entries)) if as_fractions else None


def _is_short_fraction(entry: Expr) -> bool:
    most = 10**_MOST_FIGURES if entry.q == 1 else _MOST_IN_A_FRACTION
    return bool(max(abs(entry.p), entry.q) < most)
