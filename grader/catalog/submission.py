"""The submission file, which the app writes and a learner can also type."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from grader.catalog.names import excerpt, fold
from grader.catalog.yamlnodes import Node
from grader.catalog.yamltext import Document, child, dump_yaml, scan_yaml
from grader.errors import InputError, Notice
from grader.text import Message

FORMAT = 1

_SPELLINGS = {
    "student": ("student", "studentid", "studentnumber", "학번", "학생"),
    "answers": ("answers", "answer", "답안", "답"),
    "format": ("format",),
    "quiz": ("quiz",),
    "submitted": ("submitted",),
    "problems": ("problems",),
}
_KEYS = {spelling: key for key, spellings in _SPELLINGS.items() for spelling in spellings}
# Exercise ids have digits or hyphens, and the likes of `name` and `score` have none.
_LIKE_AN_ID = re.compile(r"[\d-]")
_TIGHT_ENTRY = re.compile(r"([^\s:=]+(?::[^\W\d][\w-]*(?=:))?)\s*[:=：]\s*(.*)")
_COUNT = re.compile(r"[0-9]{1,6}")


@dataclass(frozen=True, slots=True)
class Unread(Notice):
    """Says that something was not read which may hold answers, so that no total hides the gap."""

    # The ids, emails or names of those whose answers they would be.
    signs: tuple[str, ...] = ()


@dataclass(frozen=True)
class ProblemRecord:
    """Which problem was answered, and with what help."""

    seed: str = ""
    fingerprint: str = ""
    # The number of hints used, by part.
    hints: Mapping[str, int] = field(default_factory=dict)
    # The parts whose answer was shown.
    revealed: tuple[str, ...] = ()
    # Practice work whose data was drawn before the learner gave an id.
    anonymous: bool = False


@dataclass(frozen=True)
class Submission:
    student: str
    # By exercise id: the text for the whole exercise, or a text for each part.
    answers: Mapping[str, str | Mapping[str, str]]
    quiz: str = ""
    submitted: str = ""
    problems: Mapping[str, ProblemRecord] = field(default_factory=dict)
    # By (exercise id, part id). The part id "" gives the exercise's own line.
    lines: Mapping[tuple[str, str], int] = field(default_factory=dict, compare=False)
    # Repeated answers, of which the last counts, and lines that were not understood.
    notices: tuple[Notice, ...] = field(default=(), compare=False)
    # The file's other keys. Only the course can tell `name` from an answer that lost its indent.
    aside: Mapping[str, str | Mapping[str, str]] = field(default_factory=dict, compare=False)

    def with_aside(self, is_exercise: Callable[[str], object]) -> "Submission":
        found = {key: text for key, text in self.aside.items() if is_exercise(key)}
        return replace(self, answers=found | dict(self.answers))

    def line_of(self, exercise: str, part: str = "") -> int | None:
        return self.lines.get((exercise, part)) or self.lines.get((exercise, ""))


def submission_text(submission: Submission) -> str:
    problems = {exercise: _filled(vars(record)) for exercise, record in submission.problems.items()}
    return dump_yaml(
        {"format": FORMAT, "student": submission.student}
        | _filled({"quiz": submission.quiz, "submitted": submission.submitted})
        | {"answers": submission.answers}
        | _filled({"problems": problems})
    )


def _filled(entries: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value}


def read_submission(text: str, file: str, student: str = "") -> Submission:
    """`student` stands in when the file names none, as when an LMS has named the file."""
    document = scan_yaml(text, file)
    entries = document.root.value if isinstance(document.root.value, dict) else {}
    fields = {_KEYS[fold(key)]: node for key, node in entries.items() if fold(key) in _KEYS}
    texts = {
        key: _text(document, fields[key]).strip() if key in fields else ""
        for key in ("format", "student", "quiz", "submitted")
    }
    if texts["format"] not in ("", str(FORMAT)):
        message = Message("catalog.newer-format", format=excerpt(texts["format"]))
        raise InputError(Notice(message, file, fields["format"].line))
    if "answers" not in fields:
        raise InputError(Notice(Message("catalog.submission.no-answers"), file, 1))
    if not (student := texts["student"] or student):
        raise InputError(Notice(Message("catalog.submission.no-student"), file, 1))

    names = fields["student"].history() if "student" in fields else []
    if len({document.raw(name) for name in names}) > 1:
        message = Message("catalog.repeated-key", key="student", line=names[0].line)
        raise InputError(Notice(message, file, names[-1].line))

    sheet, aside = _Sheet(document, student), _Sheet(document, student)
    for node in fields["answers"].history():
        sheet.read(node)
    for key, node in entries.items():
        # An answer whose indentation was forgotten is an answer still.
        below = node.line > fields["answers"].line and fold(key) not in _KEYS
        if below and (_LIKE_AN_ID.search(key) or not fields["answers"].value):
            sheet.add(key, node)
        elif fold(key) not in _KEYS:
            aside.add(key, node)
    start = fields["answers"].history()[0].line
    lost = {line for line in document.strays if line > start}
    doubts = [
        Unread(doubt.message, file, doubt.line, (student,)) if doubt.line in lost else doubt
        for doubt in document.doubts
    ]
    return Submission(
        student,
        sheet.answers,
        texts["quiz"],
        texts["submitted"],
        {key: _record(document, node) for key, node in _entries(fields.get("problems")).items()},
        aside.lines | sheet.lines,
        (*doubts, *sheet.notices),
        aside.answers,
    )


@dataclass
class _Sheet:
    document: Document
    student: str
    answers: dict[str, str | Mapping[str, str]] = field(default_factory=dict)
    lines: dict[tuple[str, str], int] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    def read(self, node: Node) -> None:
        if (named := child(node, "exercise")) and (answer := child(node, "answer")):
            part = child(node, "part")
            names = (self.document.raw(name) for name in (named, part) if name)
            self.add(":".join(filter(None, names)), answer)
        elif isinstance(node.value, dict):
            for exercise, answer in node.value.items():
                self.add(exercise, answer)
        elif isinstance(node.value, list):
            for item in node.value:
                self.read(item)
        elif _text(self.document, node):
            self._read_lines(node)

    def _read_lines(self, node: Node) -> None:
        """With no space after its colons, YAML takes a run of `9.2.1:3/4` lines for one text."""
        first = self.document.text.count("\n", 0, node.start) + 1
        typed = self.document.text[node.start : node.end].split("\n")
        for line, content in enumerate(map(str.strip, typed), first):
            if entry := _TIGHT_ENTRY.fullmatch(content):
                self.add(entry[1], Node(entry[2], line, 0, 0))
            elif content:
                message = Message("catalog.submission.not-an-answer", text=excerpt(content))
                self.notices.append(Unread(message, self.document.file, line, (self.student,)))

    def add(self, exercise: str, node: Node) -> None:
        if exercise in self.answers:
            first = self.lines[exercise, ""]
            message = Message("catalog.repeated-key", key=excerpt(exercise), line=first)
            self.notices.append(Notice(message, self.document.file, node.line))
        self.lines[exercise, ""] = node.line
        for given in node.history():
            parts, before = _parts(given), self.answers.get(exercise)
            if parts is None:
                # A blank is no answer, so it never wipes out an earlier one.
                self.answers[exercise] = _text(self.document, given) or before or ""
                continue
            texts = dict(before) if isinstance(before, dict) else {}
            for part, item in parts.items():
                for typed in item.history():
                    texts[part] = _text(self.document, typed) or texts.get(part, "")
            self.answers[exercise] = texts
            self.lines |= {(exercise, part): item.line for part, item in parts.items()}


def _parts(node: Node) -> dict[str, Node] | None:
    """`{mu: 1, sigma2: 2}`, or the same as a list with a dash before each part."""
    if isinstance(node.value, dict):
        return node.value
    items = node.value if isinstance(node.value, list) else []
    if items and all(isinstance(item.value, dict) for item in items):
        return {part: answer for item in items for part, answer in _entries(item).items()}
    return None


def _text(document: Document, node: Node) -> str:
    if not node.style and node.value in ("~", "null"):
        return ""
    if isinstance(node.value, list) and not node.style:
        items = [document.raw(item) for item in node.value]
        # Equations with a dash before each are lines of working, not the entries of a vector.
        if any("=" in item for item in items):
            return "\n".join(items)
    return document.raw_lines(node)


def _entries(node: Node | None) -> dict[str, Node]:
    return node.value if node and isinstance(node.value, dict) else {}


def _record(document: Document, node: Node) -> ProblemRecord:
    seed, fingerprint, revealed = (child(node, key) for key in ("seed", "fingerprint", "revealed"))
    hints = {part: document.raw(used) for part, used in _entries(child(node, "hints")).items()}
    shown = (
        [] if not revealed else revealed.value if isinstance(revealed.value, list) else [revealed]
    )
    return ProblemRecord(
        document.raw(seed) if seed else "",
        document.raw(fingerprint) if fingerprint else "",
        {part: int(used) for part, used in hints.items() if _COUNT.fullmatch(used)},
        tuple(filter(None, map(document.raw, shown))),
        "anonymous" in _entries(node) and _entries(node)["anonymous"].value == "true",
    )
