"""Reads the cells of lists and of whatever else NumPy knows, without rounding an integer."""

import math
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rabatka._numbers import EXACT_IN_FLOATS


def describe(given: object, array: NDArray[Any]) -> str:
    """What was given in place of a matrix, where NumPy made `array` of it."""
    if array.ndim > 0 or isinstance(given, np.ndarray):
        return f"a {array.ndim}-D array"
    return "None" if given is None else f"an object of type {type(given).__name__}"


def is_missing(cell: Any) -> bool:
    """Whether it is None, a NaN of any type, or pandas' NA or NaT."""
    if isinstance(cell, Decimal):
        return cell.is_nan()
    if isinstance(cell, (float, np.floating)):
        return math.isnan(cell)
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")


def unrounded(costs: Any) -> NDArray[Any]:
    """`np.asarray(costs)`, or its cells as objects if that would round one.

    NumPy rounds the large integers that share a list or a frame with floats.
    """
    array = np.asarray(costs)
    if array.dtype != np.float64 or array.ndim != 2:
        return array
    large = np.abs(array) >= EXACT_IN_FLOATS
    if not np.count_nonzero(large):
        return array
    large &= np.isfinite(array)
    if not np.count_nonzero(large):
        return array
    objects = np.asarray(costs.astype(object) if hasattr(costs, "astype") else costs, object)
    suspects = (cell for cell in objects[large].tolist() if type(cell) is not float)
    return objects if any(int(cell) != float(cell) for cell in suspects) else array
