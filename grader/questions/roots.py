"""Whether an estimate solves the learner's own score equation."""

from grader.errors import ReadError
from grader.formula.evaluate import approximate
from grader.formula.tree import Node, Number, names_in, substitute
from grader.formula.values import Q

# Wide enough for any decimal that the rounding rule could accept.
_REACH = Q(1, 10)
_HALVINGS = 64


def root_near(score: Node, name: str, guess: Node) -> Node | None:
    """The guess if it is a root, else a root close to it to some 20 digits, else None."""
    if names_in(score) != {name}:
        return None

    def height(point: Node) -> Q:
        return approximate(substitute(score, {name: point}))

    centre = approximate(guess)
    at_centre = height(guess)
    if at_centre == 0:
        # A score that is 0 everywhere is solved by anything.
        nearby = centre - (abs(centre) or 1) * _REACH / 7
        return guess if height(Number(nearby)) != 0 else None
    for reach in (_REACH / 1000, -_REACH / 1000, _REACH / 10, -_REACH / 10, _REACH, -_REACH):
        near, far = centre, centre * (1 + reach)
        try:
            if height(Number(far)) * at_centre > 0:
                continue
            for _ in range(_HALVINGS):
                middle = (near + far) / 2
                near, far = (
                    (middle, far) if height(Number(middle)) * at_centre > 0 else (near, middle)
                )
            # The sign also changes across a pole.
            if abs(height(Number(near))) < abs(at_centre):
                return Number(far)
        except ReadError:
            continue
    return None
