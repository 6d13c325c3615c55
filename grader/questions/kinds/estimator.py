"""`ask: estimator`: the general formula for an estimate, in the data's statistics."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal

from grader.derive.solution import Stage
from grader.errors import AuthorError, ReadError
from grader.formula.printing import name_latex
from grader.formula.ranges import Variable
from grader.formula.reader import Reading
from grader.formula.symbolic import from_sympy
from grader.formula.tree import Name, Node, substitute
from grader.formula.values import Value, reshape
from grader.models.base import Parameter, Problem
from grader.questions.answer import Answer
from grader.questions.bindings import known_numbers, lower_case_counts
from grader.questions.hints import Scope
from grader.questions.part import Part, Setting
from grader.questions.target import Target, TargetSpec, coordinates, evaluate, rationals, symbols
from grader.questions.typed import WRONG, TypedPart
from grader.questions.verdict import Status, Verdict
from grader.questions.working import Working
from grader.text import Message, Tex, Text, join

_ONLY_HERE = Verdict(Status.WRONG, reason="not-general", feedback=Message("feedback.not-general"))


class Spec(TargetSpec):
    """The general estimator, in terms of the statistics."""

    ask: Literal["estimator"]

    def suits(self, problem: Problem, parameter: Parameter) -> bool:
        return parameter.name in problem.estimators

    def build(self, setting: Setting) -> Part[Any]:
        return EstimatorPart(self, setting)


class EstimatorPart(TypedPart[Spec]):
    @cached_property
    def target(self) -> Target:
        return Target(self.problem, self.spec.of or "")

    @property
    def question(self) -> Text:
        meanings = [
            Message("parts.meaning", name=Tex(name_latex(each.symbol.name)), meaning=each.meaning)
            for each in self.problem.statistics
        ]
        target = Tex(self.target.latex)
        return Message("parts.ask.estimator", target=target, meanings=join(meanings, "; "))

    @property
    def symbol(self) -> str:
        return self.target.hat

    @property
    def names(self) -> tuple[str, ...]:
        return (self.target.name,) if self.target.name else ()

    @cached_property
    def answer(self) -> Answer:
        estimators = self.problem.estimators
        if not all(name in estimators for name in self.target.parameters):
            raise AuthorError(Message("parts.no-estimator"), ("ask",))
        return Answer.of(self.target.at(estimators))

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(each.variable for each in self.problem.statistics if each.equals is None)

    @property
    def offered_names(self) -> Sequence[str]:
        return [each.symbol.name for each in self.problem.statistics]

    @cached_property
    def aliases(self) -> dict[str, Node]:
        """Whatever an answer may name that is not a free statistic."""
        aliases = known_numbers(self.problem) | {
            each.symbol.name: from_sympy(each.equals)
            for each in self.problem.statistics
            if each.equals is not None
        }
        for spelling, name in lower_case_counts({*aliases, *self.offered_names}).items():
            aliases[spelling] = aliases.get(name, Name(name))
        # One estimator is often written in another, as S2/N - mu_hat^2 is.
        others = {
            name: estimator
            for name, estimator in self.problem.estimators.items()
            if name not in self.target.parameters
        }
        for name, value in coordinates(self.problem, others).items():
            if value != symbols(self.problem)[name]:
                aliases[f"{name}_hat"] = substitute(from_sympy(value), aliases)
        return aliases

    def _on_this_data(self, reading: Reading) -> Value:
        values = {each.symbol.name: each.value for each in self.problem.statistics}
        entries = [evaluate(entry, values) for entry in reading.entries]
        return reshape(entries, self.shape)

    def advise(self, reading: Reading) -> Verdict:
        """A formula is diagnosed by what it gives on this data."""
        estimate = self.problem.solution.estimate
        try:
            value = rationals(self._on_this_data(reading))
            if estimate and value == rationals(self.target.at(estimate)):
                return _ONLY_HERE
        except ReadError:
            return WRONG
        for mistake in self.problem.mistakes:
            if mistake.target == self.target.name and value == rationals(mistake.value):
                return WRONG._replace(
                    reason=mistake.code,
                    feedback=mistake.feedback,
                    diagnosed=True,
                    step=mistake.step,
                )
        return WRONG

    def carry(self, reading: Reading, working: Working) -> None:
        if self.target.parameter:
            working.estimated[self.target.parameter.name] = self._on_this_data(reading)

    @property
    def scope(self) -> Scope:
        return Scope(Stage.SOLVE, self.target.parameters, general_secret=True)
