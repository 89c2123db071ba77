"""Reads the weights of a transport, without rounding one."""

import math
from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from rabatka._cells import is_missing
from rabatka._counts import each, for_each
from rabatka._native import ExactWeights, TransportCosts
from rabatka._numbers import exact_number, ratio

_NOUNS = ("row", "column")


def refuse_gradients(**arguments: object) -> None:
    """A result without gradients would train nothing, and say nothing of it."""
    for name, given in arguments.items():
        if getattr(given, "requires_grad", False) is True:
            raise TypeError(
                f"{name} is a tensor that needs gradients, which the answer cannot carry; pass it "
                "detached, and take the gradients from the plan and the prices"
            )


def read_weights(
    given: Any, side: int, costs: object, read: TransportCosts, option: str | None = None
) -> ExactWeights | None:
    """`side` is 0 for the rows. `costs` are as the caller gave them."""
    if given is None:
        return None
    option = option or f"{_NOUNS[side]}_weights"
    if type(given) is np.ndarray and given.ndim == 1 and given.itemsize <= 8:
        try:
            if given.dtype.kind == "f":
                floats = np.float64 if given.itemsize == 8 else np.float32
                return ExactWeights(np.array(given, floats))
            if given.dtype.kind in "iu":
                return ExactWeights(given.tolist())
        except ValueError:
            pass  # The way below names the entry.
    refuse_gradients(**{option: given})
    if getattr(given, "ndim", 1) > 1 or isinstance(given, (str, bytes)):
        raise ValueError(f"{option} must be flat, with a number for each {_NOUNS[side]}")
    labels: Iterable[Hashable] | None = None if read.labels is None else read.labels[side]
    weights = each(option, given, weight)
    return _exactly(for_each(option, weights, costs, _NOUNS[side], labels, read.shape[side]))


def weight(option: str, number: Any, key: object = None) -> int | float | Fraction:
    """`key` is where the number stands in a sequence or a mapping."""
    place = option if key is None else f"entry {key!r} of {option}"
    try:
        exact = math.nan if is_missing(number) else exact_number(number)
    except TypeError as error:
        raise TypeError(f"{place}: {error}") from None
    if not 0 <= exact < math.inf:
        raise ValueError(f"{place} is {number}; expected a finite number, 0 or more")
    return exact


def _exactly(weights: list[int | float | Fraction]) -> ExactWeights:
    are_floats = [isinstance(weight, float) for weight in weights]
    if all(are_floats):
        return ExactWeights(np.array(weights, np.float64))
    ratios: list[Any] = [ratio(weight) for weight in weights]
    common = math.lcm(*{denominator for _, denominator in ratios})
    numerators = [numerator * (common // denominator) for numerator, denominator in ratios]
    return ExactWeights(numerators, common, any(are_floats))
