"""The column names of forms, learning systems and hand-made tables, as data."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple


class Role(Enum):
    NUMBER = auto()
    # A number or a name: only the table's author knows.
    STUDENT = auto()
    LOGIN = auto()
    BARE_ID = auto()
    EMAIL = auto()
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    EXERCISE = auto()
    PART = auto()
    ANSWER = auto()
    ATTEMPT = auto()
    FINISHED = auto()
    STARTED = auto()
    POINTS = auto()
    NOTE = auto()


# Within a role, an earlier name is preferred to a later one.
_NAMES = {
    Role.NUMBER: "student id, student number, student no, student num, student #, student id "
    "number, sis user id, sis id, id number, sid, matriculation number, matric no, matrikelnummer, "
    "registration number, roll number, roll no, candidate number, learner id, 학번, 학생 번호, "
    "수험 번호, 학생 id, id 번호",
    Role.STUDENT: "student, students, learner, 학생, 수강생, 학습자",
    Role.LOGIN: "sis login id, login id, user id, netid, login, username, user, 아이디, "
    "사용자 이름, 사용자명, 사용자 id",
    Role.BARE_ID: "id",
    Role.EMAIL: "email, email address, student email, mail, 이메일, 이메일 주소, 전자 메일, 메일",
    Role.NAME: "name, full name, student name, 이름, 성명, 학생 이름, 학생명",
    Role.FIRST_NAME: "first name, given name, forename",
    Role.LAST_NAME: "last name, surname, family name, 성",
    Role.EXERCISE: "exercise, exercise id, problem, problem id, question id, question, item, "
    "연습 문제, 문제, 문제 번호, 문제 id, 문항, 문항 번호",
    Role.PART: "part, part id, parameter, 소문항, 소문제, 부분, 파트, 항목, 모수",
    Role.ANSWER: "answer, student answer, submitted answer, response, student response, answers, "
    "submission, 답, 답안, 답변, 응답, 제출 답안, 정답",
    Role.ATTEMPT: "attempt, attempt number, attempt no, attempt #, try, 시도, 시도 횟수, 회차",
    Role.FINISHED: "last modified time, submitted, submitted at, submitted on, submission time, "
    "submission date, completion time, completed, timestamp, date time, time, date, "
    "마지막으로 수정한 시간, 제출 시각, 제출 시간, 제출 일시, 제출일, 완료 시간, 완료, 완료됨, "
    "종료 일시, 타임스탬프, 일시, 시각, 시간, 날짜",
    Role.STARTED: "start time, started, started on, 시작 시간, 시작 일시, 시작",
    Role.POINTS: "points, score, mark, grade, 점수",
    Role.NOTE: "note, notes, comment, comments, remark, remarks, why, 메모, 비고, 사유",
}
# A form asks in a sentence: "What is your student ID?", "학번을 입력하세요".
_ASKED = {
    Role.NUMBER: re.compile(r"student[ _-]*(id|number|no)\b|학번"),
    Role.EMAIL: re.compile(r"^(\w+ )?e-?mail( address)?( \(.*)?$|your (\w+ )?e-?mail|이메일 ?주소"),
    Role.NAME: re.compile(r"\byour (full )?name\b|^(name|이름|성명) ?\(|^(이름|성명)을"),
}
# The columns that a system adds beside each question.
_BESIDE = re.compile(
    r"\[(score|feedback|점수|의견)\]$|^(points|feedback|점수|포인트|피드백) ?[-–] |^right answer\b"
)
_PADDING = re.compile(r"[\s_\-.:*?\u200b\ufeff]+")


def folded(text: str) -> str:
    """The text without regard to case, width or runs of spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _bare(header: str) -> str:
    return _PADDING.sub("", folded(header))


_KNOWN = {
    _bare(name): (role, rank)
    for role, names in _NAMES.items()
    for rank, name in enumerate(names.split(","))
}


def is_beside_a_question(header: str) -> bool:
    return _BESIDE.search(folded(header)) is not None


def roles_of(headers: Sequence[str]) -> dict[Role, list[int]]:
    """The columns that have each role, the most fitting first."""
    ranked: list[tuple[int, int, Role]] = []
    for index, header in enumerate(headers):
        if known := _KNOWN.get(_bare(header)):
            ranked.append((known[1], index, known[0]))
        elif not is_beside_a_question(header):
            asked = (role for role, words in _ASKED.items() if words.search(folded(header)))
            if role := next(asked, None):
                ranked.append((len(_KNOWN) + len(header), index, role))
    roles: dict[Role, list[int]] = {}
    for _, index, role in sorted(ranked):
        roles.setdefault(role, []).append(index)
    return roles


class Dialect(NamedTuple):
    """What one system's export does differently."""

    # It is this system's export when each of these is a whole header.
    signature: tuple[str, ...] = ()
    # Roles whose columns mean something else here.
    misleading: tuple[Role, ...] = ()
    # Headers that are never a question's, and what stands before the question in those that are.
    not_question: str = "(?!)"
    question_prefix: str = "(?!)"
    no_answer: str = ""
    # What parts the blanks of one question, and how a typed comma is then written.
    between_blanks: str = ""
    typed_comma: str = ""


_DIALECTS = (
    # Canvas, Student Analysis. Each question's points are headed by a number.
    Dialect(
        (r"sis_id|section_id|n correct", r"\d+: .*"),
        not_question=r"[\d.]+",
        question_prefix=r"\d+: ",
        between_blanks=r"(?<!\\),",
        typed_comma="\\,",
    ),
    # Canvas, gradebook. `Student` is a name, and `ID` is Canvas's own.
    Dialect(("student", "sis user id|sis login id"), misleading=(Role.STUDENT, Role.BARE_ID)),
    # Microsoft Forms. `ID` counts the rows.
    Dialect(
        ("id", "start time|시작 시간", "completion time|완료 시간"), misleading=(Role.BARE_ID,)
    ),
    # Moodle, Responses.
    Dialect(
        (r"(response|응답|답안|답) ?\d\w*", r"state|status|상태|(grade|성적)/.*|last name|surname"),
        no_answer="-",
        between_blanks=r"(?:^|; )(?:part|파트|부분) \d+: ?",
    ),
)


def dialect_of(headers: Sequence[str]) -> Dialect:
    names = [folded(header) for header in headers]
    for dialect in _DIALECTS:
        if all(any(re.fullmatch(sign, name) for name in names) for sign in dialect.signature):
            return dialect
    return Dialect()
