import re
from pathlib import Path

import pytest

from grader.models.registry import builtin_names

COIN = "model: bernoulli\ndata: [1, 0, 1, 1]\n"


def places(output):
    return [re.match(r"(.+?:\d+): ", line)[1].replace("\\", "/") for line in output.splitlines()]


def test_every_problem_of_every_file_at_once(write, run):
    write("c/good.yaml", COIN)
    write(
        "c/many.yaml",
        r"""
        model: bernoulli
        titel: Coins
        prompt: |
          Fine: $\mu$.
          Not fine: $\frac{1}{$.
        data:
          - 1
          - 2
          - zero
          - 7
        parts:
          - ask: likelyhood
          - {ask: value, answer: 1, explanation: "$\theta$"}
          - {ask: mle, of: nu}
        """,
    )
    write(
        "c/parts.yml",
        COIN
        + "parts:\n- ask: nothing\n- {ask: mle, of: sigma}\n- {ask: value, answer: 1 +}\n"
        + "- ask: mle\n  tests:\n  - {answer: 3/4, status: correct}\n"
        + "  - {answer: 1/4, status: correct}",
    )
    write("c/quiz.yaml", "exercises:\n- good\n- goood")
    write("c/twin.yaml", COIN + "id: good")
    write("c/chapter.yaml", "lesson: A bare \\mu\norder: [god]\ntitl: A")
    result = run("check", "c")
    assert result.exit_code == 1
    assert places(result.stdout) == [
        *(f"c/chapter.yaml:{line}" for line in (1, 2, 3)),
        *(f"c/many.yaml:{line}" for line in (2, 5, 8, 9, 10, 12, 13, 14)),
        *(f"c/parts.yml:{line}" for line in (4, 5, 6, 10)),
        "c/quiz.yaml:3",
        "c/twin.yaml:3",
    ]
    assert "titel'; did you mean title?" in result.stdout
    assert places(run("check", "c", "--lang", "ko").stdout) == places(result.stdout)


def test_bad_observations_are_found_where_they_stand(write, run):
    write("counted.yaml", "model: bernoulli\ncounts:\n  0: 3\n  2: 1")
    write("filed.yaml", "model: bernoulli\ndata_file: d.csv")
    write("d.csv", "toss\n1\n\n3\n0\n5")
    lines = run("check", ".").stdout.splitlines()
    expected = ["counted.yaml:4: ", "filed.yaml:2: d.csv:4: ", "filed.yaml:2: d.csv:6: "]
    assert [line[: len(start)] for line, start in zip(lines, expected, strict=True)] == expected


def test_a_bad_density_is_reported_on_its_line(write, run):
    own = "model:\n  support: 0 < x < 1\n  density: t * x\n  parameters: [t > 0]\ndata: [1/2]"
    assert places(run("check", write("e.yaml", own)).stdout) == ["e.yaml:3"]


def test_files_named_one_by_one_may_not_share_an_id(write, run):
    files = [write(name, COIN + "id: coin") for name in ("a.yaml", "b.yaml")]
    assert places(run("check", *files, files[0].absolute()).stdout) == ["b.yaml:3"]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("model: bernoulli\ndata: [1, 0]", "complement"),
        ("model: bernoulli\ndraw: {n: 2}", "would have the same answers"),
        (COIN + "prompt: Let k be the # of heads", "comment"),
        ("seed: 42\nexercises: [9.2.1]", "short a seed"),
        ("exercises: [{pick: 1, from: [9.2.1, two]}]", "different points"),
    ],
)
def test_a_warning_is_not_a_failure(write, run, text, warning):
    write("two.yaml", COIN + "parts: [{ask: mle, points: 2}]")
    result = run("check", write("e.yaml", text))
    assert (result.exit_code, result.stdout) == (0, "")
    assert re.search(rf"e\.yaml:\d: warning: .*{warning}", result.stderr)


def test_a_fault_that_only_some_students_would_meet(write, run):
    parts = "parts: [{ask: value, answer: 1/(N - 12)}]"
    result = run("check", write("e.yaml", "model: bernoulli\ndraw: {n: 8..14}\n" + parts))
    assert places(result.stdout) == ["e.yaml:3"]
    assert "student 2026" in result.stdout


def test_nothing_to_check_is_unusable_input(run):
    assert run("check", ".").exit_code == run("check", "absent.yaml").exit_code == 2


@pytest.mark.parametrize("model", [*builtin_names(), "density", "probabilities"])
def test_a_new_exercise_passes_with_no_warning(run, model):
    assert run("new", "9.10", "--model", model).stdout == "9.10.yaml\n"
    result = run("check", "9.10.yaml")
    assert (result.exit_code, result.output) == (0, "Files checked: 1. Problems: 0. Warnings: 0.\n")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_optional_lines_of_a_new_exercise_work(run, language):
    run("new", "Normal", "--lang", language)
    path = Path("Normal.yaml")
    text = re.sub(r"(?m)^data:.*", "", path.read_text(encoding="utf-8"))
    path.write_text(re.sub(r"(?m)^# (?=[a-z]+:|  -)", "", text), encoding="utf-8")
    assert re.search(r"(?ms)^model: normal$.*^  - \{ask.*^draw:", path.read_text(encoding="utf-8"))
    assert run("check", path).exit_code == 0


def test_a_new_quiz_lists_its_neighbours_under_a_fresh_seed(write, run):
    write("c/010.yaml", COIN)
    write("c/broken.yaml", "model: bernoulli\ndata: [2]")
    texts = []
    for name, language in [("c/one.yaml", "en"), ("c/two.yaml", "ko"), ("new/three.yaml", "en")]:
        run("new", name, "--quiz", "--lang", language)
        assert run("check", name).exit_code == 0
        texts.append(Path(name).read_text(encoding="utf-8"))
    assert texts[1].endswith('exercises:\n  - "010"\n')
    assert len({re.search("seed: .*", text)[0] for text in texts}) == 3


def test_new_never_overwrites_and_names_the_nearest_model(write, run):
    path = write("mine.yaml", "precious")
    assert run("new", "mine").exit_code == 2
    assert path.read_text("utf-8") == "precious"
    assert "did you mean poisson?" in run("new", "--model", "poison").stderr


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("model: poisson\ndata: |\n  1 2 3\n\n  4 -5 6\n  7, x\n", [5, 6]),
        ("model: poisson\ndata:\n  1 2\n  -3\n", [4]),
        ("model: poisson\ndata: 1 2\n  3 4\n  0.5\n", [4]),
        ("model: linear-regression\ndata: |\n  1 2\n  2 3\n  3 x\n  4 4\n  5\n  6 1\n", [5, 7]),
        ("model: bernouli\ndata: [1, 2, 0, 0]\nparts:\n- {ask: mle, of: q}\n", [1, 2, 4]),
        ("model:poisson\ndata:[1,-2]\n", [2]),
    ],
)
def test_each_problem_is_found_on_its_own_line(write, run, text, lines):
    output = run("check", write("a.yaml", text)).stdout
    assert places(output) == [f"a.yaml:{line}" for line in lines]


def test_a_quiz_with_a_mistyped_key_is_still_a_quiz(write, run):
    output = run("check", write("q.yaml", "title: Q\nexcercises: [9.2.1]\n")).stdout
    assert output == "q.yaml:2: unknown key 'excercises'; did you mean exercises?\n"
