"""The fixed half of an exercise: the question, the field, how it is read, and the verdict."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from grader.errors import ReadError
from grader.study.view import Mark, PartView, Reply
from grader.text import Message, Tex, Text, join
from tui.look import BLANK, QUIET, Look, clickable, colour, hanging
from tui.widgets.bars import Key, scroll_signs
from tui.widgets.bench import Bench
from tui.widgets.fields import Field, Lines, MatrixGrid, field_for
from tui.widgets.painted import Painted
from tui.widgets.paper import answer_of, is_pinned, question_lines

EARLIER_SHOWN = 3
WIDEST_EARLIER = 16
# Its border and padding.
FRAME = 4
# The corners, rules and spaces round a title.
TITLE_FRAME = 6


class Desk(Vertical):
    def __init__(
        self,
        bench: Bench,
        look: Callable[[], Look],
        advice: Callable[[], Text],
        terms: Callable[[], Text],
        scroll_keys: Callable[[], list[Key]],
    ) -> None:
        super().__init__(id="desk", classes="panel")
        self._bench = bench
        self._look = look
        self._advice = advice
        self._terms = terms
        self._scroll_keys = scroll_keys
        self.field = Field()
        self._label = Painted(self._label_lines, id="label")
        self._reading = Painted(self._reading_lines, id="reading")
        self._verdict = Painted(self._verdict_lines, id="verdict")

    def compose(self) -> ComposeResult:
        yield Painted(self._question_lines)
        with Horizontal(id="entry"):
            yield self._label
            yield self.field
            yield Painted(lambda width: self._bracket("]⎤⎥⎦"), id="closing")
        yield self._reading
        yield self._verdict

    async def lay_out(self, part: PartView, text: str, select: bool) -> None:
        """Put up the kind of field that the part wants, holding this text."""
        wanted = field_for(part.entry)
        if not (type(wanted) is type(self.field) is Field):
            await self.field.remove()
            await self.query_one("#entry").mount(wanted, before="#closing")
            self.field = wanted
        await self.field.put(text)
        self.field.enter(select)

    def pinned(self) -> bool:
        part = self._bench.part
        return bool(part and is_pinned(self._look(), part, max(self.outer_size.width - FRAME, 20)))

    def on_field_edited(self) -> None:
        if isinstance(self.field, Lines):
            self._label.repaint()

    def repaint_reading(self) -> None:
        self._reading.repaint()
        self._verdict.repaint()

    def draw_title(self) -> None:
        """The top border runs under the paper, so it also tells what the paper has out of view."""
        look, title, keys = self._look(), self._steps(), self._scroll_keys()
        for shown in (keys, keys[-1:]):
            signs = scroll_signs(look, shown).rstrip().stylize_before(f"not bold {QUIET}")
            gap = self.outer_size.width - TITLE_FRAME - title.cell_length - signs.cell_length
            if shown and gap > 0:
                title += " " + look.glyph("─" * (gap - 1), "not bold") + signs
                break
        self.border_title = title

    def draw(self) -> None:
        look, part = self._look(), self._bench.part
        self.draw_title()
        self.border_subtitle = self._earlier(part) if part else None
        self.set_class(bool(part and part.locked), "-locked")
        if part and part.locked:
            self.screen.set_focus(None)
        if isinstance(self.field, MatrixGrid):
            for cell in self.field.cells:
                cell.placeholder = look.glyph("·").plain
        else:
            self.field.cells[0].placeholder = look.words(self._placeholder(part))

    def _placeholder(self, part: PartView | None) -> Text:
        if isinstance(self.field, Lines):
            return Message("app.work.type-lines")
        if part and part.entry.options:
            single = part.entry.kind == "choice"
            return Message("app.work.type-choice" if single else "app.work.type-choices")
        return Message("app.work.type-answer")

    def _steps(self) -> Content:
        look, bench = self._look(), self._bench
        parts = bench.view.parts if bench.view else ()
        title = look.line(Message("app.work.your-answer"))
        if len(parts) > 1:
            title = look.line(Message("app.work.part-of", number=bench.place + 1, total=len(parts)))
            signs = [look.sign(part.mark) for part in parts]
            signs = [
                clickable(Content("[") + s + "]" if n == bench.place else " " + s + " ", part=n)
                for n, s in enumerate(signs)
            ]
            title += Content(" ") + BLANK.join(signs)
        terms = look.line(self._terms(), f"not bold {QUIET}")
        return title + "  " + terms if terms else title

    def _earlier(self, part: PartView) -> Content | None:
        look = self._look()
        shown = [
            look.sign(mark) + " " + look.fit(look.line(text), WIDEST_EARLIER).rstrip()
            for text, mark in part.attempts[-EARLIER_SHOWN:]
        ]
        # A wide screen lists them all beside the desk.
        if len(shown) < 2 or self.screen.has_class("-wide"):
            return None
        return Content("  ").join(shown)

    def _question_lines(self, width: int) -> list[Content]:
        part = self._bench.part
        if part is None or not self.pinned():
            return []
        # The rule has been read by now, and a hint or a verdict needs the room.
        marked = part.mark not in (Mark.OPEN, Mark.UNREADABLE)
        if (part.hints or marked) and self.screen.has_class("-short"):
            return self._look().lines(part.prompt, width, "bold")
        return question_lines(self._look(), part, width)

    def _label_lines(self, width: int) -> list[Content]:
        look, part = self._look(), self._bench.part
        if isinstance(self.field, Lines):
            return [Content.styled(f"{number:>2} ", QUIET) for number in self.field.numbers]
        label = look.line(part.label, "bold") if part else BLANK
        lead = (label or look.glyph("›", "bold $primary")) + " "
        return _beside(lead, self._bracket("[⎡⎢⎣"))

    def _bracket(self, pieces: str) -> list[Content]:
        """One side of a matrix, from its glyph for one row, then its top, middle and bottom."""
        if not isinstance(self.field, MatrixGrid):
            return []
        single, top, middle, bottom = list(pieces)
        rows = self.field.rows
        column = single if rows == 1 else top + middle * (rows - 2) + bottom
        return [self._look().glyph(piece) + " " for piece in column]

    def _reading_lines(self, width: int) -> list[Content]:
        look, bench = self._look(), self._bench
        part, reading = bench.part, bench.reading
        if part and part.locked:
            return look.lines(
                answer_of(part) if part.reading else Message("common.status.blank"), width
            )
        reply = self._reply()
        # Its line is kept free so that the field stays put, but a short screen has none to spare.
        nothing = [] if reply and self.screen.has_class("-short") else [BLANK]
        if not reading or (reply and reply.mark is Mark.UNREADABLE and reply.text == bench.typed):
            return nothing
        if isinstance(reading, ReadError) and self.field.unfilled:
            return [look.fit(look.line(Message("app.work.next-cell"), QUIET), width)]
        if isinstance(reading, ReadError):
            return [look.fit(look.glyph("… ", QUIET) + look.line(reading.message, QUIET), width)]
        if look.words(reading) == bench.typed and part and part.entry.options:
            return nothing
        lead = look.line(Message("app.work.read-as"), QUIET) + " "
        room = width - lead.cell_length
        if isinstance(reading, Tex) and self.screen.has_class("-tall"):
            stacked = look.lines(Tex(reading.latex, display=True), room)
            if len(stacked) <= self.screen.size.height // 4:
                return _beside(lead, stacked)
        return hanging(lead, look.lines(look.words(reading), room)[:3])

    def _reply(self) -> Reply | None:
        bench = self._bench
        return bench.news[1] if bench.news else bench.part.reply if bench.part else None

    def _verdict_lines(self, width: int) -> list[Content]:
        look, bench, reply = self._look(), self._bench, self._reply()
        part = bench.part
        if part is None:
            return []
        lines: list[Content] = []
        if part.mark is Mark.SHOWN and not bench.news:
            heading = self._heading(Mark.SHOWN, Message("app.work.shown"))
            lines = [heading + "  " + look.line("" if part.locked else answer_of(part))]
        elif reply and reply.mark is Mark.RIGHT and not (bench.news or part.locked):
            # Only a verdict says "Correct", and this is the memory of one.
            lines = [
                self._heading(Mark.RIGHT, Message("app.work.solved"))
                + "  "
                + look.line(answer_of(part))
            ]
        elif reply:
            lines = self._reply_lines(reply, width)
        lines[:1] = [look.fit(line, width).rstrip() for line in lines[:1]]
        if bench.offering:
            offer = look.lines(Message("app.work.offer"), width, "$accent")
            return lines + [clickable(line, key="ctrl+y") for line in offer]
        advice = look.line(self._advice(), QUIET)
        if lines and lines[0].cell_length + advice.cell_length + 3 <= width:
            return [lines[0] + "   " + advice, *lines[1:]]
        return lines + look.lines(self._advice(), width, QUIET)

    def _reply_lines(self, reply: Reply, width: int) -> list[Content]:
        look, bench = self._look(), self._bench
        heading = self._heading(reply.mark, reply.label)
        if bench.news and bench.news[0] != bench.place:
            heading += " " + look.line(
                join(("(", Message("app.work.part", number=bench.news[0] + 1), ")"), "")
            )
        if bench.unsent and reply.column is None:
            # The field has moved on, so say what this was the verdict on.
            heading += "  " + look.fit(look.line(reply.text, QUIET), width // 3).rstrip()
        if reply.column is not None and "\n" not in reply.text:
            heading += "  " + _pointed_at(look, reply.text, reply.column, width // 2)
        return [heading, *(line.pad_left(2) for line in look.lines(reply.feedback, width - 2))]

    def _heading(self, mark: Mark, label: Text) -> Content:
        return self._look().sign(mark) + " " + self._look().line(label, f"bold {colour(mark)}")


def _pointed_at(look: Look, text: str, column: int, width: int) -> Content:
    start = max(column - width // 2, 0)
    shown = Content((text + " ")[start : start + width])
    shown = shown.stylize("reverse $warning", column - start, column - start + 1)
    return look.glyph("…" if start else "", QUIET) + shown


def _beside(lead: Content, lines: list[Content]) -> list[Content]:
    """The lead stands level with the middle line."""
    above = max(len(lines) - 1, 0) // 2
    return [line.pad_left(lead.cell_length) for line in lines[:above]] + hanging(
        lead, lines[above:]
    )
