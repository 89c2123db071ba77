"""Checks the keywords of `assign`, and states them for the compiled module."""

import math
import operator
from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any, Literal, NamedTuple, SupportsFloat, SupportsIndex

from rabatka._native import MAX_DIGITS

Capacity = SupportsIndex | Iterable[SupportsIndex] | Mapping[Any, SupportsIndex]
Ties = Literal["order", "name", "lottery"]
Labels = tuple[tuple[Hashable, ...], tuple[Hashable, ...]]

# maximize, partial, limit, capacity, ties by name, the lottery's seed, threads
NativeOptions = tuple[bool, bool, int | float | None, list[int] | None, bool, int | None, int]

# No matrix has this many rows, so a larger capacity means the same.
_ENOUGH_PLACES = 2**31


class Options(NamedTuple):
    maximize: bool = False
    partial: bool = False
    limit: int | float | Fraction | None = None
    capacity: int | list[int] | dict[Hashable, int] | None = None
    ties_by_name: bool = False
    seed: int | None = None
    threads: int = 0

    def for_any_array(self) -> NativeOptions | None:
        """The options, unless their meaning depends on the matrix."""
        maximize, partial, limit, capacity, ties_by_name, seed, threads = self
        if ties_by_name or not (capacity is None or isinstance(capacity, list)):
            return None
        if not (limit is None or isinstance(limit, (float, int))):
            return None
        return maximize, partial, limit, capacity, False, seed, threads

    def capacity_for(self, columns: int, labels: Labels | None) -> list[int] | None:
        if isinstance(self.capacity, int):
            return [self.capacity] * columns
        if not isinstance(self.capacity, dict):
            return self.capacity
        names = labels[1] if labels else range(columns)
        known = set(names)
        for name in self.capacity:
            if name not in known:
                raise ValueError(f"capacity names {name!r}, which is not a column")
        for name in names:
            if name not in self.capacity:
                raise ValueError(f"capacity has no entry for the column {name!r}")
        return [self.capacity[name] for name in names]


def checked(
    maximize: bool,
    partial: bool,
    limit: SupportsFloat | None,
    capacity: Capacity | None,
    ties: Ties,
    seed: int | None,
    threads: int | None,
) -> Options:
    if partial and limit is not None:
        raise ValueError("limit and partial exclude each other")
    if ties not in ("order", "name", "lottery"):
        raise ValueError(f"ties is {ties!r}; expected 'order', 'name' or 'lottery'")
    if (ties == "lottery") != (seed is not None):
        raise ValueError("ties='lottery' and seed go together: the seed makes the draw repeatable")
    if seed is not None and not 0 <= operator.index(seed) < 2**64:
        raise ValueError(f"seed is {seed}; expected 0 to 2**64 - 1")
    if threads is not None and operator.index(threads) < 1:
        raise ValueError(f"threads is {threads}; expected at least 1, or None for all cores")
    return Options(
        bool(maximize),
        bool(partial),
        None if limit is None else _limit(limit),
        None if capacity is None else _capacity(capacity),
        ties == "name",
        seed,
        threads or 0,
    )


def exact_number(number: Any) -> int | float | Fraction:
    """The same number as an int or a float if either holds it, and otherwise as a Fraction."""
    if isinstance(number, float):
        return number
    if getattr(number, "ndim", None) == 0:
        number = number.item()
    if isinstance(number, int):
        return number
    if not isinstance(number, (Real, Decimal)):
        raise TypeError(f"expected a real number, got {number!r}")
    if isinstance(number, Decimal):
        _check_digits(number)
    try:
        ratio = Fraction(*number.as_integer_ratio())  # type: ignore[union-attr]
    except (OverflowError, ValueError):
        return float(number)
    if abs(ratio) < 1e308 and float(ratio) == ratio:
        return float(ratio)
    return ratio.numerator if ratio.denominator == 1 else ratio


def _check_digits(number: Decimal) -> None:
    """A few characters, such as 1e999999999, can stand for an integer too long to work out."""
    _, digits, exponent = number.as_tuple()
    if number.is_zero() or not isinstance(exponent, int):
        return
    significant = len(bytes(digits).rstrip(b"\0"))
    top = exponent + len(digits)
    if max(significant, top, significant - top) > MAX_DIGITS:
        raise ValueError(
            f"found {number:.6g}, expected a decimal of at most {MAX_DIGITS} digits, none more "
            f"than {MAX_DIGITS} places from the point"
        )


def _limit(limit: SupportsFloat) -> int | float | Fraction:
    exact = exact_number(limit)
    if isinstance(exact, float) and math.isnan(exact):
        raise ValueError("the limit is NaN")
    return exact


def _capacity(capacity: Any) -> int | list[int] | dict[Hashable, int]:
    # A pandas Series counts as a mapping, so that its order cannot be misread.
    if hasattr(capacity, "items"):
        return {name: _places(places) for name, places in capacity.items()}
    if isinstance(capacity, Iterable) and getattr(capacity, "ndim", 1) != 0:
        return [_places(places) for places in capacity]
    return _places(capacity)


def _places(places: Any) -> int:
    number = exact_number(places)
    if not (number >= 0 and (number == math.inf or number == int(number))):
        raise ValueError(f"a capacity is {places}; expected a whole number, 0 or more")
    return int(min(number, _ENOUGH_PLACES))
