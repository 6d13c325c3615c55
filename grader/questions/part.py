"""One question of an exercise, on one learner's data."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from grader.errors import AuthorError, KeyPath, ReadError
from grader.formula.numerals import read_number
from grader.formula.reader import is_blank
from grader.formula.values import Q, Shape
from grader.messages import LANGUAGES
from grader.models.base import Problem
from grader.questions.hints import Hint, Scope, ladder
from grader.questions.spec import PartSpec, text_of
from grader.questions.verdict import Status, Verdict
from grader.text import Message, Text, paragraphs, source

EntryKind: TypeAlias = Literal["line", "lines", "choice", "choices"]
BLANK = Verdict(Status.BLANK)
# Never add to these: a new language must not hold every stored answer for review.
_FINGERPRINTED = ("en", "ko")
_PRIVATE_KEYS = {"hints", "explanation", "tests", "mistakes", "harmless"}
_SpecT = TypeVar("_SpecT", bound=PartSpec)


@dataclass(frozen=True)
class Entry:
    """How an answer is entered. Options are (label, text) pairs."""

    kind: EntryKind = "line"
    shape: Shape = ()
    options: tuple[tuple[str, Text], ...] = ()


@dataclass(frozen=True)
class Setting:
    """A part's place in its task. `parts` is complete once the task is built."""

    id: str
    position: int
    problem: Problem | None
    parts: list["Part[Any]"]
    # Where the exercise file defines the part.
    path: KeyPath


@dataclass(frozen=True)
class WrongAnswer:
    """A known mistake as a learner would type it."""

    reason: str
    # Exactly, then as the shortest decimal that the rule in force takes.
    spellings: tuple[str, ...]
    feedback: Text


class Part(ABC, Generic[_SpecT]):
    # A handout's stand-in for an authored part.
    recorded = False

    def __init__(self, spec: _SpecT, setting: Setting) -> None:
        self.spec = spec
        self.setting = setting
        self.id = setting.id
        self.ask = spec.ask
        self.points: Q = read_number(spec.points)

    @property
    def problem(self) -> Problem:
        if self.setting.problem is None:
            raise AuthorError(Message("parts.needs-model", ask=self.ask), ("ask",))
        return self.setting.problem

    @property
    def authored(self) -> bool:
        """Whether the answer rests on one that the author wrote, so a handout cannot hold it."""
        return self.setting.problem is not None and self.setting.problem.solution.authored

    @property
    def earlier(self) -> list["Part[Any]"]:
        return self.setting.parts[: self.setting.position]

    @property
    @abstractmethod
    def question(self) -> Text:
        """The prompt when the author gives none."""

    @property
    def prompt(self) -> Text:
        return text_of(self.spec.prompt) or self.question

    @property
    @abstractmethod
    def rule(self) -> Text: ...

    @property
    def label(self) -> Text:
        return ""

    @property
    def names(self) -> tuple[str, ...]:
        """What a learner may call this part besides its id, as in `mu = 3/4`."""
        return ()

    @property
    def entry(self) -> Entry:
        return Entry()

    @property
    def estimates(self) -> tuple[str, ...]:
        """The parameters that the answer estimates."""
        return ()

    @property
    def scope(self) -> Scope:
        """The stretch of the derivation that leads to the answer."""
        return Scope()

    @property
    @abstractmethod
    def key_text(self) -> str: ...

    @property
    @abstractmethod
    def key(self) -> Text: ...

    @property
    def working(self) -> Text:
        """How the answer follows from the derivation, where that takes a further step."""
        return ""

    @property
    def explanation(self) -> Text:
        return paragraphs(self.working, text_of(self.spec.explanation))

    @property
    def further_hints(self) -> tuple[Hint, ...]:
        """Hints on that further step."""
        return ()

    @cached_property
    def hints(self) -> tuple[Hint, ...]:
        own = [Hint(Message("hints.own"), text_of(wording)) for wording in self.spec.hints]
        rungs, withheld = ladder(
            self.problem.steps if self.scope.stage else (),
            self.scope,
            [part.scope for part in self.earlier],
            [part.scope for part in self.setting.parts],
        )
        # The derivation's own line for a likelihood or a score is the answer, in a better order.
        is_shown = withheld and self.scope.worked_secret
        answer = paragraphs(*withheld, self.explanation, None if is_shown else self.key)
        if self.entry.options:
            answer = paragraphs(self.key, self.explanation)
        last = Hint(Message("hints.answer"), answer, is_answer=True)
        return (*own, *rungs, *self.further_hints, last)

    @abstractmethod
    def preview(self, text: str) -> Text:
        """How the text is read. Raises `ReadError`."""

    @abstractmethod
    def judge(self, text: str, answers: Mapping[str, str]) -> Verdict:
        """The verdict on text that is not blank. Raises `ReadError`."""

    def mark(self, text: str, answers: Mapping[str, str]) -> Verdict:
        if is_blank(text):
            return BLANK
        try:
            return self.judge(text, answers)
        except ReadError as error:
            return unreadable(error)

    def prepare(self) -> None:
        """Work out what marking needs, so that an author's error is raised now."""
        _ = self.key_text

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        return iter(())

    @property
    def substance(self) -> list[Any]:
        """What is asked, for the fingerprint: never the key, so that a key can be mended."""
        asked = self.spec.model_dump(include={"of", "at", "variables"}, exclude_defaults=True)
        if not self.authored:
            return [self.id, self.ask, asked]
        options = [
            {language: source(text, language) for language in _FINGERPRINTED}
            for _, text in self.entry.options
        ]
        return [self.id, self.ask, asked, fingerprinted(self.spec.prompt), options]

    def public_spec(self) -> dict[str, Any]:
        """The part for a handout, which holds nothing that the author expects."""
        if not self.authored:
            keys = self.spec.model_dump(exclude=_PRIVATE_KEYS, exclude_defaults=True)
            return {**_as_text(keys), "ask": self.ask, "id": self.id}
        keys = {
            "ask": "recorded",
            "id": self.id,
            "points": self.spec.points,
            "prompt": in_every_language(self.prompt),
            "rule": in_every_language(self.rule),
            "entry": self.entry.kind,
            "shape": [str(size) for size in self.entry.shape],
            "options": {label: in_every_language(text) for label, text in self.entry.options},
        }
        return {key: value for key, value in keys.items() if value}


def unreadable(error: ReadError) -> Verdict:
    return Verdict(Status.INVALID, reason=error.reason, feedback=error.message, column=error.column)


def fingerprinted(wording: object) -> object:
    """An author's text without its later translations."""
    if not isinstance(wording, Mapping):
        return wording
    return {key: text for key, text in wording.items() if key in _FINGERPRINTED} or wording


def in_every_language(text: Text) -> dict[str, str]:
    return {language: source(text, language) for language in LANGUAGES}


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_text(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return [_as_text(entry) for entry in value]
    return str(value).lower() if isinstance(value, bool) else str(value)
