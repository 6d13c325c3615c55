import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.derive.matrix import linear

SQUARES = st.lists(st.lists(st.integers(-2, 2), min_size=3, max_size=3), min_size=3, max_size=3)


@given(SQUARES)
def test_the_null_space_is_whole(rows):
    square = linear.matrix(rows)
    basis = linear.null_space(square)
    assert len(basis) == 3 - np.linalg.matrix_rank(rows)
    assert not any(entry for each in basis for entry in (square * linear.column(each)).entries())
    assert not basis or linear.matrix(basis).rank() == len(basis)


@given(SQUARES)
def test_positive_definiteness_agrees_with_the_eigenvalues(rows):
    symmetric = np.array(rows) + np.transpose(rows) + 3 * np.eye(3, dtype=int)
    expected = np.linalg.eigvalsh(symmetric).min() > 1e-9
    assert linear.is_positive_definite(linear.matrix(symmetric.tolist())) == expected


@given(SQUARES, st.lists(st.integers(-2, 2), min_size=3, max_size=3))
def test_a_system_is_solved_just_when_it_is_consistent(rows, right):
    found = linear.solve(linear.matrix(rows), linear.column(right))
    ranks = map(np.linalg.matrix_rank, (rows, np.column_stack([rows, right])))
    assert (found is not None) == (len(set(ranks)) == 1)
    if found is not None:
        assert rows @ np.array(found.entries(), dtype=float) == pytest.approx(right)
