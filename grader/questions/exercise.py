"""An exercise as its author wrote it, before it is given to anyone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.derive.sample import Sample
from grader.errors import AuthorError, InputError, KeyPath, Notice
from grader.formula.values import Q
from grader.models.base import Model
from grader.questions.spec import PartSpec
from grader.text import Text


@dataclass(frozen=True)
class Span:
    """`low..high` under `draw`. A single number has equal ends."""

    low: Q
    high: Q


@dataclass(frozen=True)
class Draw:
    size: Span | None = None
    # A `Span` for each parameter named, or tuples of them for a vector or matrix.
    truth: Mapping[str, Any] = field(default_factory=dict)
    decimals: int | None = None
    # Keep samples with no MLE, a tie or a boundary maximum.
    degenerate: bool = False


@dataclass(frozen=True, eq=False)
class Exercise:
    id: str
    title: Text
    prompt: Text = ""
    topics: tuple[str, ...] = ()
    model: Model | None = None
    known: Mapping[str, Any] = field(default_factory=dict)
    sample: Sample | None = None
    draw: Draw | None = None
    # Empty means one `mle` part for each unknown parameter.
    parts: tuple[PartSpec, ...] = ()
    guided: bool = False
    # The file's keys, every scalar as text.
    document: Mapping[str, Any] = field(default_factory=dict)
    file: str = ""
    line_of: Callable[[KeyPath], int | None] = lambda path: None

    def located(self, error: AuthorError) -> InputError:
        return InputError(Notice(error.message, self.file, self.line_of(error.path)))
