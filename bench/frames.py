"""The same costs in the frames of each library."""

from typing import Any

import pandas as pd
import polars as pl
import pyarrow as pa
import xarray as xr
from families import Matrix


def of(costs: Matrix) -> dict[str, Any]:
    """`costs` must be whole numbers, with only 0 and 1 in the first column."""
    plain = pd.DataFrame(costs).rename(columns=str)
    one_bool = plain.astype({"0": bool})
    return {
        "pandas, float64": plain,
        "pandas, one Float64 column": plain.astype({"0": "Float64"}),
        "pandas, one Arrow column": plain.astype({"0": "double[pyarrow]"}),
        "pandas, one bool column": one_bool,
        "pandas, all Int64": plain.astype("Int64"),
        "pandas, all Arrow": plain.astype("double[pyarrow]"),
        "polars, one bool column": pl.from_pandas(one_bool),
        "pyarrow, one bool column": pa.Table.from_pandas(one_bool),
        "xarray": xr.DataArray(plain),
    }
