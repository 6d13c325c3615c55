"""What `of` names: a parameter, one entry of it, or a function of the parameters."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field
from sympy import Expr

from grader.derive.solution import Estimate
from grader.errors import AuthorError, ReadError
from grader.formula.cursor import unknown_name
from grader.formula.evaluate import approximate
from grader.formula.printing import name_latex, to_latex
from grader.formula.reader import read_formula
from grader.formula.symbolic import from_sympy, latex, to_sympy
from grader.formula.tree import Name, Node, names_in, substitute
from grader.formula.values import Shape, Value, flatten, map_entries
from grader.models.base import Parameter, Problem
from grader.questions.bindings import known_numbers
from grader.questions.rules import TypedSpec
from grader.questions.spec import PartSpec, Typed
from grader.text import Message, Tex, Text, join


class TargetSpec(TypedSpec):
    of: Typed | None = Field(None, description="Default: a part for each unknown parameter.")

    def suits(self, problem: Problem, parameter: Parameter) -> bool:
        """Whether the question can be asked about this parameter when `of` is left out."""
        return True

    def expand(self, problem: Problem | None) -> list[PartSpec]:
        if self.of is not None or problem is None:
            return [self]
        names = [each.name for each in problem.parameters if self.suits(problem, each)]
        if not names:
            raise AuthorError(Message("parts.no-target", ask=self.ask), ("ask",))
        if len(names) > 1 and (self.id or self.prompt or self.mistakes or self.tests):
            raise AuthorError(Message("parts.which-target", names=", ".join(names)), ("ask",))
        return [self.model_copy(update={"of": name}) for name in names]

    def default_ids(self, problem: Problem | None) -> list[str]:
        if problem and any(each.name == self.of for each in problem.parameters):
            return [
                str(self.of),
                *[self.ask] * (len(problem.parameters) == 1),
                f"{self.ask}-{self.of}",
            ]
        return [self.ask]


class Target:
    def __init__(self, problem: Problem, text: str) -> None:
        self._problem = problem
        by_name = {each.name: each for each in problem.parameters}
        if text in problem.known:
            raise AuthorError(Message("parts.of-known", name=text), ("of",))
        self.function: Node | None = None
        if text not in by_name:
            self.function = _read_function(problem, text)
            if isinstance(self.function, Name) and self.function.name in by_name:
                text, self.function = self.function.name, None
        # Set when the target is a whole parameter.
        self.parameter = by_name.get(text)
        used = names_in(self.function) if self.function else frozenset()
        self.parameters = tuple(
            each.name
            for each in problem.parameters
            if each is self.parameter or used.intersection(symbol.name for symbol in each.symbols)
        )
        if not self.parameters:
            raise AuthorError(Message("parts.of-constant"), ("of",))

    @property
    def shape(self) -> Shape:
        return self.parameter.shape if self.parameter else ()

    @property
    def coordinate(self) -> str | None:
        """Its name, if it is a scalar parameter or one entry of another."""
        if self.function is None:
            return None if self.shape else self.parameters[0]
        return self.function.name if isinstance(self.function, Name) else None

    @property
    def name(self) -> str | None:
        return self.parameter.name if self.parameter else self.coordinate

    @property
    def latex(self) -> str:
        if self.function is None:
            return self.parameter.latex if self.parameter else ""
        return to_latex(self.function)

    @property
    def hat(self) -> str:
        """The LaTeX for its estimate. A function has none."""
        return name_latex(f"{self.name}_hat") if self.name else ""

    def at(self, estimate: Estimate) -> Value:
        """Raises `ReadError` where a function is undefined."""
        if self.function is None:
            return estimate[self.parameters[0]]
        return evaluate(self.function, coordinates(self._problem, estimate))


def _read_function(problem: Problem, text: str) -> Node:
    known = known_numbers(problem)
    try:
        function = read_formula(text, (*symbols(problem), *known))
        # `mue` is a slip of the finger, not mu times e.
        if text.isidentifier() and function.operator == "mul":
            raise ReadError("unknown-name", unknown_name(text, tuple(symbols(problem))))
        return substitute(function, known)
    except ReadError as error:
        raise AuthorError(error.message, ("of",)) from error


def symbols(problem: Problem) -> dict[str, Expr]:
    """Every coordinate by name, each once."""
    return {symbol.name: symbol for each in problem.parameters for symbol in each.symbols}


def whole_numbers(problem: Problem) -> set[str]:
    """The coordinates that take only whole values."""
    return {variable.name for variable in problem.variables if variable.integer}


def values_text(problem: Problem, point: Estimate) -> Text:
    """`mu = 1/2, sigma2 = 3`, for the parameters that the point has."""
    given = (each for each in problem.parameters if each.name in point)
    return join((Tex(f"{each.latex} = {latex(point[each.name])}") for each in given), ", ")


def coordinates(problem: Problem, estimate: Estimate) -> dict[str, Expr]:
    """The value of every coordinate: its symbol where the estimate gives none."""
    return symbols(problem) | {
        symbol.name: value
        for each in problem.parameters
        if each.name in estimate
        for symbol, value in zip(each.symbols, flatten(estimate[each.name]), strict=True)
    }


def evaluate(formula: Node, values: Mapping[str, Expr]) -> Expr:
    """The formula with values put in. Raises `ReadError` if it is then undefined or too large."""
    result = to_sympy(formula, values)
    node = from_sympy(result)
    if not names_in(node):
        approximate(node)
    return result


def rationals(value: Value) -> Any:
    """The value as the nested `Q` that a model's quick checks take."""
    return map_entries(lambda entry: approximate(from_sympy(entry)), value)
