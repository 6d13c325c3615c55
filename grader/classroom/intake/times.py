"""The times at which answers were handed in, as forms and learning systems write them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import NamedTuple

MONTHS = {
    name: number
    for number, names in enumerate(
        (
            "jan january januar janv ene gen",
            "feb february februar févr fév fev",
            "mar march märz mär mrz mars mrt",
            "apr april avr abr",
            "may mai mei mag",
            "jun june juni juin giu",
            "jul july juli juil lug",
            "aug august août ago",
            "sep sept september set",
            "oct october okt oktober ott out",
            "nov november",
            "dec december dez dezember déc dic",
        ),
        1,
    )
    for name in names.split()
}
_TIME_OF_DAY = re.compile(r"(\d{1,2})(?::|시 ?)(\d\d?)(?:(?::|분 ?)(\d\d?(?:\.\d+)?))?")
_ZONE = re.compile(r"(?:gmt|utc|z\b|(?<![a-z])(?=[+-]\d))(?:([+-])(\d\d?):?(\d\d)?)?|\bkst\b")
_HALF_OF_DAY = re.compile(r"(?<![a-z])[ap]\.?m\b|오전|오후")
_COUNT = re.compile(r"\d{1,13}(\.\d+)?")
SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_WIDEST_ZONE = timedelta(hours=14)
_KOREA = timedelta(hours=9)


class Moment(NamedTuple):
    # In UTC if `zoned`.
    time: datetime
    zoned: bool


class Clock:
    """Reads one column of times. Any of its cells may show whether days or months come first."""

    def __init__(self, cells: Sequence[str]) -> None:
        self._cells = cells

    @cached_property
    def _orders(self) -> tuple[bool, ...]:
        """The values of `day_first` that the column allows."""
        possible = {True, False}
        for cell in set(self._cells):
            if start := re.search(r"(?<![\d:/.-])(\d\d?)[/.-] ?(\d\d?)[/.-] ?\d", cell):
                first, second = int(start[1]), int(start[2])
                possible -= {first <= 12} if max(first, second) > 12 else set()
        return tuple(sorted(possible)) or (False, True)

    def readings(self, row: int) -> dict[bool, Moment]:
        """What the row's time may be, by whether days come first."""
        cell = self._cells[row] if self._cells else ""
        found = {order: read_time(cell, order) for order in self._orders} if cell else {}
        return {order: moment for order, moment in found.items() if moment}


@lru_cache(maxsize=4096)
def read_time(text: str, day_first: bool) -> Moment | None:
    text = text.strip().casefold()
    with suppress(ValueError, OverflowError):
        if _COUNT.fullmatch(text):
            return _counted(float(text))
        clock = _TIME_OF_DAY.search(text)
        if clock is None:
            return Moment(_date(text, day_first), False)
        hour = int(clock[1])
        if half := _HALF_OF_DAY.search(text):
            hour = hour % 12 + 12 * half[0].startswith(("p", "오후"))
        before, after = text[: clock.start()], text[clock.end() :]
        day = (
            _date(before, day_first) if re.search(r"\d", before) else _date_after(after, day_first)
        )
        time = day + timedelta(hours=hour, minutes=int(clock[2]), seconds=float(clock[3] or 0))
        zone = _ZONE.search(after) if before else None
        return Moment(time - _offset(zone), True) if zone else Moment(time, False)
    return None


def _counted(count: float) -> Moment:
    """A spreadsheet counts days, and a program seconds or milliseconds."""
    if count < 30_000:
        raise ValueError("a duration, not a time")
    if count < 100_000:
        return Moment(SPREADSHEET_EPOCH + timedelta(days=count), False)
    seconds = count / 1000 if count > 1e11 else count
    return Moment(datetime(1970, 1, 1) + timedelta(seconds=seconds), True)


def _date_after(text: str, day_first: bool) -> datetime:
    """A time of day with no date at all is comparable with others like it."""
    return _date(text, day_first) if re.search(r"\d{4}", text) else SPREADSHEET_EPOCH


def _date(text: str, day_first: bool) -> datetime:
    numbers = re.findall(r"\d+", text)
    months = [MONTHS[word] for word in re.findall(r"[^\W\d]+", text) if word in MONTHS]
    if months:
        day, year = numbers[::-1] if numbers and len(numbers[0]) == 4 else numbers
        month = str(months[-1])
    elif numbers and len(numbers[0]) == 4:
        year, month, day = numbers
    else:
        day, month, year = numbers
        if not day_first:
            day, month = month, day
    return datetime(int(year) + 2000 * (len(year) <= 2), int(month), int(day))


def _offset(zone: re.Match[str]) -> timedelta:
    if zone[0] == "kst":
        return _KOREA
    size = timedelta(hours=int(zone[2] or 0), minutes=int(zone[3] or 0))
    return -size if zone[1] == "-" else size


def orders(first: Moment, second: Moment) -> set[int]:
    """1 if the first may be the later, -1 if the second may, and 0 if they are the same."""
    gap = first.time - second.time
    if first.zoned != second.zoned and abs(gap) <= _WIDEST_ZONE:
        return {1, -1}
    return {(gap > timedelta()) - (gap < timedelta())}
