"""What a learner does with a round, in practice and in a quiz alike."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from textual.binding import BindingType

from grader.errors import ReadError
from grader.study.view import Mark
from grader.text import Message, Text
from tui.maths import calculate
from tui.screens.base import ENTER, keys
from tui.screens.bench import BenchScreen
from tui.widgets import choices
from tui.widgets.bars import Key

if TYPE_CHECKING:
    from tui.plots.explorer import ExplorerScreen


class WorkScreen(BenchScreen):
    BINDINGS: ClassVar[list[BindingType]] = keys(
        (ENTER, "submit"),
        ("question_mark,fullwidth_question_mark", "hint"),
        ("ctrl+y", "reveal"),
        ("tab", "tab(1)"),
        ("shift+tab", "tab(-1)"),
        ("up", "climb(-1)"),
        ("down", "climb(1)"),
        ("pageup", "page(-1)"),
        ("pagedown", "page(1)"),
        ("ctrl+n", "beside(1)"),
        ("ctrl+p", "beside(-1)"),
        ("ctrl+g", "plot"),
        ("ctrl+x", "explore"),
        ("escape", "back"),
    )

    def onward(self) -> Text:
        """What Enter does once every part is done."""
        raise NotImplementedError

    def own_keys(self) -> list[Key]:
        """Offered after those that answering needs."""
        raise NotImplementedError

    def hint_label(self) -> Text:
        return Message("app.key.hint")

    async def go_on(self) -> None:
        raise NotImplementedError

    async def go_back(self) -> None:
        raise NotImplementedError

    def advice(self) -> Text:
        bench = self.bench
        view, part = bench.view, bench.part
        if view is None or part is None:
            return ""
        if bench.unsent:
            return Message("app.next.resend") if part.mark is Mark.SAVED else ""
        if bench.news and bench.news[1].mark is Mark.UNREADABLE and part.mark is Mark.SAVED:
            return Message("app.next.earlier-counts")
        if view.done:
            return self.onward()
        if part.done:
            return Message("app.next.part")
        if bench.news and bench.news[0] != bench.place:
            return ""
        reply = bench.news[1] if bench.news else part.reply
        if reply and reply.mark is Mark.UNREADABLE:
            return Message("app.next.retype")
        if reply:
            return Message("app.next.retry-or-hint" if part.takes_hints else "app.next.retry")
        return ""

    def offered(self) -> list[Key]:
        view, part = self.bench.view, self.bench.part
        if self.bench.notices:
            return self.own_keys()
        going_on = part and part.done and not self.bench.unsent
        found = [Key("enter", Message("app.key.continue" if going_on else "app.key.submit"))]
        if self.bench.offering:
            found.append(Key("ctrl+y", Message("app.key.reveal")))
        elif part is None or part.takes_hints:
            found.append(Key("question_mark", self.hint_label()))
        if view and len(view.parts) > 1:
            found.append(Key("tab", Message("app.key.part")))
        return found + self.own_keys()

    def picture_keys(self) -> list[Key]:
        explore = Key("ctrl+x", Message("app.key.explore"))
        if not self.has_class("-plot"):
            return []
        if self.has_class("-wide"):
            return [explore]
        if self.has_class("-plotting"):
            return [Key("ctrl+g", Message("app.work.problem")), explore]
        return [Key("ctrl+g", Message("app.key.plot"))]

    async def action_submit(self) -> None:
        opened, bench = await self.ready(), self.bench
        if not (opened and bench.view and bench.part):
            return
        part, text = bench.part, self.desk.field.text
        bench.typed = text
        if part.locked or not text.strip() or (part.done and not bench.unsent):
            if part.done:
                await self._move_on()
            return
        readable = not isinstance(await calculate(opened.preview, part.id, text), ReadError)
        if await self.desk.field.carry_on(readable):
            return
        reply = await calculate(opened.submit, part.id, text)
        bench.view = await calculate(opened.view)
        bench.news, bench.offering = (bench.place, reply) if reply else None, False
        following = bench.view.next_open(bench.place)
        # A verdict that wants reading stays where it is.
        passing = reply and reply.mark in (Mark.RIGHT, Mark.SAVED) and not part.done
        # One who works a solved exercise again is taken through its parts as before.
        if reply and reply.mark is part.mark is Mark.RIGHT and part.id != bench.view.parts[-1].id:
            passing, following = True, bench.place + 1
        if passing and following is not None:
            await self.show_part(following)
            return
        if bench.part.explanation:
            self.paper.show_explanation()
        self.desk.field.enter(select=True)
        self.draw()

    async def action_hint(self) -> None:
        opened, bench = await self.ready(), self.bench
        if not (opened and bench.part):
            return
        if not bench.part.takes_hints:
            self.study.say(Message("app.work.no-hints"))
        elif not await calculate(opened.hint, bench.part.id):
            bench.offering = await calculate(opened.can_reveal, bench.part.id)
            if not bench.offering:
                self.study.say(Message("app.work.no-more-hints"))
        await self._show_hints()

    async def action_reveal(self) -> None:
        """Only while it is on offer, and by a key that neither hints nor answers use."""
        bench = self.bench
        if self.round and bench.part and bench.offering:
            await calculate(self.round.reveal, bench.part.id)
            bench.offering, bench.news = False, None
            bench.typed, bench.reading = "", ""
            await self._pick("")
            await self._show_hints()

    async def action_tab(self, by: int) -> None:
        if await self.ready() and self.bench.view and not self.desk.field.step(by):
            await self._turn_to((self.bench.place + by) % len(self.bench.view.parts))

    async def action_climb(self, by: int) -> None:
        """Up and down move in a grid, pick an option, or bring back an earlier attempt."""
        await self.ready()
        part, field = self.bench.part, self.desk.field
        if part is None or (not part.locked and await field.climb(by)):
            return
        earlier = list(dict.fromkeys(text for text, _ in part.attempts))
        if part.entry.kind == "choice" and not part.locked:
            await self._pick(choices.stepped(part.entry, field.text, by))
        elif part.locked or not earlier or (self.bench.unsent and field.text not in earlier):
            # Recalling would take away what has been typed and not sent.
            self.paper.scroll_by(by)
        else:
            place = (earlier.index(field.text) if field.text in earlier else len(earlier)) + by
            await field.put(earlier[max(place, 0)] if place < len(earlier) else "")

    def action_page(self, pages: int) -> None:
        self.paper.turn_page(pages)

    async def action_plot(self) -> None:
        if await self.plottable():
            self.toggle_class("-plotting")
            self.draw()

    async def action_explore(self) -> None:
        view = self.bench.view if await self.plottable() else None
        if self.round and view and view.picture:
            explorer = await calculate(_explorer_class)
            await self.app.push_screen(explorer(self.round.task, view.picture.solved))

    async def action_back(self) -> None:
        if self.has_class("-plotting"):
            await self.action_plot()
        else:
            await self.go_back()

    async def clicked(self, meaning: Mapping[str, Any]) -> None:
        part = self.bench.part
        if "part" in meaning:
            await self._turn_to(meaning["part"])
        elif "option" in meaning and part and not part.locked:
            await self._pick(choices.toggled(part.entry, self.desk.field.text, meaning["option"]))

    async def _pick(self, text: str) -> None:
        await self.desk.field.put(text)
        self.desk.field.enter(select=True)

    async def _show_hints(self) -> None:
        assert self.round is not None
        self.bench.view = await calculate(self.round.view)
        self.remove_class("-plotting")
        self.paper.show_latest()
        self.draw()

    async def _move_on(self) -> None:
        assert self.bench.view is not None
        following = self.bench.view.next_open(self.bench.place)
        await (self.go_on() if following is None else self._turn_to(following))

    async def _turn_to(self, place: int) -> None:
        if self.round and place != self.bench.place:
            await self.keep_draft()
            self.bench.view, self.bench.news = await calculate(self.round.view), None
            await self.show_part(place)


def _explorer_class() -> type["ExplorerScreen"]:
    from tui.plots.explorer import ExplorerScreen

    return ExplorerScreen
