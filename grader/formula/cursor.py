"""A parser's place among its tokens, and what to say when it meets the wrong one."""

from grader.errors import ReadError
from grader.formula.limits import MAX_NESTING, too_deep
from grader.formula.tokens import CLOSERS, WORDS, Token, spelled
from grader.text import Message

_QUOTED_LENGTH = 40


class Cursor:
    def __init__(self, tokens: list[Token], names: tuple[str, ...]) -> None:
        last = tokens[-1]
        self.tokens = [*tokens, Token("end", None, "", "", last.column + len(last.text))]
        self.names = names
        self.place = 0
        self.next = tokens[0]
        self.depth = 0

    def take(self) -> Token:
        token = self.next
        self.place += 1
        self.next = self.tokens[self.place]
        return token

    def peek(self, ahead: int) -> Token:
        return self.tokens[min(self.place + ahead, len(self.tokens) - 1)]

    def since(self, start: int, end: int | None = None) -> str:
        """The text of the tokens from `start`, up to `end` or the next token."""
        return spelled(self.tokens[start : self.place if end is None else end])

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise too_deep()

    def close(self, opener: Token) -> None:
        """Take the bracket or bar that closes this one."""
        if self.next.kind == CLOSERS.get(opener.kind, "|"):
            self.take()
        elif self.next.kind == "end" or self.next.kind in CLOSERS.values():
            message = Message("formula.never-closed", bracket=opener.text)
            raise ReadError("unreadable", message, opener.column)
        else:
            raise self.unexpected()

    def unexpected(self, wanted_operand: bool = False) -> ReadError:
        token = self.next
        text = token.text[:_QUOTED_LENGTH]
        reason = "unreadable"
        if token.kind in ("or", "±"):
            reason, message = "two-answers", Message("formula.two-answers")
        elif text.lower() in ("inf", "infinity", "oo", "nan"):
            reason, message = "undefined", Message("formula.not-finite", text=text)
        elif token.kind in WORDS and text[0].isalpha():
            reason, message = "unknown-name", unknown_name(text, self.names)
        elif token.kind == "unknown":
            message = Message("formula.unknown-character", text=_visible(text))
        elif wanted_operand and self.place:
            message = Message("formula.missing-after", text=self.tokens[self.place - 1].text)
        elif token.kind in (")", "]", "}"):
            message = Message("formula.never-opened", bracket=text)
        elif token.kind == "number":
            message = Message("formula.missing-operator", text=text)
        else:
            message = Message("formula.unexpected", text=text)
        return ReadError(reason, message, token.column)


def unknown_name(name: str, names: tuple[str, ...]) -> Message:
    if names:
        return Message("formula.unknown-name", name=name, names=", ".join(names))
    return Message("formula.number-expected", name=name)


def _visible(character: str) -> str:
    return character if character.isprintable() else f"U+{ord(character[0]):04X}"
