"""`ask: formula`: a formula that the author gives, in variables with ranges."""

from functools import cached_property
from typing import Any, Literal

from pydantic import Field

from grader.errors import AuthorError, ReadError
from grader.formula.ranges import Variable, read_variables
from grader.questions.authored import AuthoredPart, AuthoredSpec
from grader.questions.part import Part, Setting
from grader.questions.spec import Typed
from grader.text import Message, Text


class Spec(AuthoredSpec):
    """A formula that the author gives."""

    ask: Literal["formula"]
    variables: list[Typed] = Field([], description="Such as `0 < mu < 1`; a bare name is any real.")
    up_to_constant: bool = Field(False, description="Whether an added constant is free.")

    def build(self, setting: Setting) -> Part[Any]:
        return FormulaPart(self, setting)


class FormulaPart(AuthoredPart[Spec]):
    def __init__(self, spec: Spec, setting: Setting) -> None:
        super().__init__(spec, setting)
        self.up_to_constant = spec.up_to_constant

    @property
    def question(self) -> Text:
        return Message("parts.ask.formula")

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        try:
            return read_variables(self.spec.variables)
        except ReadError as error:
            raise AuthorError(error.message, ("variables",)) from error
