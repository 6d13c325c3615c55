"""Every example in docs/answers.md has the status that the page gives it."""

import re
from pathlib import Path

import pytest

from grader.formula.numerals import read_number
from tests.formula.marking import status

PAGE = Path(__file__).parents[2] / "docs" / "answers.md"
SETTINGS = {"digits": int, "decimals": int, "tolerance": read_number, "exact": bool}


def examples():
    for table in re.findall(r"(?m)^\| Key .*\n(?:\|.*\n)+", PAGE.read_text(encoding="utf-8")):
        header, _, *rows = (re.split(r" *\| *", line)[1:-1] for line in table.splitlines())
        for cells in rows:
            row = dict(zip(header, cells, strict=True))
            settings = {"variables": row.get("Variables", "").strip("`")}
            if "Asked" in row:
                settings["labels"] = (row["Asked"].strip("`"),)
            if "Rule" in row:
                name, value = row["Rule"].strip("`").split(": ")
                settings[name] = SETTINGS[name](value)
            for answer in re.findall("`(.+?)`", row["Answers"]):
                yield row["Key"].strip("`"), answer, settings, row["Status"]


def test_the_page_has_examples():
    assert len(list(examples())) > 80


@pytest.mark.parametrize(("key", "answer", "settings", "expected"), list(examples()))
def test_an_example_has_its_status(key, answer, settings, expected):
    assert status(key, answer, **settings) == expected
