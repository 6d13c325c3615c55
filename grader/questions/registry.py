"""Finds the kinds of question: `kinds/wrong_line.py` is `ask: wrong-line`."""

import pkgutil
from functools import cache
from importlib import import_module

from grader.questions import kinds
from grader.questions.spec import PartSpec


@cache
def asks() -> tuple[str, ...]:
    return tuple(module.name.replace("_", "-") for module in pkgutil.iter_modules(kinds.__path__))


def spec_class(ask: str) -> type[PartSpec]:
    spec: type[PartSpec] = import_module(f"{kinds.__name__}.{ask.replace('-', '_')}").Spec
    return spec


def spec_classes() -> dict[str, type[PartSpec]]:
    return {ask: spec_class(ask) for ask in asks()}
