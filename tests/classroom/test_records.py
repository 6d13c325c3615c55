import pytest

from grader.classroom.intake.records import read_records
from grader.errors import InputError


def test_a_file_of_little_but_broken_records_is_refused():
    notices = []
    assert read_records('{"a" 1}\n' * 1000 + '{"a": 1}', "class.jsonl", notices) == [
        (1001, {"a": "1"})
    ]
    assert len(notices) == 1000
    with pytest.raises(InputError):
        read_records('{"a" 1}\n' * 1001, "class.jsonl", [])
