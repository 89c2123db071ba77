"""Exact, fast solvers for linear assignment, magic squares and rectangle flips.

>>> import rabatka
>>> rabatka.assign([[4, 1, 3], [2, 0, 5], [3, 2, 2]])
Assignment(rows=array([0, 1, 2]), columns=array([1, 0, 2]), total=5)
"""

import typing as _typing

from rabatka import _native
from rabatka._errors import ImpossibleError, InfeasibleError, TimeLimitError
from rabatka._native import (
    Assignment,
    assign,
    assign_batch,
    lapjv,
    linear_sum_assignment,
    ranked,
    why_not,
)
from rabatka._pairs import Pairs
from rabatka._points import Points
from rabatka._why_not import WhyNot

if _typing.TYPE_CHECKING:
    from rabatka._grids import all_magic, complete_magic, count_magic, flip, flip_packed
    from rabatka._sparse import lapmod, min_weight_full_bipartite_matching
else:
    # These import NumPy, whose start-up time and memory the command has no use for.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'rabatka' has no attribute {name!r}")
        from rabatka import _grids, _sparse

        globals()[name] = getattr(_grids if hasattr(_grids, name) else _sparse, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__version__: str = _native.VERSION

__all__ = [
    "Assignment",
    "ImpossibleError",
    "InfeasibleError",
    "Pairs",
    "Points",
    "TimeLimitError",
    "WhyNot",
    "all_magic",
    "assign",
    "assign_batch",
    "complete_magic",
    "count_magic",
    "flip",
    "flip_packed",
    "lapjv",
    "lapmod",
    "linear_sum_assignment",
    "min_weight_full_bipartite_matching",
    "ranked",
    "why_not",
]
