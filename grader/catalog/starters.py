"""The commented files that `mlequiz new` writes."""

import secrets
from pathlib import Path

from grader.catalog.course import Course, open_course
from grader.catalog.folders import is_yaml
from grader.catalog.names import excerpt, match, suggestion
from grader.catalog.yamltext import dump_scalar
from grader.errors import InputError, Notice
from grader.models.registry import builtin, builtin_names
from grader.questions.task import pose
from grader.text import Message, join, spans

QUIZ = "quiz"
_DEFAULT_MODEL = "bernoulli"
_LONGEST_QUIZ = 10
_OWN_MODELS = {
    "density": {
        "model": (
            "\n  density: theta * x^(theta - 1)\n  support: 0 < x < 1\n  parameters: [theta > 0]"
        ),
        "data": "[1/2, 1/4, 1/8]",
    },
    "probabilities": {
        "model": "\n  probabilities: [p^2, 2*p*(1 - p), (1 - p)^2]\n  parameters: [0 <= p <= 1]",
        "counts": "{1: 5, 2: 8, 3: 7}",
    },
}


def start_file(file: Path | None, kind: str | None, language: str) -> Path:
    """`kind` is a model or `QUIZ`. Without it, the file's name may say which."""
    kinds = [*builtin_names(), *_OWN_MODELS, QUIZ]
    named = file and match(file.stem if is_yaml(file) else file.name, kinds)
    typed = kind or named or _DEFAULT_MODEL
    if not (kind := match(typed, kinds)):
        unknown = Message("catalog.unknown-model", name=excerpt(typed))
        raise InputError(Notice(join((unknown, suggestion(typed, kinds[:-1])), "; ")))
    path = file or Path(kind)
    # Not `with_suffix`: the id 9.2.1 has dots of its own.
    path = path if is_yaml(path) else path.with_name(f"{path.name}.yaml")
    path.parent.mkdir(parents=True, exist_ok=True)
    text = _quiz(path, language) if kind == QUIZ else _exercise(kind, language)
    try:
        with path.open("x", encoding="utf-8") as new_file:
            new_file.write(text)
    except FileExistsError as error:
        raise InputError(Notice(Message("catalog.new.exists"), str(path))) from error
    return path


def _exercise(model: str, language: str) -> str:
    keys = _OWN_MODELS.get(model) or {"model": model, **builtin(model).example}
    lines = (f"{key}: {value}".replace(": \n", ":\n") for key, value in keys.items())
    return _file_text(Message("catalog.new.exercise", keys="\n".join(lines)), language)


def _quiz(path: Path, language: str) -> str:
    beside = open_course(path.parent)
    ids = [entry.id for entry in beside.entries[:_LONGEST_QUIZ] if _is_sound(beside, entry.id)]
    items = "\n".join(f"  - {dump_scalar(name)}" for name in ids or ("9.2.1", "9.2.2"))
    seed = dump_scalar(secrets.token_hex(12))
    return _file_text(Message("catalog.new.quiz", seed=seed, items=items), language)


def _is_sound(course: Course, exercise_id: str) -> bool:
    try:
        pose(course.load(exercise_id)).prepare()
    except InputError:
        return False
    return True


def _file_text(template: Message, language: str) -> str:
    return "".join(map(str, spans(template, language))) + "\n"
