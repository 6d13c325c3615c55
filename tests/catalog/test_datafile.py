import pytest

from grader.catalog.datafile import locate, read_data_file
from grader.errors import InputError
from grader.formula.values import Q
from grader.text import source


@pytest.fixture
def read(tmp_path):
    def read(content, takes_rows=False):
        path = tmp_path / "d.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_data_file(path, takes_rows)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "x\n1.5\n-2\n1250.125\n",
        "\ufeffx\r\n1.5\r\n\r\n−2\r\n 1250.125 \r\n,\r\n",
        "길이 (단위 밀리미터)\n1.5\n-2\n1250.125".encode("cp949"),
        "x\n1.5\n-2\n1250.125".encode("utf-16"),
        "Lengths of rods\nMeasured in 2026\n\nx\n1.5\n-2\n1250.125",
        "Lengths, by rod\nx\n1.5\n-2\n1250.125",
        "Lengths\n\nx\n3/2\n-2e0\n1250.125",
        "# a comment\nx\n1.5\n-2\n1250.125",
        "1.5\n-2\n1250.125",
        "x\n1,5\n-2\n1250,125",
        'x\n"1,5"\n-2\n"1.250,125"',
        'x\n1.5\n-2\n"1,250.125"',
        "x\n1,5\n-2\n1\xa0250,125",
        "sep=;\nx;\n1,5;\n-2;\n1250,125;",
        "rod,x,note\nA,1.5,\nB,-2,bent\nC,1250.125,",
        ",x\n0,1.5\n1,-2\n2,1250.125",
        '"","x"\n"1",1.5\n"2",-2\n"3",1250.125',
        ",,\n,x,\n,1.5,\n,-2,\n,1250.125,",
    ],
    ids=ascii,
)
def test_a_column_as_people_save_it(read, content):
    assert read(content).values == [Q(3, 2), Q(-2), Q(10001, 8)]


@pytest.mark.parametrize(
    "content",
    [
        "x,y\n1.5,2\n3,1250",
        "x;y\n1,5;2\n3;1.250",
        "x\ty\n1,5\t2\n3\t1250",
        'x,y\n1.5,2\n3,"1,250"',
        "x y\n1.5  2\n3 1250",
        "Heights and weights\n1.5,2\n3,1250",
        "Heights,,\nExported,2026\n\nx,y,\n1.5,2,\n3,1250,",
        "Heights,\nExported,2026\nx,y\n1.5,2\n3,1250",
        "x,unused,y\n1.5,,2\n3,,1250",
        "x,2026\n1.5,2\n3,1250",
        "1.5, 2\n3, 1250",
    ],
)
def test_rows_as_people_save_them(read, content):
    assert read(content, takes_rows=True).values == [(Q(3, 2), Q(2)), (Q(3), Q(1250))]


@pytest.mark.parametrize(
    ("content", "value"),
    [
        ("x;y\n1,234;2", Q(1234, 1000)),
        ("x;y\n1.234;2", Q(1234, 1000)),
        ("x,y\n1.234,2", Q(617, 500)),
    ],
)
def test_three_decimals(read, content, value):
    assert read(content, takes_rows=True).values == [(value, Q(2))]


def test_repeated_cells_keep_their_order(read):
    assert read("x\n" + "1,5\n2\n2\n" * 9).values == [Q(3, 2), 2, 2] * 9


def test_a_missing_header_is_a_warning_and_loses_nothing(read):
    found = read("\n0\n1\n1")
    assert (found.values, list(found.lines)) == ([0, 1, 1], [2, 3, 4])
    assert [warning.line for warning in found.warnings] == [2]


@pytest.mark.parametrize(
    ("content", "lines", "cause"),
    [
        ("x\n1\nNA\n2\n3x", [3, 5], "'NA' is not a number"),
        ("x\nabc\n1", [2], "'abc' is not a number"),
        ("speed in km/s\nNA\n1", [2], "'NA' is not a number"),
        ("1.5x\n2", [1], "'1.5x' is not a number"),
        ("x,y\n1,oops\n2,3", [2], "'oops' is not a number"),
        ("1.5,oops\n2,3", [1], "'oops' is not a number"),
        ("x,y\n1,2\n3\n4,5,6", [3, 4], "length 1"),
        ("x,y\n1\n3,4", [2], "length 1"),
        ("x,y\n1,2,3\n3,4", [2], "length 3"),
        ("x,y\n1,\n2,3", [2], "empty cell"),
        ("name,x\nKim,NA\nLee,3", [2], "'NA' is not a number"),
        ("x,y,passed\n1,2,yes\n3,4,no", [1], "'passed' holds no numbers"),
        ("Marks\ny,x\n1,2", [2], "last column"),
        ("x\n1\n2\nTotal 3", [4], "not a number"),
        ('x\n950\n"1,200"', [3], "1,200"),
        ('x\n1.5\n"2,5"', [3], "decimal marks"),
        ("0,1\n1.5,2", [1], "header"),
        ("x\n", [None], "no row of numbers"),
        ("x\n" + "?\n" * 50, list(range(2, 12)), "not a number"),
    ],
)
def test_refusals_name_the_lines(read, content, lines, cause):
    with pytest.raises(InputError) as raised:
        read(content)
    assert [notice.line for notice in raised.value.notices] == lines
    assert cause in source(raised.value.notices[0].message, "en")


def test_a_data_file_is_confined_to_the_course(tmp_path):
    course = tmp_path / "course"
    chapter = course / "chapter"
    chapter.mkdir(parents=True)
    for folder in (tmp_path, course):
        (folder / "d.csv").write_text("x\n1")
    (chapter / "link.csv").symlink_to(tmp_path / "d.csv")
    (chapter / "up").symlink_to(tmp_path)
    for name in ("../d.csv", "..\\d.csv"):
        assert locate(name, chapter, course).samefile(course / "d.csv")
    for name in ("../../d.csv", str(tmp_path / "d.csv"), "link.csv", "up/d.csv", "C:\\d.csv"):
        with pytest.raises(InputError, match="outside"):
            locate(name, chapter, course)
    with pytest.raises(InputError, match=r"did-you-mean.*d\.csv"):
        locate("D.cvs", course, course)
