"""Labels, such as `μ̂ =` and `dl/dmu =`: telling one from a value, and what it names."""

import re
from collections.abc import Iterable

from grader.errors import ReadError
from grader.formula.names import GREEK, anatomy
from grader.formula.spelling import respell
from grader.formula.tokens import WORDS, Token, is_wrapped, outside_brackets, spelled
from grader.text import Message

_DECORATION = re.compile(r"\^?[{(]?(?:hat|MLE|mle|ML|(?<=_)ml)[)}]?|\^?\{?\*\}?$|[\s_{}\[\]']|\^$")
_SQUARE = re.compile(r"(?<=sigma)(?:\^2|\*\*2|squared|sq)|(?<=tau)(?:\^2|\*\*2)")
_ASIDES = frozenset(
    {"not", "no", "isn", "than", "least", "most", "half", "twice", "minus", "either", "아닌"}
)
_COMPARISONS = frozenset({"<", ">", "<=", ">=", "±"})
_NUMERIC = frozenset({"number", "/", "-", "%"})
_SUMS = frozenset({"sum", "Sigma", "∑", "prod", "Pi", "∏"})


def label_name(plain: str) -> str:
    """What a respelled label names, hats aside: `sigma_hat^{2}_MLE` gives `sigma2`."""
    return _SQUARE.sub("2", _DECORATION.sub("", plain)).replace("lamda", "lambda")


def label_names(labels: Iterable[str]) -> frozenset[str]:
    return frozenset(label_name(respell(label)) for label in labels)


def is_label(side: list[Token], is_first: bool) -> bool:
    """Whether a side before an equals sign only names the answer, or works towards it in names
    that the question does not declare. A side that holds another answer is no label.
    """
    kinds = [token.kind for token in side]
    if not any(_is_foreign(side, place) for place in range(len(side))):
        return is_first and _is_name_or_call(kinds)
    outer = {kinds[place] for place in outside_brackets(side)}
    if outer & _COMPARISONS or kinds[-1] == "!" or any(each.text in _ASIDES for each in side):
        return False
    if outer & {",", ";"} and (not is_first or "number" in outer):
        return False
    after_number = next(token for token in side if token.kind not in _NUMERIC)
    return after_number is side[0] or not after_number.gap or after_number.text in _SUMS


def _is_foreign(side: list[Token], place: int) -> bool:
    kind = side[place].kind
    if kind in ("call", "wrapper"):
        return place + 1 == len(side) or side[place + 1].kind not in ("(", "[", "{")
    return kind == "unknown" or (kind in ("choose", "function") and len(side) == 1)


def _is_name_or_call(kinds: list[str]) -> bool:
    """`mu` or `mu*`, or `S(mu, sigma2)` where S happens to be declared."""
    if kinds[0] != "name" or set(kinds[1:]) <= {"^", "*", "'"}:
        return kinds[0] == "name"
    return kinds[1] == "(" and kinds[-1] == ")" and set(kinds[2:-1]) <= {"name", ",", ";", "|"}


class Subject:
    """The quantity that a part asks for, by its names and by those of the other parts."""

    def __init__(self, labels: Iterable[str], others: Iterable[str]) -> None:
        labels = tuple(labels)
        self._shown = labels[0] if labels else ""
        self._names = label_names(labels)
        roots = {anatomy(name).letter for name in self._names if anatomy(name).squared}
        squares = {name + "2" for name in self._names if anatomy(name + "2").squared}
        self._letters = self._names | roots
        self._others = (label_names(others) | roots | squares) - self._names

    def is_named_by(self, side: list[Token]) -> bool:
        """Whether a side after the value, as in `3/4 = mu`, is a label and not a remark."""
        name = label_name(spelled(side))
        letter = anatomy(name).letter
        is_symbol = name in self._names or letter in GREEK.values() or len(letter) == 1
        return is_symbol and side[0].kind in WORDS - {"name"}

    def _without_arguments(self, label: list[Token]) -> list[Token]:
        """`L(1/2)` names L, but `mu(1 - mu)` does not name mu."""
        is_call = label[0].kind in WORDS and is_wrapped(label[1:])
        return label[:1] if is_call and all(t.text != label[0].text for t in label[1:]) else label

    def check(self, labels: list[list[Token]]) -> None:
        """Refuse `sigma =` and `1 - mu =` for sigma2 and mu: marking the value would mislead."""
        if not self._names:
            return
        names = [label_name(spelled(self._without_arguments(label))) for label in labels]
        if not self._names.isdisjoint(names):
            return
        for label, name in zip(labels, names, strict=True):
            words = {label_name(token.text) for token in label if token.kind in WORDS}
            # `beta0` is one entry's name, though it scans as the beta function and a digit.
            is_derived = words and words <= self._letters and not anatomy(name).subscript
            if name in self._others or is_derived:
                message = Message("formula.other-label", label=spelled(label), asked=self._shown)
                raise ReadError("other-quantity", message, label[0].column)
