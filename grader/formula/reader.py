"""Typed text to a `Reading`, guided by the names and the shape that a part expects."""

import re
from collections.abc import Sequence
from math import prod

from grader.errors import ReadError
from grader.formula import chains
from grader.formula.chains import LINKS, Chain
from grader.formula.grids import shape_and_entries
from grader.formula.labels import Subject, label_name
from grader.formula.limits import MAX_HEIGHT, MAX_LENGTH, too_deep, too_long
from grader.formula.names import anatomy
from grader.formula.numerals import ambiguous
from grader.formula.parser import Parser
from grader.formula.reading import Reading
from grader.formula.separators import group_thousands, join_commas
from grader.formula.spelling import respell, typed_column
from grader.formula.tokens import Token, scan, spelled
from grader.formula.tree import Node, height, names_in
from grader.formula.values import Shape
from grader.formula.vocabulary import vocabulary
from grader.text import Message

__all__ = ["Reader", "Reading", "is_blank", "read_formula", "says_none"]

_NONE = re.compile(
    r"(?:[^0-9=:]{0,40}?(?:\{?2\}? ?)?[=:] ?|(?:the )?(?:answer|mle) is )?"
    r"(?:none|dne|undefined|non-?existent|(?:there is )?no (?:mle|solution|maximum|estimate)"
    r"(?: exists)?|(?:(?:the )?mle |it )?(?:does ?not|doesn'?t|not) exists?"
    r"|(?:(?:mle|해|답|최댓값|추정값)[이가은는]? ?)?"
    r"(?:없음|없다|없습니다|없어요|존재 ?하지 ?않(?:음|=?다|는다|습니다)|존재 ?안 ?함))[.!]?",
    re.IGNORECASE,
)
_CONSTANTS = frozenset({"C", "c", "K", "const", "constant", "constants", "상수"})
_BARE_PAIR = re.compile(r"\s*-?[0-9]+,[0-9]+\s*")
_LINE_BREAK = re.compile(r"(?<=[^\s,;&\[({])( *\r?)\n(?=\s*+[^,;\])}\[])")
_INDEX = re.compile(r"[0-9]+$")
_COEFFICIENTS = {"intercept": "beta0", "절편": "beta0", "slope": "beta1", "기울기": "beta1"}


def is_blank(text: str) -> bool:
    """Whether nothing was typed but white space, invisible characters or empty `$ $`."""
    if text[:1].isalnum() and text.isascii():
        return False
    return not (text if len(text) > MAX_LENGTH else respell(text)).strip()


def says_none(text: str) -> bool:
    """Whether the text says that no value exists."""
    return bool(_NONE.fullmatch(respell(text).strip().strip("{}").strip()))


def read_formula(text: str, names: Sequence[str]) -> Node:
    """One scalar formula."""
    reading = Reader(names).read(text)
    if reading.is_none or reading.adds_constant:
        raise ReadError("unreadable", Message("formula.formula-expected"))
    return reading.entries[0]


class Reader:
    """`shape=None` takes any shape. `labels` name what this part asks for; `others`, the rest."""

    def __init__(
        self,
        names: Sequence[str] = (),
        shape: Shape | None = (),
        labels: Sequence[str] = (),
        others: Sequence[str] = (),
    ) -> None:
        self.names = tuple(names)
        self.shape = shape
        self._words = vocabulary(self.names)
        self._subject = Subject(labels, others)
        # A row and a column are both taken for a vector.
        self._squeezed = None if shape is None else tuple(size for size in shape if size != 1)

    def read(self, text: str) -> Reading:
        plain = _respelled(text)
        failure = None
        for layout, spaced, commas_join in self._layouts(plain):
            try:
                return self._read(self._scan(layout, commas_join), spaced)
            except ReadError as error:
                if failure is None or _is_more_telling(error, failure, commas_join):
                    failure = error
                if error.reason == "too-large":
                    break
        if says_none(text):
            return Reading(())
        assert failure
        raise _located(failure, text)

    def sides(self, text: str) -> tuple[Node, ...]:
        plain = _respelled(text)
        try:
            chain = chains.read_chain(self._scan(group_thousands(plain), True), self._subject)
            return tuple(self._parse(side, spaced=False).entries[0] for side in chain.sides)
        except ReadError as error:
            raise _located(error, text) from None

    def _layouts(self, plain: str) -> list[tuple[str, bool, bool]]:
        """The ways to read it, likeliest first: the text, whether spaces part entries, and
        whether commas lie inside numbers. The first that gives the expected shape is taken.
        """
        if self._squeezed == ():
            return [(group_thousands(plain), False, True)]
        if self._squeezed is None and _BARE_PAIR.fullmatch(plain):
            typed = plain.strip()
            raise ambiguous(typed, typed.replace(",", "."), f"[{typed.replace(',', ', ')}]")
        if "\n" in plain and (self._squeezed is None or len(self._squeezed) == 2):
            plain = _LINE_BREAK.sub(r"\1;", plain)
        spaced = self._squeezed is None and "," not in plain and plain.lstrip()[:1] == "["
        layouts = [(plain, spaced, False), (plain, not spaced, False)]
        return layouts + [(plain, spaced, True), (plain, not spaced, True)] * ("," in plain)

    def _scan(self, plain: str, commas_join: bool) -> list[Token]:
        if commas_join and "," in plain:
            plain = self._with_commas_joined(plain)
        tokens = scan(plain, self._words)
        if tokens and tokens[-1].kind == ".":
            tokens.pop()
        if not tokens:
            raise ReadError("unreadable", Message("formula.empty"), 0)
        return tokens

    def _with_commas_joined(self, plain: str) -> str:
        """Where commas also part entries, as in `0,25, 0,75`, each entry must have one."""
        joined = join_commas(plain)
        left = joined.count(",")
        return plain if self._squeezed and 0 < left >= plain.count(",") - left else joined

    def _read(self, tokens: list[Token], spaced: bool) -> Reading:
        if tokens[-1].kind == ")" and (restated := self._restated(tokens, spaced)):
            return restated
        for token in tokens:
            if token.kind in LINKS:
                break
        else:
            return self._parse(tokens, spaced)
        try:
            return self._chained(tokens, spaced)
        except ReadError:
            pieces = chains.entries_of(tokens)
            if len(pieces) < 2 or not all(pieces):
                raise
        return self._labelled_entries(pieces)

    def _parse(self, tokens: list[Token], spaced: bool) -> Reading:
        adds_constant = tokens[-1].text in _CONSTANTS and self._ends_in_constant(tokens)
        value = Parser(tokens[:-2] if adds_constant else tokens, self.names, spaced).parse()
        shape, entries = shape_and_entries(value)
        if len(tokens) > MAX_HEIGHT // 4 and max(map(height, entries)) > MAX_HEIGHT:
            raise too_deep()
        reading = self._shaped(entries, shape)
        if adds_constant:
            reading.adds_constant = True
        return reading

    def _ends_in_constant(self, tokens: list[Token]) -> bool:
        is_added = len(tokens) > 2 and tokens[-2].kind == "+"
        return is_added and bool(self.names) and tokens[-1].kind != "name"

    def _shaped(self, entries: tuple[Node, ...], shape: Shape) -> Reading:
        if self.shape is None:
            return Reading(entries, shape)
        if shape != self._squeezed:
            message = Message("formula.wrong-shape", wanted=_named(self.shape), given=_named(shape))
            raise ReadError("wrong-shape", message)
        return Reading(entries, self.shape)

    def _chained(self, tokens: list[Token], spaced: bool) -> Reading:
        return self._joined(chains.read_chain(tokens, self._subject), spaced)

    def _joined(self, chain: Chain, spaced: bool) -> Reading:
        """The most exact of a chain's sides, once the others are seen to agree with it."""
        sides = [self._parse(side, spaced) for side in chain.sides]
        last = sides[-1]
        if len(sides) == 1:
            return last
        if any(side.shape != last.shape for side in sides):
            raise ReadError("two-answers", Message("formula.two-answers"))
        if any(names_in(entry) for side in sides for entry in side.entries):
            last.unchecked_sides = tuple(side.entries for side in sides[:-1])
            return last
        best = max(sides, key=lambda side: chains.exactness(side.entries))
        for side, tokens in zip(sides, chain.sides, strict=True):
            for first, second in zip(best.entries, side.entries, strict=True):
                if first is not second and not chains.agree(first, second, chain.link):
                    error = chains.disagreement(first, second, chain.link)
                    raise ReadError(error.reason, error.message, tokens[0].column)
        if best is not last and chain.link != "or" and any(map(chains.has_decimals, best.entries)):
            best.conclusion = last
        return best

    def _restated(self, tokens: list[Token], spaced: bool) -> Reading | None:
        """`3/4 (0.75)` and `26/9 (≈ 2.89)` say one value twice; `1/2 (1/2)` is a product."""
        if self.names or not (halves := chains.restatement(tokens)):
            return None
        try:
            first, second = (self._chained(half, spaced) for half in halves)
        except ReadError:
            return None
        in_other_form = first.entries[0].operator != second.entries[0].operator
        pairs = zip(first.entries, second.entries, strict=False)
        if first.shape != second.shape or not (in_other_form or halves[1][0].kind in LINKS):
            return None
        if not all(chains.agree(*pair, "=") for pair in pairs):
            return None
        return max(first, second, key=lambda side: chains.exactness(side.entries))

    def _labelled_entries(self, pieces: list[list[Token]]) -> Reading:
        """`mu1 = 1/4, mu2 = 3/4`, in any order."""
        if self._squeezed == ():
            raise ReadError("two-answers", Message("formula.two-answers"), pieces[1][0].column)
        scalars = Reader(self.names)
        links = [chains.read_chain(piece, self._subject) for piece in pieces]
        entries: list[Node] = []
        indices = []
        for chain in links:
            names = [label_name(spelled(label)) for label in chain.labels]
            found = (_INDEX.search(_COEFFICIENTS.get(name.lower(), name)) for name in names)
            own = [(len(index[0]), index[0]) for index in found if index]
            # `mu1 = mu2 = 1/4` gives two entries, but `mu1 = N1/N = 1/4` gives one.
            letters = {anatomy(name).letter for name in names}
            own = own if len(letters) == 1 else own[:1]
            entries += scalars._joined(chain, spaced=False).entries[:1] * max(len(own), 1)
            indices += own
        if len(set(indices)) < len(indices):
            raise ReadError("two-answers", Message("formula.two-answers"))
        if len(indices) == len(entries):
            entries = [entries[indices.index(index)] for index in sorted(indices)]
            if self.shape and len(entries) == prod(self.shape):
                return Reading(tuple(entries), self.shape)
        return self._shaped(tuple(entries), (len(entries),))


def _respelled(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise too_long()
    return respell(text)


def _located(error: ReadError, text: str) -> ReadError:
    column = None if error.column is None else typed_column(text, error.column)
    return ReadError(error.reason, error.message, column)


def _is_more_telling(error: ReadError, earlier: ReadError, commas_join: bool) -> bool:
    """Of two readings that failed, the one that got further says more about what was meant."""
    if commas_join:
        return False
    if earlier.column is None:
        return error.reason == earlier.reason == "wrong-shape"
    return error.column is None or error.column > earlier.column


def _named(shape: Shape) -> Message:
    if len(shape) == 2:
        return Message("formula.shape.matrix", rows=shape[0], columns=shape[1])
    return Message("formula.shape.vector", size=shape[0]) if shape else Message("formula.shape.one")
