"""A key or a known mistake, ready to be compared and shown."""

from dataclasses import dataclass

from grader.formula import printing, symbolic
from grader.formula.evaluate import approximate, round_to_digits
from grader.formula.tree import Node
from grader.formula.values import Shape, Value, flatten, shape_of
from grader.text import Text


@dataclass(frozen=True)
class Answer:
    entries: tuple[Node, ...]
    shape: Shape = ()
    # The SymPy value that it came from, which prints more simply than a tree.
    value: "Value | None" = None

    @classmethod
    def of(cls, value: Value) -> "Answer":
        return cls(tuple(map(symbolic.from_sympy, flatten(value))), shape_of(value), value)

    @property
    def text(self) -> str:
        if self.value is not None:
            return symbolic.typed(self.value)
        return printing.entries_text([printing.to_text(each) for each in self.entries], self.shape)

    @property
    def to_three_digits(self) -> str:
        numerals = []
        for value in map(approximate, self.entries):
            digits, place = round_to_digits(value, 3) if value else (0, 0)
            numerals.append(f"{digits}e{place}")
        return printing.entries_text(numerals, self.shape)

    @property
    def latex(self) -> str:
        if self.value is not None:
            return symbolic.latex(self.value)
        entries = [printing.to_latex(each) for each in self.entries]
        return printing.entries_latex(entries, self.shape)


@dataclass(frozen=True)
class Slip:
    """A known mistake on one part."""

    reason: str
    answer: Answer
    feedback: Text
    step: str = ""
