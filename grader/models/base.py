"""What every model offers to questions, plots and checks."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sympy import Expr, Symbol

from grader.derive.sample import Sample
from grader.derive.solution import Estimate, Mistake, Solution, Step
from grader.derive.stream import Stream
from grader.formula.ranges import Variable
from grader.formula.values import Shape, Value
from grader.text import Text

Floats: TypeAlias = NDArray[np.float64]


@dataclass(frozen=True)
class Parameter:
    """An unknown parameter. A vector or matrix has a coordinate for each entry, row by row."""

    name: str
    latex: str
    shape: Shape
    # Mirrored entries of a symmetric matrix are the same coordinate.
    symbols: tuple[Symbol, ...]


@dataclass(frozen=True)
class Statistic:
    """A summary of the data that general formulas are written in, such as N1 or xbar."""

    symbol: Symbol
    # Its range, in which general formulas are compared.
    variable: Variable
    meaning: Text
    value: Expr
    # Set when it is a function of the other statistics, as xbar is S1/N.
    equals: Expr | None = None


@dataclass(frozen=True)
class Violation:
    """Why a value cannot be the parameter at all."""

    code: str
    feedback: Text


@dataclass(frozen=True)
class Population:
    """What a variant is drawn from. The model chooses whatever is left out."""

    size: int | None = None
    # True parameter values: a `Q`, or tuples of them.
    truth: Mapping[str, Any] = field(default_factory=dict)
    # Continuous values are rounded to this many places.
    decimals: int | None = None


class Model(ABC):
    """A family of distributions."""

    name: str
    title: Text
    # What can be estimated, in order. Each can be known instead.
    parameter_names: tuple[str, ...]
    # What only `known` can give, such as `trials`.
    constant_names: tuple[str, ...] = ()
    # The keys of a small sound exercise, as YAML text by key, for `mlequiz new`.
    example: Mapping[str, str]

    @abstractmethod
    def pose(self, known: Mapping[str, Any], sample: Sample) -> "Problem":
        """Check the inputs (`Q` or tuples of them) and raise `AuthorError`. Solving is put off."""

    @abstractmethod
    def draw(self, known: Mapping[str, Any], population: Population, stream: Stream) -> Sample:
        """A sample to work by hand. It uses no float, so it is the same on every machine."""


class Problem(ABC):
    """A model with its data. Each property is worked out when first asked for, and kept."""

    model: Model
    known: Mapping[str, Any]
    sample: Sample
    parameters: tuple[Parameter, ...]

    @property
    @abstractmethod
    def description(self) -> Text:
        """The model in words, with its density and what is known. Not the data."""

    @property
    @abstractmethod
    def solution(self) -> Solution: ...

    @property
    @abstractmethod
    def steps(self) -> tuple[Step, ...]: ...

    @property
    @abstractmethod
    def mistakes(self) -> tuple[Mistake, ...]:
        """Likeliest first. Some may equal the key on this data."""

    @property
    @abstractmethod
    def degenerate(self) -> bool:
        """Whether this data makes a poor variant: no MLE, a tie, or a boundary that is unusual."""

    @property
    @abstractmethod
    def variables(self) -> tuple[Variable, ...]:
        """The coordinates' ranges in which `likelihood` and `log_likelihood` hold on this data."""

    @property
    def tied(self) -> Mapping[str, Expr]:
        """Each coordinate that the others fix, such as the last entry of a probability vector."""
        return {}

    @property
    @abstractmethod
    def likelihood(self) -> Expr:
        """The product of the density over the data, in the parameters' symbols."""

    @property
    @abstractmethod
    def log_likelihood(self) -> Expr:
        """Its logarithm, with every constant."""

    @property
    @abstractmethod
    def statistics(self) -> tuple[Statistic, ...]: ...

    @property
    @abstractmethod
    def estimators(self) -> Mapping[str, Value]:
        """The general estimator in the statistics' symbols, for each parameter that has one."""

    @property
    @abstractmethod
    def information(self) -> tuple[tuple[Expr, ...], ...] | None:
        """The whole sample's Fisher information, by distinct coordinate. None if not regular."""

    @abstractmethod
    def standard_error(self, function: Expr, estimate: Estimate) -> Expr | None:
        """The large-sample standard error of a function of the coordinates at an estimate."""

    @abstractmethod
    def log_likelihood_at(self, point: Estimate) -> Expr:
        """The exact value anywhere in the parameter space: `-oo` where the data is impossible."""

    def rules_out(self, point: Estimate) -> bool:
        """Whether these values put the data outside the support, whatever the others are."""
        return False

    def shortcuts(self, fixed: Estimate) -> Iterator[Estimate]:
        """What the usual formulas give when these stand in for the estimates that they assume."""
        return iter(())

    @abstractmethod
    def given(self, fixed: Estimate) -> Estimate | None:
        """The MLE of the other parameters when these are taken as known, if there is one."""

    @abstractmethod
    def violation(self, name: str, value: Any) -> Violation | None:
        """Why a value (`Q` or tuples of them) lies outside the parameter space, if it does."""

    @abstractmethod
    def log_ratio(self, name: str, value: Any) -> float:
        """How far the log-likelihood falls from its maximum when one parameter moves there."""

    @abstractmethod
    def log_likelihood_grid(self, point: Mapping[str, Floats]) -> Floats:
        """For plots: arrays by coordinate name, broadcast. `-inf` outside the parameter space."""

    @property
    @abstractmethod
    def discrete(self) -> bool: ...

    @abstractmethod
    def density_grid(self, values: Floats, point: Mapping[str, float]) -> Floats | None:
        """For plots: one observation's density at each value. None if observations are rows."""

    def outline(self, point: Mapping[str, float]) -> tuple[Floats, Floats] | None:
        """For plots of rows: the fitted curve or ellipse, if the model has one."""
        return None

    @abstractmethod
    def verify(self) -> list[Text]:
        """Check each step's claims against the density alone, and say which of them fail."""
