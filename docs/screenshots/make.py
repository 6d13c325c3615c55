"""Makes the README's screenshots from the built-in course: python -m docs.screenshots.make"""

import asyncio
import os
import tempfile
from pathlib import Path

from docs.screenshots.drawing import svg
from tests.tui.app.learner import NARROW, learning

FOLDER = Path(__file__).parent
ROOMY = (124, 36)
# Name, exercise, size, language and keystrokes. They share one learner's progress, in this order.
SHOTS = (
    ("exercise", "9.2.1", ROOMY, "en", ("1/4\n??",)),
    ("explorer", "normal-three-points", ROOMY, "en", ("-2/3\n26/9\n", "<ctrl+x>", "g")),
    ("korean", "9.2.2", NARROW, "ko", ("<f2>", "(2, 2, 1, 3)\n?")),
    ("home", "9.2.1", (ROOMY[0], 24), "en", ("<f2>", "3/4\n", "<escape>")),
)


async def main():
    for name, exercise, size, language, strokes in SHOTS:
        async with learning(exercise, course=None, size=size, language=language) as learner:
            await learner.type(*strokes)
            picture = svg(learner.segments, size[0])
        (FOLDER / f"{name}.svg").write_text(picture, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MLEQUIZ_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        asyncio.run(main())
