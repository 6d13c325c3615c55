"""Which hint comes next."""

from collections.abc import Sequence

from grader.questions.hints import Hint


def next_rung(hints: Sequence[Hint], shown: Sequence[int], mending: str = "") -> int | None:
    """The step that mends a mistake comes first; then onwards, then what was passed over.

    None when only the answer is left, which is never given unasked.
    """
    unseen = [rung for rung, hint in enumerate(hints) if not hint.is_answer and rung not in shown]
    mends = [rung for rung in unseen if mending and hints[rung].step == mending]
    onwards = [rung for rung in unseen if shown and rung > shown[-1]]
    return next(iter(mends or onwards or unseen), None)
