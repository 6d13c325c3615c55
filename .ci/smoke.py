"""Uses an installed mlequiz once through each kind of file that it must carry."""

import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path


def mlequiz(*arguments: str) -> str:
    command = [str(Path(sys.executable).with_name("mlequiz")), *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


assert "site-packages" in str(files("grader"))
assert files("tui").joinpath("app.tcss").is_file()
assert len(json.loads(mlequiz("list", "--json"))) >= 60
assert json.loads(mlequiz("solve", "9.2.1", "--json", "--lang", "ko"))["estimate"] == {"mu": "3/4"}

Path("class.csv").write_text("student,exercise,answer\n1,9.2.1,0.75\n2,9.2.1,1/4\n")
rows = json.loads(mlequiz("grade", "class.csv", "--format", "json", "--report", "report.html"))
assert [row["status"] for row in rows["results"]] == ["correct", "wrong"]
assert "9.2.1" in Path("report.html").read_text(encoding="utf-8")
print("The installed package works.")
