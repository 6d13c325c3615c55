"""Every screen, at both sizes and in both languages.

After a change that is meant: pytest tests/tui/app/test_snapshots.py --snapshot-update
"""

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from docs.screenshots.drawing import svg
from tests.study.support import Clock
from tests.tui.app.learner import NARROW, WIDE, learning, sitting

COURSE_TOUR = (
    ("home, first run", ()),
    ("lesson", ("\n",)),
    ("exercise", ("\n",)),
    ("a mistake and its hint", ("1/4\n??",)),
    ("plot", ("<ctrl+g>",)),
    ("explorer", ("<ctrl+x>",)),
    ("solved", ("<escape>", "<ctrl+g>", "3/4\n")),
    ("choice", ("<ctrl+n>", "<ctrl+n>", "<ctrl+n>", "<down>")),
    ("search", ("<escape>", "/normal")),
    ("second part", ("\n-2/3\n26/",)),
    ("matrix", ("<ctrl+n>", "2\n1\n")),
    ("home", ("<escape>",)),
    ("review", ("r",)),
    ("mastery", ("<escape>", "m")),
    ("help", ("<f1>",)),
)
QUIZ_TOUR = (
    ("quiz rules", ()),
    ("quiz question", ("\n1/4\n",)),
    ("quiz questions", ("3/4\n\n-2/3", "<escape>")),
    ("handing in", ("<ctrl+s>",)),
    ("quiz marks", ("y",)),
)


class AsText(SingleFileSnapshotExtension):
    _file_extension = file_extension = "txt"
    _write_mode = WriteMode.TEXT


class AsPicture(AsText):
    _file_extension = file_extension = "svg"


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("size", [NARROW, WIDE], ids=["narrow", "wide"])
async def test_screens(snapshot, tmp_path, size, language):
    how = {"size": size, "language": language, "clock": Clock()}
    frames = []
    for session, tour in (
        (learning(**how), COURSE_TOUR),
        (sitting("01-coins/check-up.yaml", tmp_path, **how), QUIZ_TOUR),
    ):
        async with session as learner:
            frames += [f"==== {name}\n{await learner.type(*keys)}\n" for name, keys in tour]
    assert "\n".join(frames) == snapshot(extension_class=AsText)


@pytest.mark.parametrize("theme", ["dark", "light"])
async def test_colours(snapshot, theme):
    async with learning("three-points") as learner:
        await learner.type(*["<f2>"] * (theme == "light"), "-2/3\n13/3\n?")
        assert svg(learner.segments, NARROW[0]) == snapshot(extension_class=AsPicture)
