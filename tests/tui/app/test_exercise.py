import asyncio
import threading

import pytest
from textual.worker import WorkerFailed

from grader.errors import InputError, Notice
from grader.study.ledger import Ledger
from tests.tui.app.learner import WIDE, learning
from tui.maths import calculate
from tui.widgets import cells

OFFER = "Ctrl+Y shows the answer"


def stored(learner):
    return learner.app.store.rows("SELECT part, text, status FROM attempts ORDER BY id")


async def test_wrong_then_hint_then_right_then_on():
    async with learning("coin") as learner:
        assert "1, 0, 1, 1" in learner.screen
        assert "Read as 1/4" in await learner.type("1/4")
        screen = await learner.type("\n?")
        assert "Not right" in screen
        assert "Hint 1. Solve" in screen
        assert "correct" not in screen.lower()
        assert "✓ Correct" in await learner.type("3/4\n")
        assert "Correct" not in await learner.type("9")
        assert "A coin of your own" in (await learner.type("<backspace>", "\n")).splitlines()[0]
    async with learning("coin") as learner:
        assert "Solved" in learner.screen
        assert "Correct" not in await learner.type("1/2\n")
        assert "Read as 3/4" in await learner.type("<up>")


async def test_a_solved_exercise_worked_again_is_marked_again():
    async with learning("three-points") as learner:
        await learner.type("-2/3\n26/9\n")
    async with learning("three-points") as learner:
        assert "Correct (Part 1)" in await learner.type("-2/3\n")
        screen = await learner.type("26/9\n")
        assert "Correct" in screen
        assert "Part 2 of 2" in screen
        assert len(stored(learner)) == 2


async def test_keys_typed_while_the_mathematics_loads_land_in_order():
    loading = threading.Event()
    busy = asyncio.ensure_future(calculate(loading.wait))
    async with learning("three-points", settled=False) as learner:
        learner.send("-2")
        await learner.until("-2", "Loading")
        learner.send("/3\n13/3\n?26/9\n")
        loading.set()
        await busy
        assert "✓ Correct" in await learner.settle()
        assert stored(learner) == [
            ("mu", "-2/3", "correct"),
            ("sigma2", "13/3", "wrong"),
            ("sigma2", "26/9", "correct"),
        ]


async def test_only_ctrl_y_on_the_offer_shows_the_answer():
    async with learning("coin") as learner:
        await learner.type("<ctrl+y>", "?" * 30, "\n\ny\n?")
        assert OFFER in learner.screen
        assert not any(hint.is_answer for hint in learner.app.screen.bench.part.hints)
        screen = await learner.type("<ctrl+y>")
        assert "The answer was shown" in screen
        assert learner.app.screen.bench.part.hints[-1].is_answer


@pytest.mark.parametrize("language", ["en", "ko"])
async def test_the_verdict_and_the_newest_hint_are_in_view_at_80_by_24(language):
    verdict, hint = {"en": ("Not right", "Hint"), "ko": ("오답", "힌트")}[language]
    async with learning("three-points", language=language) as learner:
        await learner.type("<tab>", "13/3\n")
        for number in range(1, len(learner.app.screen.round.task.parts[1].hints)):
            screen = await learner.type("?")
            assert verdict in screen
            assert f"{hint} {number}." in screen
            paper = learner.app.screen.paper
            assert paper.scroll_y == paper.max_scroll_y


async def test_a_later_part_can_follow_from_a_wrong_one():
    async with learning("three-points") as learner:
        screen = await learner.type("0\n", "<tab>", "10/3\n")
        assert "Follows from your earlier answer" in screen
        assert "Part 1 of 2" in await learner.type("\n")
        screen = await learner.type("-2/3\n")
        assert "Part 2 of 2" in screen


async def test_typed_text_is_never_markup_and_costs_nothing_when_unreadable():
    async with learning("coin", size=WIDE) as learner:
        screen = await learner.type("[/2, 1] [b]x\n")
        assert screen.count("[/2, 1] [b]x") >= 2
        assert "No attempt was used" in screen
        assert "\x1b" not in await learner.paste("\x1b[31m1\n2")


async def test_cr_lf_is_one_enter_and_a_pasted_file_is_refused():
    async with learning("coin") as learner:
        assert "Correct" in await learner.type("3/4\n", "<ctrl+j>")
        screen = await learner.paste("1\n" * 5000)
        assert "too long" in screen
        assert "= 3/4" in screen


async def test_a_fault_of_our_own_is_kept_for_the_command_and_prints_nothing(monkeypatch, capfd):
    monkeypatch.setattr(Ledger, "add_hint", lambda *_, **__: 1 / 0)
    with pytest.raises(WorkerFailed):
        async with learning("coin") as learner:
            learner.send("?")
            while learner.app.fault is None:
                await asyncio.sleep(0.01)
    assert isinstance(learner.app.fault, ZeroDivisionError)
    assert "Traceback" not in "".join(capfd.readouterr())


async def test_a_long_answer_scrolls_in_its_field():
    async with learning("coin") as learner:
        await learner.paste("1 + " * 40)
        assert "1 + 1 +567" in next(
            line for line in (await learner.type("567")).splitlines() if "μ̂ =" in line
        )


async def test_an_unsent_draft_survives_quitting_and_a_crash():
    async with learning("three-points") as learner:
        await learner.type("-2/", "<tab>", "26", "<ctrl+q>")
    async with learning() as learner:
        assert "= -2/" in learner.screen
        await learner.type("<tab>", "/9")
        while ("26/9",) not in learner.app.store.rows("SELECT text FROM drafts"):
            await asyncio.sleep(0.05)


async def test_a_verdict_is_not_shown_if_the_answer_could_not_be_stored(monkeypatch):
    def refuse(*_):
        raise InputError(Notice("disk full"))

    async with learning("coin") as learner:
        monkeypatch.setattr(Ledger, "add_attempt", refuse)
        screen = await learner.type("3/4\n")
        assert "disk full" in screen
        assert "= 3/4" in screen
        assert "Correct" not in screen


async def test_a_matrix_by_cells_whole_and_pasted():
    async with learning("cloud") as learner:
        assert "Correct" in await learner.type("2\n1", "<tab>", "1\n3\n")
        assert "Correct" in await learner.type("<ctrl+r>", "[[2,1],[1,3]]\n")
        assert "Not right" in await learner.type("<ctrl+r>", "none\n")
        await learner.paste("2\t1\r\n1\t3\r\n")
        assert "Correct" in await learner.type("\n")
        assert [text for _, text, _ in stored(learner)] == [
            "[[2, 1], [1, 3]]",
            "[[2,1],[1,3]]",
            "none",
            "[[2, 1], [1, 3]]",
        ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[1, 2], [3, 4]]", ["1", "2", "3", "4"]),
        ("1 -2; 3 4", ["1", "-2", "3", "4"]),
        ("[[1 2]\n [3 4]]", ["1", "2", "3", "4"]),
        ("[[1 + 1, ], [, 4]]", ["1 + 1", "", "", "4"]),
        ("1, 2, 3, 4", None),
        ("((1, 2), (3, 4))", None),
        ("1/2 [[1, 2], [3, 4]]", None),
        ("[[1, 2], [3, 4]]/2", None),
        ("2[[1, 2], [3, 4]]", None),
        ("0,5\t1\n1\t2", None),
    ],
)
def test_only_a_plain_matrix_is_spread_over_the_cells(text, expected):
    assert cells.split(text, 2, 2) == expected


async def test_a_choice_by_arrow_letter_and_click():
    async with learning("why-log") as learner:
        assert "Not right" in await learner.type("<up>", "\n")
        assert "▎ Hint 1\n" in await learner.type("?")
        assert "(●) A" in await learner.type("a")
        await learner.click("is increasing")
        screen = await learner.click("Submit")
        assert "Correct" in screen
        assert "keeps the order" in screen


async def test_a_wrong_choice_is_not_left_ticked_beside_the_shown_answer():
    async with learning("why-log") as learner:
        await learner.type("<up>", "\n???", "<ctrl+y>", "<pageup>", "<pageup>")
        assert "( ) A" in learner.screen
        assert "●" not in learner.screen


async def test_lines_of_working_are_sent_by_an_empty_one():
    async with learning("working") as learner:
        await learner.type(working := "l = -(1-mu)^2/2 - (3-mu)^2/2\n4 - 2mu = 0\nmu = 2", "\n")
        assert stored(learner) == []
        assert "Correct" in await learner.type("\n")
        assert stored(learner)[0][1] == working


async def test_lines_of_working_are_numbered_and_no_key_wipes_one():
    async with learning("working") as learner:
        screen = await learner.type("mu = 7\nmu = 8\n")
        assert "Enter on an empty line submits" in screen
        screen = await learner.type("\n0", "<down>", "0")
        assert " 1 mu = 70" in screen
        assert " 2 mu = 80" in screen
        screen = await learner.paste("\n".join(f"mu = {number}" for number in range(3, 12)))
        assert "11 mu = 11" in screen
        assert "12 mu = 12" in await learner.type("\nmu = 12")


async def test_the_plot_takes_the_place_of_the_text_and_the_explorer_keeps_the_draft():
    async with learning("coin") as learner:
        screen = await learner.type("1/4\n", "<ctrl+g>")
        assert "◆" in screen
        assert "A coin is tossed" not in screen
        assert "Hint 1" in await learner.type("?3/")
        assert "= 3/" not in await learner.type("<ctrl+x>", "<right>")
        assert "Log-likelihood" in await learner.type("L")
        assert "Log-likelihood" not in await learner.type("ㅣ")
        assert "Correct" in await learner.type("<escape>", "4\n")


async def test_new_numbers():
    def data(screen):
        return next(line for line in screen.splitlines() if "Data" in line)

    async with learning("own-coin") as learner:
        first = data(await learner.type("7\n"))
        second = await learner.type("<ctrl+r>")
        assert data(second) != first
        assert "Not right" not in second


async def test_theme_and_plain_text_are_remembered_and_language_switches():
    async with learning("three-points") as learner:
        assert (await learner.type("<f2>", "<f4>", "?")).isascii()
        assert "세 점" in await learner.type("<f3>")
    async with learning("three-points") as learner:
        assert learner.screen.isascii()
        assert learner.app.theme == "mlequiz-light"
