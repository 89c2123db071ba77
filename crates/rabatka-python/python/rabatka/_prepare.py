"""Turns any matrix into one that the compiled module can borrow, without changing a number."""

import math
from collections.abc import Callable
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rabatka._options import Labels, NativeOptions, Options, exact_number

Mask = NDArray[np.bool_] | None


class Job(NamedTuple):
    costs: NDArray[Any]
    mask: Mask
    options: NativeOptions
    labels: Labels | None
    unscale: Callable[[int], object] | None


def plain(costs: Any, maximize: bool) -> Job:
    return prepare(Options(maximize), costs)


def prepare(options: Options, costs: Any, item: int | None = None) -> Job:
    """`item` is the matrix's place in a batch, for error messages."""
    try:
        return _job(options, costs)
    except (TypeError, ValueError) as error:
        if item is not None:
            error.args = (f"{error} (item {item})",)
        raise


def _job(options: Options, costs: Any) -> Job:
    if isinstance(costs, (list, tuple)) and any(np.ma.isMaskedArray(row) for row in costs):
        costs = np.ma.array(costs)
    array = _matrix(costs)
    mask = None
    if isinstance(costs, np.ma.MaskedArray) and costs.mask is not np.ma.nomask:
        mask = _contiguous(np.ma.getmaskarray(costs) != 0, np.dtype(np.bool_))
    labels = None
    if hasattr(costs, "columns") and hasattr(costs, "index"):
        labels = (tuple(costs.index), tuple(costs.columns))
    if options.ties_by_name and labels is None:
        raise ValueError("ties='name' needs names: pass a DataFrame")

    limit, unscale = options.limit, None
    if array.dtype == object or isinstance(limit, Fraction):
        array, mask, limit, unscale = _as_integers(array, mask, limit, options.maximize)
    else:
        array = _contiguous(array, _native_type(array.dtype))
    capacity = options.capacity_for(array.shape[1], labels)
    maximize, partial, _, _, ties_by_name, seed, threads = options
    native = (maximize, partial, limit, capacity, ties_by_name, seed, threads)
    return Job(array, mask, native, labels, unscale)


def _matrix(costs: Any) -> NDArray[Any]:
    """An array of real numbers, or of objects where no NumPy type holds them all."""
    array = np.asarray(costs)
    is_array = isinstance(costs, np.ndarray)
    if array.dtype.kind not in ("biuf" if is_array else "biufO") or array.itemsize > 8:
        raise TypeError(
            f"Cannot cast array data from {array.dtype!r} to a cost: expected real numbers of at "
            "most 64 bits"
        )
    if array.ndim != 2:
        raise ValueError(f"expected a matrix (2-D array), got a {array.ndim}-D array")
    # NumPy rounds large integers that share a list or a DataFrame with floats.
    if not is_array and array.dtype == np.float64:
        large = (np.abs(array) >= 2.0**53) & np.isfinite(array)
        if large.any() and (isinstance(costs, (list, tuple)) or hasattr(costs, "columns")):
            objects = costs.astype(object) if hasattr(costs, "columns") else costs
            objects = np.asarray(objects, dtype=object)
            if any(int(cell) != float(cell) for cell in objects[large]):
                return objects
    return array


def _native_type(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The narrowest type that the engine takes and that holds every value of `dtype`."""
    if dtype.kind == "f":
        return np.dtype(np.float64 if dtype.itemsize == 8 else np.float32)
    if dtype.kind == "u" and dtype.itemsize == 8:
        return np.dtype(np.uint64)
    return np.dtype(np.int32 if np.can_cast(dtype, np.int32) else np.int64)


def _contiguous(array: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    if array.dtype == dtype and array.flags.aligned and array.flags.forc:
        return array
    return np.array(array, dtype=dtype, order="K")


def _as_integers(
    array: NDArray[Any], mask: Mask, limit: int | float | Fraction | None, maximize: bool
) -> tuple[NDArray[Any], Mask, int | float | None, Callable[[int], object]]:
    """Multiplies the costs and the limit by their common denominator."""
    forbidden = np.zeros(array.shape, np.bool_) if mask is None else mask.copy()
    cells = array.astype(object)
    ratios: dict[tuple[int, ...], Fraction] = {}
    for place, cell in np.ndenumerate(cells):
        number = 0 if forbidden[place] else _cost(cell, place)
        if number == (-math.inf if maximize else math.inf):
            forbidden[place] = True
        elif isinstance(number, float) and not math.isfinite(number):
            raise ValueError(
                f"matrix contains invalid numeric entries: row {place[0]}, column {place[1]} is "
                f"{cell}"
            )
        else:
            ratios[place] = Fraction(number)

    denominator = math.lcm(*{ratio.denominator for ratio in ratios.values()})
    if isinstance(limit, float) and math.isinf(limit):
        scaled_limit: int | float | None = limit
    elif limit is None:
        scaled_limit = None
    else:
        denominator = math.lcm(denominator, Fraction(limit).denominator)
        scaled_limit = int(Fraction(limit) * denominator)
    integers = np.zeros(array.shape, object)
    for place, ratio in ratios.items():
        integers[place] = int(ratio * denominator)
    kinds = {type(cell) for cell in cells[~forbidden]}
    return integers, forbidden, scaled_limit, lambda total: _total(total, denominator, kinds)


def _cost(cell: object, place: tuple[int, ...]) -> int | float | Fraction:
    if cell is None or type(cell).__name__ == "NAType":
        return math.nan
    try:
        return exact_number(cell)
    except TypeError:
        raise TypeError(
            f"Cannot cast array data to a cost: row {place[0]}, column {place[1]} is {cell!r}"
        ) from None
    except ValueError as error:
        raise ValueError(f"row {place[0]}, column {place[1]}: {error}") from None


def _total(scaled: int, denominator: int, kinds: set[type]) -> object:
    """The total in the type that the costs had: rounded once for floats, and otherwise exact."""
    total = Fraction(scaled, denominator)
    if any(issubclass(kind, (float, np.floating)) for kind in kinds):
        try:
            return float(total)
        except OverflowError:
            return math.inf if total > 0 else -math.inf
    if Fraction in kinds:
        return total
    if Decimal in kinds:
        places = total.denominator.bit_length()
        unrounded = Context(prec=MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX)
        decimal = Decimal(int(total * 10**places)).scaleb(-places, unrounded)
        return Decimal(total.numerator) if total.denominator == 1 else decimal.normalize(unrounded)
    return int(total)
