"""The ladder through a derivation: a nudge, the formula, then the formula on this data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.derive.solution import Stage, Step
from grader.text import Message, Tex, Text, paragraphs

_RANK = {stage: rank for rank, stage in enumerate(Stage)}


@dataclass(frozen=True)
class Hint:
    title: Text
    body: Text
    step: str = ""
    is_answer: bool = False


@dataclass(frozen=True)
class Scope:
    """Which steps lead to a part's answer, and which lines of them would give it away."""

    # The last stage that it needs. None if it needs no step.
    stage: Stage | None = None
    # Empty means all of them.
    parameters: tuple[str, ...] = ()
    # The stages whose formula on this data is its answer.
    worked_secret: tuple[Stage, ...] = ()
    # The parameters whose estimate is its answer.
    estimate_secret: tuple[str, ...] = ()
    # Its answer is the general estimator.
    general_secret: bool = False
    # Its answer is that there is no maximum, which the closing steps say in words.
    ending_secret: bool = False

    def concerns(self, step: Step) -> bool:
        return not (self.parameters and step.parameters) or any(
            name in step.parameters for name in self.parameters
        )


def ladder(
    steps: Sequence[Step], scope: Scope, earlier: Iterable[Scope], every: Sequence[Scope]
) -> tuple[list[Hint], list[Text]]:
    """A part's hints, and the rest of its derivation, which comes only with the answer.

    No hint shows the answer to any part of the exercise.
    """
    if scope.stage is None:
        return [], []
    last = _RANK[scope.stage]
    # Stages that an earlier part asked for were climbed there.
    asked = [_RANK[stage] for other in earlier for stage in other.worked_secret]
    first = max((rank + 1 for rank in asked if rank < last), default=0)
    rungs: list[Hint] = []
    withheld: list[Text] = []
    for step in filter(scope.concerns, steps):
        rank = _RANK[step.stage]
        closing = step.stage is Stage.MAXIMUM and bool(scope.estimate_secret or scope.ending_secret)
        if not (first <= rank <= last or closing):
            continue
        if closing or (rank >= _RANK[Stage.SOLVE] and any(s.ending_secret for s in every)):
            withheld.append(_in_full(step))
            continue
        rungs += _in_general(step, step.general if not _general_is_secret(step, every) else "")
        if step.worked and not _worked_is_secret(step, every):
            title = Message("hints.worked", title=step.title)
            rungs.append(Hint(title, Tex(step.worked, display=True), step.id))
        elif step.worked and _worked_is_secret(step, [scope]):
            withheld.append(Tex(step.worked, display=True))
    return rungs, withheld


def _in_general(step: Step, formula: str) -> list[Hint]:
    nudge = Hint(step.title, step.reason, step.id)
    if not formula:
        return [nudge]
    shown = Tex(formula, display=True)
    # Notation is nothing to be nudged towards.
    if step.stage is Stage.SETUP:
        return [Hint(step.title, paragraphs(step.reason, shown), step.id)]
    return [nudge, Hint(Message("hints.general", title=step.title), shown, step.id)]


def _general_is_secret(step: Step, scopes: Iterable[Scope]) -> bool:
    return any(
        (scope.general_secret and step.stage is Stage.SOLVE and scope.concerns(step))
        # A formula with no line on the data under it already is on the data.
        or (not step.worked and step.stage in scope.worked_secret)
        for scope in scopes
    )


def _worked_is_secret(step: Step, scopes: Iterable[Scope]) -> bool:
    return any(
        (step.stage in scope.worked_secret and scope.concerns(step))
        or (scope.general_secret and step.stage is Stage.SOLVE)
        or any(name in step.reveals for name in scope.estimate_secret)
        for scope in scopes
    )


def _in_full(step: Step) -> Text:
    formula = step.worked or step.general
    return paragraphs(step.reason, Tex(formula, display=True) if formula else None)
