import sys
from pathlib import Path

from grader.classroom.autograder.run import run

run(Path(sys.argv[1]))
