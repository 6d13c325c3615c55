"""A member of a class."""

from typing import NamedTuple


class Student(NamedTuple):
    id: str
    name: str = ""
    email: str = ""
    # False for someone whom the roster, if there is one, does not list.
    enrolled: bool = True
