"""Fills the page templates. Every value is escaped unless the typesetter made it."""

from functools import cache, lru_cache, partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.formula.values import Q
from grader.points import points_text
from grader.questions.task import Task
from grader.text import Message, Tex, Text
from grader.typeset.html import html
from grader.typeset.plain import plain


def signature(kind: str) -> str:
    """Tells a page of this kind, which may be written again, from any other file."""
    return f'<meta name="generator" content="mlequiz {kind}">'


def render(kind: str, language: str, **values: Any) -> str:
    template = _environment(language).get_template(f"{kind}.html")
    return template.render(values, signature=Markup(signature(kind)))


@cache
def _environment(language: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    typeset = lru_cache(maxsize=4096)(partial(html, language=language))

    def say(code: str, **arguments: Text | int) -> Markup:
        return typeset(Message(code, **arguments))

    @lru_cache(maxsize=256)
    def derivation(task: Task) -> Markup:
        return Markup(render("derivation", language, problem=task.problem))

    environment.globals |= {
        "language": language,
        "say": say,
        "derivation": derivation,
    }
    environment.filters |= {
        "typeset": typeset,
        "plain": partial(plain, language=language),
        "displayed": lambda latex: typeset(Tex(latex, display=True)),
        "points": points_text,
        "worth": _worth,
        "percent": lambda share: f"{share:.0%}",
    }
    return environment


def _worth(points: Q) -> Message:
    if points == 1:
        return Message("pages.one-point")
    return Message("pages.points", points=points_text(points))
