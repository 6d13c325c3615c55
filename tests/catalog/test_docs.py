"""Runs the examples of the authoring guide and the reference."""

import json
import re
import shlex
from pathlib import Path

import pytest

from grader.catalog.course import find_exercise

DOCS = Path(__file__).parents[2] / "docs"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["authoring.md", "reference.md"])
def test_every_example_works(name, write, run):
    """A command prints the lines under it, in order; `...` stands for anything."""
    for language, text in BLOCK.findall(page(name)):
        if language != "console":
            heading, _, content = text.partition("\n")
            assert heading.startswith("# ")
            write(heading.removeprefix("# "), content)
            continue
        for example in text.split("$ mlequiz ")[1:]:
            command, *expected = example.splitlines()
            result = run(*shlex.split(command))
            assert result.exit_code == ("draft" in command), result.output
            lines = (".*".join(map(re.escape, line.split("..."))) for line in expected)
            pattern = r"(?s:.*)".join(f"^{line}\r?$" for line in lines)
            assert re.search(pattern, result.output.replace("\\typos", "/typos"), re.M), command
    sound = "course" if Path("draft").exists() else "."
    assert re.fullmatch(
        r"Files checked: \d+. Problems: 0. Warnings: 0.\n", run("check", sound).output
    )


def test_the_forms_of_data_in_the_reference_agree(write):
    rows = re.findall(r"^\| (Four values|Two rows).*?\|(.*)\|$", page("reference.md"), re.M)
    expected = {"Four values": (1, 0, 1, 1), "Two rows": ((1, 2), (3, 4))}
    assert len(rows) == len(expected)
    for kind, forms in rows:
        for form in re.findall("`(.*?)`", forms):
            path = write("e.yaml", f"model: categorical\ndata: {form}")
            assert find_exercise(path).sample.values == expected[kind]


def keys_in(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        yield from [schema["const"]] if "const" in schema else ()
        schema = list(schema.values())
    for inner in schema if isinstance(schema, list) else ():
        yield from keys_in(inner)


@pytest.mark.parametrize(
    ("kind", "samples"),
    [("exercise", {"wrong-line", "correct"}), ("quiz", {"from"}), ("chapter", {"lesson"})],
)
def test_the_reference_names_every_key_of_the_schema(run, kind, samples):
    schema = json.loads(run("schema", kind).stdout)
    schema["properties"].pop("model", None)
    keys = set(keys_in(schema))
    assert samples <= keys
    assert keys <= set(re.findall(r"`([\w-]+)[`:]", page("reference.md")))
