import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tui.cli import cli

COURSE = {
    "coin": "id: 9.2.1\nmodel: bernoulli\ndata: [1, 0, 1, 1]\n",
    "die": "id: 9.2.2\nmodel: categorical\nknown: {K: 4}\ndata: [1, 4, 1, 2, 4, 2, 3, 4]\n",
    "normal-three-points": "model: normal\ndata: [1, 0, -3]\n",
    "own-coin": "model: bernoulli\ndraw: {n: 200..900}\n",
    "tenth": "id: 9.10\nparts: [{ask: value, answer: 10}]\n",
}


class Run:
    """One run of `mlequiz grade`."""

    def __init__(self, result):
        self.status, self.out, self.err = result.exit_code, result.stdout, result.stderr

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def rows(self):
        return self.json["results"]

    @property
    def totals(self):
        return {total["student"]: total for total in self.json["totals"]}

    def column(self, *names):
        picked = [tuple(row[name] for name in names) for row in self.rows]
        return [row[0] for row in picked] if len(names) == 1 else picked


class Desk:
    """An instructor's folder, with a small course in it."""

    def __init__(self, root):
        self.root = root
        for name, text in COURSE.items():
            self.write(f"course/{name}.yaml", text)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def sample(self, name):
        shutil.copy(Path(__file__).parent / "formats" / name, self.root)
        return name

    def workbook(self, name, **sheets):
        import openpyxl

        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            sheet.sheet_state = "hidden" if title == "hidden" else "visible"
            for row in rows:
                sheet.append(row)
        book.save(self.root / name)
        return name

    def read_csv(self, name):
        data = (self.root / name).read_bytes()
        assert data.startswith(b"\xef\xbb\xbf")
        return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))

    def grade(self, *arguments, form="json", stdin=None):
        options = ["--exercises", "course", *(["--format", form] if form else [])]
        runner = CliRunner(catch_exceptions=False)
        return Run(runner.invoke(cli, ["grade", *arguments, *options], input=stdin))

    def table(self, content, *arguments, name="class.csv", **options):
        return self.grade(self.write(name, content), *arguments, **options)

    def long(self, rows, *arguments, **options):
        return self.table("student,exercise,answer\n" + rows, *arguments, **options)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Desk(tmp_path)
