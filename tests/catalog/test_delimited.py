import csv
import io

import pytest

from grader.catalog.delimited import split_rows

TABLE = [
    ["student", "exercise", "answer; as typed"],
    ["007", "9.2.2", "(1/4, 1/4, 1/8, 3/8)"],
    ["008", "matrix", "[1, 2; 3, 4]"],
    ["009", "kink", 'say "|x|"\nthen, more'],
]


def cells(text):
    return [row for _, row in split_rows(text).rows]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("titles", ["", "Week 3, section A\nExported; today, noon\n\n"])
def test_what_a_csv_writer_wrote_comes_back(delimiter, ending, quoting, titles):
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=delimiter, lineterminator=ending, quoting=quoting).writerows(TABLE)
    assert cells(titles + file.getvalue())[-4:] == TABLE


def test_rows_keep_their_lines_and_blank_ones_are_left_out():
    table = split_rows('\ufeffsep=;\na;b\n;\n\n"1\n2";3,5\r4;5')
    assert table.delimiter == ";"
    assert list(table.rows) == [(2, ["a", "b"]), (5, ["1\n2", "3,5"]), (7, ["4", "5"])]


@pytest.mark.parametrize("later", ['2,"(1, 2)"', "2,x"])
def test_an_unclosed_quotation_spoils_only_its_own_line(later):
    rows = list(split_rows(f'id,answer\n1,"3/4\n{later}\n3,y\n').rows)
    assert rows[1] == (2, ["1", '"3/4'])
    assert [(line, row[0]) for line, row in rows[2:]] == [(3, "2"), (4, "3")]


def test_a_space_may_stand_before_a_quotation():
    assert cells('id, answer\n1, "(1, 2)"') == [["id", "answer"], ["1", "(1, 2)"]]


def test_a_long_cell_is_read():
    assert cells("a,b\n1," + "9" * 200_000)[1] == ["1", "9" * 200_000]
