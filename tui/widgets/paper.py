"""The scrolling half of an exercise: the problem, the parts done so far, options and hints."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content

from grader.study.view import Mark, PartView
from grader.text import Message, Text, join
from tui.look import BLANK, QUIET, Look, apart
from tui.widgets.bench import Bench
from tui.widgets.choices import option_lines
from tui.widgets.painted import Painted, Sheet

if TYPE_CHECKING:
    from grader.questions.hints import Hint

# A longer question would crowd out the problem if it stayed beside the field.
LONGEST_PINNED = 4
# The share of the paper that the data may cover, when it is held in view.
MOST_HELD = 0.4


def question_lines(look: Look, part: PartView, width: int) -> list[Content]:
    return look.lines(part.prompt, width, "bold") + look.lines(part.rule, width, QUIET)


def is_pinned(look: Look, part: PartView, width: int) -> bool:
    return not part.entry.options and len(question_lines(look, part, width)) <= LONGEST_PINNED


class Paper(Sheet):
    def __init__(self, bench: Bench, look: Callable[[], Look], pinned: Callable[[], bool]) -> None:
        super().__init__(id="paper")
        self._bench = bench
        self._look = look
        self._pinned = pinned
        self._statement = Painted(self._statement_lines)
        self._held = Painted(self._held_lines, id="held")
        self._earlier = Painted(self._earlier_lines)
        self._question = Painted(self._question_lines, id="question")
        self._newest = Painted(lambda width: self._hint_lines(slice(-1, None), width))
        self._explanation = Painted(self._explanation_lines)

    def compose(self) -> ComposeResult:
        yield self._statement
        yield self._earlier
        yield self._question
        yield Painted(lambda width: self._hint_lines(slice(-1), width))
        yield self._newest
        yield self._explanation
        yield self._held

    def show_latest(self) -> None:
        """Scroll to what matters now: the newest hint, the question, or earlier answers."""
        view, part = self._bench.view, self._bench.part
        if part and part.hints:
            self.keep_in_view(self._newest)
        elif part and (part.entry.options or self._bench.place) and not self._pinned():
            self.keep_in_view(self._question)
        elif view and any(earlier.reading for earlier in view.parts[: self._bench.place]):
            self.keep_in_view(self._earlier)
        else:
            self.keep_in_view(None)

    def show_explanation(self) -> None:
        self.keep_in_view(self._explanation)

    def show_options(self) -> None:
        self._question.repaint()
        self.keep_in_view(self._question)

    def on_sheet_moved(self) -> None:
        self._hold_data()

    def _follow(self) -> None:
        super()._follow()
        self._hold_data()

    def _overlap(self) -> int:
        return super()._overlap() + len(self._held_lines(self._statement.size.width))

    def _hold_data(self) -> None:
        """Data that would scroll out of view stays at the edge that it would leave by."""
        rows, height = len(self._held_lines(self._statement.size.width)), self.size.height
        end = self._statement.size.height - self.scroll_offset.y
        # It may cover the blank line above a hint or a question, but nothing of them.
        kept = self._kept.virtual_region if self._kept else None
        covers = bool(kept and kept.height and 0 <= kept.y - self.scroll_offset.y < rows - 1)
        above, below = end < rows and not covers, end > height
        self._held.repaint()
        self._held.display = bool(rows) and (above or below)
        self._held.styles.dock = "bottom" if below else "top"

    def _held_lines(self, width: int) -> list[Content]:
        look, given = self._look(), self._bench.view and self._bench.view.given
        texts = (join((given.known, given.data), "  "), given.data) if given else ()
        forms = ([line for line in look.lines(text, width) if line] for text in texts)
        return next((lines for lines in forms if len(lines) <= MOST_HELD * self.size.height), [])

    def _statement_lines(self, width: int) -> list[Content]:
        look, bench = self._look(), self._bench
        if bench.notices:
            errors = [look.signed(Mark.WRONG, notice.text, width) for notice in bench.notices]
            return _spaced(
                apart(*errors, look.lines(Message("app.work.will-reload"), width, QUIET))
            )
        if bench.view is None:
            return _spaced(look.lines(Message("app.loading"), width, QUIET))
        return _spaced(look.lines(bench.view.statement, width))

    def _earlier_lines(self, width: int) -> list[Content]:
        """Later parts build on these answers."""
        look, bench = self._look(), self._bench
        lines = []
        for place, part in enumerate(bench.view.parts[: bench.place] if bench.view else ()):
            if part.reading:
                said = join((Message("app.work.part", number=place + 1), answer_of(part)), ": ")
                lines += look.signed(part.mark, said, width)
                lines += [
                    line.pad_left(2) for line in look.lines(part.explanation, width - 2, QUIET)
                ]
        return _spaced(lines)

    def _question_lines(self, width: int) -> list[Content]:
        look, part = self._look(), self._bench.part
        if part is None or self._pinned():
            return []
        if not part.entry.options:
            return _spaced(question_lines(look, part, width))
        stands = part.done and part.mark is not Mark.SHOWN
        chosen = self._bench.typed or (part.reply.text if part.reply and stands else "")
        options = option_lines(look, part.entry, chosen, width)
        return _spaced(look.lines(part.prompt, width, "bold") + options)

    def _hint_lines(self, which: slice, width: int) -> list[Content]:
        part = self._bench.part
        numbered = list(enumerate(part.hints if part else (), 1))[which]
        return [line for number, hint in numbered for line in self._hint(number, hint, width)]

    def _hint(self, number: int, hint: "Hint", width: int) -> list[Content]:
        look = self._look()
        title: Text = hint.title
        if not hint.is_answer:
            # An author's own hint is titled just "Hint".
            named = None if title == Message("hints.own") else title
            title = join((Message("app.work.hint", number=number), named), ". ")
        lines = look.lines(title, width - 2, "bold $accent") + look.lines(hint.body, width - 2)
        return _spaced([look.glyph("▎ ", "$accent") + line for line in lines])

    def _explanation_lines(self, width: int) -> list[Content]:
        part = self._bench.part
        if part is None or any(hint.is_answer for hint in part.hints):
            return []
        lines = self._look().lines(part.explanation, width - 2)
        return _spaced([self._look().glyph("▎ ", "$success") + line for line in lines])


def answer_of(part: PartView) -> Text:
    return part.reading if part.mark is Mark.SHOWN else join((part.label, part.reading))


def _spaced(lines: list[Content]) -> list[Content]:
    return [BLANK, *lines] if lines else []
