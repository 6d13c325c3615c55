"""Which parts an exercise has, and their ids."""

from collections.abc import Iterator
from dataclasses import dataclass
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
    id: str = ""


def outline(exercise: Exercise, problem: Problem | None) -> list[Slot]:
    written = [Slot(spec, ("parts", index)) for index, spec in enumerate(exercise.parts)]
    slots: list[Slot] = []
    for slot in written or [Slot(_plain("mle"), ())]:
        try:
            slots += [Slot(spec, slot.path) for spec in slot.spec.expand(problem)]
        except AuthorError as error:
            raise error.within(slot.path) from error
    if exercise.guided:
        if problem is None:
            raise AuthorError(Message("parts.needs-model", ask="guided"), ("guided",))
        asked = {slot.spec.ask for slot in slots if not getattr(slot.spec, "at", None)}
        stages = [Slot(spec, ("guided",)) for spec in _stages(problem) if spec.ask not in asked]
        slots = stages + slots
    _name(slots, problem)
    return slots


def _plain(ask: str, **keys: str) -> PartSpec:
    # Skipping validation spares a batch the building of pydantic's schemas.
    return spec_class(ask).model_construct(None, ask=ask, **keys)


def _stages(problem: Problem) -> Iterator[PartSpec]:
    yield _plain("likelihood")
    yield _plain("log-likelihood")
    for parameter in problem.parameters:
        if (
            len(parameter.shape) < 2
            and not problem.tied
            and is_differentiated(problem, parameter.name)
        ):
            name = "score" if len(problem.parameters) == 1 else f"score-{parameter.name}"
            yield _plain("score", of=parameter.name, id=name)


def is_differentiated(problem: Problem, name: str) -> bool:
    """Whether the derivation of this parameter takes the score."""
    return any(
        step.stage is Stage.SCORE and (not step.parameters or name in step.parameters)
        for step in problem.steps
    )


def _name(slots: list[Slot], problem: Problem | None) -> None:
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
            ids = slot.spec.default_ids(problem)
            numbered = (f"{ids[-1]}-{number}" for number in count(2))
            slot.id = next(name for name in chain(ids, numbered) if name not in taken)
            taken.add(slot.id)
