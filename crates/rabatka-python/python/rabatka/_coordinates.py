"""Reads the two sets of `Points` as matrices of float64, with the same axes in the same order."""

import math
from collections.abc import Hashable, Iterable
from fractions import Fraction
from itertools import islice, takewhile
from typing import Any, NamedTuple, TypeGuard

import numpy as np
from numpy.typing import NDArray

from rabatka._cells import REAL, Mask, describe, is_missing
from rabatka._columns import labels_of
from rabatka._frames import Labels, read
from rabatka._native import degree_axes
from rabatka._numbers import EXACT_IN_FLOATS, exact_number
from rabatka._points import Points


class Coordinates(NamedTuple):
    a: NDArray[np.float64]
    b: NDArray[np.float64]
    metric: object
    within: float
    labels: Labels | None


class _Set(NamedTuple):
    """`cells` has a row for each point. Only a frame has `axes`."""

    name: str
    cells: NDArray[Any]
    blank: Mask | None
    labels: Iterable[Hashable] | None
    axes: list[Hashable] | None

    def place(self, point: int, axis: int) -> str:
        label = point if self.labels is None else next(islice(self.labels, point, None))
        return (
            f"coordinate {self.axes[axis] if self.axes else axis} of point {label} of {self.name}"
        )

    def degrees(self) -> tuple[int, int] | None:
        """The places of the latitude and the longitude, if the columns are named so."""
        return degree_axes([str(axis) for axis in self.axes]) if self.axes else None

    def dimension(self) -> str:
        names = f" ({', '.join(map(str, self.axes))})" if self.axes else ""
        return f"dimension {self.cells.shape[1]}{names}"


def read_points(points: Points) -> Coordinates:
    metric = "sqeuclidean" if points.metric is None else points.metric
    if _is_plain(points.a) and _is_plain(points.b) and points.a.shape[1] == points.b.shape[1]:
        return Coordinates(points.a, points.b, metric, _within(points.within), None)
    a, b = _read("a", points.a), _read("b", points.b)
    if points.metric is None and (a.degrees() or b.degrees()):
        raise ValueError(
            "the points have latitudes and longitudes, whose degrees differ in length; pass "
            "metric='haversine' for kilometres on the globe, or 'sqeuclidean' for a plane"
        )
    labels = None
    if a.labels is not None or b.labels is not None:
        rows, columns = (range(len(x.cells)) if x.labels is None else x.labels for x in (a, b))
        labels = (rows, columns)
    first, second = _floats(a), _floats(b)
    # An empty list has no dimension of its own.
    if len(first) == 0:
        first = np.empty((0, second.shape[1]))
    elif len(second) == 0:
        second = np.empty((0, first.shape[1]))
    elif first.shape[1] != second.shape[1]:
        raise ValueError(
            f"the points of a have {a.dimension()}, but those of b have {b.dimension()}; "
            "expected a row for each point"
        )
    elif points.metric == "haversine" and first.shape[1] == 2:
        first, second = first[:, _on_globe(a, b)], second[:, _on_globe(b, a)]
    elif a.axes and b.axes and a.axes != b.axes:
        second = second[:, _order_of_axes(a.axes, b.axes)]
    return Coordinates(first, second, metric, _within(points.within), labels)


def _is_plain(given: Any) -> TypeGuard[NDArray[np.float64]]:
    """Whether there is nothing to convert and nothing to refuse."""
    is_matrix = type(given) is np.ndarray and given.ndim == 2 and given.dtype == np.float64
    return is_matrix and bool(np.isfinite(given).all())


def _on_globe(points: _Set, other: _Set) -> list[int]:
    """The places of the latitude and the longitude."""
    if degrees := points.degrees():
        return list(degrees)
    if any(isinstance(axis, str) for axis in points.axes or ()) or other.degrees() == (1, 0):
        raise ValueError(
            f"it is not plain which coordinate of {points.name} is the latitude; name its columns "
            "lat and lon, or pass both sets as arrays with the latitude first"
        )
    return [0, 1]


def _read(name: str, given: Any) -> _Set:
    try:
        cells, sides = read(given)
    except ValueError:
        if isinstance(given, (list, tuple)):
            _check_shapes(name, given)
        raise
    if cells.values.ndim == 1:
        cells = cells.as_row().transposed()
    elif cells.values.ndim != 2:
        raise (ValueError if cells.values.ndim else TypeError)(
            f"{name} is {describe(given, cells.values)}; expected a row for each point, or a flat "
            "sequence of points on a line"
        )
    labels, axes = (labels_of(given), None) if sides is None else (sides[0], list(sides[1]))
    return _Set(name, cells.values, cells.blank, labels, axes)


def _check_shapes(name: str, points: Iterable[Any]) -> None:
    shapes = [np.shape(point) for point in points]
    for point, shape in enumerate(shapes):
        if shape != shapes[0]:
            raise ValueError(
                f"point {point} of {name} has the shape {shape}, but point 0 has {shapes[0]}"
            ) from None


def _floats(points: _Set) -> NDArray[np.float64]:
    """The nearest floats. An integer must not change, as it may be a count or a time stamp."""
    cells = np.asarray(points.cells)
    if cells.dtype.kind not in REAL + "O":
        raise TypeError(f"{points.name} holds {cells.dtype}; expected real numbers")
    for word, absent in (("masked", np.ma.getmask(points.cells)), ("blank", points.blank)):
        if absent is not None and absent.any():
            place = points.place(*np.argwhere(absent)[0])
            raise ValueError(f"{place} is {word}; expected a finite number")
    if cells.dtype == object:
        floats, doubtful = np.empty(cells.shape), np.ones(cells.shape, np.bool_)
    else:
        with np.errstate(over="ignore"):
            floats = cells.astype(np.float64, copy=False)
        is_float = cells.dtype.kind == "f"
        doubtful = ~np.isfinite(floats) if is_float else np.abs(floats) >= EXACT_IN_FLOATS
    for point, axis in np.argwhere(doubtful).tolist():
        try:
            floats[point, axis] = _coordinate(cells[point, axis])
        except (TypeError, ValueError) as error:
            raise type(error)(f"{points.place(point, axis)}: {error}") from None
    return floats


def _coordinate(cell: Any) -> float:
    exact = math.nan if is_missing(cell) else exact_number(cell)
    nearest = _nearest(exact)
    if not math.isfinite(nearest):
        found = cell if isinstance(exact, float) else "a number too large for a float"
        raise ValueError(f"found {found}, expected a finite number")
    if isinstance(exact, int) and nearest != exact:
        raise ValueError(
            f"a 64-bit float cannot hold the integer {exact}; subtract a common origin from both "
            "sets, or convert them to floats to accept the rounding"
        )
    return nearest


def _nearest(exact: int | float | Fraction) -> float:
    try:
        return float(exact)
    except OverflowError:
        return math.inf if exact > 0 else -math.inf


def _within(within: object) -> float:
    try:
        exact = math.inf if within is None else exact_number(within)
    except TypeError:
        raise TypeError(f"within is {within!r}; expected a number or None") from None
    if not exact >= 0:
        raise ValueError(f"within is {within}; expected a distance of 0 or more, or None")
    nearest = _nearest(exact)
    # Rounding an integer up would allow a pair that costs more than it.
    return math.nextafter(nearest, 0) if isinstance(exact, int) and nearest > exact else nearest


def _order_of_axes(a: list[Hashable], b: list[Hashable]) -> list[int]:
    """Which of b's columns goes with each of a's: by name if they have the same names, in any
    letter case, and else by position."""
    folded = [[str(axis).strip().casefold() for axis in axes] for axes in (a, b)]
    for first, second in ((a, b), folded):
        positions = {axis: position for position, axis in enumerate(second)}
        if len(positions) == len(second) and set(first) == set(second):
            return [positions[axis] for axis in first]
    # `lat` and `latitude` have one stem, and so have `x0` and `x_after`.
    stems = [["".join(takewhile(str.isalpha, axis))[:3] or axis for axis in x] for x in folded]
    for first, second in (folded, stems):
        if any(x != y and x in second for x, y in zip(first, second, strict=True)):
            raise ValueError(
                f"a has the columns {a}, and b has {b}, so it is unclear which go together; give "
                "them the same names or the same order"
            )
    return list(range(len(b)))
