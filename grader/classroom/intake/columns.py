"""Finds a table's header, and which of its columns answer what."""

import re
import shlex
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grader.catalog.names import NEARLY, excerpt, nearest
from grader.classroom.intake.headers import Role, dialect_of, folded, is_beside_a_question, roles_of
from grader.classroom.intake.people import HEADER_DEPTH, Identity, identities
from grader.classroom.intake.table import Table
from grader.errors import InputError, Notice
from grader.text import Message, Text

_LEAD_IN = re.compile(r"^(?:exercise|ex\.?|problem|question|(?:연습 ?)?문제)[ _:]*", re.IGNORECASE)
_BRACKETED = re.compile(r"[\[(]([^\[\]()]+)[\])]")
_FIRST_WORD = re.compile(r"(\S+?)[.:)번]?(?:\s+(.*))?", re.DOTALL)
_NOT_AN_ANSWER = re.compile(
    r"\W*(points?|pts|scores?|marks?|grade|max.*|feedback|comments?|notes?|status|점수|의견|피드백)\W*"
)
_LONGEST_ID = 100


class Target(NamedTuple):
    exercise: str
    part: str = ""

    def __str__(self) -> str:
        return f"{self.exercise}:{self.part}" if self.part else self.exercise


class ColumnRule(NamedTuple):
    """`--column START=EXERCISE`."""

    start: str
    target: str

    @classmethod
    def read(cls, option: str) -> "ColumnRule":
        # Windows's command prompt passes single quotes on.
        is_quoted = option.startswith("'") and option.endswith("'")
        start, _, target = map(str.strip, (option[1:-1] if is_quoted else option).rpartition("="))
        if not start or not target:
            raise InputError(Notice(Message("intake.columns.bad-option", option=option)))
        return cls(start, target)

    def __str__(self) -> str:
        return f"'{self.start}={self.target}'"


@dataclass(frozen=True)
class Layout:
    # The index of the header among the table's rows.
    start: int
    headers: Sequence[str]
    identities: list[Identity]
    roles: dict[Role, list[int]]
    # The answer columns of a wide table. A long table's one answer column has no target.
    answers: dict[int, Target | None]
    doubts: list[Text]


@dataclass
class Matcher:
    # The exercise, and part, that a header or a cell names.
    find: Callable[[str], Target | None]
    has_part: Callable[[Target], bool]
    ids: Sequence[str]
    rules: Sequence[ColumnRule] = ()
    student_column: str = ""
    used: set[ColumnRule] = field(default_factory=set)

    def layout(self, table: Table) -> Layout:
        """Raises `InputError` with the option to type when no row can be the header."""
        tried = []
        for start, headers in enumerate(table.rows[:HEADER_DEPTH]):
            tried.append(layout := self._read(start, headers, table.rows[start + 1 : start + 6]))
            if layout.identities and layout.answers:
                return layout
        for layout in tried if not self.student_column else ():
            if way := _first_column(layout, table):
                return replace(layout, identities=[way])
        likeliest = max(tried, key=lambda t: (bool(t.identities), sum(map(bool, t.headers)) > 1))
        messages = [*likeliest.doubts, self._advice(likeliest)]
        line = table.lines[likeliest.start]
        raise InputError(Notice(message, table.file, line) for message in messages)

    def target(self, typed: str) -> Target:
        """What a cell of a long table's exercise column names, even if nothing is called that."""
        for rule in self.rules:
            if folded(rule.start) == folded(typed):
                self.used.add(rule)
                typed = rule.target
                break
        return self.find(typed) or self.find(_LEAD_IN.sub("", typed)) or Target(typed.strip())

    def _read(self, start: int, headers: Sequence[str], below: Sequence[Sequence[str]]) -> Layout:
        roles = roles_of(headers)
        doubts: list[Text] = []
        answers: dict[int, Target | None] = {}
        if Role.EXERCISE in roles and Role.ANSWER in roles:
            answers[roles[Role.ANSWER][0]] = None
        else:
            answers.update(sorted(self._wide(headers, doubts).items()))
        others = ["" if index in answers else header for index, header in enumerate(headers)]
        ways = [
            way
            for way in identities(headers, self.student_column, below)
            if way.columns[0] not in answers
        ]
        # Beside a student number, a bare `id` is some system's own count.
        ways[1:] = [way for way in ways[1:] if way.role is not Role.BARE_ID]
        return Layout(start, headers, ways, roles_of(others), answers, doubts)

    def _wide(self, headers: Sequence[str], doubts: list[Text]) -> dict[int, Target]:
        questions = _questions(headers)
        found = {
            index: target
            for index, spellings in questions.items()
            if (target := self.find(spellings[-1]))
        }
        unclaimed = dict(questions)
        for rule in sorted(self.rules, key=lambda rule: -len(rule.start)):
            fitting = _fitting(rule, unclaimed)
            if fitting:
                self.used.add(rule)
            if len({folded(headers[index]) for index in fitting}) > 1:
                listed = listing(headers[index] for index in fitting)
                doubts.append(Message("intake.columns.ambiguous", option=str(rule), headers=listed))
            elif fitting:
                found |= dict.fromkeys(fitting, self.find(rule.target) or Target(rule.target))
                unclaimed = {index: unclaimed[index] for index in unclaimed if index not in fitting}
        mentions: dict[Target, list[int]] = {}
        for index, spellings in questions.items():
            if index not in found and (target := self._mentioned(spellings[-1])):
                mentions.setdefault(target, []).append(index)
        taken = set(found.values())
        for target, indices in mentions.items():
            if len(indices) == 1 and target not in taken:
                found[indices[0]] = target
            elif target not in taken:
                listed = listing(headers[index] for index in indices)
                doubts.append(
                    Message("intake.columns.unclear", exercise=str(target), headers=listed)
                )
        known = {index for indices in roles_of(headers).values() for index in indices}
        for index in unclaimed.keys() - found.keys() - known if found else ():
            if self._is_mistyped(name := headers[index].strip()):
                found[index] = Target(name)
        return found

    def _is_mistyped(self, header: str) -> bool:
        """Whether it is nearly an exercise's id, so that its answers are not to be passed over."""
        stem, _, last_word = re.sub(r"[\W_](?=[^\W_]+$)", " ", folded(header)).rpartition(" ")
        if " " in header or (_NOT_AN_ANSWER.fullmatch(last_word) and self.find(stem)):
            return False
        return nearest(header.partition(":")[0], self.ids, NEARLY) is not None

    def _mentioned(self, header: str) -> Target | None:
        """The exercise of a header such as `9.2.1 MLE of mu`, `Q1 [9.2.1]` or `9.2.1_mu`."""
        words = _FIRST_WORD.fullmatch(_LEAD_IN.sub("", header.strip()))
        places = [(words[1], words[2] or "")] if words else []
        places += [(name[1], header[name.end() :]) for name in _BRACKETED.finditer(header)]
        for name, rest in places:
            if (target := self.find(name)) and not _NOT_AN_ANSWER.fullmatch(folded(rest)):
                part = Target(target.exercise, rest.strip(" ()[]-–"))
                return part if not target.part and part.part and self.has_part(part) else target
        for joint in re.finditer(r"[./_-](?=[^\W\d])", header[:_LONGEST_ID]):
            if (target := self.find(header[: joint.start()])) and not target.part:
                part = Target(target.exercise, header[joint.end() :].strip())
                if not _NOT_AN_ANSWER.fullmatch(folded(part.part)) and self.has_part(part):
                    return part
        return None

    def _advice(self, layout: Layout) -> Text:
        headers, exercise = listing(layout.headers), next(iter(self.ids), "EXERCISE")
        known = {index for indices in layout.roles.values() for index in indices}
        questions = _questions(layout.headers)
        free = [names[-1] for index, names in questions.items() if index not in known]
        if not layout.identities:
            example = _quoted(free[0] if free else layout.headers[0])
            return Message("intake.columns.no-student", headers=headers, example=example)
        if Role.ANSWER in layout.roles:
            example = _quoted(f"{layout.headers[layout.roles[Role.ANSWER][0]]}={exercise}")
            return Message("intake.columns.no-exercise", headers=headers, example=example)
        numbered = (re.match(r"[^\d/]{0,12}\d\w*", header) for header in free)
        start = next((match[0] for match in numbered if match), free[-1][:20] if free else "Q1")
        example = _quoted(f"{start.strip()}={exercise}")
        return Message("intake.columns.no-answers", headers=headers, example=example)


def _first_column(layout: Layout, table: Table) -> Identity | None:
    """Whatever it is called, the one column before all the answers says whose they are."""
    known = {*layout.answers, *(index for indices in layout.roles.values() for index in indices)}
    headed = {index for index, header in enumerate(layout.headers) if header.strip()}
    if not layout.answers or 0 in known or headed - known - {0}:
        return None
    cells = filter(None, table.column(0)[layout.start + 1 :])
    is_numbered = all(re.search(r"\d", cell) for cell in cells)
    return Identity(Role.STUDENT if is_numbered else Role.NAME, (0,))


def _questions(headers: Sequence[str]) -> dict[int, tuple[str, ...]]:
    """The columns that may hold answers: each header, then the same without its system's prefix."""
    dialect = dialect_of(headers)
    questions: dict[int, tuple[str, ...]] = {}
    for index, header in enumerate(headers):
        name = header.strip()
        if name and not is_beside_a_question(name) and not re.fullmatch(dialect.not_question, name):
            prefix = re.match(dialect.question_prefix, name)
            questions[index] = (header, name[prefix.end() :]) if prefix else (header,)
    return questions


def _fitting(rule: ColumnRule, questions: dict[int, tuple[str, ...]]) -> list[int]:
    """The whole header, else its first words, else its first letters. `Q1` never fits `Q10`."""
    start = folded(rule.start)
    rests = [
        (index, name[len(start) :])
        for index, spellings in questions.items()
        for name in map(folded, spellings)
        if name.startswith(start)
    ]
    if start[-1:].isdigit() or re.search(r"\d\.$", start):
        rests = [(index, rest) for index, rest in rests if not re.match(r"\.?\d", rest)]
    rests = [(index, rest) for index, rest in rests if not _NOT_AN_ANSWER.fullmatch(rest)]
    for pattern in (r"$", r"\s|[.:)]+\s", r"\W", ""):
        if fitting := [index for index, rest in rests if re.match(pattern, rest)]:
            return fitting
    return []


def listing(headers: Iterable[str]) -> str:
    return ", ".join(f"“{excerpt(header)}”" for header in headers if header.strip())


def _quoted(argument: str) -> str:
    return shlex.quote(excerpt(argument))
