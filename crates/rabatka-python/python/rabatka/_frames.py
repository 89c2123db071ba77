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
    # Whether any floats among the cells only stand for integers and blanks.
    is_whole: bool = False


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
    if len(labels[0]) * len(labels[1]) <= _FEW_CELLS:
        return Frame(unrounded(frame), labels)
    dtypes = frame.dtypes.tolist()
    kinds = [dtype.kind for dtype in dtypes]
    if not set(kinds) <= set("biuf"):
        return Frame(unrounded(frame), labels)
    whole = [place for place, kind in enumerate(kinds) if kind != "f"]
    is_numpy = all(isinstance(dtype, np.dtype) for dtype in dtypes)
    if is_numpy and ("b" not in kinds or set(kinds) == {"b"}):
        cells = np.asarray(frame)
    else:
        # Left to itself, pandas would make an object of each cell.
        cells = frame.to_numpy(np.float64, na_value=np.nan)
        floats = (cells[:, place] for place, kind in enumerate(kinds) if kind == "f")
        has_blanks = len(whole) == len(kinds) and np.isnan(cells).any()
        if not has_blanks and not any(np.isfinite(column).any() for column in floats):
            # The costs are integers, and their total must be one.
            fit = cells.min() > -(2.0**63) and cells.max() < 2.0**63
            return Frame(np.asarray(frame.to_numpy(np.int64) if fit else frame), labels)

    def column(place: int) -> NDArray[Any]:
        series = frame.iloc[:, place]
        return np.asarray(series.astype(object) if series.hasnans else series)

    return _with_whole_columns(cells, labels, whole, column)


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

    def series(place: int) -> NDArray[Any]:
        series = frame.to_series(place)
        return (
            np.array(series.to_list(), object)
            if series.null_count()
            else np.asarray(series.to_numpy())
        )

    return _with_whole_columns(frame.to_numpy(), labels, whole, series)


def _arrow(table: Any) -> Frame:
    labels = (range(table.num_rows), table.schema.names)
    if table.num_columns == 0:
        return Frame(np.empty((table.num_rows, 0)), labels)
    columns = [column.to_numpy(zero_copy_only=False) for column in table.columns]
    if any(column.dtype.kind not in "biuf" for column in columns):
        return Frame(np.array([column.to_pylist() for column in table.columns], object).T, labels)
    is_float = sys.modules["pyarrow"].types.is_floating
    whole = [place for place, kind in enumerate(table.schema.types) if not is_float(kind)]

    def exact(place: int) -> NDArray[Any]:
        column = table.column(place)
        return (
            np.array(column.to_pylist(), object)
            if column.null_count
            else np.asarray(columns[place])
        )

    return _with_whole_columns(np.array(columns).T, labels, whole, exact)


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
    cells: NDArray[Any], labels: Labels, whole: list[int], column: Callable[[int], NDArray[Any]]
) -> Frame:
    """`cells`, or objects in their place if they round one of the `whole` columns."""
    if cells.dtype == np.float64 and whole:
        large = (np.abs(cells[:, whole]) >= EXACT_IN_FLOATS).any(axis=0)
        if any(_is_rounded(column(place)) for place in itertools.compress(whole, large)):
            cells = cells.astype(object)
            for place in whole:
                cells[:, place] = column(place)
    return Frame(cells, labels, len(whole) == cells.shape[1])


def _is_rounded(column: NDArray[Any]) -> bool:
    """Whether float64 may change one of these integers. With a blank, they are objects."""
    if column.dtype.kind not in "iu":
        return column.dtype == object
    floats = column.astype(np.float64)
    # The type's greatest integers round to a float past its range.
    in_range = floats.max() < float(np.iinfo(column.dtype).max)
    return not (in_range and np.array_equal(floats.astype(column.dtype), column))


def to_frame(answer: Any) -> Any:
    try:
        import pandas
    except ImportError as error:
        raise ImportError("to_frame() makes a pandas DataFrame, so it needs pandas") from error
    has_labels = answer.row_labels is not None
    rows, columns = (
        (answer.row_labels, answer.column_labels) if has_labels else (answer.rows, answer.columns)
    )
    return pandas.DataFrame({"row": rows, "column": columns, "cost": answer.costs})
