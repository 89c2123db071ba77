"""Magic squares and rectangle flips."""

import operator
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rabatka import _native
from rabatka._cells import describe


class Puzzle(NamedTuple):
    """A magic square and its rules, checked, as the compiled module takes them."""

    square: NDArray[np.uint64]
    normal: bool
    sum: int | None
    seed: int
    time_limit: float | None


def complete_magic(
    square: ArrayLike,
    *,
    normal: bool = False,
    sum: int | None = None,
    seed: int = 0,
    time_limit: float | None = 60,
) -> NDArray[np.int64]:
    """Return `square` with its zeros filled, so that all rows, columns and diagonals share a sum.

    Values are distinct integers from 1 to 10**18, and a masked cell is a blank too. If nothing is
    free but the sum, the smallest is taken. The GIL is released, and Ctrl-C stops the search.

    Args:
        normal: use each of the values 1 to n**2 once.
        sum: the sum that every line must have.
        seed: chooses among the completions; the same seed gives the same square on any machine.
        time_limit: the seconds after which to give up, or None.

    Raises:
        ImpossibleError: no completion exists; the message says why.
        TimeLimitError: no completion was found in time, and none is ruled out.
        ValueError: `square` is not a square of whole numbers from 0 to 10**18.

    >>> complete_magic([[2, 7, 0], [0, 0, 0], [0, 0, 0]], normal=True).tolist()
    [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
    """
    return _native.complete_magic(_puzzle(square, normal, sum, seed, time_limit)).view(np.int64)


def count_magic(
    square: ArrayLike,
    *,
    normal: bool = False,
    sum: int | None = None,
    time_limit: float | None = 60,
) -> int:
    """Return the number of ways to complete `square`. Rotations and reflections count apart.

    The arguments are those of `complete_magic`.

    Raises:
        TimeLimitError: the count was not finished in time.
        ValueError: `square` is malformed, or has completions with ever larger sums.

    >>> count_magic([[0, 0, 0], [0, 0, 0], [0, 0, 0]], normal=True)
    8
    """
    return _native.count_magic(_puzzle(square, normal, sum, 0, time_limit))


def all_magic(
    square: ArrayLike,
    *,
    normal: bool = False,
    sum: int | None = None,
    time_limit: float | None = 60,
) -> NDArray[np.int64]:
    """Return the k completions that `count_magic` counts, as an array of shape (k, n, n).

    >>> sorted(all_magic([[2, 0, 0], [0, 0, 0], [0, 0, 0]], normal=True).tolist())
    [[[2, 7, 6], [9, 5, 1], [4, 3, 8]], [[2, 9, 4], [7, 5, 3], [6, 1, 8]]]
    """
    return _native.all_magic(_puzzle(square, normal, sum, 0, time_limit)).view(np.int64)


def _puzzle(
    square: ArrayLike, normal: bool, sum: int | None, seed: int, time_limit: float | None
) -> Puzzle:
    if time_limit is not None and not time_limit > 0:
        raise ValueError(f"time_limit is {time_limit}; expected seconds above 0, or None")
    if isinstance(square, np.ma.MaskedArray):
        square = square.filled(0)
    return Puzzle(
        _unsigned(_whole_numbers(square, "square", 10**18)),
        bool(normal),
        None if sum is None else _natural(sum, "sum", 128),
        _natural(seed, "seed", 64),
        time_limit,
    )


def flip(grid: ArrayLike, rectangles: ArrayLike) -> NDArray[Any]:
    """Return a copy of `grid`, a matrix of 0 and 1, with each rectangle inverted in turn.

    A rectangle `(top, left, bottom, right)` is the cells `grid[top:bottom, left:right]`.

    Raises:
        ValueError: a cell is not 0 or 1, or a rectangle is reversed or outside the grid.

    >>> flip([[0, 0, 0], [0, 0, 0]], [(0, 0, 2, 2), (1, 1, 2, 3)]).tolist()
    [[1, 1, 0], [1, 0, 1]]
    """
    cells = _whole_numbers(grid, "grid", 1)
    packed = flip_packed((cells.shape[0], cells.shape[1]), [rectangles])
    bits = cells.astype(np.bool_) if cells.dtype.kind == "f" else cells
    packed ^= np.packbits(bits, axis=1, bitorder="little")
    flipped = np.unpackbits(packed, axis=1, count=cells.shape[1], bitorder="little")
    return flipped.view(cells.dtype) if cells.itemsize == 1 else flipped.astype(cells.dtype)


def flip_packed(shape: tuple[int, int], batches: Iterable[ArrayLike]) -> NDArray[np.uint8]:
    """Invert any number of rectangles in a grid of zeros, and return it at a bit a cell.

    Each batch is a list or array of rectangles, as for `flip`. Batches are taken one at a time, so
    a generator may yield more than memory holds. The result is what
    `np.packbits(grid, axis=1, bitorder="little")` gives; XOR it with a packed grid to flip that.

    Raises:
        ValueError: a rectangle is reversed or outside the grid.
        MemoryError: the packed grid does not fit.

    >>> flip_packed((2, 3), [[(0, 0, 2, 2)], [(1, 1, 2, 3)]]).tolist() == [[0b011], [0b101]]
    True
    """
    rows, columns = (_natural(side, "a side of shape", 62) for side in shape)
    words = _native.flip_packed(rows, columns, map(_rectangles, batches))
    return words.astype("<u8", copy=False).view(np.uint8)[:, : (columns + 7) // 8]


def _rectangles(batch: ArrayLike) -> NDArray[np.uint64]:
    edges = np.asanyarray(batch)
    edges = _whole_numbers(edges.reshape(0, 4) if edges.size == 0 else edges, "rectangles", 2**62)
    if edges.shape[1] != 4:
        raise ValueError(f"a rectangle has {edges.shape[1]} numbers, not top, left, bottom, right")
    return _unsigned(edges)


def _unsigned(array: NDArray[Any]) -> NDArray[np.uint64]:
    """`array`, which holds nothing negative, as contiguous uint64: uncopied where it can be."""
    same_bits = array.view(np.uint64) if array.dtype == np.int64 else array
    return np.require(same_bits, np.uint64, ["C", "A"])


def _natural(number: int, name: str, bits: int) -> int:
    if not 0 <= operator.index(number) < 2**bits:
        raise ValueError(f"{name} is {number}; expected a whole number from 0 to 2**{bits} - 1")
    return operator.index(number)


def _whole_numbers(matrix: ArrayLike, name: str, most: int) -> NDArray[Any]:
    if np.ma.is_masked(matrix):
        raise ValueError(f"{name} has masked cells; fill them first")
    array = np.asarray(matrix)
    if array.ndim != 2:
        raise ValueError(f"expected a matrix (2-D array) for {name}, got {describe(matrix, array)}")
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
