"""The derivation that every likelihood of the form mu^successes (1 - mu)^failures shares."""

from dataclasses import dataclass

from grader.derive.claims import Curvature, Equation, Estimator, Score
from grader.derive.edges import Highest
from grader.derive.moves import Move, maximum, score, solve
from grader.derive.route import Route, Slip
from grader.text import Message


@dataclass(frozen=True)
class Proportion:
    """The two counts and their sum as formulas, and a model's own opening steps and mistakes."""

    successes: str
    failures: str
    trials: str
    # The estimator in the sample mean.
    familiar: str
    opening: tuple[Move, ...]
    slips: tuple[Slip, ...]

    def route(self, any_success: bool, any_failure: bool) -> Route:
        won, lost = self.successes, self.failures
        slope = f"{won}/mu - {lost}/(1 - mu)"
        estimator = Estimator("mu", f"{won}/({self.trials})", familiar=self.familiar)
        differentiate = score("mu", Score("mu", slope), reason=Message("families.proportion.score"))
        slips = (
            *self.slips,
            Slip(
                "sign-lost",
                "score:mu",
                f"{won}/mu + {lost}/(1 - mu)",
                Message("mistakes.sign-lost-one-minus"),
            ),
        )
        if any_success and any_failure:
            ending = (
                solve(
                    "mu",
                    Equation(f"{won} (1 - mu)", f"{lost} mu"),
                    estimator,
                    reason=Message("families.proportion.solve"),
                ),
                maximum(
                    Curvature("mu", f"-{won}/mu^2 - {lost}/(1 - mu)^2", sign=-1),
                    reason=Message("steps.concave"),
                ),
            )
            return Route((*self.opening, differentiate, *ending), slips)
        one_sided = (
            Score("mu", f"{won}/mu", sign=1)
            if any_success
            else Score("mu", f"-{lost}/(1 - mu)", sign=-1)
        )
        ending = (
            solve(
                "mu",
                one_sided,
                estimator,
                title=Message("steps.follow-the-slope"),
                reason=Message("families.proportion.one-sided"),
            ),
            maximum(
                Highest(),
                reason=Message("steps.rises-to-the-end")
                if any_success
                else Message("steps.falls-from-the-start"),
            ),
        )
        return Route((*self.opening, differentiate, *ending), slips, on_boundary=True)
