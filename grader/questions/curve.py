"""A part about a function of the parameters: as a formula, or as a number `at` a point."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal, TypeVar

from pydantic import Field
from sympy import Expr

from grader.derive.law import with_values
from grader.derive.solution import Estimate
from grader.errors import AuthorError, ReadError
from grader.formula.ranges import Variable
from grader.formula.reader import Reader, Reading
from grader.formula.symbolic import from_sympy, latex
from grader.formula.tree import Node, names_in
from grader.formula.values import Value, map_entries, reshape
from grader.questions.answer import Answer, Slip
from grader.questions.bindings import known_numbers
from grader.questions.conditions import Conditions
from grader.questions.rules import TypedSpec
from grader.questions.spec import Typed
from grader.questions.target import Target, coordinates, evaluate, rationals, values_text
from grader.questions.typed import RIGHT, TypedPart
from grader.questions.verdict import Status, Verdict
from grader.questions.working import Working
from grader.text import Message, Text

_WRONG_RANGE = Verdict(Status.WRONG, reason="wrong-range", feedback=Message("feedback.wrong-range"))


class CurveSpec(TypedSpec):
    at: dict[str, Typed] | Literal["mle"] | None = Field(
        None, description="Parameter values to put in, or `mle`. Default: ask for the formula."
    )


_SpecT = TypeVar("_SpecT", bound=CurveSpec)


class CurvePart(TypedPart[_SpecT]):
    # Whether it has a value even where the data is impossible.
    holds_everywhere = False

    @property
    @abstractmethod
    def curve(self) -> Value:
        """The formula in every unknown parameter."""

    @property
    @abstractmethod
    def subject(self) -> Text:
        """What is asked for, in words."""

    def own_curve(self, working: Working) -> "Value | None":
        """The formula as it follows from the learner's wrong working."""
        return None

    def wrong_curves(self) -> Iterable[tuple[str, Value, Text, str]]:
        """Known mistakes: their reason, formula, feedback and mending step."""
        return ()

    def model_mistakes(self, target: str) -> Iterator[tuple[str, Value, Text, str]]:
        for mistake in self.problem.mistakes:
            if mistake.target == target:
                yield mistake.code, mistake.value, mistake.feedback, mistake.step

    @cached_property
    def point(self) -> Estimate:
        if self.spec.at == "mle":
            if not self.problem.solution.estimate:
                raise AuthorError(Message("parts.no-estimate"), ("at",))
            return self.problem.solution.estimate
        given = self.spec.at if isinstance(self.spec.at, dict) else {}
        return {name: self._read_value(name, text) for name, text in given.items()}

    def _read_value(self, name: str, text: str) -> Value:
        shapes = {each.name: each.shape for each in self.problem.parameters}
        if name not in shapes:
            message = Message("parts.at-unknown", name=name, names=", ".join(shapes))
            raise AuthorError(message, ("at", name))
        try:
            entries = Reader((), shapes[name]).read(text).entries
            if not entries:
                raise AuthorError(Message("parts.typed"), ("at", name))
            value = reshape([evaluate(entry, {}) for entry in entries], shapes[name])
        except ReadError as error:
            raise AuthorError(error.message, ("at", name)) from error
        if violation := self.problem.violation(name, rationals(value)):
            raise AuthorError(violation.feedback, ("at", name))
        return value

    @property
    def is_number(self) -> bool:
        return len(self.point) == len(self.problem.parameters)

    def is_impossible(self, point: Estimate) -> bool:
        if not self.is_number:
            return bool(point) and self.problem.rules_out(point)
        return bool(self.problem.log_likelihood_at(point).is_infinite)

    def at_point(self, curve: Value, point: Estimate) -> Value:
        """Raises `ReadError` where the formula is undefined."""
        if not point:
            return curve
        values = coordinates(self.problem, point)
        return map_entries(lambda entry: evaluate(from_sympy(entry), values), curve)

    @cached_property
    def answer(self) -> Answer:
        if not self.holds_everywhere and self.is_impossible(self.point):
            raise AuthorError(Message("parts.at-impossible"), ("at",))
        try:
            return Answer.of(self.at_point(self.curve, self.point))
        except ReadError as error:
            raise AuthorError(error.message, ("at",) if self.point else ("ask",)) from error

    @cached_property
    def _fixed(self) -> dict[str, Node]:
        values = coordinates(self.problem, self.point)
        return {name: from_sympy(value) for name, value in values.items() if not value.is_Symbol}

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(
            with_values(variable, self._fixed)
            for variable in self.problem.variables
            if variable.name not in self._fixed and variable.name not in self.aliases
        )

    @cached_property
    def aliases(self) -> dict[str, Node]:
        """Known constants, which a formula may name, and coordinates that the others fix."""
        if self.is_number:
            return {}
        ties = {} if self.point else self.problem.tied
        return known_numbers(self.problem) | {name: from_sympy(tie) for name, tie in ties.items()}

    @property
    def offered_names(self) -> list[str]:
        return [each.name for each in self.problem.variables if each.name not in self._fixed]

    def _conditional(self, text: str) -> tuple[str, list[Node]]:
        formula, gaps = Conditions(self.problem).split(text)
        return (formula, gaps) if formula and not self.is_number else (text, [])

    def parse(self, text: str) -> Reading:
        return super().parse(self._conditional(text)[0])

    def judge(self, text: str, answers: Mapping[str, str]) -> Verdict:
        verdict, gaps = super().judge(text, answers), self._conditional(text)[1]
        if verdict is RIGHT and gaps and not Conditions(self.problem).admit_the_estimate(gaps):
            return _WRONG_RANGE
        return verdict

    def own_formula(self, node: Node) -> Expr | None:
        """A learner's formula for later parts to build on, unless it ignores the parameters."""
        return self.expression(node) if not self.point and names_in(node) else None

    def slips(self) -> Iterator[Slip]:
        for reason, curve, feedback, step in self.wrong_curves():
            try:
                answer = Answer.of(self.at_point(curve, self.point))
            except ReadError:
                continue
            if answer.shape == self.shape:
                yield Slip(reason, answer, feedback, step)

    def follow(self, working: Working, reading: Reading) -> Iterator[Answer]:
        points = [self.point]
        if self.spec.at == "mle" and working.estimate:
            points.append({**self.point, **working.estimate})
            yield Answer.of(self.at_point(self.curve, points[-1]))
        if (curve := self.own_curve(working)) is not None:
            for point in points:
                yield Answer.of(self.at_point(curve, point))

    @property
    def arguments(self) -> str:
        """The LaTeX between the brackets of L(...)."""
        return ", ".join(
            each.latex
            if each.name not in self.point or each.shape
            else Target(self.problem, each.name).hat
            if self.spec.at == "mle"
            else latex(self.point[each.name])
            for each in self.problem.parameters
        )

    @property
    def question(self) -> Text:
        if self.spec.at == "mle":
            return Message("parts.ask.at-mle", subject=self.subject)
        if not self.point:
            return Message("parts.ask.curve", subject=self.subject)
        point = values_text(self.problem, self.point)
        return Message("parts.ask.at", subject=self.subject, point=point)
