"""A typed part whose answer the author wrote."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from pydantic import Field

from grader.formula.reader import Reading
from grader.questions.answer import Answer
from grader.questions.rules import TypedSpec
from grader.questions.spec import Typed
from grader.questions.typed import TypedPart
from grader.questions.working import Working


class AuthoredSpec(TypedSpec):
    answer: Typed = Field(description="The key, written as a learner would type it.")


_SpecT = TypeVar("_SpecT", bound=AuthoredSpec)


class AuthoredPart(TypedPart[_SpecT]):
    @property
    def authored(self) -> bool:
        return True

    @cached_property
    def _written(self) -> Reading:
        return self.bindings.read(self.spec.answer, ("answer",))

    @cached_property
    def answer(self) -> Answer | None:
        return self.bindings.bind(self._written, ("answer",))

    def follow(self, working: Working, reading: Reading) -> Iterable[Answer]:
        return self.bindings.follow(self._written, working)
