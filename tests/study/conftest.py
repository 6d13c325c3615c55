import shutil
from contextlib import closing

import pytest

from grader.catalog.course import open_course
from grader.study.practice import practise
from grader.study.store import Store
from tests.study.support import COURSE, Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def store(clock):
    with closing(Store(clock=clock)) as opened:
        yield opened


@pytest.fixture(scope="session")
def course():
    return open_course(COURSE)


@pytest.fixture
def course_copy(tmp_path):
    return shutil.copytree(COURSE, tmp_path / "course")


@pytest.fixture
def begin(store, course):
    def opened(exercise, student="", afresh=False):
        return practise(store, course.key, course.load(exercise), student, afresh)

    return opened
