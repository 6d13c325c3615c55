"""Problems from a line of text, and one for each way that a univariate derivation can go."""

from grader.derive.sample import Sample
from grader.formula.numerals import read_number
from grader.models.registry import builtin


def numbers(text):
    return tuple(map(read_number, text.split()))


def posed(model, data, known="", censored="", counts=None):
    """`known` reads like `mu=1 sigma2=2`."""
    pairs = (each.split("=") for each in known.split())
    values = {name: read_number(value) for name, value in pairs}
    return builtin(model).pose(values, Sample(numbers(data), counts, numbers(censored)))


CATCH = "marked=20 caught=25"
# The arguments of `posed`, then the estimates worked out on paper, or None for no MLE.
CASES = [
    (("bernoulli", "1 0 1 1"), ["3/4"]),
    (("bernoulli", "1 1 1"), ["1"]),
    (("bernoulli", "0"), ["0"]),
    (("binomial", "3 1 4", "trials=5"), ["8/15"]),
    (("binomial", "540", "trials=1000"), ["27/50"]),
    (("binomial", "5 5", "trials=5"), ["1"]),
    (("binomial", "0 0", "trials=5"), ["0"]),
    (("geometric", "3 1 6"), ["3/10"]),
    (("geometric", "1 1"), ["1"]),
    (("poisson", "0 1 2 3 4", "", "", (109, 65, 22, 3, 1)), ["61/100"]),
    (("poisson", "0 0"), ["0"]),
    (("normal", "1 0 -3"), ["-2/3", "26/9"]),
    (("normal", "1.2 0.5 3.1", "mu=1"), ["47/30"]),
    (("normal", "1", "sigma2=1"), ["1"]),
    (("normal", "2 2", "mu=0"), ["4"]),
    (("normal", "0.1 0.1"), None),
    (("normal", "7"), None),
    (("normal", "2 2", "mu=2"), None),
    (("lognormal", "2 8"), ["2 log(2)", "log(2)^2"]),
    (("lognormal", "2 1/2", "mu=0"), ["log(2)^2"]),
    (("lognormal", "1 1", "mu=3"), ["9"]),
    (("lognormal", "2 3 5", "sigma2=1"), ["log(30)/3"]),
    (("lognormal", "2 2"), None),
    (("lognormal", "1 1", "mu=0"), None),
    (("exponential", "2 7 1"), ["3/10"]),
    (("exponential", "2 7 1", "", "8 8"), ["3/26"]),
    (("exponential", "0", "", "4"), ["1/4"]),
    (("exponential", "", "", "8 8"), None),
    (("exponential", "0 0"), None),
    (("uniform", "3 1.1 4"), ["11/10", "4"]),
    (("uniform", "3 11 4", "a=0"), ["11"]),
    (("uniform", "3 3", "b=12"), ["3"]),
    (("uniform", "0.1 0.1"), None),
    (("uniform", "0", "a=0"), None),
    (("uniform", "3", "b=3"), None),
    (("laplace", "3 9 4"), ["4", "2"]),
    (("laplace", "3 9 4 1"), ["7/2", "9/4"]),
    (("laplace", "3 9 3 1"), ["3", "2"]),
    (("laplace", "1 5 9", "", "", (3, 0, 3)), ["5", "4"]),
    (("laplace", "3 9 4", "mu=2"), ["10/3"]),
    (("laplace", "0.3 9 4 2.1", "b=2"), ["61/20"]),
    (("laplace", "0.3 0.3"), None),
    (("laplace", "3", "mu=3"), None),
    (("pareto", "2 3 5", "xm=1"), ["3/log(30)"]),
    (("pareto", "2 3 5"), ["3/log(15/4)", "2"]),
    (("pareto", "2.1 3 5", "alpha=2"), ["21/10"]),
    (("pareto", "2.1 2.1"), None),
    (("pareto", "2", "xm=2"), None),
    (("gamma", "2 3 5", "alpha=2"), ["3/5"]),
    # From SciPy: gamma.fit, and a root of its digamma.
    (("gamma", "2 3 5"), ["7.281055315", "2.184316595"]),
    (("gamma", "2 3 5", "beta=2"), ["6.707779481"]),
    (("gamma", "0.2 0.2"), None),
    (("capture-recapture", "7", CATCH), ["71"]),
    (("capture-recapture", "5", CATCH), ["100"]),
    (("capture-recapture", "20", CATCH), ["25"]),
    (("capture-recapture", "19", CATCH), ["26"]),
    (("capture-recapture", "0", CATCH), None),
]
