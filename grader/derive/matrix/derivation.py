"""Steps made of printed lines, each of which is checked."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from string import Template

from grader.derive.matrix.claims import Line
from grader.derive.solution import Stage, Step
from grader.text import Text

_SHORTHAND = {
    "sum": r"\sum_{i=1}^{N}",
    "prod": r"\prod_{i=1}^{N}",
    "half": r"\frac{1}{2}",
    "tr": r"\operatorname{tr}",
    "so": r"\quad \Rightarrow \quad",
}


def at_estimate(latex: str, each: tuple[str, Sequence[int]] | None = None) -> Line:
    return Line(latex, at_estimate=True, each=each)


class Derivation(ABC):
    """Lines are LaTeX with `$slots`. A plain `str` holds throughout the parameter space."""

    # The symbols that the lines use, by the formulas that give them from the raw data.
    definitions: Mapping[str, str]

    @abstractmethod
    def steps(self) -> Iterator[Step]: ...

    @abstractmethod
    def slots(self) -> Mapping[str, object]: ...

    @cached_property
    def _slots(self) -> Mapping[str, object]:
        return {**_SHORTHAND, **self.slots()}

    def fill(self, latex: str) -> str:
        return Template(latex).substitute(self._slots)

    def defined(self, name: str) -> str:
        return f"{name} = {self.definitions[name]}"

    def step(
        self,
        id: str,
        title: Text,
        reason: Text,
        general: Sequence[Line | str],
        worked: Sequence[Line | str] = (),
        about: str = "",
        reveals: Sequence[str] = (),
        stage: Stage | None = None,
    ) -> Step:
        """`about` is the parameter that it concerns. The stage is the id's start, unless given."""
        above, below = list(map(self._line, general)), list(map(self._line, worked))
        return Step(
            id,
            stage or Stage(id.partition(":")[0]),
            title,
            reason,
            r" \\ ".join(line.latex for line in above),
            r" \\ ".join(line.latex for line in below),
            parameters=(about,) if about else (),
            reveals=tuple(reveals),
            claims=(*above, *below),
        )

    def _line(self, line: Line | str) -> Line:
        if isinstance(line, str):
            return Line(self.fill(line))
        return replace(line, latex=self.fill(line.latex))
