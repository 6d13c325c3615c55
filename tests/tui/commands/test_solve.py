import json

import pytest
from click.testing import CliRunner

from tui.cli import cli


def run(*arguments):
    return CliRunner().invoke(cli, ["solve", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def solved(tmp_path):
    def solve(exercise, *options):
        path = tmp_path / "exercise.yaml"
        path.write_text(exercise, encoding="utf-8")
        result = run(path, *options)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in options else result.stdout

    return solve


def test_the_json_object():
    record = json.loads(run("9.2.1", "--json").stdout)
    assert {key: record[key] for key in list(record)[:6]} == {
        "exercise": "9.2.1",
        "data": ["1", "0", "1", "1"],
        "outcome": "unique",
        "exact": True,
        "estimate": {"mu": "3/4"},
        "decimal": {"mu": "0.75"},
    }
    assert all(step["title"] and step["text"] and step["latex"] for step in record["steps"])


def test_vectors_and_matrices_are_nested_lists(solved):
    assert json.loads(run("9.2.2", "--json").stdout)["estimate"] == {
        "mu": ["1/4", "1/4", "1/8", "3/8"]
    }
    record = solved("model: multivariate-normal\ndata: [[0, 0], [3, 0], [0, 3]]", "--json")
    assert record["data"] == [["0", "0"], ["3", "0"], ["0", "3"]]
    assert record["decimal"] == {"mu": ["1", "1"], "Sigma": [["2", "-1"], ["-1", "2"]]}


def test_the_text_ends_with_the_estimates_in_either_language():
    english = run("normal-three-points").stdout
    assert "μ̂ = -2/3 ≈ -0.666667\nσ̂² = 26/9 ≈ 2.88889" in english
    assert "3μ² + 4μ + 10" in english
    assert "\\" not in english
    korean = run("9.2.1", "--lang", "ko").stdout
    assert "로그 취하기" in korean
    assert "μ̂ = 3/4 = 0.75" in korean


def test_no_maximum(solved):
    record = solved("model: normal\ndata: [2, 2]", "--json")
    assert (record["outcome"], record["estimate"], record["decimal"]) == ("none", None, None)
    assert "no maximum likelihood estimate" in solved("model: normal\ndata: [2, 2]")


def test_a_tie(solved):
    exercise = "model: capture-recapture\nknown: {marked: 20, caught: 25}\ndata: [5]"
    record = solved(exercise, "--json")
    assert (record["outcome"], record["ties"]) == ("not-unique", [{"N": "100"}, {"N": "99"}])
    assert "= 99" in solved(exercise)


def test_closed_forms_are_exact_and_the_gamma_shape_is_not(solved):
    record = solved("model: pareto\nknown: {xm: 1}\ndata: [2, 3, 5]", "--json")
    assert (record["exact"], record["estimate"]) == (True, {"alpha": "3/log(30)"})
    assert record["decimal"] == {"alpha": "0.882042311385618"}
    assert solved("model: gamma\ndata: [2, 3, 5]", "--json")["exact"] is False
    assert "α̂ ≈ 7.28105531" in solved("model: gamma\ndata: [2, 3, 5]")


def test_counts_censoring_and_very_long_numbers(solved):
    record = solved("model: exponential\ncounts: {0.5: 2, 3: 1}\ncensored: [4]", "--json")
    assert (record["data"], record["censored"]) == (["1/2", "1/2", "3"], ["4"])
    assert solved("model: bernoulli\ncounts: {0: 9000000, 1: 1}", "--json")["data"] is None
    huge = solved("model: exponential\ndata: [1e5000]", "--json")
    assert huge["data"] == ["1" + "0" * 5000]


def test_a_variant_belongs_to_its_student_and_seed(solved):
    def data(*options):
        return solved("model: normal\ndraw: {n: 8}", "--json", *options)["data"]

    assert data("--student", "7") == data("--student", "7") != data("--student", "8")
    assert data("--student", "7") != data("--student", "7", "--seed", "week 2")


def test_other_parts_and_an_exercise_with_no_model(solved):
    odds = "model: bernoulli\ndata: [1, 1, 0]\nparts: [{ask: mle, id: odds, of: mu/(1-mu)}]"
    assert solved(odds, "--json")["parts"] == [{"id": "odds", "ask": "mle", "key": "2"}]
    assert "Part odds" in solved(odds)
    plain = "prompt: What is the area?\nparts: [{ask: value, answer: 17/2}]"
    record = solved(plain, "--json")
    assert (record["estimate"], record["parts"][0]["key"]) == (None, "17/2")
    assert "17" in solved(plain)


def test_another_course_and_unusable_input(tmp_path):
    (tmp_path / "coin.yaml").write_text("model: bernoulli\ndata: [1, 0]")
    assert "= 1/2" in run("coin", "--exercises", tmp_path).stdout
    assert run("no-such-exercise").exit_code == 2
    (tmp_path / "coin.yaml").write_text("model: bernoulli\ndata:\n  - 1\n  - 7\n")
    result = run(tmp_path / "coin.yaml")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "coin.yaml:4: " in result.stderr
