import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from grader.classroom.autograder.run import run
from grader.classroom.gradescope import results_json
from grader.classroom.grading import grade_class
from grader.errors import InputError
from tui.cli import cli


def mlequiz(*arguments):
    return CliRunner().invoke(cli, arguments)


def coin_key(student):
    """Worked out from the student's handout, as they would."""
    mlequiz("assign", "week.yaml", "--roster", "roster.csv", "--out", "../handouts")
    handout = yaml.safe_load(Path(f"../handouts/students/{student}.yaml").read_bytes())
    data = yaml.safe_load(handout["exercises"][0]["exercise"]["data"])
    return f"{sum(data)}/{len(data)}", handout["exercises"][0]["seed"]


def unpacked(files, emails=("One@example.edu",)):
    assert mlequiz("autograder", "week.yaml", "--roster", "roster.csv").exit_code == 0
    root = Path.cwd().parent / "autograder"
    with zipfile.ZipFile("autograder.zip") as archive:
        archive.extractall(root / "source")
    (root / "submission").mkdir()
    for name, text in files.items():
        (root / "submission" / name).write_text(text, "utf-8")
    users = [{"email": email, "id": 5, "name": "Someone"} for email in emails]
    (root / "submission_metadata.json").write_text(json.dumps({"users": users}))
    return root


def results_in(root):
    return json.loads((root / "results" / "results.json").read_bytes())


def upload(files, **options):
    run(root := unpacked(files, **options))
    return results_in(root)


@pytest.mark.skipif(sys.platform == "win32", reason="Gradescope runs it with bash")
def test_the_zip_runs_on_its_own_copy_of_the_package_and_the_course(course):
    Path("tables").mkdir()
    Path("tables/flips.csv").write_text("flip\n1\n0\n1\n1\n")
    Path("fixed.yaml").write_text("model: bernoulli\ndata_file: tables/flips.csv\n")
    answers = f"{{coin: {coin_key(1)[0]}, fixed: 3/4, riddle: 31337}}"
    root = unpacked({"mine.yaml": f"student: 1\nscore: 99\nanswers: {answers}\n"})
    with zipfile.ZipFile("autograder.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111 == 0o111
    os.chdir(root)
    shutil.rmtree(course)
    # Wording that only the packed copy has shows which copy ran.
    wording = root / "source/library/grader/messages/en/gradescope.toml"
    wording.write_text(wording.read_text("utf-8").replace("Answers received", "Packed"), "utf-8")
    settings = {"AUTOGRADER_ROOT": str(root), "AUTOGRADER_PYTHON": sys.executable}
    subprocess.run(["bash", "-n", "source/setup.sh"], check=True)
    subprocess.run(["bash", "source/run_autograder"], env=os.environ | settings, check=True)
    results = results_in(root)
    assert (results["score"], results["output"]) == (2, "Packed: 3 of 3.")
    marks = [(test["score"], test["max_score"], test["status"]) for test in results["tests"]]
    assert marks == [(1, 1, "passed"), (1, 1, "passed"), (0, 2, "failed")]
    assert "sympy==" in (root / "source/requirements.txt").read_text()


def test_an_upload_tells_nothing_of_the_key_before_marks_are_published(course):
    results = upload({"mine.yaml": "student: 1\nanswers: {fixed: (3/4, riddle: 31337}\n"})
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    assert results["stdout_visibility"] == "hidden"
    assert "fixed cannot be read" in results["output"]
    assert "PRIVATE" not in results["output"]
    assert "86753" not in json.dumps(results)


def test_a_classmates_seed_does_not_choose_the_variant(course):
    key, seed = coin_key(2)
    assert key != coin_key(1)[0]
    record = f'{{coin: {{seed: "{seed}", anonymous: true}}}}'
    results = upload({"a.yaml": f"student: 1\nanswers: {{coin: {key}}}\nproblems: {record}\n"})
    assert (results["score"], len(results["tests"])) == (0, 3)


def test_only_the_exercise_picked_from_a_pool_counts(course):
    Path("week.yaml").write_text("seed: x\nexercises: [{pick: 1, from: [fixed, riddle]}]\n")
    assert upload({"a.yaml": "student: 1\nanswers: {fixed: 3/4, riddle: 86753}\n"})["score"] == 1


def test_a_line_that_was_left_out_is_shown_and_leaves_the_score_open(course):
    results = upload({"a.yaml": "riddle: 86753\nanswers:\n  fixed: 3/4\n  coin 1/2\n"})
    assert results["score"] == 3
    assert "The score is incomplete" in results["output"]
    assert "a.yaml:4: " in results["output"]


RIGHT = "student: 1\nanswers: {fixed: 3/4}\n"


@pytest.mark.parametrize(
    ("files", "emails", "told"),
    [
        ({"a.yaml": RIGHT}, ["two@example.edu"], "your id is 2"),
        ({"a.yaml": RIGHT}, ["new@example.edu"], "does not have new@example.edu"),
        ({"a.yaml": RIGHT}, ["one@example.edu", "two@example.edu"], "alone"),
        ({"a.yaml": RIGHT, "b.yaml": RIGHT}, ["one@example.edu"], "a.yaml, b.yaml"),
        ({"a.csv": "student,exercise,answer\n2,fixed,3/4\n"}, ["one@example.edu"], "Upload the"),
        ({"a.yaml": "student: 1\nanswers: {other: 1}\n"}, ["one@example.edu"], "no answers"),
    ],
)
def test_an_upload_that_cannot_be_marked_is_told_why(course, files, emails, told):
    results = upload(files, emails=emails)
    assert (results["score"], results["tests"]) == (0, [])
    assert told in results["output"]


def test_a_held_part_has_no_score(course):
    text = "student: 1\nanswers: {coin: 1/2, fixed: 3/4}\nproblems: {coin: {fingerprint: abc}}\n"
    results = upload({"a.yaml": text})
    assert ["score" in test for test in results["tests"]] == [False, True, True]
    assert "incomplete" in results["output"]


def test_personal_papers_need_a_roster_with_emails(course):
    Path("ids.txt").write_text("1001\n1002\n")
    for options in ((), ("--roster", "ids.txt")):
        refused = mlequiz("autograder", "week.yaml", *options)
        assert refused.exit_code == 2
        assert "email" in refused.stderr


def test_the_zip_replaces_only_an_earlier_autograder(course):
    build = ("autograder", "week.yaml", "--roster", "roster.csv", "--out")
    outs = ("a.zip", "a.zip", "roster.csv")
    assert [mlequiz(*build, out).exit_code for out in outs] == [0, 0, 2]


def test_results_json_is_for_one_student(course):
    Path("both.csv").write_text("student,fixed\n1,3/4\n2,1/4\n")
    with pytest.raises(InputError):
        results_json(grade_class([Path("both.csv")], exercises=Path()), "en")
