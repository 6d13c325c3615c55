"""At 80 by 24 the data stays beside the field, and whatever is out of view is signed."""

import pytest

from tests.tui.app.learner import learning

STORY = "\n\n".join(f"  Paragraph {number}." for number in range(1, 21))


def long_exercise(folder, data="[1, 0, -3]"):
    file = folder / "long.yaml"
    file.write_text(f"model: normal\nknown: {{sigma2: 4}}\ndata: {data}\nprompt: |\n{STORY}\n")
    return learning("long", course=file)


async def test_the_data_and_what_is_known_stay_in_view_under_a_long_story(tmp_path):
    async with long_exercise(tmp_path) as learner:
        assert "▲" not in learner.screen
        seen = [learner.screen]
        while "▼ PgDn" in seen[-1]:
            seen.append(await learner.click("PgDn"))
        assert "▲ PgUp" in seen[-1]
        assert all(screen.count("1, 0, -3") == 1 and "σ² = 4" in screen for screen in seen)
        assert all(f"Paragraph {number}." in "".join(seen) for number in range(1, 21))


async def test_data_too_long_to_hold_leaves_the_page_to_the_problem(tmp_path):
    async with long_exercise(tmp_path, list(range(1000, 1300))) as learner:
        assert "Paragraph 7." in learner.screen
        assert "▼ PgDn" in learner.screen


@pytest.mark.parametrize("language", ["en", "ko"])
async def test_hints_never_push_the_data_out(language):
    async with learning("coin", language=language) as learner:
        for _ in learner.app.screen.round.task.parts[0].hints:
            assert "1, 0, 1, 1" in await learner.type("?")
        assert "▲ PgUp" in learner.screen


async def test_the_signs_go_when_the_page_fits_again():
    async with learning("two-coins", course=None) as learner:
        assert "Pg" not in learner.screen
        assert "▲ PgUp" in await learner.type("7\n??")
        await learner.type("<ctrl+e>", "<ctrl+u>")
        await learner.paste("1/32")
        assert "Pg" not in await learner.type("\n")
