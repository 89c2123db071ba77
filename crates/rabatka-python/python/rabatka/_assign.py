"""Assignment with options, in batches, and in the form of `lap.lapjv`."""

import functools
import math
from collections.abc import Iterable
from typing import Any, Literal, SupportsFloat, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rabatka import _native
from rabatka._native import Assignment
from rabatka._options import Capacity, Options, Ties, checked
from rabatka._prepare import prepare


def assign(
    costs: ArrayLike,
    *,
    maximize: bool = False,
    partial: bool = False,
    limit: SupportsFloat | None = None,
    capacity: Capacity | None = None,
    ties: Ties = "order",
    seed: int | None = None,
    threads: int | None = None,
) -> Assignment:
    """Pair every row or every column, whichever are fewer, at the least total cost.

    The answer is exact, and the same on every machine. A contiguous array of float64, float32,
    int64, int32 or uint64 is not copied: do not write to it from another thread during the call.

    Args:
        costs: a matrix, nested lists or a DataFrame. `inf` forbids a pair (`-inf` when
            maximising), and so does the mask of a masked array.
        maximize: seek the greatest total.
        partial: make as many pairs as possible, at the best total among those.
        limit: make any number of pairs, minimising the sum of (cost - limit), or maximising it.
        capacity: how many rows each column takes: one number for all, a number for each, or a
            mapping or Series by column label.
        ties: whom equally good answers favour. "order": early rows, with early columns. "name":
            the same in the order of a DataFrame's labels as text. "lottery": a draw by `seed`.
        seed: for the lottery, from 0 to 2**64 - 1.
        threads: the most threads to use on a large matrix; by default one for each core.

    Raises:
        InfeasibleError: forbidden pairs leave no full assignment.
        ValueError: `costs` is not a matrix or holds NaN, or the options do not fit.
        TypeError: `costs` does not hold real numbers.

    >>> assign([[1, 6], [6, 10]], limit=7).unmatched_rows
    array([1])
    """
    return _solve(costs, checked(maximize, partial, limit, capacity, ties, seed, threads))


def _solve(costs: ArrayLike, options: Options) -> Assignment:
    return _native.solve(costs, options.for_any_array(), functools.partial(prepare, options))


def assign_batch(
    costs: Iterable[ArrayLike],
    *,
    maximize: bool = False,
    partial: bool = False,
    limit: SupportsFloat | None = None,
    capacity: Capacity | None = None,
    ties: Ties = "order",
    seed: int | None = None,
    threads: int | None = None,
) -> list[Assignment]:
    """Call `assign` on each matrix of a 3-D array, or of a list of any shapes, on all cores.

    The keywords are those of `assign`, and hold for every item. An error names its item.

    >>> [answer.total for answer in assign_batch([[[1, 2], [2, 9]], [[5], [3], [4]]])]
    [4, 3]
    """
    options = checked(maximize, partial, limit, capacity, ties, seed, threads)
    dimensions = getattr(costs, "ndim", 3)
    if dimensions != 3 and getattr(costs, "dtype", None) != np.dtype(object):
        raise ValueError(f"expected a 3-D array or a list of matrices, got a {dimensions}-D array")
    prepare_item = functools.partial(prepare, options)
    return _native.solve_batch(list(costs), options.for_any_array(), prepare_item, options.threads)


Partners = NDArray[np.int32]


@overload
def lapjv(
    cost: ArrayLike,
    extend_cost: bool = ...,
    cost_limit: float = ...,
    return_cost: Literal[True] = ...,
) -> tuple[float, Partners, Partners]: ...
@overload
def lapjv(
    cost: ArrayLike,
    extend_cost: bool = ...,
    cost_limit: float = ...,
    *,
    return_cost: Literal[False],
) -> tuple[Partners, Partners]: ...
@overload
def lapjv(
    cost: ArrayLike, extend_cost: bool = ..., cost_limit: float = ..., return_cost: bool = ...
) -> tuple[Any, ...]: ...
def lapjv(
    cost: ArrayLike,
    extend_cost: bool = False,
    cost_limit: float = math.inf,
    return_cost: bool = True,
) -> tuple[Any, ...]:
    """Solve in place of `lap.lapjv`. Unlike it, NaN and an infeasible matrix raise ValueError.

    Args:
        cost: a matrix, which must be square unless `extend_cost` is set.
        extend_cost: allow any shape.
        cost_limit: the `limit` of `assign`.
        return_cost: put the total first in the result.

    Returns:
        `(total, x, y)` or `(x, y)`: int32 arrays of each row's column and each column's row, with
        -1 for unmatched.

    >>> lapjv([[1, 6], [6, 10]], cost_limit=5)
    (1.0, array([ 0, -1], dtype=int32), array([ 0, -1], dtype=int32))
    """
    shape = np.shape(cost)
    if len(shape) == 2 and shape[0] != shape[1] and not extend_cost:
        raise ValueError(
            f"Square cost array expected, got {shape[0]} by {shape[1]}. If cost is intentionally "
            "non-square, pass extend_cost=True."
        )
    limit = None if cost_limit == math.inf else cost_limit
    answer = _solve(cost, checked(False, False, limit, None, "order", None, None))
    column_of_row, row_of_column = answer._partners()
    if return_cost:
        return float(answer.total), column_of_row, row_of_column
    return column_of_row, row_of_column
