"""The built-in models, found by their file names."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from grader.models import families

if TYPE_CHECKING:
    from grader.models.base import Model


@cache
def builtin_names() -> tuple[str, ...]:
    modules = pkgutil.iter_modules(families.__path__)
    return tuple(sorted(module.name.replace("_", "-") for module in modules))


def builtin(name: str) -> "Model":
    """Imports only that model. Raises `KeyError` for a name that is not in `builtin_names`."""
    if name not in builtin_names():
        raise KeyError(name)
    model: Model = import_module(f"{families.__name__}.{name.replace('-', '_')}").MODEL
    return model
