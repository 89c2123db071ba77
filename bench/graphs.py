"""Sparse costs with 10 to 17 entries a row, each made from a generator and a number of rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array
from scipy.spatial import KDTree

# A `csr_array`, whose library has no types.
Graph = Any

ENTRIES = 12


def _graph(candidates: Any, columns: int, costs: Callable[[Any, Any], Any]) -> Graph:
    """Row i lists `candidates[i]`, without repeats. `costs` takes the pairs' rows and columns."""
    rows = len(candidates)
    pairs = np.unique(np.arange(rows)[:, None] * columns + candidates)
    row, column = (index.astype(np.int32) for index in np.divmod(pairs, columns))
    return csr_array((costs(row, column), (row, column)), shape=(rows, columns))


def _scattered(random: Generator, n: int, columns: int) -> Any:
    """Each row has one column of its own among them, so that all rows can be placed."""
    return np.c_[random.permutation(columns)[:n], random.integers(0, columns, (n, ENTRIES - 1))]


def _uniform(random: Generator) -> Callable[[Any, Any], Any]:
    # No cost is zero, as SciPy's solver would drop it.
    return lambda row, _: 1 - random.random(len(row))


def floats(random: Generator, n: int) -> Graph:
    return _graph(_scattered(random, n, n), n, _uniform(random))


def integers(random: Generator, n: int) -> Graph:
    return _graph(_scattered(random, n, n), n, lambda row, _: random.integers(1, 11, len(row)))


def neighbours(random: Generator, n: int, jitter: float = 0.5) -> Graph:
    """Points in a square, one to a unit of area, against the nearest of their jittered copies."""
    before, order = random.random((n, 2)) * np.sqrt(n), random.permutation(n)
    after = (before + random.normal(0, jitter, (n, 2)))[order]
    candidates = np.c_[np.argsort(order), KDTree(after).query(before, ENTRIES)[1]]
    return _graph(candidates, n, lambda row, column: np.hypot(*(before[row] - after[column]).T))


def band(random: Generator, n: int) -> Graph:
    candidates = (np.arange(n)[:, None] + np.arange(-8, 9)).clip(0, n - 1)
    return _graph(candidates, n, _uniform(random))


def popular(random: Generator, n: int) -> Graph:
    """Each row also lists five of a hundred columns that are cheaper than all others."""
    candidates = np.c_[_scattered(random, n, n), random.integers(0, min(100, n), (n, 5))]
    return _graph(candidates, n, lambda row, column: 1 - random.random(len(row)) + (column >= 100))


def wide(random: Generator, n: int) -> Graph:
    return _graph(_scattered(random, n, 2 * n), 2 * n, _uniform(random))


FAMILIES: dict[str, Callable[[Generator, int], Graph]] = {
    "random floats": floats,
    "integers 1 to 10": integers,
    "nearest neighbours": neighbours,
    "a band": band,
    "popular columns": popular,
    "twice the columns": wide,
}
