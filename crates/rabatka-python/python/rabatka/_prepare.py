"""Reads any matrix that is not a plain NumPy array, for the compiled module."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rabatka._cells import describe, is_missing, unrounded
from rabatka._frames import Frame, Labels, read_frame
from rabatka._listed import Places, is_scipy_sparse, read_pairs, read_scipy
from rabatka._objects import Scale, as_integers, as_machine_numbers
from rabatka._pairs import Pairs


class Prepared(NamedTuple):
    """`cells` are real numbers of at most 64 bits, or Python integers."""

    cells: NDArray[Any]
    forbidden: NDArray[np.bool_] | None
    places: Places | None
    labels: Labels | None
    scale: Scale | None


def prepare(costs: Any, maximize: bool, missing_forbids: bool) -> Prepared:
    (cells, labels, is_whole), places = _read(costs)
    forbidden, cells = _mask(cells), np.asarray(cells)
    _check(costs, cells)

    if cells.dtype != object:
        if missing_forbids and cells.dtype.kind == "f" and (blank := np.isnan(cells)).any():
            forbidden = blank if forbidden is None else blank | forbidden
            if is_whole and not (np.abs(cells) >= 2.0**63).any():
                cells = np.where(blank, 0, cells).astype(np.int64)
        return Prepared(cells, forbidden, places, labels, None)

    if missing_forbids:
        blank = np.frompyfunc(is_missing, 1, 1)(cells).astype(np.bool_)
        forbidden = blank if forbidden is None else blank | forbidden
    if forbidden is not None:
        cells = np.where(forbidden, 0, cells)
    if (numbers := as_machine_numbers(cells)) is not None:
        return Prepared(numbers, forbidden, places, labels, None)

    def name(row: int, column: int) -> str:
        if places is not None:
            row, column = places.rows[0, column], places.columns[0, column]
            if labels is not None:
                return f"row {list(labels[0])[row]}, column {list(labels[1])[column]}"
        return f"row {row}, column {column}"

    integers, infinite, scale = as_integers(cells, -math.inf if maximize else math.inf, name)
    return Prepared(
        integers, infinite if forbidden is None else infinite | forbidden, places, labels, scale
    )


def _read(costs: Any) -> tuple[Frame, Places | None]:
    if isinstance(costs, (list, tuple)):
        is_masked = any(isinstance(row, np.ma.MaskedArray) for row in costs)
        return Frame(np.ma.array(costs) if is_masked else unrounded(costs), None), None
    if isinstance(costs, Pairs):
        return read_pairs(costs)
    if is_scipy_sparse(costs):
        return read_scipy(costs)
    return read_frame(costs) or Frame(np.asanyarray(costs), None), None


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


def _mask(cells: NDArray[Any]) -> NDArray[np.bool_] | None:
    if not isinstance(cells, np.ma.MaskedArray) or cells.mask is np.ma.nomask:
        return None
    # A view can put any byte in a mask, and Rust's booleans must be 0 or 1.
    return np.asarray(np.ma.getmaskarray(cells) != 0)
