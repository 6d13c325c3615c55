"""Why a formula would not render as its author meant."""

from grader.text import Text
from grader.typeset.latex import parse


def faults(latex: str) -> list[Text]:
    return list(parse(latex).faults)
