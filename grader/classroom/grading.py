"""Grades a class: reads its files, settles who answered what, and marks it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, TypeAlias, TypeVar

from grader.catalog.submission import Unread
from grader.classroom.intake.answers import submission_batch, table_batch
from grader.classroom.intake.batch import Batch
from grader.classroom.intake.columns import ColumnRule, Matcher
from grader.classroom.intake.sources import Sources
from grader.classroom.intake.table import Table
from grader.classroom.marking import Marking
from grader.classroom.overrides import read_overrides
from grader.classroom.register import Register
from grader.classroom.results import Results
from grader.classroom.roster import read_roster
from grader.classroom.syllabus import Syllabus
from grader.errors import InputError, Notice
from grader.text import Message, Text

# Told the stage, how much of it is done and, if that is known, how much there is.
Progress: TypeAlias = Callable[[Text, int, int | None], None]
_Item = TypeVar("_Item")
_BETWEEN_REPORTS = 250


def grade_class(
    sources: Sequence[Path | BinaryIO],
    exercises: Path | None = None,
    quiz: Path | None = None,
    roster: Path | None = None,
    overrides: Path | None = None,
    columns: Sequence[str] = (),
    student_column: str = "",
    progress: Progress = lambda stage, done, total: None,
) -> Results:
    """Raises `InputError`, with every notice, only if nothing at all can be graded."""
    notices: list[Notice] = []
    remarks: list[Notice] = []
    rules = [ColumnRule.read(option) for option in columns]
    syllabus = Syllabus(exercises, quiz, notices)
    class_list = read_roster(roster) if roster else None
    notices += class_list.notices if class_list else ()
    decisions = read_overrides(overrides) if overrides else []

    own_files = [path for path in (quiz, roster, overrides) if path]
    own_files += syllabus.files()
    walk = Sources(notices, {path.resolve() for path in own_files})
    matcher = Matcher(syllabus.find, syllabus.has_part, syllabus.ids, rules, student_column)
    batches = []
    for batch in _batches(sources, walk, matcher, remarks):
        batches.append(batch)
        progress(Message("grading.stage.reading"), len(batches), None)
    unused = (rule for rule in rules if rule not in matcher.used)
    notices += [Notice(Message("intake.columns.unused", option=str(rule))) for rule in unused]

    register = Register(class_list, notices)
    register.learn_emails(batches)
    syllabus.adopt_quiz(batches)
    marking = Marking(syllabus, register, notices)
    owners = [register.owners(batch) for batch in batches]
    done, total = 0, sum(len(batch.texts) for batch in batches)
    for batch, students in zip(batches, owners, strict=True):
        stage = Message("grading.stage.setting")
        marking.file(batch, _reported(batch.answers(students), progress, stage, done, total))
        done += len(batch.texts)
    uploads = {batch.upload.name: own for batch, own in zip(batches, owners, strict=True)}
    for student in _partly_unread(notices, register, uploads):
        marking.leave_open(student)
    marking.settle()
    if not marking.chosen:
        raise InputError([*remarks, *notices, Notice(Message("grading.nothing"))])
    for decision in decisions:
        marking.override(decision)
    if decisions:
        # An override may be all that a student has.
        marking.fill_papers()
    stage, total = Message("grading.stage.marking"), len(marking.chosen)
    rows = list(marking.rows(_reported(marking.chosen.items(), progress, stage, 0, total)))

    notices += register.near_twins()
    if class_list:
        present = {row.student for row in rows} | {*marking.strays, *marking.unmarkable}
        notices += class_list.absences(present)
    return Results(
        rows,
        register.students,
        notices,
        remarks,
        syllabus.quiz.title if syllabus.quiz else "",
        marking.paper_points,
        marking.unmarkable,
        marking.strays,
        class_list,
        [*walk.inputs, *own_files],
    )


def _batches(
    sources: Sequence[Path | BinaryIO], walk: Sources, matcher: Matcher, remarks: list[Notice]
) -> Iterator[Batch]:
    notices = walk.notices
    for found, upload in chain.from_iterable(map(walk.read, dict.fromkeys(sources))):
        notices += found.notices
        try:
            if not isinstance(found, Table):
                batch = submission_batch(found, upload, matcher)
                if found.student == upload.name:
                    message = Message("intake.unsigned", student=upload.name)
                    notices.append(Notice(message, upload.file))
            elif found.rows:
                batch = table_batch(found, matcher, notices, remarks)
            else:
                continue
        except InputError as error:
            notices += error.notices
            continue
        batch.upload = upload
        if upload.late:
            notices.append(
                Notice(Message("intake.late", student=batch.signs[0][1][0]), upload.file)
            )
        yield batch


def _partly_unread(
    notices: Sequence[Notice], register: Register, uploads: Mapping[str, Sequence[str]]
) -> set[str]:
    """`uploads` gives, by an uploader's name, the students of a file of theirs that was read."""
    signs = {sign for each in notices if isinstance(each, Unread) for sign in each.signs if sign}
    return {id for sign in signs for id in (register.find(sign), *uploads.get(sign, ())) if id}


def _reported(
    items: Iterable[_Item], progress: Progress, stage: Text, done: int, total: int
) -> Iterator[_Item]:
    def runs(done: int) -> Iterator[list[_Item]]:
        remaining = iter(items)
        while run := list(islice(remaining, _BETWEEN_REPORTS)):
            progress(stage, done, total)
            done += len(run)
            yield run

    return chain.from_iterable(runs(done))
