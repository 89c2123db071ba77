"""Exact, fast solvers for linear assignment, magic squares and rectangle flips.

>>> import rabatka
>>> rabatka.assign([[4, 1, 3], [2, 0, 5], [3, 2, 2]])
Assignment(rows=array([0, 1, 2]), columns=array([1, 0, 2]), total=5)
"""

from rabatka import _native
from rabatka._assign import assign, assign_batch, lapjv
from rabatka._errors import ImpossibleError, InfeasibleError, TimeLimitError
from rabatka._grids import all_magic, complete_magic, count_magic, flip, flip_packed
from rabatka._native import Assignment, linear_sum_assignment

__version__: str = _native.VERSION

__all__ = [
    "Assignment",
    "ImpossibleError",
    "InfeasibleError",
    "TimeLimitError",
    "all_magic",
    "assign",
    "assign_batch",
    "complete_magic",
    "count_magic",
    "flip",
    "flip_packed",
    "lapjv",
    "linear_sum_assignment",
]
