"""A learner's own data.

It depends on the exercise's id, model, `known` and `draw`, the student and the seed, and on nothing
else, so rewording an exercise or mending a part never changes what a class was given.
"""

from collections.abc import Sequence

from grader.derive.stream import Stream
from grader.errors import AuthorError, ReadError
from grader.formula.evaluate import approximate, leading_place
from grader.formula.values import Q, flatten, map_entries
from grader.models.base import Model, Population, Problem
from grader.questions.exercise import Draw, Exercise, Span
from grader.questions.target import rationals
from grader.text import Message

_MOST_DRAWS = 400
# With a large sample, N and N - 1 agree to three digits however often it is redrawn.
_MOST_SOUND_DRAWS = 30
_GRID = 20


def draw_problem(exercise: Exercise, model: Model, draw: Draw, student: str, seed: str) -> Problem:
    stream = Stream("variant", exercise.id, student, seed)
    sound: list[tuple[int, Problem]] = []
    refusal = AuthorError(Message("parts.always-degenerate"), ("draw",))
    for _ in range(_MOST_DRAWS):
        sample = model.draw(exercise.known, _population(draw, stream), stream)
        try:
            problem = model.pose(exercise.known, sample)
            degenerate = problem.degenerate
        except AuthorError as error:
            # Rounding can put a value on the edge of the support.
            if error.path[:1] != ("data",):
                raise
            refusal = AuthorError(error.message, ("draw",))
            continue
        if degenerate:
            if draw.degenerate:
                return problem
            continue
        sound.append((_coincidences(problem), problem))
        if sound[-1][0] == 0 or len(sound) == _MOST_SOUND_DRAWS:
            break
    if not sound:
        raise refusal
    return min(sound, key=lambda candidate: candidate[0])[1]


def _population(draw: Draw, stream: Stream) -> Population:
    def inside(span: Span) -> Q:
        return span.low + (span.high - span.low) * Q(stream.integer(1, _GRID - 1), _GRID)

    size = None
    if draw.size:
        size = stream.integer(int(draw.size.low.ceil()), int(draw.size.high.floor()))
    truth = {name: map_entries(inside, draw.truth[name]) for name in sorted(draw.truth)}
    return Population(size, truth, draw.decimals)


def _coincidences(problem: Problem) -> int:
    """How many known mistakes could be typed as a decimal that passes as the key."""
    estimate = {
        name: flatten(rationals(value)) for name, value in problem.solution.estimate.items()
    }
    count = 0
    for mistake in problem.mistakes:
        if mistake.target in estimate:
            try:
                count += _alike(estimate[mistake.target], list(map(approximate, mistake.trees)))
            except ReadError:
                continue
    return count


def _alike(keys: Sequence[Q], mistakes: Sequence[Q]) -> bool:
    return len(keys) == len(mistakes) and all(map(_share_three_digits, keys, mistakes))


def _share_three_digits(key: Q, mistake: Q) -> bool:
    if key == mistake:
        return True
    if 50 * abs(key - mistake) > abs(key):
        return False
    unit = Q(10) ** (leading_place(key) - 2)
    cut_or_rounded = [
        {int((abs(value) / unit + shift).floor()) for shift in (Q(0), Q(1, 2))}
        for value in (key, mistake)
    ]
    return not cut_or_rounded[0].isdisjoint(cut_or_rounded[1])
