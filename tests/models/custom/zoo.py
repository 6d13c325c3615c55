"""Models from the usual exercises of a mathematical statistics course, each with a SciPy oracle."""

from dataclasses import dataclass, field

import numpy as np
from scipy import stats

from grader.derive.sample import Sample
from grader.formula.numerals import read_number
from grader.models.custom.build import own_model
from grader.models.custom.spec import OwnModelSpec


def numbers(text):
    return tuple(map(read_number, text.split()))


def pose(data, known=None, **keys):
    """`data` is the values as text, or a frequency for each."""
    if isinstance(data, dict):
        sample = Sample(tuple(read_number(str(v)) for v in data), tuple(data.values()))
    else:
        sample = Sample(numbers(data))
    fixed = {name: read_number(value) for name, value in (known or {}).items()}
    return own_model(OwnModelSpec(**keys)).pose(fixed, sample)


@dataclass(frozen=True)
class Case:
    formula: object
    support: str | None
    parameters: str
    data: object
    # The log-density, written without the code under test, and a box that holds the maximum.
    oracle: object
    box: tuple
    known: dict = field(default_factory=dict)

    def pose(self):
        key = "density" if isinstance(self.formula, str) else "probabilities"
        keys = {key: self.formula, "support": self.support, "parameters": self.parameters}
        return pose(self.data, self.known, **keys)


def table(*probabilities):
    return lambda x, *p: np.log(np.choose(x.astype(int) - 1, [each(*p) for each in probabilities]))


TIMES = "0.5 1.3 2 3.1 0.7 1.8"
SHARES = "0.2 0.55 0.7 0.35 0.9"
REALS = "-1.2 0.4 2.5 0.9 -0.3"
COUNTS = "1 3 2 1 6 2"
SCALE, PLACE, UNIT = (0.01, 30), (-12, 25), (0.0001, 0.9999)
norm = stats.norm

# fmt: off
ZOO = {
    "power": Case("theta * x^(theta - 1)", "0 < x < 1", "theta > 0", SHARES,
        lambda x, t: stats.beta.logpdf(x, t, 1), (SCALE,)),
    "rayleigh": Case("x/s^2 * exp(-x^2/(2 s^2))", "x > 0", "s > 0", TIMES,
        lambda x, s: stats.rayleigh.logpdf(x, scale=s), (SCALE,)),
    "maxwell": Case("sqrt(2/pi) x^2 exp(-x^2/(2 a^2))/a^3", "x > 0", "a > 0", TIMES,
        lambda x, a: stats.maxwell.logpdf(x, scale=a), (SCALE,)),
    "weibull": Case("(k/lambda) (x/lambda)^(k-1) exp(-(x/lambda)^k)", "x > 0", "k > 0, lambda > 0",
        TIMES, lambda x, k, s: stats.weibull_min.logpdf(x, k, scale=s), (SCALE, SCALE)),
    "weibull-known-shape": Case("(k/lambda) (x/lambda)^(k-1) exp(-(x/lambda)^k)", "x > 0",
        "k > 0, lambda > 0", TIMES, lambda x, s: stats.weibull_min.logpdf(x, 1.5, scale=s),
        (SCALE,), {"k": "1.5"}),
    "weibull-shape": Case("k x^(k-1) exp(-x^k)", "x > 0", "k > 0", TIMES,
        lambda x, k: stats.weibull_min.logpdf(x, k), (SCALE,)),
    "cauchy": Case("1/(pi (1 + (x - theta)^2))", None, "theta", "-5 1 2 9 20",
        lambda x, t: stats.cauchy.logpdf(x, t), (PLACE,)),
    "cauchy-scale": Case("s/(pi (s^2 + x^2))", "real", "s > 0", REALS,
        lambda x, s: stats.cauchy.logpdf(x, 0, s), (SCALE,)),
    "cauchy-two": Case("1/(pi s (1 + ((x - m)/s)^2))", None, "m, s > 0", REALS,
        stats.cauchy.logpdf, (PLACE, SCALE)),
    "student": Case("2/(pi s sqrt(3) (1 + (x - m)^2/(3 s^2))^2)", None, "m, s > 0", REALS,
        lambda x, m, s: stats.t.logpdf(x, 3, m, s), (PLACE, SCALE)),
    "logistic": Case("exp(-(x - theta))/(1 + exp(-(x - theta)))^2", "-inf < x < inf", "theta",
        REALS,
        lambda x, t: stats.logistic.logpdf(x, t), (PLACE,)),
    "logistic-two": Case("exp(-(x - m)/s)/(s (1 + exp(-(x - m)/s))^2)", None, "m, s > 0", REALS,
        stats.logistic.logpdf, (PLACE, SCALE)),
    "gumbel": Case("exp(-(x - m)/b - exp(-(x - m)/b))/b", None, "m, b > 0", REALS,
        stats.gumbel_r.logpdf, (PLACE, SCALE)),
    "shifted": Case("exp(-(x - theta))", "x >= theta", "theta", TIMES,
        stats.expon.logpdf, (PLACE,)),
    "shifted-two": Case("lambda exp(-lambda (x - a))", "x > a", "a, lambda > 0", TIMES,
        lambda x, a, r: stats.expon.logpdf(x, a, 1 / r), (PLACE, SCALE)),
    "uniform": Case("1/theta", "0 < x < theta", "theta > 0", TIMES,
        lambda x, t: stats.uniform.logpdf(x, 0, t), (SCALE,)),
    "uniform-unit": Case("1", "theta <= x <= theta + 1", "theta", SHARES,
        lambda x, t: stats.uniform.logpdf(x, t, 1), ((-1, 1),)),
    "uniform-symmetric": Case("1/(2 theta)", "|x| <= theta", "theta > 0", REALS,
        lambda x, t: stats.uniform.logpdf(x, -t, 2 * t), (SCALE,)),
    "uniform-double": Case("1/theta", "theta <= x <= 2 theta", "theta > 0", "3 4.5 5 3.5",
        lambda x, t: stats.uniform.logpdf(x, t, t), ((1, 5),)),
    "uniform-ends": Case("1/(b - a)", "a <= x <= b", "a < b", REALS,
        lambda x, a, b: stats.uniform.logpdf(x, a, b - a), (PLACE, PLACE)),
    "uniform-centre": Case("1/(2 h)", "|x - m| < h", "m, h > 0", REALS,
        lambda x, m, h: stats.uniform.logpdf(x, m - h, 2 * h), (PLACE, SCALE)),
    "uniform-rate": Case("theta", "0 < x < 1/theta", "theta > 0", TIMES,
        lambda x, t: stats.uniform.logpdf(x, 0, 1 / t), ((0.01, 2),)),
    "ramp": Case("2x/theta^2", "0 <= x <= theta", "theta > 0", TIMES,
        lambda x, t: stats.triang.logpdf(x, 1, 0, t), (SCALE,)),
    "ramp-down": Case("2 (theta - x)/theta^2", "0 < x < theta", "theta > 0", "1 3",
        lambda x, t: stats.triang.logpdf(x, 0, 0, t), (SCALE,)),
    "muon": Case("(1 + theta x)/2", "-1 <= x <= 1", "-1 <= theta <= 1", "0.4 -0.6 0.8 0.1 -0.2",
        lambda x, t: np.log((1 + t * x) / 2), ((-1, 1),)),
    "muon-edge": Case("(1 + theta x)/2", "-1 <= x <= 1", "|theta| <= 1", "0.4 -0.1 0.8",
        lambda x, t: np.log((1 + t * x) / 2), ((-1, 1),)),
    "beta": Case("Gamma(a + b)/(Gamma(a) Gamma(b)) * x^(a-1) (1-x)^(b-1)", "0 < x < 1",
        "a > 0, b > 0", SHARES, stats.beta.logpdf, (SCALE, SCALE)),
    "beta-two": Case("theta (theta + 1) x^(theta - 1) (1 - x)", "0 < x < 1", "theta > 0", SHARES,
        lambda x, t: stats.beta.logpdf(x, t, 2), (SCALE,)),
    "kumaraswamy": Case("a b x^(a-1) (1 - x^a)^(b-1)", "0 < x < 1", "a > 0, b > 0", SHARES,
        lambda x, a, b: np.log(a * b * x ** (a - 1) * (1 - x**a) ** (b - 1)), (SCALE, SCALE)),
    "inverse-gaussian": Case("sqrt(lambda/(2 pi x^3)) exp(-lambda (x - mu)^2/(2 mu^2 x))", "x > 0",
        "mu > 0, lambda > 0", TIMES, lambda x, m, s: stats.invgauss.logpdf(x, m / s, scale=s),
        (SCALE, SCALE)),
    "normal": Case("exp(-(x - mu)^2/(2 sigma^2))/sqrt(2 pi sigma^2)", None, "mu, sigma^2 > 0",
        REALS,
        lambda x, m, v: norm.logpdf(x, m, np.sqrt(v)), (PLACE, SCALE)),
    "normal-sd": Case("1/(sigma sqrt(2 pi)) e^(-((x - mu)/sigma)^2/2)", None, "mu, sigma > 0",
        REALS,
        norm.logpdf, (PLACE, SCALE)),
    "normal-variance-is-mean": Case("exp(-(x - theta)^2/(2 theta))/sqrt(2 pi theta)", None,
        "theta > 0", REALS, lambda x, t: norm.logpdf(x, t, np.sqrt(t)), (SCALE,)),
    "normal-sd-is-mean": Case("exp(-(x - theta)^2/(2 theta^2))/(theta sqrt(2 pi))", None,
        "theta > 0", REALS, lambda x, t: norm.logpdf(x, t, t), (SCALE,)),
    "normal-restricted": Case("exp(-(x - mu)^2/2)/sqrt(2 pi)", None, "mu >= 0", "-1 0.5 -0.7",
        norm.logpdf, ((0, 9),)),
    "lognormal": Case("exp(-(log(x) - mu)^2/(2 v))/(x sqrt(2 pi v))", "x > 0", "mu, v > 0", TIMES,
        lambda x, m, v: stats.lognorm.logpdf(x, np.sqrt(v), scale=np.exp(m)), (PLACE, SCALE)),
    "gamma": Case("x^(a-1) exp(-x/s)/(Gamma(a) s^a)", "x > 0", "a > 0, s > 0", TIMES,
        lambda x, a, s: stats.gamma.logpdf(x, a, scale=s), (SCALE, SCALE)),
    "laplace": Case("exp(-|x - mu|/b)/(2 b)", None, "mu, b > 0", REALS,
        stats.laplace.logpdf, (PLACE, SCALE)),
    "laplace-even": Case("exp(-abs(x - theta))/2", None, "theta", TIMES,
        stats.laplace.logpdf, (PLACE,)),
    "pareto": Case("a c^a/x^(a + 1)", "x >= c", "a > 0, c > 0", TIMES,
        lambda x, a, c: stats.pareto.logpdf(x, a, scale=c), (SCALE, (0.01, 2))),
    "lomax": Case("theta/(1 + x)^(theta + 1)", "x > 0", "theta > 0", TIMES,
        stats.lomax.logpdf, (SCALE,)),
    "lindley": Case("t^2/(1 + t) (1 + x) exp(-t x)", "x > 0", "t > 0", TIMES,
        lambda x, t: np.log(t**2 / (1 + t) * (1 + x)) - t * x, (SCALE,)),
    "truncated-exponential": Case("t exp(-t x)/(1 - exp(-t))", "0 < x < 1", "t > 0",
        "0.1 0.3 0.2 0.8", lambda x, t: stats.truncexpon.logpdf(x, t, scale=1 / t), (SCALE,)),
    "poisson": Case("lambda^x e^(-lambda)/x!", "x >= 0", "lambda > 0", COUNTS,
        stats.poisson.logpmf, (SCALE,)),
    "bernoulli-restricted": Case("p^x (1 - p)^(1 - x)", "x in {0, 1}", "0 <= p <= 1/2", "1 1 0 1",
        stats.bernoulli.logpmf, ((0, 0.5),)),
    "negative-binomial": Case("binomial(x + r - 1, x) p^r (1 - p)^x", "x = 0, 1, 2, ...",
        "r > 0, 0 < p < 1", COUNTS, lambda x, p: stats.nbinom.logpmf(x, 3, p), (UNIT,), {"r": "3"}),
    "negative-binomial-two": Case("binomial(x + r - 1, x) p^r (1 - p)^x", "x = 0, 1, 2, ...",
        "r > 0, 0 < p < 1", "0 5 1 9 2", stats.nbinom.logpmf, (SCALE, UNIT)),
    "truncated-poisson": Case("lambda^x/(x! (exp(lambda) - 1))", "x = 1, 2, 3, ...", "lambda > 0",
        COUNTS, lambda x, t: stats.poisson.logpmf(x, t) - np.log(1 - np.exp(-t)), (SCALE,)),
    "log-series": Case("-p^x/(x log(1 - p))", "1, 2, 3, ...", "0 < p < 1", COUNTS,
        stats.logser.logpmf, (UNIT,)),
    "zero-inflated": Case("p 0^x + (1 - p) t^x exp(-t)/x!", "x = 0, 1, ...", "0 <= p <= 1, t > 0",
        {0: 9, 1: 2, 2: 3, 4: 2},
        lambda x, p, t: np.log(p * (x == 0) + (1 - p) * stats.poisson.pmf(x, t)),
        (UNIT, SCALE)),
    "tanks": Case("1/N", "x = 1, 2, ..., N", "N = 1, 2, 3, ...", COUNTS,
        lambda x, n: stats.randint.logpmf(x, 1, np.round(n) + 1), ((1, 30),)),
    "binomial-trials": Case("binomial(n, x) p^x (1 - p)^(n - x)", "x = 0, 1, ..., n",
        "n >= 1 integer, 0 < p < 1", "3 5 4", lambda x, n: stats.binom.logpmf(x, np.round(n), 0.3),
        ((1, 40),), {"p": "0.3"}),
    "three-values": Case("(theta/2)^abs(x) (1 - theta)^(1 - abs(x))", "x in {-1, 0, 1}",
        "0 <= theta <= 1", "-1 0 1 1 0", lambda x, t: np.log(np.where(x == 0, 1 - t, t / 2)),
        (UNIT,)),
    "hardy-weinberg": Case(["p^2", "2 p (1 - p)", "(1 - p)^2"], None, "0 <= p <= 1",
        {1: 10, 2: 53, 3: 46},
        table(lambda p: p**2, lambda p: 2 * p * (1 - p), lambda p: (1 - p) ** 2), (UNIT,)),
    "linkage": Case(["1/2 + t/4", "(1-t)/4", "(1-t)/4", "t/4"], None, "0 <= t <= 1",
        {1: 125, 2: 18, 3: 20, 4: 34},
        table(lambda t: 0.5 + t / 4, *[lambda t: (1 - t) / 4] * 2, lambda t: t / 4), (UNIT,)),
    "trinomial": Case(["p", "q", "1 - p - q"], None, "p >= 0, q >= 0, p + q <= 1",
        {1: 3, 2: 4, 3: 5},
        table(lambda p, q: p, lambda p, q: q, lambda p, q: 1 - p - q), (UNIT, UNIT)),
    "blood-groups": Case(["p^2 + 2p(1-p-q)", "q^2 + 2q(1-p-q)", "2 p q", "(1-p-q)^2"], None,
        "p > 0, q > 0, p + q < 1", {1: 186, 2: 38, 3: 13, 4: 284},
        table(lambda p, q: p * (2 - p - 2 * q), lambda p, q: q * (2 - q - 2 * p),
            lambda p, q: 2 * p * q, lambda p, q: np.where(p + q < 1, (1 - p - q) ** 2, 0)),
        (UNIT, UNIT)),
    "inbreeding": Case(["p^2 + f p (1-p)", "2 p (1-p) (1-f)", "(1-p)^2 + f p (1-p)"], None,
        "0 < p < 1, 0 <= f <= 1", {1: 30, 2: 30, 3: 40},
        table(lambda p, f: p * p + f * p * (1 - p), lambda p, f: 2 * p * (1 - p) * (1 - f),
            lambda p, f: (1 - p) ** 2 + f * p * (1 - p)), (UNIT, UNIT)),
    "mixture-weight": Case("p exp(-x) + 2 (1 - p) exp(-2x)", "x > 0", "0 <= p <= 1",
        "0.1 0.2 2 0.5",
        lambda x, p: np.log(p * np.exp(-x) + 2 * (1 - p) * np.exp(-2 * x)), ((0, 1),)),
    "mixture-mean": Case("(exp(-x^2/2) + exp(-(x - mu)^2/2))/(2 sqrt(2 pi))", None, "mu",
        "-3 -2.5 0 0.3 2 4", lambda x, m: np.log((norm.pdf(x) + norm.pdf(x, m)) / 2), (PLACE,)),
    "mixture-both": Case("(p exp(-x^2/2) + (1 - p) exp(-(x - mu)^2/2))/sqrt(2 pi)", None,
        "0 <= p <= 1, mu", "-1 -0.5 0 3 4",
        lambda x, p, m: np.log(p * norm.pdf(x) + (1 - p) * norm.pdf(x, m)), (UNIT, PLACE)),
}
# fmt: on


def oracle_height(case, problem):
    """The log-likelihood by SciPy, as a function of a point or of arrays of points."""
    values = np.array([float(value) for value in problem.sample.frequencies])
    counts = np.array(list(problem.sample.frequencies.values()))

    def height(*point):
        with np.errstate(all="ignore"):
            columns = [np.atleast_1d(np.asarray(each, float))[:, None] for each in point]
            logs = case.oracle(values[None, :], *columns)
            total = (np.reshape(logs, (len(columns[0]), -1)) * counts).sum(axis=1)
        return np.where(np.isnan(total), -np.inf, total)

    return height


def oracle_best(case, problem):
    """The greatest height that a grid over the case's box, narrowed again and again, comes upon."""
    height, box = oracle_height(case, problem), np.array(case.box, float)
    low, high = box.T
    for _ in range(8):
        axes = np.linspace(low, high, 1501 if len(box) == 1 else 61).T
        grid = [axis.ravel() for axis in np.meshgrid(*axes)]
        heights = height(*grid)
        best = np.array([axis[heights.argmax()] for axis in grid])
        reach = (high - low) / 10
        low, high = np.maximum(best - reach, box[:, 0]), np.minimum(best + reach, box[:, 1])
    return heights.max()
