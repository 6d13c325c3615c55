"""Commas and spaces inside numbers: `0,75`, `1,234.5`, `1 000`. Every column keeps its place."""

import re

from grader.formula.functions import FUNCTIONS
from grader.formula.numerals import ambiguous

_SPACED_THOUSANDS = re.compile(r"(?<![\w.,^])[1-9][0-9]{0,2}(?:[ '][0-9]{3})++(?![0-9]|/[0-9])")
_PIECES = re.compile(
    r"(?P<word>[A-Za-z]++ ?)?(?P<open>[(\[<])|(?P<close>[)\]>])|[A-Za-z]++"
    r"|(?P<number>[0-9_]++(?:[.,][0-9]++)*+)"
)
_PAIR = re.compile(r" ?-?[0-9/]+,[0-9/]+ ?[)\]>]")
_DECIMAL_COMMA = re.compile(r"(?:[0-9_]+|[1-9][0-9]{0,2}(?:\.[0-9]{3})+),[0-9]+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_TAKE_SEVERAL = {name.lower() for name, each in FUNCTIONS.items() if each.most > 1} | {"c", "diag"}


def group_thousands(text: str) -> str:
    """`1 000` and `1'000` as `1_000`."""
    if " " not in text and "'" not in text:
        return text
    return _SPACED_THOUSANDS.sub(lambda match: re.sub("[ ']", "_", match[0]), text)


def _numbers_with_commas(text: str) -> list[re.Match[str]]:
    """Those whose commas do not plainly part arguments, a pair or two fractions."""
    openers: list[re.Match[str]] = []
    found = []
    for match in _PIECES.finditer(text):
        if match["open"]:
            openers.append(match)
        elif match["close"]:
            del openers[-1:]
        elif "," in (match["number"] or "") and not _is_list(text, match, openers[-1:]):
            found.append(match)
    return found


def _is_list(text: str, number: re.Match[str], openers: list[re.Match[str]]) -> bool:
    before, after = text[number.start() - 1 : number.start()], text[number.end() : number.end() + 1]
    if before == after == "/":
        return True
    if not openers:
        return False
    if word := openers[0]["word"]:
        return word.strip().lower() in _TAKE_SEVERAL
    return not number[0].startswith("0,") and bool(_PAIR.match(text, openers[0].end()))


def join_commas(text: str) -> str:
    """The text with each comma between digits as a decimal point or a thousands separator."""
    numbers = _numbers_with_commas(text)
    readings = [
        (bool(_DECIMAL_COMMA.fullmatch(number[0])), bool(_THOUSANDS.fullmatch(number[0])))
        for number in numbers
    ]
    # One writer keeps to one convention, so a clear number settles an unclear one.
    conventions = {is_decimal for is_decimal, is_grouped in readings if is_decimal != is_grouped}
    characters = list(text)
    for number, (is_decimal, is_grouped) in zip(numbers, readings, strict=True):
        typed = number[0]
        if is_decimal and is_grouped:
            if len(conventions) != 1:
                first, second = typed.replace(",", "."), typed.replace(",", "")
                raise ambiguous(typed, first, second, number.start())
            is_decimal = True in conventions
        if is_decimal:
            characters[number.start() : number.end()] = typed.replace(".", "_").replace(",", ".")
        elif is_grouped:
            characters[number.start() : number.end()] = typed.replace(",", "_")
    return "".join(characters)
