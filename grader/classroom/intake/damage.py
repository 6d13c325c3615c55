"""What a spreadsheet does to typed text, and what may have been typed."""

import re
from datetime import timedelta

from grader.classroom.intake.batch import review
from grader.classroom.intake.ragged import STRAY_QUOTE
from grader.classroom.intake.table import NumberCell
from grader.classroom.intake.times import MONTHS, SPREADSHEET_EPOCH
from grader.formula.numerals import read_number
from grader.formula.values import Q
from grader.questions.verdict import Verdict
from grader.text import Message

_MONTH = rf"(?:{'|'.join(MONTHS)})\b\.?"
_YEAR = r"(?:19|20)\d\d"
_MIDNIGHT = r"(?:[ T](?:00?:00(?::00)?|12:00(?::00)? AM))?"
_DATES = (
    rf"\d\d?(?:[- /]|\. ?){_MONTH}(?:[- ]\d{{2,4}})?",
    rf"{_MONTH}[-. ] ?\d\d?(?:, {_YEAR})?",
    rf"(?:{_YEAR}년 ?)?\d\d?[월月](?: ?\d\d?[일日])?",
    rf"{_YEAR}(?:-\d\d?-|/\d\d?/|\. ?\d\d?\. ?)\d\d?\.?{_MIDNIGHT}",
    rf"\d\d?(?:-\d\d?-|/\d\d?/|\.\d\d?\.){_YEAR}{_MIDNIGHT}",
)
_DAMAGED = re.compile(
    rf"\s*(?:(?P<date>{'|'.join(_DATES)})"
    r"|(?P<error>#[^\s#]{2,14}[?!]|#N/A|#NV|#{3,}|Err:5\d\d)"
    r"|(?P<time>\d\d?:\d\d:\d\d(?: [AP]M)?)"
    r'|(?P<quote>"[^"]*))\s*',
    re.IGNORECASE,
)
# Most answers are plain numbers and fractions, which none of the above is.
_UNDAMAGED = re.compile(r"-?\d+[./]\d+")
# The days of the years 2020 to 2036, as a date cell shows them once it has lost its format.
_SERIAL = re.compile(r"4[4-9]\d{3}")
_LOST_ZEROS = 4
_LARGEST_DENOMINATOR = 10**6


def damage(text: str) -> Verdict | None:
    """The hold on a cell that is surely not what was typed."""
    found = None if _UNDAMAGED.fullmatch(text) else _DAMAGED.fullmatch(text)
    if found is None:
        return None
    if found["date"]:
        readings = ", ".join(date_readings(found["date"]))
        return review("spreadsheet-date", Message("intake.held.date", readings=readings))
    if found["time"]:
        hours, minutes = re.findall(r"\d+", text)[:2]
        message = Message("intake.held.time", readings=f"{int(hours)}:{int(minutes)}")
        return review("spreadsheet-date", message)
    if found["error"]:
        return review("spreadsheet-error", Message("intake.held.error", error=found["error"]))
    return STRAY_QUOTE


def date_readings(text: str) -> list[str]:
    """The fractions, and where the day takes a point the decimal, that become this date."""
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    year = next((number for number in numbers if number > 99), None)
    months = [MONTHS[word] for word in re.findall(r"[^\W\d]+", text.lower()) if word in MONTHS]
    month, day, *_ = [*months, *(number for number in numbers if number != year), 1]
    readings = [f"{month}/{day}", f"{day}/{month}"] if day <= 31 else [f"{month}/{day}"]
    if year and day == 1:
        readings.append(f"{month}/{year % 100}")
    if re.match(r"\d\d?\.", text):
        readings.append(f"{day}.{month}" if months else f"{month}.{day}")
    return list(dict.fromkeys(readings))


def other_readings(text: str) -> list[str]:
    """What else a number may have been typed as. They matter only if one of them is right."""
    readings = []
    if len(text) == 5 and _SERIAL.fullmatch(text):
        readings += date_readings(str((SPREADSHEET_EPOCH + timedelta(int(text))).date()))
    if isinstance(text, NumberCell) and re.fullmatch(r"-?\d+(\.\d+)?", text):
        if len(text.strip("-0.")) < 14:
            stem = text if "." in text else text + "."
            readings += [stem + "0" * count for count in range(1, _LOST_ZEROS + 1)]
        else:
            readings += _fractions_near(read_number(text))
    return readings


def _fractions_near(number: Q) -> list[str]:
    """The simple fraction, if any, that a spreadsheet would work out to these 15 digits."""
    rest, (p, q), (earlier_p, earlier_q) = number, (1, 0), (0, 1)
    while True:
        whole = int(rest.floor())
        p, q, earlier_p, earlier_q = whole * p + earlier_p, whole * q + earlier_q, p, q
        if q > _LARGEST_DENOMINATOR:
            return []
        if abs(Q(p, q) - number) * 10**14 <= abs(number):
            return [f"{p}/{q}"]
        rest = 1 / (rest - whole)


def id_readings(text: str, ids: list[str]) -> list[str]:
    """The exercise ids that a spreadsheet turns into this: 9.10 into 9.1, 9.2.1 into a date."""
    if isinstance(text, NumberCell):
        numerals = (id for id in ids if re.fullmatch(r"\d{1,15}(\.\d{1,15})?", id))
        return [id for id in numerals if float(id) == float(text)]
    found = _DAMAGED.fullmatch(text)
    numbers = [int(digits) % 100 for digits in re.findall(r"\d+", text)[:3]] if found else []
    if len(numbers) < 3:
        return []
    spellings = {".".join(map(str, order)) for order in (numbers, numbers[::-1])}
    return [id for id in ids if id in spellings]
