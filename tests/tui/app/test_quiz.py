import yaml

from tests.study.support import Clock
from tests.tui.app.learner import WIDE, learning, sitting

NOW, END = "01-coins/check-up.yaml", "02-normal/exam.yaml"


def answers(folder):
    [file] = folder.glob("*-answers.yaml")
    return yaml.load(file.read_text(encoding="utf-8"), yaml.BaseLoader)["answers"]


async def test_a_quiz_from_its_rules_to_its_score(tmp_path):
    async with sitting(NOW, tmp_path) as learner:
        assert "Each hint costs 25%" in learner.screen
        assert "attempts left: 1" in await learner.type("\n1/4\n?")
        assert "3 / 4 pt" in await learner.type("3/4\n")
        assert answers(tmp_path) == {"coin": {"mu": "3/4"}}
        screen = await learner.type("\n-2/3", "<ctrl+s>", "\n\n")
        assert "Parts with no answer: 1" in screen
        assert "Your score: 4 / 6 pt" in await learner.type("y")
        assert "Time is up" not in learner.screen
        assert answers(tmp_path)["three-points"] == {"mu": "-2/3"}


async def test_the_clock_runs_on_between_runs_and_hands_in_at_zero(tmp_path):
    clock = Clock()
    async with sitting(NOW, tmp_path, clock=clock) as learner:
        assert "10:00 left" in await learner.type("\n")
    clock.now += 125
    async with sitting(NOW, tmp_path, clock=clock) as learner:
        assert "7:55 left" in await learner.type("\n3/4")
        await learner.type("<f1>")
        clock.now += 475
        await learner.until("Time is up", "Your score: 4 / 6 pt")
        await learner.type("<down>", "\n-2/3\n")
        assert answers(tmp_path) == {"coin": {"mu": "3/4"}}


async def test_an_answer_typed_ahead_of_the_rules_is_kept_but_no_letter_starts_the_clock(tmp_path):
    async with sitting(NOW, tmp_path) as learner:
        assert "Press Enter to start" in await learner.type("q")
        assert "Correct" in await learner.type("3/4\n")
    async with sitting(NOW, tmp_path) as learner:
        assert "Question 2 of 2" in learner.screen
        assert "Every question has an answer" in await learner.type("-2/3\n26/9\n\n")


async def test_time_that_ran_out_while_away_is_said_to_have(tmp_path):
    clock = Clock()
    async with sitting(NOW, tmp_path, clock=clock) as learner:
        await learner.type("\n3/4", "<ctrl+q>")
    clock.now += 3600
    async with sitting(NOW, tmp_path, clock=clock) as learner:
        assert "Time is up" in learner.screen
        assert answers(tmp_path) == {"coin": {"mu": "3/4"}}


async def test_with_feedback_at_the_end_right_and_wrong_look_the_same(tmp_path, monkeypatch):
    async def seen(answer):
        monkeypatch.setenv("MLEQUIZ_HOME", str(tmp_path / answer[0]))
        frames = []
        async with sitting(END, tmp_path / answer[0], size=WIDE) as learner:
            for strokes in (
                ("\n", answer, "\n?"),
                ("?" * 14, "<ctrl+y>", "<ctrl+g>"),
                ("<escape>",),
            ):
                await learner.type(*strokes)
                learner.app.clear_notifications()
                await learner.settle()
                frames += [
                    [(text.replace(answer[0], "#"), style) for text, style, _ in row]
                    for row in learner.segments
                ]
            return [[(t.replace("1", "#").replace("3", "#"), s) for t, s in row] for row in frames]

    assert await seen("3/4") == await seen("1/4")


async def test_a_saved_answer_is_not_replaced_unawares(tmp_path):
    async with sitting(END, tmp_path) as learner:
        assert "not saved until" in await learner.type("\n3/4\n1/")
        assert "earlier answer still counts" in await learner.type("\n")
        assert "Changes not sent" in await learner.type("1/2", "<ctrl+s>")
        await learner.type("y")
        assert answers(tmp_path) == {"coin": {"mu": "3/4"}}


async def test_a_chapters_quiz_can_be_taken_again():
    async with learning() as learner:
        screen = await learner.type("/check-up\n", "\n3/4\n", "<ctrl+s>", "y")
        assert "Your score: 4 / 6 pt" in screen
        assert "instructor" not in screen
        assert "Press Enter to start" in await learner.type("<ctrl+r>")
        assert "✓ Check-up" in await learner.type("<escape>")
