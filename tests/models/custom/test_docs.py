"""Each example in the manual ends with what it gives, and gives that."""

import re
from pathlib import Path

import pytest

from grader.catalog.course import find_exercise
from grader.errors import InputError
from grader.questions.task import pose
from grader.questions.verdict import Status
from grader.text import source

PAGE = (Path(__file__).parents[3] / "docs" / "own-models.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_gives_what_it_says(example, tmp_path):
    path = tmp_path / "example.yaml"
    path.write_text(example, encoding="utf-8")
    kind, stated = re.search(r"^# (MLE|Error): (.*)", example, re.MULTILINE).groups()
    if kind == "Error":
        with pytest.raises(InputError) as caught:
            pose(find_exercise(str(path))).prepare()
        (notice,) = caught.value.notices
        assert (notice.line, stated in source(notice.message, "en")) == (2, True)
        return
    task = pose(find_exercise(str(path)))
    answers = task.split(stated)
    assert [task.mark(part.id, answers[part.id]).status for part in task.parts] == [
        Status.CORRECT
    ] * len(task.parts)
    assert [finding for finding in task.prove() if not finding.warning] == []
