import numpy as np
import pytest

import rabatka


def test_flip_matches_slicing():
    random = np.random.default_rng(0)
    grid = random.integers(0, 2, (9, 130), np.uint8)
    rows, columns = (
        np.sort(random.integers(0, 10, (2, 50)), 0),
        np.sort(random.integers(0, 131, (2, 50)), 0),
    )
    rectangles = np.stack([rows[0], columns[0], rows[1], columns[1]], axis=1)
    expected = grid.copy()
    for top, left, bottom, right in rectangles:
        expected[top:bottom, left:right] ^= 1
    for form in (grid, grid.astype(bool), np.asfortranarray(grid, float)):
        flipped = rabatka.flip(form, rectangles)
        assert flipped.dtype == form.dtype
        np.testing.assert_array_equal(flipped, expected)
    np.testing.assert_array_equal(rabatka.flip(grid, []), grid)


@pytest.mark.parametrize(
    ("grid", "rectangles", "message"),
    [
        ([[0, 2]], [], r"grid\[0, 1\] is 2"),
        ([[0, 0.5]], [], r"grid\[0, 1\] is 0.5"),
        ([[0]], [(0, 0, 1, 1), (0, 0, 2, 1)], "rectangle 1.*outside the grid"),
        ([[0]], [(1, 0, 0, 1)], "rectangle 0.*ends before it starts"),
        ([[0]], [(-1, 0, 1, 1)], r"rectangles\[0, 0\] is -1"),
        ([[0]], [(0, 0, 1)], "has 3 numbers"),
    ],
)
def test_flip_refuses(grid, rectangles, message):
    with pytest.raises(ValueError, match=message):
        rabatka.flip(grid, rectangles)


def test_complete_magic_leaves_its_input_alone():
    puzzle = np.array([[0, 7, 6], [9, 0, 1], [4, 3, 0]], np.uint64)
    square = rabatka.complete_magic(puzzle)
    assert (square.dtype, square.tolist()) == (np.int64, [[2, 7, 6], [9, 5, 1], [4, 3, 8]])
    assert puzzle[0, 0] == 0


def test_complete_magic_refuses():
    with pytest.raises(rabatka.ImpossibleError, match="no magic square fits"):
        rabatka.complete_magic([[0, 1], [2, 0]])
    with pytest.raises(ValueError, match=r"square\[0, 1\] is -1"):
        rabatka.complete_magic([[0, -1], [2, 0]])
    with pytest.raises(ValueError, match="as many rows as columns"):
        rabatka.complete_magic([[0, 1]])
