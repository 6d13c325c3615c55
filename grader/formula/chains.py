"""An answer as a chain: labels, then sides joined by `=`, `≈` or `or`."""

from itertools import pairwise
from typing import NamedTuple

from grader.errors import ReadError
from grader.formula.equivalence import constants_match
from grader.formula.evaluate import approximate
from grader.formula.labels import Subject, is_label
from grader.formula.match import Match
from grader.formula.printing import to_text
from grader.formula.rounding import figures_of
from grader.formula.tokens import Token, is_wrapped, outside_brackets, split
from grader.formula.tree import Node, Numeral, walk
from grader.formula.values import Q
from grader.text import Message

LINKS = frozenset({"=", "≈", "or", "=>", ":"})

# How many right digits a numeral needs in order to restate a value across each link.
_FEWEST_DIGITS = {"≈": 1, "or": 3}
# Working with rounded decimals, as in `3/3.401 = 0.882`, may drift this far.
_DRIFT = Q(1, 100)
_QUOTED_LENGTH = 60


class Chain(NamedTuple):
    sides: list[list[Token]]
    labels: list[list[Token]]
    # The link that decides how closely the sides must agree.
    link: str = "="


def read_chain(tokens: list[Token], subject: Subject) -> Chain:
    if is_wrapped(tokens):
        tokens = tokens[1:-1]
    runs, links = split(tokens, LINKS)
    for run, mark in zip(runs, links, strict=False):
        if mark.kind == ":" and run and run[-1].kind == "number" and run[0].kind == "number":
            raise ReadError("unreadable", Message("formula.ratio"), mark.column)
    if not runs[-1]:
        message = Message("formula.missing-after", text=links[-1].text)
        raise ReadError("unreadable", message, links[-1].column + len(links[-1].text))
    kinds = [link.kind for link in links]
    if "=>" in kinds and "or" not in kinds and "=" in kinds[: kinds.index("=>")]:
        # What leads up to the conclusion is working.
        runs = runs[len(kinds) - kinds[::-1].index("=>") :]
    link = "or" if "or" in kinds else "≈" if "≈" in kinds else "="
    sides: list[list[Token]] = []
    labels: list[list[Token]] = []
    for place, run in enumerate(runs[:-1]):
        if run:
            names_it = is_label(run, not labels and not sides) and kinds[place] != "or"
            (labels if names_it else sides).append(run)
    (labels if sides and link != "or" and subject.is_named_by(runs[-1]) else sides).append(runs[-1])
    subject.check(labels)
    return Chain(sides, labels, link)


def restatement(tokens: list[Token]) -> tuple[list[Token], list[Token]] | None:
    """The two halves of `3/4 (0.75)`, where the brackets may hold the same value again."""
    if tokens[0].kind == "(":
        return None
    runs, brackets = split(tokens, ("(",))
    if not (brackets and brackets[-1].gap and is_wrapped([brackets[-1], *runs[-1]])):
        return None
    return tokens[: -len(runs[-1]) - 1], runs[-1][:-1]


def entries_of(tokens: list[Token]) -> list[list[Token]]:
    """`mu1 = 1/4, mu2 = 3/4` cut at its commas or, failing those, before each label."""
    if is_wrapped(tokens):
        tokens = tokens[1:-1]
    pieces, commas = split(tokens, (",", ";"))
    if commas:
        return pieces
    starts = [
        place - 1
        for place in outside_brackets(tokens)
        if place > 2
        and tokens[place].kind == "="
        and tokens[place - 1].gap
        and tokens[place - 1].kind == "unknown"
    ]
    return [tokens[start:end] for start, end in pairwise([0, *starts, len(tokens)])]


def has_decimals(node: Node) -> bool:
    return any(isinstance(each, Numeral) and "." in each.text for each in walk(node))


def exactness(entries: tuple[Node, ...]) -> tuple[int, int]:
    """Orders the sides of a chain: exact forms, then working in decimals, then numerals."""
    numerals = [figures_of(entry) for entry in entries]
    if all(numerals):
        return 0, sum(figures.length for figures in numerals if figures)
    return (1 if any(map(has_decimals, entries)) else 2), 0


def agree(first: Node, second: Node, link: str) -> bool:
    """Whether two constants are equal, or one is the other rounded."""
    if constants_match(first, second) is not Match.DIFFERENT:
        return True
    for node, other in ((first, second), (second, first)):
        figures, value = figures_of(node), approximate(other)
        if figures:
            if figures.length >= _FEWEST_DIGITS.get(link, 2) and figures.are_right_for(value):
                return True
        elif link != "or" and has_decimals(node) and _is_near(approximate(node), value):
            return True
    return False


def _is_near(first: Q, second: Q) -> bool:
    return abs(first - second) <= abs(second) * _DRIFT


def disagreement(first: Node, second: Node, link: str) -> ReadError:
    if link == "or":
        return ReadError("two-answers", Message("formula.two-answers"))
    shown = [to_text(node)[:_QUOTED_LENGTH] for node in (first, second)]
    return ReadError(
        "two-answers", Message("formula.sides-differ", first=shown[0], second=shown[1])
    )
