"""Reads any matrix that is not a plain NumPy array, for the compiled module."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rabatka._cells import describe, unrounded
from rabatka._frames import Labels, read_frame
from rabatka._objects import Scale, as_integers, as_machine_numbers


class Prepared(NamedTuple):
    """`cells` are real numbers of at most 64 bits, or Python integers."""

    cells: NDArray[Any]
    forbidden: NDArray[np.bool_] | None
    labels: Labels | None
    scale: Scale | None


def prepare(costs: Any, maximize: bool) -> Prepared:
    labels = None
    if isinstance(costs, (list, tuple)):
        if any(isinstance(row, np.ma.MaskedArray) for row in costs):
            return prepare(np.ma.array(costs), maximize)
        cells = unrounded(costs)
    elif frame := read_frame(costs):
        cells, labels = frame
    else:
        cells = np.asarray(costs)
    _check(costs, cells)

    if cells.dtype != object:
        return Prepared(cells, _mask(costs), labels, None)
    if (numbers := as_machine_numbers(cells)) is not None:
        return Prepared(numbers, None, labels, None)
    integers, forbidden, scale = as_integers(cells, maximize)
    return Prepared(integers, forbidden, labels, scale)


def _check(costs: object, cells: NDArray[Any]) -> None:
    # Like SciPy, this takes objects from lists and frames but not from an array.
    kinds = "biuf" if isinstance(costs, np.ndarray) else "biufO"
    if cells.dtype.kind not in kinds or cells.itemsize > 8:
        if cells.ndim == 0:
            raise TypeError(f"Cannot cast array data to a matrix: got {describe(costs, cells)}")
        raise TypeError(
            f"Cannot cast array data from {cells.dtype!r} to a cost: expected real numbers of at "
            "most 64 bits"
        )
    if cells.ndim != 2:
        raise ValueError(f"expected a matrix (2-D array), got {describe(costs, cells)}")


def _mask(costs: object) -> NDArray[np.bool_] | None:
    if not isinstance(costs, np.ma.MaskedArray) or costs.mask is np.ma.nomask:
        return None
    # A view can put any byte in a mask, and Rust's booleans must be 0 or 1.
    return np.asarray(np.ma.getmaskarray(costs) != 0)
