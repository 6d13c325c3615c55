"""The message catalogues: a folder a language, a TOML file an area."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
DEFAULT_LANGUAGE = "en"
LANGUAGES = tuple(sorted({path.parent.name for path in FOLDER.glob("*/*.toml")}))


def template(code: str, language: str) -> str:
    """The wording of `area.name`, which stands under `name` in the language's `area.toml`."""
    area, _, name = code.partition(".")
    return area_templates(area, language)[name]


@cache
def area_templates(area: str, language: str) -> dict[str, str]:
    source = (FOLDER / language / f"{area}.toml").read_text(encoding="utf-8")
    return dict(_flatten(tomllib.loads(source), ""))


def _flatten(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from _flatten(entry, f"{prefix}{name}.")
        else:
            yield prefix + name, entry
