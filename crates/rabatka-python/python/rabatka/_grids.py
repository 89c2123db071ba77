"""Magic squares and rectangle flips."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rabatka import _native


def complete_magic(square: ArrayLike) -> NDArray[np.int64]:
    """Return `square` with its zeros filled, so that all rows, columns and diagonals share a sum.

    Values are distinct integers from 1 to 10**18. No two blanks may share a row or a column.
    Where several sums would do, the smallest is taken.

    Raises:
        ImpossibleError: no completion exists; the message says why.
        ValueError: `square` breaks the rules above.

    >>> complete_magic([[0, 7, 6], [9, 0, 1], [4, 3, 0]]).tolist()
    [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
    """
    given = _whole_numbers(square, "square", 10**18)
    return _native.complete_magic(np.require(given, np.uint64, ["C", "A"])).view(np.int64)


def flip(grid: ArrayLike, rectangles: ArrayLike) -> NDArray[Any]:
    """Return a copy of `grid`, a matrix of 0 and 1, with each rectangle inverted in turn.

    A rectangle `(top, left, bottom, right)` is the cells `grid[top:bottom, left:right]`.

    Raises:
        ValueError: a cell is not 0 or 1, or a rectangle is reversed or outside the grid.

    >>> flip([[0, 0, 0], [0, 0, 0]], [(0, 0, 2, 2), (1, 1, 2, 3)]).tolist()
    [[1, 1, 0], [1, 0, 1]]
    """
    cells = _whole_numbers(grid, "grid", 1)
    edges = np.asarray(rectangles)
    edges = _whole_numbers(edges.reshape(0, 4) if edges.size == 0 else edges, "rectangles", 2**62)
    if edges.shape[1] != 4:
        raise ValueError(f"a rectangle has {edges.shape[1]} numbers, not top, left, bottom, right")
    flipped = _native.flip(
        np.require(cells, np.uint8, ["C", "A"]), np.require(edges, np.uint64, ["C", "A"])
    )
    return flipped.astype(cells.dtype, copy=False)


def _whole_numbers(matrix: ArrayLike, name: str, most: int) -> NDArray[Any]:
    array = np.asarray(matrix)
    if array.ndim != 2:
        raise ValueError(f"expected a matrix (2-D array) for {name}, got a {array.ndim}-D array")
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} holds {array.dtype}; expected whole numbers of at most 64 bits")
    if array.dtype.kind == "f":
        # Past 2**53 a float may already be another number than the one meant.
        most = min(most, 2**53)
    elif array.size == 0 or (int(array.min()) >= 0 and int(array.max()) <= most):
        return array
    exact = array.astype(np.float64 if array.dtype.kind == "f" else object)
    wrong = ~((exact >= 0) & (exact <= most) & (array == np.floor(array)))
    if wrong.any():
        row, column = np.argwhere(wrong)[0]
        raise ValueError(
            f"{name}[{row}, {column}] is {array[row, column]}; expected a whole number from 0 to "
            f"{most}"
        )
    return array
