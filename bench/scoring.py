"""Judges an answer exactly, since float sums overflow or hide real costs beside huge stand-ins."""

import math
from typing import Any, NamedTuple

import numpy as np
from families import Matrix

# The rows, and their columns.
Pairs = tuple[Any, Any]

# Every float is a whole multiple of 2⁻¹⁰⁷⁴.
_FINEST = 1074


class Score(NamedTuple):
    """Less is better."""

    fewer_pairs: float
    total: int


def _units(number: float) -> int:
    numerator, denominator = number.as_integer_ratio()
    return numerator << (_FINEST + 1 - denominator.bit_length())


def score(costs: Matrix, pairs: Pairs, limit: float | None = None, capacity: int = 1) -> Score:
    rows, columns = (np.asarray(side, np.int64) for side in pairs)
    chosen = costs[rows, columns].tolist()
    overfull = np.bincount(rows, minlength=1).max() > 1 or (
        np.bincount(columns, minlength=1).max() > capacity
    )
    if overfull or math.inf in chosen:
        return Score(math.inf, 0)
    total = sum(map(_units, chosen))
    if limit is None:
        return Score(-len(chosen), total)
    return Score(0, total - len(chosen) * _units(float(limit)))
