"""Which parts an exercise has, and their ids."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, count

from grader.derive.solution import Stage
from grader.errors import AuthorError, KeyPath
from grader.models.base import Problem
from grader.questions.exercise import Exercise
from grader.questions.registry import spec_class
from grader.questions.spec import PartSpec
from grader.text import Message


@dataclass
class Slot:
    spec: PartSpec
    # Where the file says so.
    path: KeyPath
    # What it is called if the author gave no id: the first of these that is free.
    default_ids: Sequence[str] = ()
    id: str = ""


def outline(exercise: Exercise, problem: Problem | None) -> list[Slot]:
    written = [Slot(spec, ("parts", index)) for index, spec in enumerate(exercise.parts)]
    slots: list[Slot] = []
    for slot in written or [Slot(_plain("mle"), ())]:
        try:
            specs = slot.spec.expand(problem)
        except AuthorError as error:
            raise error.within(slot.path) from error
        for spec in specs:
            as_written = slot.spec if len(specs) == 1 and spec.ask != "mle" else spec
            slots.append(Slot(spec, slot.path, as_written.default_ids(problem)))
    if exercise.guided:
        if problem is None:
            raise AuthorError(Message("parts.needs-model", ask="guided"), ("guided",))
        asked = {slot.spec.ask for slot in slots if not getattr(slot.spec, "at", None)}
        stages = [(spec, name) for spec, name in _stages(problem) if spec.ask not in asked]
        slots = [Slot(spec, ("guided",), [name]) for spec, name in stages] + slots
    _name(slots)
    return slots


@cache
def _plain(ask: str, **keys: str) -> PartSpec:
    # Skipping validation spares a batch the building of pydantic's schemas.
    return spec_class(ask).model_construct(None, ask=ask, **keys)


def _stages(problem: Problem) -> Iterator[tuple[PartSpec, str]]:
    yield _plain("likelihood"), "likelihood"
    yield _plain("log-likelihood"), "log-likelihood"
    for parameter in problem.parameters:
        if (
            len(parameter.shape) < 2
            and not problem.tied
            and is_differentiated(problem, parameter.name)
        ):
            name = "score" if len(problem.parameters) == 1 else f"score-{parameter.name}"
            yield _plain("score", of=parameter.name), name


def is_differentiated(problem: Problem, name: str) -> bool:
    """Whether the derivation of this parameter takes the score."""
    return any(
        step.stage is Stage.SCORE and (not step.parameters or name in step.parameters)
        for step in problem.steps
    )


def _name(slots: list[Slot]) -> None:
    taken: set[str] = set()
    for slot in slots:
        if slot.spec.id in taken:
            message = Message("parts.repeated-id", id=str(slot.spec.id))
            raise AuthorError(message, (*slot.path, "id"))
        if slot.spec.id:
            slot.id = slot.spec.id
            taken.add(slot.id)
    # An estimate has the first claim on its parameter's name.
    for slot in sorted(slots, key=lambda slot: slot.spec.ask != "mle"):
        if not slot.id:
            ids = slot.default_ids
            numbered = (f"{ids[-1]}-{number}" for number in count(2))
            slot.id = next(name for name in chain(ids, numbered) if name not in taken)
            taken.add(slot.id)
