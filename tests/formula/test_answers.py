"""Tables of typed answers, each with the status that it must get."""

import csv
import tomllib
from pathlib import Path

import pytest

from grader.formula.numerals import read_number
from tests.formula.marking import status

HERE = Path(__file__).parent
STATUSES = ("correct", "partial", "wrong", "invalid", "blank", "review")


def listed_answers():
    with (HERE / "answers.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            yield row["key"], row["answer"], row["status"], {"variables": row["variables"]}


def grouped_answers(name):
    for case in tomllib.loads((HERE / name).read_text(encoding="utf-8"))["case"]:
        settings = {"variables": case.get("variables", ""), **case.get("rule", {})}
        settings["labels"] = tuple(case.get("labels", ()))
        constant = case.get("up_to_constant", False)
        settings["up_to_constant"] = tuple(constant) if isinstance(constant, list) else constant
        if "tolerance" in settings:
            settings["tolerance"] = read_number(settings["tolerance"])
        for expected in STATUSES:
            for answer in case.get(expected, ()):
                yield case["key"], answer, expected, settings


CASES = [*listed_answers(), *grouped_answers("numbers.toml"), *grouped_answers("formulas.toml")]


@pytest.mark.parametrize(("key", "answer", "expected", "settings"), CASES)
def test_an_answer_gets_its_status(key, answer, expected, settings):
    assert status(key, answer, **settings) == expected
