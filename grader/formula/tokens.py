"""Plain text cut into tokens, in one scan."""

import re
from collections.abc import Container, Iterator
from typing import Any

from grader.errors import ReadError
from grader.formula.numerals import numeral_node
from grader.formula.vocabulary import Vocabulary

CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
WORDS = frozenset({"name", "unknown", "call", "wrapper", "choose"})

_LEXEME = re.compile(
    r"""(\s*+)(?:
        ((?:[0-9]++(?:_[0-9]{3})*+|(?=\.[0-9]))
         (?:\.(?!\.)[0-9]*+(?:\.\.++|overline\{[0-9]+\}|\([0-9]+\)|[eE][-+]?[0-9]++)?
           |[eE][-+]?[0-9]++)?)
       |([A-Za-z][A-Za-z0-9_]*+|[가-힣]++)
       |(\*\*|\.\.\.|[:=~]=|<=|>=|[-=]>|\+/-|.)
    )""",
    re.VERBOSE,
)
_SYMBOL_KINDS = {
    **{symbol: symbol for symbol in (*"+-*/^()[]{}<>|,;!%'=≈±.:", "<=", ">=", "=>", "...")},
    **{"**": "^", "==": "=", ":=": "=", "∝": "=", "~": "≈", "~=": "≈", "->": "=>"},
    **{"+/-": "±", "&": ",", "√": "function"},
}
_TIMES = re.compile(r"[xX]([0-9]*)")


class Token:
    """`kind` is a symbol itself, or a class of words; `gap` is the white space before it."""

    __slots__ = ("column", "gap", "kind", "text", "value")

    def __init__(self, kind: str, value: Any, text: str, gap: str, column: int) -> None:
        self.kind = kind
        self.value = value
        self.text = text
        self.gap = gap
        self.column = column


def scan(text: str, words: Vocabulary) -> list[Token]:
    tokens: list[Token] = []
    column = 0
    try:
        for gap, number, word, symbol in _LEXEME.findall(text.rstrip()):
            column += len(gap)
            if number:
                tokens.append(Token("number", numeral_node(number), number, gap, column))
                column += len(number)
            elif symbol:
                tokens.append(
                    Token(_SYMBOL_KINDS.get(symbol, "unknown"), symbol, symbol, gap, column)
                )
                column += len(symbol)
            else:
                meanings = words.meanings(word)
                if meanings[0][0] == "unknown" and tokens and tokens[-1].kind == "number":
                    meanings = _times_sign(word, text[column + len(word) :]) or meanings
                for kind, value, piece in meanings:
                    tokens.append(Token(kind, value, piece, gap, column))
                    column += len(piece)
                    gap = ""
    except ReadError as error:
        raise ReadError(error.reason, error.message, column) from None
    return tokens


def _times_sign(word: str, rest: str) -> tuple[tuple[str, Any, str], ...]:
    """The letter x between numbers, as in `7.5 x 10^-1`, where x is no variable."""
    match = _TIMES.fullmatch(word)
    if match and match[1] and rest[:1] != ".":
        return (("*", None, word[0]), ("number", numeral_node(match[1]), match[1]))
    return (("*", None, word),) if match and rest.lstrip()[:1].isdigit() else ()


def outside_brackets(tokens: list[Token]) -> Iterator[int]:
    """The places of the tokens that no bracket encloses, the outermost brackets included."""
    depth = 0
    for place, token in enumerate(tokens):
        if token.kind in (")", "]", "}"):
            depth -= 1
        if depth <= 0:
            yield place
        if token.kind in ("(", "[", "{"):
            depth += 1


def split(tokens: list[Token], kinds: Container[str]) -> tuple[list[list[Token]], list[Token]]:
    """The runs between the tokens of these kinds outside brackets, and those tokens."""
    places = [place for place in outside_brackets(tokens) if tokens[place].kind in kinds]
    starts = [0, *(place + 1 for place in places)]
    runs = [tokens[start:end] for start, end in zip(starts, [*places, len(tokens)], strict=True)]
    return runs, [tokens[place] for place in places]


def is_wrapped(tokens: list[Token]) -> bool:
    """Whether one pair of brackets encloses everything."""
    return (
        len(tokens) > 2
        and CLOSERS.get(tokens[0].kind) == tokens[-1].kind
        and list(outside_brackets(tokens)) == [0, len(tokens) - 1]
    )


def spelled(tokens: list[Token]) -> str:
    return "".join(token.gap + token.text for token in tokens).strip()
