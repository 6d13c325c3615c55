import shutil

import pytest

from tests.study.support import COURSE, Clock
from tests.tui.app.learner import learning
from tui import guide


def heading(screen):
    return screen.splitlines()[0]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(guide, "RELOAD_SECONDS", 0.02)
    return shutil.copytree(COURSE, tmp_path / "course")


async def test_enter_alone_leads_through_a_first_run_and_the_next_run_resumes():
    async with learning() as learner:
        assert "Welcome" in learner.screen
        assert "probability of the data" in await learner.type("\n")
        assert "A coin of your own" in heading(await learner.type("\n3/4\n\n"))
    async with learning() as learner:
        assert "A coin of your own" in heading(learner.screen)
        assert "probability of the data" in await learner.type("<ctrl+l>")
        screen = await learner.type("<escape>", "<escape>")
        assert "1/7 solved" in screen
        assert "★ Four tosses" in screen
        assert "Continue  A coin of your own" in screen


async def test_enter_turns_a_long_lessons_pages_before_it_leaves():
    async with learning(size=(80, 16)) as learner:
        assert "Press Enter for the next" not in await learner.type("\n")
        assert "Press Enter for the next" in await learner.type("\n")
        assert "Four tosses" in heading(await learner.type("\n"))


async def test_search_arrows_and_mouse_all_reach_an_exercise():
    async with learning() as learner:
        assert "Found: 1" in await learner.type("/matrix calc")
        assert "A cloud of points" in heading(await learner.type("\n"))
        assert "Check-up" in await learner.type("<escape>", "<up>", "<up>")
        await learner.click("The normal")
        assert "Three points" in heading(await learner.click("Three points"))
        assert "Part 2 of 2" in await learner.click("○  ─")
        assert "In an exercise" in await learner.click("Help")


async def test_a_mistake_comes_back_for_review_and_shows_in_mastery():
    clock = Clock()
    async with learning("coin", clock=clock) as learner:
        await learner.type("1/4\n3/4\n")
        clock.now += 3600
        assert "Due for review: 1" in await learner.type("<escape>")
        assert "due now" in await learner.type("r")
        assert "Review" in heading(await learner.type("\n"))
        values = learner.app.screen.round.task.problem.sample.values
        screen = await learner.type(f"{sum(values)}/{len(values)}\n\n")
        assert "Nothing is due" in screen
        screen = await learner.type("<escape>", "m")
        assert "50%" in screen
        assert "Last in: Four tosses" in screen
        assert "A coin of your own" in heading(await learner.type("\n"))


async def test_a_saved_file_is_reloaded_and_its_errors_shown_in_place(folder):
    file = folder / "01-coins" / "coin.yaml"
    async with learning("coin", course=folder) as learner:
        await learner.type("2/")
        file.write_text("model: bernoulli\ndata: [1, 0, 7]\n")
        await learner.until("reloads when")
        assert learner.app.screen.bench.notices[0].line == 2
        file.write_text("id: renamed\ntitle: '[b]x[/i]'\nmodel: bernoulli\ndata: [1, 0, 1]\n")
        await learner.until("1, 0, 1", "[b]x[/i]")
        assert "Correct" in await learner.type("3\n")
        before = learner.app.screen.guide.course
        (folder / "other.yaml").write_text("model: bernoulli\ndata: [1, 0]\n")
        while learner.app.screen.guide.course is before:
            await learner.settle()
        assert "Correct" in await learner.settle()
        await learner.type("<escape>")
        (folder / "01-coins" / "new.yaml").write_text("- not an exercise\n")
        await learner.until("new.yaml")


async def test_an_exercise_that_is_removed_and_put_back_keeps_its_attempts(folder):
    file = folder / "01-coins" / "coin.yaml"
    text = file.read_bytes()
    async with learning("coin", course=folder) as learner:
        await learner.type("1/4\n")
        file.unlink()
        await learner.until("kept", "reloads when")
        file.write_bytes(text)
        await learner.until("Not right")


async def test_a_broken_file_named_on_the_command_line_ends_the_app_with_its_error(tmp_path):
    (file := tmp_path / "broken.yaml").write_text("model: bernoulli\ndata: [1, 0, 7]\n")
    async with learning("broken", course=file) as learner:
        assert [notice.line for notice in learner.app.fault.notices] == [2]
