"""The state of an exercise on screen, which the paper and the desk both draw from."""

from dataclasses import dataclass

from grader.errors import Notice, ReadError
from grader.study.view import Mark, PartView, Reply, RoundView
from grader.text import Text


@dataclass
class Bench:
    # None while it loads.
    view: RoundView | None = None
    place: int = 0
    # Why it cannot be loaded.
    notices: tuple[Notice, ...] = ()
    typed: str = ""
    reading: Text | ReadError = ""
    # The verdict just given, and on which part.
    news: tuple[int, Reply] | None = None
    # The hints have run out, and the answer is on offer.
    offering: bool = False

    @property
    def part(self) -> PartView | None:
        return self.view.parts[self.place] if self.view else None

    @property
    def unsent(self) -> bool:
        """Whether the field holds something that has not been marked."""
        part = self.part
        # A settled part opens with an empty field, so even the same answer has been typed anew.
        if part and part.mark in (Mark.RIGHT, Mark.SHOWN) and not self.news:
            return bool(self.typed.strip())
        sent = [text for text, _ in part.attempts[-1:]] if part else []
        sent += [part.reply.text] if part and part.reply else []
        return bool(self.typed.strip()) and self.typed not in sent
