"""Every message exists in every language, with the same slots, and is used."""

import ast
import re
from pathlib import Path

import pytest

from grader.messages import DEFAULT_LANGUAGE, FOLDER, LANGUAGES, area_templates
from grader.text import Tex, split_mathematics
from grader.typeset.checks import faults

ROOT = Path(__file__).parent.parent
AREAS = sorted({path.stem for path in FOLDER.glob("*/*.toml")})
SLOT = re.compile(r"%\{(\w+)\}")
SOURCES = [path for package in ("grader", "tui") for path in (ROOT / package).rglob("*.py")]
TREES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES}
ENGLISH = {
    f"{area}.{name}": wording
    for area in AREAS
    for name, wording in area_templates(area, DEFAULT_LANGUAGE).items()
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("area", AREAS)
def test_a_language_is_complete(area, language):
    english, other = area_templates(area, DEFAULT_LANGUAGE), area_templates(area, language)
    assert other.keys() == english.keys()
    for name, wording in other.items():
        assert set(SLOT.findall(wording)) == set(SLOT.findall(english[name])), name
        for span in split_mathematics(wording):
            assert not (isinstance(span, Tex) and faults(SLOT.sub("{x}", span.latex))), name


def test_every_message_in_the_code_exists_and_gets_its_arguments():
    for path, tree in TREES.items():
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Message":
                chosen = call.args[0]
                codes = [chosen.body, chosen.orelse] if isinstance(chosen, ast.IfExp) else [chosen]
                given = {keyword.arg for keyword in call.keywords}
                for code in (each.value for each in codes if isinstance(each, ast.Constant)):
                    assert code in ENGLISH, (path, code)
                    assert None in given or given >= set(SLOT.findall(ENGLISH[code])), (path, code)


def test_every_message_is_used():
    text = "".join(
        path.read_text(encoding="utf-8") for path in [*SOURCES, *(ROOT / "grader").rglob("*.html")]
    )
    literal = set(re.findall(r"""["']([\w.-]+)["']""", text))
    built = tuple(re.findall(r"""["'](\w+\.[\w.-]*)(?:\{|["'] ?[~+])""", text))
    assert [code for code in ENGLISH if code not in literal and not code.startswith(built)] == []
