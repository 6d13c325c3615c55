import pytest

from grader.catalog.course import find_exercise
from grader.errors import InputError
from grader.formula.values import Q
from grader.questions.exercise import Draw, Span
from grader.questions.task import pose
from grader.text import source


@pytest.fixture
def load(write):
    return lambda text: find_exercise(write("e.yaml", text))


@pytest.fixture
def problems(load):
    def problems(text):
        with pytest.raises(InputError) as raised:
            load(text)
        return [(notice.line, source(notice.message, "en")) for notice in raised.value.notices]

    return problems


@pytest.mark.parametrize(
    "typed",
    [
        *("[1, 0, 1, 1]", "{1, 0, 1, 1}", "{1,0,1,1}", "<1,0,1,1>", "(1, 0, 1, 1)", "⟨1, 0, 1, 1⟩"),
        *("1, 0, 1, 1", "1,0,1,1", "1 0 1 1", "[1 0 1 1]", "1; 0; 1; 1", "'1, 0, 1, 1'"),
        *("['1', \"0\", 1.0, 01]", "[1, 0,\n  1, 1,\n]", "[1, 0,  # two\n  1, 1]", "1 0\t1  1"),
        *("\n- 1\n- 0\n- 1\n- 1", "|\n  1 0 1\n  1", "\n  1 0\n  1 1", ">\n  1, 0,\n  1, 1"),
    ],
)
def test_four_values(load, typed):
    assert load(f"model: bernoulli\ndata: {typed}").sample.values == (1, 0, 1, 1)


def test_numbers_are_exact(load):
    exercise = load("model: normal\ndata: [0.1, 010, -1 / 3, - 2, −1e-3, .5, +7.]")
    assert exercise.sample.values == (Q(1, 10), 10, Q(-1, 3), -2, Q(-1, 1000), Q(1, 2), 7)
    assert load("model: normal\ndata: 3").sample.values == (3,)


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "[[1, 2], [3, 4]]",
            "[(1, 2), (3, 4)]",
            "{(1,2), (3,4)}",
            "(1, 2), (3, 4)",
            "(1,2) (3,4)",
        ),
        *("1 2; 3 4", "[1 2; 3 4]", "[1, 2; 3, 4]", "1,2; 3,4", "[<1,2>, <3,4>]", "[[1 2] [3 4]]"),
        *("|\n  1 2\n  3 4", "\n  1 2\n  3 4", ">\n  1 2\n  3 4", "|\n  1,2\n  3,4"),
        *("\n- [1, 2]\n- (3, 4)", "\n- 1 2\n- 3, 4", "\n- - 1\n  - 2\n- {3, 4}"),
        *("[1 2, 3 4]", "[1 2\n  3 4]", "[[1, 2],\n  [3, 4]]"),
    ],
)
def test_two_rows(load, typed):
    assert load(f"model: multivariate-normal\ndata: {typed}").sample.values == ((1, 2), (3, 4))


@pytest.mark.parametrize("typed", ["{K: 4}", "{k:4}", "{K=4}", "K = 4", "K: 4", "\n  - K: 4"])
def test_known(load, typed):
    assert load(f"MODEL: Categorical\nKnown: {typed}\nData: [1]").known == {"K": 4}


def test_a_known_matrix(load):
    exercise = load(
        "model: Multivariate Normal\nknown: {Sigma: 2 1; 1 2, mu: (0, 1/2)}\ndata: [[1, 2]]"
    )
    assert exercise.known == {"Sigma": ((2, 1), (1, 2)), "mu": (0, Q(1, 2))}
    assert exercise.sample.values == ((1, 2),)


def test_counts_and_censored_times(load):
    sample = load("model: exponential\ncounts: {0.5: 010, 2: 0}\ncensored: 3 4").sample
    assert (sample.values, sample.counts, sample.censored) == ((Q(1, 2), 2), (10, 0), (3, 4))


def test_draw(load):
    typed = "{N: 8 .. 20, mu: -1..0.5, sigma2: 4, decimals: 1, degenerate: yes}"
    truth = {"mu": Span(Q(-1), Q(1, 2)), "sigma2": Span(Q(4), Q(4))}
    assert load(f"model: normal\ndraw: {typed}").draw == Draw(Span(Q(8), Q(20)), truth, 1, True)
    for bare in ("", "{}", "true"):
        assert load(f"model: normal\ndraw: {bare}").draw == Draw()


def test_a_data_file_is_read_beside_its_exercise(write):
    write("c/d.csv", "x\n1\n0.5")
    path = write("c/e.yaml", "model: normal\ndata-file: d.csv")
    assert find_exercise(path).sample.values == (1, Q(1, 2))


@pytest.mark.parametrize("typed", ["[1/4, 1/4]", "{1, 2}", "|x - mu|", "[0,75]", "[|x|, e^{x}]"])
@pytest.mark.parametrize("layout", ["- ask: value\n  answer: %s", "- {answer: %s, ask: Value}"])
def test_an_answer_is_what_a_learner_would_type(load, typed, layout):
    assert load("parts:\n" + layout % typed).parts[0].answer == typed


@pytest.mark.parametrize(
    "typed", ["1 2\n    3 -4", "- 1 2\n    - 3, -4", "- [1, 2]\n    - [3, -4]"]
)
def test_an_answer_may_have_a_row_on_each_line(load, typed):
    task = pose(load(f"parts:\n- ask: value\n  answer:\n    {typed}"))
    assert task.parts[0].entry.shape == (2, 2)
    assert task.mark("value", "[[1, 2], [3, -4]]").status == "correct"


def test_a_long_formula_may_go_on_over_lines(load):
    assert load("parts:\n- ask: value\n  answer:\n    1\n    + 2").parts[0].answer == "1 + 2"


def test_an_option_may_be_just_its_text(load):
    text = "parts:\n- ask: choice\n  options:\n  - Both: they agree\n  - {ko: 아님}\n  - No"
    options = load(text).parts[0].options
    assert [option.text for option in options] == ["Both: they agree", {"ko": "아님"}, "No"]


def test_parts_take_the_shape_that_their_keys_expect(load):
    first, second, third = load("""
        model: bernoulli
        data: [1, 0]
        parts:
          - Log Likelihood
          - ask: likelihood
            at: Mu = 1/2
            hints:
              - Hint: multiply
              - {en: One, two, ko: 하나}
          - ask: formula
            answer: binomial(n, x)
            hints: Count them
            variables: [x = 0, 1, ..., n, n > 0 integer, k = 1, 2, ..., t]
            tests: {answer: [1, 2], status: Invalid}
    """).parts
    assert first.ask == "log-likelihood"
    assert second.at == {"mu": "1/2"}
    assert second.hints == ["Hint: multiply", {"en": "One, two", "ko": "하나"}]
    assert third.hints == ["Count them"]
    assert third.variables == ["x = 0, 1, ..., n", "n > 0 integer", "k = 1, 2, ...", "t"]
    assert (third.tests[0].answer, third.tests[0].status) == ("[1, 2]", "invalid")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("model: bernouli\ndata: [1]", 1, "did you mean bernoulli?"),
        ("modle: bernoulli\ndata: [1]", 1, "did you mean model?"),
        ("model: bernoulli\ndat: [1]", 2, "did you mean data?"),
        ("model: bernoulli", 1, "no data"),
        ("data: [1]", 1, "'model' is missing"),
        ("model: normal\ndata: [1]\nData: [2]", 3, "repeated"),
        ("model: normal\ndata: [1]\ndraw: {}", 3, "keep one"),
        ("model: normal\ndata: [1, 0\ntitle: A", 2, "brackets"),
        ("model: normal\ndata: [1, 2 1/2, 3]", 2, "length 2"),
        ("model: normal\ndata: 1,,2", 2, "missing"),
        ("model: normal\ndata: [1,5, 2,5]", 2, "decimals with a point"),
        ("model: normal\ndata: 1,5 2,5", 2, "decimals with a point"),
        ("model: normal\ndata: [950, 1,200]", 2, "'1,200'"),
        ("model: normal\ndata: {0: 3, 1: 4}", 2, "counts"),
        ("model: normal\ndata:\n- 1\n- one", 4, "'one' is not a number"),
        ("model: normal\ndata: [\n  1,\n  __import__]", 4, "not a number"),
        ("model: normal\ndata: [1e999999999]", 2, "too large"),
        ("model: normal\ndata: [1]\nknown: {sigma: 2}", 3, "did you mean sigma2?"),
        ("model: normal\ndata: [1]\nknown: 4", 3, "known: {"),
        ("model: normal\ndata: [1]\nguided: maybe", 3, "true or false"),
        ("model: normal\ndata: [1]\ntitle: {kr: 가}", 3, "kr"),
        ("model: normal\ndata: [1]\nhints: [a]", 3, "parts"),
        ("model: normal\ncounts:\n  1: 2\n  2: -1", 4, "whole number"),
        ("model: normal\ncounts:\n  1: 2\n  1.0: 1", 4, "repeated"),
        ("model: normal\ndraw: {n: 20..8}", 2, "low..high"),
        ("model: normal\ndraw: {n: 1e9}", 2, "10,000"),
        ("model: normal\ndata_file: ../e.csv", 2, "outside"),
        ("model: multivariate-normal\ndata:\n- [1]\n- [2, 3]\n- [4, 5]", 3, "length 1"),
        ("model: normal\ndata: [1]\nparts:\n- ask: mel", 4, "did you mean mle?"),
        ("model: normal\ndata: [1]\nparts:\n- aks: mle", 4, "did you mean ask?"),
        ("parts:\n- ask: choice\n  options: [{text: A, correct}, B]", 3, "'correct: true'"),
        ("model: normal\ndata: [1]\nparts:\n- of: mu", 4, "'ask' is missing"),
        ("model: normal\ndata: [1]\nparts: [{ask: mle}", 3, "brackets"),
        ("parts:\n- ask: value\n  anser: 1", 3, "did you mean answer?"),
        ("parts:\n- ask: value", 2, "'answer' is missing"),
        ("parts:\n- ask: recorded", 2, "unknown ask"),
        ("parts:\n- ask: value\n  answer: 1\n  tests: [{answer: 1, status: rong}]", 4, "wrong?"),
        ("model:\n  densty: x\n  parameters: [t]\ndata: [1]", 2, "did you mean density?"),
    ],
)
def test_one_fault_is_one_message_on_its_line(problems, text, line, message):
    ((found_line, found),) = problems(text)
    assert found_line == line
    assert message in found
