"""The numbers of a problem, which a learner needs in view while answering."""

from grader.formula.printing import entries_text, name_latex
from grader.formula.values import flatten, shape_of
from grader.models.base import Problem
from grader.models.univariate import UnivariateProblem
from grader.questions.statement import data_text
from grader.study.view import Given
from grader.text import Message, Tex, join


def given(problem: Problem) -> Given:
    # Its statement speaks of `m`, where the file says `trials`.
    known = problem.fixed if isinstance(problem, UnivariateProblem) else problem.known
    values = [
        join((Tex(name_latex(name)), entries_text([*map(str, flatten(v))], shape_of(v))), " = ")
        for name, v in known.items()
    ]
    said = Message("models.known", values=join(values, ", ")) if values else ""
    return Given(said, data_text(problem))
