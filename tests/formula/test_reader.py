import pytest

from grader.errors import ReadError
from grader.formula.numerals import read_number
from grader.formula.printing import to_text
from grader.formula.reader import Reader, read_formula
from grader.formula.values import Q
from grader.text import source
from tests.formula.marking import compare

NAMES = ("mu", "S", "sigma2")


def refusal(text, reader=None):
    with pytest.raises(ReadError) as caught:
        (reader or Reader(NAMES)).read(text)
    assert source(caught.value.message, "ko")
    return caught.value


@pytest.mark.parametrize(
    ("text", "reason", "column", "words"),
    [
        ("1 + (3/4", "unreadable", 4, "never closed"),
        ("3/4)", "unreadable", 3, "closes nothing"),
        ("3/", "unreadable", 2, "missing after “/”"),
        ("3//4", "unreadable", 2, "missing after “/”"),
        ("mu 3", "unreadable", 3, "operator"),
        ("1 + @", "unreadable", 4, "“@”"),
        ("1 + \x1b", "unreadable", 4, "U+001B"),
        ("2*p", "unknown-name", 2, "mu, S, sigma2"),
        ("μ² + σ² + q", "unknown-name", 10, "“q”"),
        ("\u200bμ + q", "unknown-name", 5, "“q”"),
        (r"\frac{\mu}{2} \cdot q", "unknown-name", 20, "“q”"),
        ("S/2sigma2", "ambiguous", 3, "S/(2sigma2) or (S/2)*sigma2"),
        ("log mu/2", "ambiguous", 6, "log(mu/2) or (log mu)/2"),
        ("e^2mu", "ambiguous", 3, "e^(2mu) or (e^2)*mu"),
        ("1 + 2,889", "ambiguous", 4, "2.889 or 2889"),
        ("3/4 or 2/3", "two-answers", 7, "more than one"),
        ("3/4 = 0.25", "two-answers", 6, "3/4 and 0.25"),
        ("1/0", "undefined", 2, "divides by zero"),
        ("(1, 2)", "wrong-shape", None, "a single value, but this is a list of 2 values"),
    ],
)
def test_an_error_says_where_and_what(text, reason, column, words):
    error = refusal(text)
    assert (error.reason, error.column) == (reason, column)
    assert words in source(error.message, "en")


def test_a_shape_error_counts_entries_parted_by_spaces():
    assert "list of 3 values" in source(refusal("1 -2 -3", Reader((), (2,))).message, "en")


@pytest.mark.parametrize(
    "text",
    [
        "9^9^9^9",
        "9^9^9",
        "1e999999999",
        "1e-999999999",
        "10000000!",
        "binomial(10^9, 10^8)",
        "exp(10^9)",
        "e^e^e^e^e^e",
        "(" * 3000 + "1" + ")" * 3000,
        "2^" * 3000 + "2",
        "sqrt " * 3000 + "2",
        "sqrt(1+2*-" * 45 + "pi" + ")^2/3!" * 45,
        "9" * 10_001,
        "1+" * 10_001 + "1",
    ],
    ids=lambda text: text[:20],
)
def test_an_answer_past_a_limit_is_refused(text):
    with pytest.raises(ReadError) as caught:
        compare("3/4", text)
    assert caught.value.reason == "too-large"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1+" * 9000 + "1", Q(9001)),
        ("1/2*" * 3000 + "1", Q(1, 2**3000)),
        ("1" + "/2" * 3000, Q(1, 2**3000)),
        ("-" * 3001 + "1", Q(-1)),
        ("1" + "0" * 9000, Q(10**9000)),
        ("-2^2", Q(-4)),
        ("2^3^2", Q(512)),
        ("2^-1^2", Q(1, 2)),
        ("-2 1/2", Q(-5, 2)),
        ("2*3!", Q(12)),
        ("2^3!", Q(64)),
        ("cbrt(-8)", Q(-2)),
        ("0^0", Q(1)),
        ("||-2| - 5|", Q(3)),
    ],
    ids=lambda each: each[:20] if isinstance(each, str) else "",
)
def test_arithmetic_is_exact(text, value):
    assert read_formula(text, ()).exact == value


@pytest.mark.parametrize(
    "text",
    [
        "none",
        "None.",
        "DNE",
        r"\text{none}",
        "∅",
        "no MLE",
        "The MLE does not exist.",
        "σ² = none",
        "없음",
        "없습니다",
        "존재하지 않음",
        "존재하지 않는다",
        "MLE는 존재하지 않습니다.",
        "해 없음",
    ],
)
def test_none_is_an_answer(text):
    assert Reader((), (2,)).read(text).is_none


@pytest.mark.parametrize("text", ["3/4 or none", "3/4 = none", "not none", "nonesuch", "1 없음"])
def test_none_beside_anything_else_is_not(text):
    refusal(text)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("3/4", ()),
        ("2 1/2", ()),
        ("1, 2", (2,)),
        ("[1 -2]", (2,)),
        ("[1 - 2]", ()),
        ("[2 1/2; 1 1/2]", (2, 2)),
        ("[[1, 2, 3], [4, 5, 6]]^T", (3, 2)),
    ],
)
def test_an_author_may_give_any_shape(text, shape):
    assert Reader((), None).read(text).shape == shape


def test_an_authors_lone_comma_is_ambiguous():
    assert refusal("0,75", Reader((), None)).reason == "ambiguous"


def test_a_label_for_another_part_is_refused():
    reader = Reader((), (), ["sigma2"], others=["mu", "sigma2"])
    assert refusal("μ̂ = 26/9", reader).reason == "other-quantity"
    assert reader.read("σ̂² = 26/9").entries[0].exact == Q(26, 9)


@pytest.mark.parametrize(
    ("asked", "label"),
    [("L", "L(1/2)"), ("L", "L(mu = 0.5)"), ("mu/(1-mu)", "μ̂/(1 − μ̂)"), ("mu", "mu_hat(x)")],
)
def test_a_label_may_spell_out_what_is_asked(asked, label):
    assert Reader((), (), [asked], others=["mu"]).read(f"{label} = 3").entries[0].exact == 3


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("L(mu) = mu^2 = mu*mu", ["mu^2", "mu*mu"]),
        ("dl/dmu = 3/mu = 0", ["3/mu", "0"]),
        (r"\frac{\partial \ell}{\partial \mu} = 3/mu", ["3/mu"]),
        ("l'(mu) = 1", ["1"]),
        ("3(1-mu) = mu", ["3*(1 - mu)", "mu"]),
    ],
)
def test_an_equation_keeps_its_sides(text, sides):
    assert [to_text(side) for side in Reader(NAMES).sides(text)] == sides


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("0.750", "0.750"),
        ("75%", r"75\%"),
        ("2 8/9", r"2 + \frac{8}{9}"),
        ("S/2*sigma2", r"\frac{S}{2} \sigma^2"),
        ("S/(2σ^4)", r"\frac{S}{2 \sigma^{4}}"),
        ("2*(1/2)", r"2 \cdot \frac{1}{2}"),
        ("1-(mu-1)", r"1 - (\mu - 1)"),
        ("(-2)^2", "(-2)^{2}"),
        ("log mu^2", r"\log(\mu^{2})"),
    ],
)
def test_a_reading_shows_how_it_was_read(text, latex):
    assert Reader(NAMES).read(text).latex == latex


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1", Q(1, 10)),
        ("1/3", Q(1, 3)),
        ("010", Q(10)),
        ("1e-3", Q(1, 1000)),
        ("−2", Q(-2)),
        (" +.5 ", Q(1, 2)),
        ("３．５", Q(7, 2)),
        ("-1.5 / 3", Q(-1, 2)),
        ("2.", Q(2)),
    ],
)
def test_a_data_cell_is_exact(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    "text", ["", ".", "1/0", "1 1/2", "nan", "1,5", "2²", "1e99999", "1_0", "٣"]
)
def test_a_data_cell_that_is_no_number_is_refused(text):
    with pytest.raises(ReadError):
        read_number(text)


@pytest.mark.parametrize(
    ("text", "shape", "entries"),
    [
        ("0·75", (), ["3/4"]),
        ("0·3 + 1·2", (), ["2"]),
        ("0{.}75", (), ["3/4"]),
        ("1 and 1/2", (), ["3/2"]),
        ("1 and 1/2", (2,), ["1", "1/2"]),
        ("mu3 = 1/2, mu1 = mu2 = 1/4", (3,), ["1/4", "1/4", "1/2"]),
        ("mu1 = N1/N = 1/4, mu2 = N2/N = 3/4", (2,), ["1/4", "3/4"]),
    ],
)
def test_spellings_from_print_and_speech(text, shape, entries):
    assert [str(entry.exact) for entry in Reader((), shape).read(text).entries] == entries
