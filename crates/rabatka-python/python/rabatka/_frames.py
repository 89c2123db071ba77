"""Reads the cells and labels of pandas, polars, pyarrow and xarray frames, importing none of them.

Each library's own conversion to NumPy is quick, but rounds a column of large integers that stands
beside floats. So its result is checked against those columns.
"""

import itertools
import sys
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rabatka._cells import unrounded
from rabatka._numbers import EXACT_IN_FLOATS

# Those of the rows and of the columns. Nothing changes them later, so they need no copy.
Labels = tuple[Iterable[Hashable], Iterable[Hashable]]

# Up to this many cells, reading each as an object is quicker than asking pandas for the dtypes.
_FEW_CELLS = 500


class Frame(NamedTuple):
    cells: NDArray[Any]
    labels: Labels | None


def read_frame(costs: Any) -> Frame | None:
    """None if `costs` is not a frame."""
    for library, name, read in _READERS:
        if isinstance(costs, getattr(sys.modules.get(library), name, ())):
            return read(costs)
    if hasattr(costs, "columns") and hasattr(costs, "index"):
        return Frame(unrounded(costs), (tuple(costs.index), tuple(costs.columns)))
    return None


def _pandas(frame: Any) -> Frame:
    labels = (frame.index, frame.columns)
    few_cells = len(labels[0]) * len(labels[1]) <= _FEW_CELLS
    return Frame(unrounded(frame) if few_cells else _pandas_cells(frame), labels)


def _pandas_cells(frame: Any) -> NDArray[Any]:
    dtypes = frame.dtypes.tolist()
    kinds = [dtype.kind for dtype in dtypes]
    if not set(kinds) <= set("biuf"):
        return unrounded(frame)
    whole = [place for place, kind in enumerate(kinds) if kind != "f"]
    is_numpy = all(isinstance(dtype, np.dtype) for dtype in dtypes)
    if is_numpy and ("b" not in kinds or set(kinds) == {"b"}):
        cells = np.asarray(frame)
    else:
        # Left to itself, pandas would make an object of each cell.
        cells = frame.to_numpy(np.float64, na_value=np.nan)
        floats = (cells[:, place] for place, kind in enumerate(kinds) if kind == "f")
        if not any(np.isfinite(column).any() for column in floats):
            # The costs are integers, and their total must be one.
            fit = cells.min() > -(2.0**63) and cells.max() < 2.0**63
            return np.asarray(frame.to_numpy(np.int64) if fit else frame)
    return _with_whole_columns(cells, whole, lambda place: np.asarray(frame.iloc[:, place]))


def _polars(frame: Any) -> Frame:
    polars, dtypes = sys.modules["polars"], frame.dtypes
    in_numpy = {polars.Boolean, polars.Float32, polars.Float64}
    in_numpy |= {
        getattr(polars, f"{sign}Int{8 << size}") for sign in ("", "U") for size in range(4)
    }
    labels = (range(frame.height), frame.columns)
    if not all(dtype in in_numpy or dtype.is_float() for dtype in set(dtypes)):
        # Polars would round decimals beside floats, and read dates as numbers.
        cells = np.empty(frame.shape, object)
        for place, column in enumerate(frame.get_columns()):
            cells[:, place] = np.fromiter(column.to_list(), object)
        return Frame(cells, labels)
    whole = [place for place, dtype in enumerate(dtypes) if not dtype.is_float()]
    cells = _with_whole_columns(frame.to_numpy(), whole, lambda at: frame.to_series(at).to_numpy())
    return Frame(cells, labels)


def _arrow(table: Any) -> Frame:
    labels = (range(table.num_rows), table.schema.names)
    if table.num_columns == 0:
        return Frame(np.empty((table.num_rows, 0)), labels)
    columns = [column.to_numpy(zero_copy_only=False) for column in table.columns]
    if any(column.dtype.kind not in "biuf" for column in columns):
        return Frame(np.array([column.to_pylist() for column in table.columns], object).T, labels)
    whole = [place for place, column in enumerate(columns) if column.dtype.kind != "f"]
    return Frame(_with_whole_columns(np.array(columns).T, whole, columns.__getitem__), labels)


def _xarray(array: Any) -> Frame:
    indexes = array.indexes
    if array.ndim != 2 or not any(side in indexes for side in array.dims):
        return Frame(array.values, None)
    rows, columns = (indexes.get(side, range(array.sizes[side])) for side in array.dims)
    return Frame(array.values, (rows, columns))


_READERS: list[tuple[str, str, Callable[[Any], Frame]]] = [
    ("pandas", "DataFrame", _pandas),
    ("polars", "DataFrame", _polars),
    ("pyarrow", "Table", _arrow),
    ("pyarrow", "RecordBatch", _arrow),
    ("xarray", "DataArray", _xarray),
]


def _with_whole_columns(
    cells: NDArray[Any], whole: list[int], column: Callable[[int], NDArray[Any]]
) -> NDArray[Any]:
    """`cells`, or objects in their place if they round one of the `whole` columns."""
    if cells.dtype != np.float64 or not whole:
        return cells
    large = (np.abs(cells[:, whole]) >= EXACT_IN_FLOATS).any(axis=0)
    if not any(_is_rounded(column(place)) for place in itertools.compress(whole, large)):
        return cells
    objects = cells.astype(object)
    for place in whole:
        objects[:, place] = column(place)
    return objects


def _is_rounded(column: NDArray[Any]) -> bool:
    """Whether float64 changes one of these integers."""
    if column.dtype.kind not in "iu":
        # It has a blank, which is an error whatever the other cells hold.
        return False
    floats = column.astype(np.float64)
    # The type's greatest integers round to a float past its range.
    in_range = floats.max() < float(np.iinfo(column.dtype).max)
    return not (in_range and np.array_equal(floats.astype(column.dtype), column))
