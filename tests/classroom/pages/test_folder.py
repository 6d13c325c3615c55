import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from grader.classroom.pages.folder import file_stems

AWKWARD = [
    *("../up", "a/b", "a_b", "a\\b", "C:x", "CON", "nul.txt", "index", "INDEX", ".hidden", "-rf"),
    *("kim", "Kim", "x.", "x ", "x", "?", "*", "가" * 300, "가" * 301, "\0", "\ud800"),
    *(unicodedata.normalize(form, "김민준") for form in ("NFC", "NFD")),
]


def test_a_good_id_is_its_own_name():
    ids = ["20260001", "007", "7", "A0123", "김민준", "ana@example.edu"]
    assert list(file_stems(ids).values()) == ids


@given(st.sets(st.sampled_from(AWKWARD) | st.text(max_size=4)))
def test_names_are_safe_and_distinct_on_any_file_system(ids):
    stems = file_stems(ids).values()
    assert len({unicodedata.normalize("NFD", stem).casefold() for stem in stems}) == len(ids)
    for stem in stems:
        assert stem.isprintable()
        assert not set(stem) & set('<>:"/\\|?* ')
        assert stem[0] not in ".-"
        assert stem.lower() != "index"
        assert stem.lower().split(".")[0] not in ("con", "nul")
        assert len(f"{stem}.html".encode()) < 255
