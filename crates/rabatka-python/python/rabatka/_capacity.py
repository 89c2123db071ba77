"""Reads a `capacity` that is more than a plain integer."""

import math
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from rabatka._numbers import exact_number
from rabatka._pairs import Pairs

# No matrix has this many rows, so a larger capacity means the same.
_ENOUGH_PLACES = 2**31


def checked(capacity: Any) -> int | list[int] | dict[Hashable, int]:
    # A pandas Series counts as a mapping, so that its order cannot be misread.
    if hasattr(capacity, "items"):
        return {name: _places(places) for name, places in capacity.items()}
    if type(capacity) is np.ndarray and capacity.ndim == 1 and capacity.dtype.kind in "iu":
        capacity = capacity.tolist()
    if isinstance(capacity, Iterable) and getattr(capacity, "ndim", 1) != 0:
        return [_places(places) for places in capacity]
    return _places(capacity)


def by_column(
    capacity: dict[Hashable, int], costs: object, labels: Iterable[Hashable] | None, columns: int
) -> list[int]:
    """The capacities in the order of the columns, which have these `labels`."""
    positions = list(range(columns))
    names = positions if labels is None else list(labels)
    known = set(names)
    # In pandas and `Pairs` a key is always a label. Other frames' columns may also go by position.
    only_labels = hasattr(costs, "index") or isinstance(costs, Pairs)
    if capacity.keys() != known and not only_labels and set(capacity) == set(positions):
        return [capacity[position] for position in positions]
    for name in capacity:
        if name not in known:
            raise ValueError(f"capacity names {name!r}, which is not a column")
    for name in names:
        if name not in capacity:
            raise ValueError(f"capacity has no entry for the column {name!r}")
    return [capacity[name] for name in names]


def _places(places: Any) -> int:
    if type(places) is int and 0 <= places < _ENOUGH_PLACES:
        return places
    number = exact_number(places)
    if not (number >= 0 and (number == math.inf or number == int(number))):
        raise ValueError(f"a capacity is {places}; expected a whole number, 0 or more")
    return int(min(number, _ENOUGH_PLACES))
