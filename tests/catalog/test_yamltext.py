from contextlib import suppress

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.catalog.yamltext import MAX_BYTES, dump_yaml, read_yaml, scan_yaml
from grader.errors import InputError
from grader.text import source


def refusal(text):
    with pytest.raises(InputError) as raised:
        read_yaml(text, "f.yaml")
    return [source(notice.text, "en") for notice in raised.value.notices]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("0.1", "0.1"),
        ("010", "010"),
        ("9.10", "9.10"),
        ("no", "no"),
        ("2027-03-04", "2027-03-04"),
        ("1:30", "1:30"),
        ("", ""),
        ("{1, 0, 1, 1}", ["1", "0", "1", "1"]),
        ("[binomial(3, x), max(a, min(b, c)), 1]", ["binomial(3, x)", "max(a, min(b, c))", "1"]),
        ("[$a, b$, c]", ["$a, b$", "c"]),
        ("[a :), b]", ["a :)", "b"]),
        ("{mu: (1, 2, 2), b: 0,75}", {"mu": "(1, 2, 2)", "b": "0,75"}),
        ("{0:109, 1:65}", {"0": "109", "1": "65"}),
        ("{text: Yes, always, correct: true}", {"text": "Yes, always", "correct": "true"}),
        ("|x - mu|", "|x - mu|"),
        ("> 3", "> 3"),
        ("- 2/3", "- 2/3"),
        ("*x", "*x"),
        ("%d of them", "%d of them"),
        ("`mu` is the mean", "`mu` is the mean"),
        ("Note: it's fair", "Note: it's fair"),
        ("Find this:", "Find this:"),
        ("Note: one\n  and two  # a comment", "Note: one and two"),
        ('"Fair" coins', '"Fair" coins'),
        ("'Tis fair", "'Tis fair"),
        ("[1,2], [[1,0],[0,1]]", "[1,2], [[1,0],[0,1]]"),
        ("[|x|, e^{x}]", ["|x|", "e^{x}"]),
        (r"{text: $\frac{1}{2}$, correct: true}", {"text": r"$\frac{1}{2}$", "correct": "true"}),
        (r'"two\nlines\tand \\theta \u03bc"', "two\nlines\tand \\theta μ"),
        ("|\n  a: b: c\n  |x|", "a: b: c\n|x|\n"),
    ],
)
@pytest.mark.parametrize("neighbour", ["x", "a: b"], ids=["alone", "beside a mended line"])
def test_a_value_is_what_was_typed(typed, value, neighbour):
    document = read_yaml(f"before: {neighbour}\nkey: {typed}\nafter: 1\n", "f")
    assert document.data == {"before": neighbour, "key": value, "after": "1"}
    assert document.line_of(("after",)) == 3 + typed.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffa: 1\r\nb:\r\n  - c: 2\r\n    d: 3\r\n",
        "a: 1\rb:\r  - c: 2\r    d: 3",
        "a:\t1\nb:\n\t- c: 2\n\t  d: 3\n",
        "a: 1\nb:\n-\tc: 2\n\td: 3\n",
        "a:\xa01\nb:\n\xa0\xa0- c: 2\n\u3000\u3000\xa0\xa0d: 3\n",
        "a: 1\nb:\n\t- c: 2\n    d: 3\n",
        "a:1\nb:\n  - c:2\n    d:3\n",
        "---\na: 1\nb:\n- c: 2\n  d: 3\n...\n---\n",
        '{"a": 1, "b": [{"c": 2, "d": 3}]}',
        "a: 1\nb:\n  - <<: {c: 2}\n    d: 3\n",
    ],
)
def test_layouts_give_the_same_data(text):
    assert read_yaml(text, "f").data == {"a": "1", "b": [{"c": "2", "d": "3"}]}


def test_lines_follow_a_path_as_far_as_it_goes():
    document = read_yaml("제목: 가나다\nData:\n  - 1\n  - [2,\n     3]\n", "f")
    paths = [("data",), ("data", 0), ("data", 1, 1), ("data", 7), ("absent", 1)]
    assert [document.line_of(path) for path in paths] == [2, 3, 5, 2, 1]


@pytest.mark.parametrize(
    "command", ["theta", "frac", "nu", "mu", "beta", "alpha", "rho", "xi", "text", "Lambda", ","]
)
def test_latex_in_double_quotes_is_told_how_to_quote(command):
    text = f'a: 1\nprompt: "Find $\\{command}$"\n'
    (message,) = refusal(text)
    assert message.startswith("f.yaml:2: ")
    assert f"\\{command}" in message
    assert "single quotes" in message
    assert scan_yaml(text, "f").data["prompt"] == f"Find $\\{command}$"


def test_independent_faults_are_all_reported():
    text = 'a: 1\na: 2\nb: "\\theta"\nc: !!python/object/apply:os.getcwd []\nd: 1\n  e: \x00\n'
    assert sorted(message.split(":")[1] for message in refusal(text)) == ["2", "3", "4", "6", "6"]


def test_an_alias_repeats_its_anchor():
    assert read_yaml("a: &x [1, 2]\nb: *x", "f").data == {"a": ["1", "2"], "b": ["1", "2"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "a0: &a0 [x, x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40)),
            "aliases",
        ),
        ("a: &a " + "x" * 100_000 + "\nb: [" + "*a, " * 1000 + "]", "aliases"),
        ("a: " + "[" * 50_000 + "]" * 50_000, "nested"),
        ("".join(" " * depth + "a:\n" for depth in range(500)), "nested"),
        ("- " * 5000 + "a", "nested"),
        ("a: " + "x" * MAX_BYTES, "too large"),
        ("a: 1\n---\nb: 2", "second document"),
        ("a:\n    b: 1\n  c: 2", "f.yaml:3: this line's indentation"),
        ("a: 1\nno colon\nb: 2", "f.yaml:2: YAML cannot read «no colon»"),
    ],
    ids=range(9),
)
def test_refusals(text, cause):
    assert cause in refusal(text)[0]


AWKWARD = st.lists(
    st.sampled_from(
        [*"\\\"'\n\r\t #:-[]{},|>&*!%\x00\x85\u2028\ufeff\xa0μ가😀", "theta", "u", "no"]
    )
).map("".join)
TEXT = AWKWARD | st.text(max_size=20)
DATA = st.recursive(
    TEXT, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3)
)


@settings(max_examples=150)
@given(st.dictionaries(TEXT, DATA, min_size=1, max_size=3))
def test_what_is_dumped_comes_back_here_and_in_pyyaml(data):
    text = dump_yaml(data)
    assert read_yaml(text, "f").data == data
    assert yaml.safe_load(text) == data


@settings(max_examples=300)
@given(st.lists(AWKWARD | st.sampled_from(["a: ", "\n  ", "\n- ", "\nb: "])).map("".join))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        document = scan_yaml(text, "f")
        assert isinstance(document.raw(document.root), str)
