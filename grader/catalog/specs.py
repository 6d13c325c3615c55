"""The keys of an exercise, a chapter and a quiz. Loading and the JSON Schema both use these."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator, WithJsonSchema

from grader.catalog.names import excerpt
from grader.errors import ReadError
from grader.formula.numerals import read_number
from grader.formula.values import Q
from grader.questions.spec import Amount, Keys, Name, SpecError, Wording
from grader.text import Message

_UNLIMITED = ("none", "null", "~", "unlimited", "off", "no", "false", "없음", "무제한")
_SECONDS = {
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "시간"), 3600),
    **dict.fromkeys(("", "m", "min", "mins", "minute", "minutes", "분"), 60),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds", "초"), 1),
}
_STRETCH = r"([0-9]{1,7}(?:\.[0-9]{1,3})?) ?([a-z가-힣]*)"


def _duration(text: str) -> int | None:
    """Seconds, from `30`, `30 min`, `1h30m` or `90s`. A bare number counts minutes."""
    text = text.lower()
    if text in _UNLIMITED:
        return None
    stretches = re.findall(_STRETCH, text)
    well_formed = not re.sub(_STRETCH, "", text).strip()
    has_units = all(unit in _SECONDS for _, unit in stretches)
    if well_formed and has_units and all(unit for _, unit in stretches[:-1]):
        seconds = sum((read_number(size) * _SECONDS[unit] for size, unit in stretches), Q(0))
        if seconds >= 1:
            return int(seconds.floor())
    raise SpecError(Message("catalog.quiz.duration", text=excerpt(text)))


def _attempts(text: str) -> int | None:
    if text.lower() in _UNLIMITED:
        return None
    if not re.fullmatch("0*[1-9][0-9]{0,5}", text):
        raise SpecError(Message("catalog.quiz.attempts"))
    return int(text)


def _share(text: str) -> Q:
    try:
        share = read_number(text.removesuffix("%").strip()) / (100 if text.endswith("%") else 1)
    except ReadError as error:
        raise SpecError(Message("catalog.quiz.share")) from error
    if not 0 <= share <= 1:
        raise SpecError(Message("catalog.quiz.share"))
    return share


_SCALAR = WithJsonSchema({"type": ["string", "number"]})
Duration = Annotated[int | None, PlainValidator(_duration), _SCALAR]
Attempts = Annotated[int | None, PlainValidator(_attempts), _SCALAR]
Share = Annotated[object, PlainValidator(_share), _SCALAR]
Words = Annotated[list[str], WithJsonSchema({"type": ["array", "string"]})]
Numbers = Annotated[Any, WithJsonSchema({"type": ["array", "object", "string", "number"]})]
Table = Annotated[Any, WithJsonSchema({"type": ["object", "array", "string"]})]
DrawKeys = Annotated[Any, WithJsonSchema({"type": ["object", "string", "boolean", "null"]})]


class ExerciseSpec(Keys):
    id: Name | None = Field(None, description="Default: the file's name without its suffix.")
    title: Wording = Field("", description="Text with $LaTeX$, or {en: ..., ko: ...}.")
    prompt: Wording = Field("", description="The setting, shown above the model and the data.")
    topics: Words = Field([], description="Labels by which mastery is shown.")
    model: Any = Field(None, description="A built-in model's name, or a model of your own.")
    known: Table = Field(None, description="Fixed parameters: {K: 4}, {sigma2: 1}.")
    data: Numbers = Field(None, description="Values, or rows for a multivariate model.")
    counts: Table = Field(None, description="In place of data, value to frequency.")
    data_file: Name | None = Field(None, description="In place of data, a CSV beside this file.")
    censored: Numbers = Field(None, description="Right-censored times.")
    draw: DrawKeys = Field(None, description="In place of data: {n: 8..20, mu: 0.2..0.8}.")
    parts: Any = Field(None, description="Default: one mle part for each unknown parameter.")
    guided: bool = Field(False, description="Ask for each stage of the derivation in turn.")


class ChapterSpec(Keys):
    title: Wording = Field("", description="Default: the folder's name.")
    lesson: Wording = Field("", description="Text with $LaTeX$, read before the exercises.")
    order: Words = Field([], description="Ids of exercises to list first. Default: by file name.")


class ItemSpec(Keys):
    exercise: Name | None = Field(None, description="The id of an exercise.")
    pick: int = Field(1, ge=1, description="How many of the pool each student gets.")
    pool: Words = Field([], alias="from", description="The ids of a pool of exercises.")
    points: Amount | None = Field(None, description="For each exercise. Default: its parts' sum.")


class QuizSpec(Keys):
    id: Name | None = Field(None, description="Default: the file's name without its suffix.")
    title: Wording = Field("", description="Text with $LaTeX$, or {en: ..., ko: ...}.")
    instructions: Wording = Field("", description="Shown before the first question.")
    seed: Name = Field("", description="A secret that decides each student's data and pools.")
    time_limit: Duration = Field(None, description="Minutes, or with units: 90s, 1h30m.")
    attempts: Attempts = Field(None, description="For each part. Default: unlimited.")
    hints: bool | None = Field(None, description="Default: only if hint_cost is given.")
    hint_cost: Share = Field(None, description="The share of a part's points that a hint costs.")
    feedback: Literal["now", "end"] = Field("end", description="When verdicts are shown.")
    exercises: Any = Field(description="Ids, {exercise, points} or {pick, from, points}.")
