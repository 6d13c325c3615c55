"""Steps in general form, which one data set turns into the steps of a worked solution."""

from dataclasses import dataclass

from grader.derive.claims import Line
from grader.derive.sheet import Sheet
from grader.derive.solution import Stage, Step
from grader.formula.printing import name_latex
from grader.text import Message, Tex, Text

# The id of the step that shows why there is no estimate.
EDGE = "edge"
_NEW_LINE = r" \\ "


@dataclass(frozen=True)
class Move:
    id: str
    stage: Stage
    title: Text
    reason: Text
    lines: tuple[Line, ...] = ()
    parameters: tuple[str, ...] = ()
    # The step shows that there is no estimate, which gives every answer away.
    settles: bool = False

    def step(self, sheet: Sheet) -> Step:
        worked = [line.on(sheet) for line in self.lines]
        general, on_data = (
            _NEW_LINE.join(filter(None, (line.latex(sheet) for line in lines)))
            for lines in (self.lines, worked)
        )
        shown = {name for line in self.lines for name in line.reveals(sheet)}
        return Step(
            self.id,
            self.stage,
            self.title,
            self.reason,
            general,
            "" if on_data == general else on_data,
            self.parameters,
            tuple(name for name in sheet.parameters if self.settles or name in shown),
            (*self.lines, *worked),
        )


def setup(*lines: Line, reason: Text = "") -> Move:
    reason = reason or Message("steps.setup-reason")
    return Move("setup", Stage.SETUP, Message("steps.setup"), reason, lines)


def likelihood(*lines: Line, reason: Text = "") -> Move:
    reason = reason or Message("steps.likelihood-reason")
    return Move("likelihood", Stage.LIKELIHOOD, Message("steps.likelihood"), reason, lines)


def log_likelihood(*lines: Line, reason: Text = "") -> Move:
    title, reason = Message("steps.log"), reason or Message("steps.log-reason")
    return Move("log-likelihood", Stage.LOG_LIKELIHOOD, title, reason, lines)


def score(name: str, *lines: Line, reason: Text = "") -> Move:
    title = Message("steps.score", name=Tex(name_latex(name)))
    reason = reason or Message("steps.score-reason")
    return Move(f"score:{name}", Stage.SCORE, title, reason, lines, (name,))


def solve(name: str, *lines: Line, reason: Text = "", title: Text = "") -> Move:
    title = title or Message("steps.solve", name=Tex(name_latex(name)))
    reason = reason or Message("steps.solve-reason")
    return Move(f"solve:{name}", Stage.SOLVE, title, reason, lines, (name,))


def maximum(*lines: Line, reason: Text) -> Move:
    return Move("maximum", Stage.MAXIMUM, Message("steps.maximum"), reason, lines)


def no_maximum(*lines: Line, hint: Text, reason: Text) -> tuple[Move, Move]:
    """A step whose words only point the way, and then the one that says there is no estimate.

    The last of several lines is the conclusion, which belongs to the second step.
    """
    lead, conclusion = (lines[:-1], lines[-1:]) if len(lines) > 1 else (lines, ())
    return (
        Move(EDGE, Stage.SOLVE, Message("steps.edge"), hint, lead, settles=True),
        Move(
            "maximum", Stage.MAXIMUM, Message("steps.no-maximum"), reason, conclusion, settles=True
        ),
    )
