import textwrap

import pytest
from click.testing import CliRunner

from tui.cli import cli


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in an empty working folder, and gives its relative path."""
    folder = tmp_path / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)

    def write(name, text):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path.relative_to(folder)

    return write


@pytest.fixture
def run(write):
    return lambda *arguments: CliRunner().invoke(cli, map(str, arguments), catch_exceptions=False)
