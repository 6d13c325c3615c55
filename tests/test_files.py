import pytest

from grader.errors import InputError
from grader.files import decode, write_atomically

ANSWERS = ["−2/3", "σ²=26/9", "√2", "¾", "μ̂ = 3/4", "３／４", "없음", "2×3", "3/4", ""]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("answer", ANSWERS)
def test_a_short_unicode_file_comes_back_as_written(answer, encoding):
    text = f"student,exercise,answer\n1,9.2.1,{answer}\n"
    assert decode(text.encode(encoding), "class.csv") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("학번,이름,q1\n1,가상똠,σ²=26/9\n", "cp949"),
        ("name;q1\nMüller;¾\n", "cp1252"),
        ("", "utf-8"),
    ],
)
def test_legacy_encodings(text, encoding):
    assert decode(text.encode(encoding), "class.csv") == text


def test_one_symbol_at_the_end_of_a_long_file_is_seen():
    text = "1,9.2.1,3/4\n" * 100_000 + "2,9.2.1,−2/3\n"
    assert decode(text.encode(), "class.csv") == text


def test_a_picture_is_refused():
    with pytest.raises(InputError):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "scan.png")


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(InputError):
        write_atomically(tmp_path / "taken", b"marks")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]
