"""A member of a class."""

from typing import NamedTuple


class Student(NamedTuple):
    id: str
    name: str = ""
    email: str = ""
    # False for someone whom the roster, if there is one, does not list.
    enrolled: bool = True

    @property
    def label(self) -> str:
        return f"{self.id} ({self.name})" if self.name not in ("", self.id) else self.id
