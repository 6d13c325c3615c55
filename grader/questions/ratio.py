"""Advice on a wrong estimate that is no known mistake: how much less likely it makes the data."""

import math
from functools import lru_cache
from typing import Any

from grader.models.base import Problem
from grader.questions.verdict import Status, Verdict
from grader.text import Message, Text

_LEAST_WORTH_A_NUMBER = math.log(1.05)
_MOST_WORTH_DIGITS = math.log(1e6)
_MOST_WORTH_AN_EXPONENT = 1e9


def appraise(problem: Problem, name: str, value: Any) -> Verdict:
    if violation := problem.violation(name, value):
        return Verdict(Status.WRONG, reason=violation.code, feedback=violation.feedback)
    if not problem.solution.estimate:
        return _NO_MAXIMUM
    drop = problem.log_ratio(name, value)
    if drop == math.inf:
        return _IMPOSSIBLE
    if not drop >= _LEAST_WORTH_A_NUMBER:
        return _CLOSE
    if drop < _MOST_WORTH_DIGITS:
        return _times(f"{math.exp(drop):.2g}")
    return _powers_of_ten(int(min(drop / math.log(10), _MOST_WORTH_AN_EXPONENT)))


def _less_likely(feedback: Text) -> Verdict:
    return Verdict(Status.WRONG, reason="less-likely", feedback=feedback)


@lru_cache(maxsize=1024)
def _times(ratio: str) -> Verdict:
    return _less_likely(Message("feedback.less-likely", ratio=f"{float(ratio):,g}"))


@lru_cache(maxsize=1024)
def _powers_of_ten(exponent: int) -> Verdict:
    return _less_likely(Message("feedback.far-less-likely", exponent=exponent))


_CLOSE = _less_likely(Message("feedback.slightly-less-likely"))
_NO_MAXIMUM = _less_likely(Message("feedback.can-be-beaten"))
_IMPOSSIBLE = Verdict(
    Status.WRONG, reason="impossible-data", feedback=Message("feedback.impossible")
)
