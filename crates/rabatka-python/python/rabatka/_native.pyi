from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import (
    Any,
    Literal,
    Protocol,
    SupportsFloat,
    SupportsIndex,
    TypeAlias,
    TypedDict,
    final,
    overload,
)

import numpy as np
from _typeshed import MaybeNone
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from rabatka._errors import TimeLimitError
from rabatka._grids import Puzzle
from rabatka._pairs import Pairs
from rabatka._points import Points
from rabatka._why_not import WhyNot

__all__ = [
    "MAX_DIGITS",
    "VERSION",
    "Assignment",
    "ExactWeights",
    "TransportCosts",
    "all_magic",
    "assign",
    "assign_batch",
    "batch_items",
    "complete_magic",
    "count_magic",
    "degree_axes",
    "flip_packed",
    "lapjv",
    "linear_sum_assignment",
    "ranked",
    "run_command",
    "solve_transports",
    "why_not",
]

class _SciPySparse(Protocol):
    def tocoo(self) -> Any: ...

_Matrix: TypeAlias = Sequence[Sequence[SupportsFloat]] | ArrayLike
_Costs: TypeAlias = _Matrix | Pairs | Points | _SciPySparse
_Counts: TypeAlias = SupportsFloat | Iterable[SupportsFloat] | Mapping[Any, SupportsFloat]
_Ties: TypeAlias = Literal["order", "name", "lottery"]
_Groups: TypeAlias = Iterable[tuple[Iterable[Hashable], SupportsFloat]]
_Chosen: TypeAlias = Iterable[Iterable[Hashable]] | Mapping[Any, Hashable]
_Sets: TypeAlias = Iterable[Iterable[Hashable]]
_Partners: TypeAlias = NDArray[np.int32]

class _Options(TypedDict, total=False):
    maximize: bool
    partial: bool
    limit: SupportsFloat | None
    capacity: _Counts | None
    ties: _Ties
    seed: SupportsIndex | None
    threads: SupportsIndex | None
    missing: Literal["error", "forbid"]
    minimum: _Counts | None
    demand: _Counts | None
    groups: _Groups | None
    fixed: _Chosen | None
    prefer: _Chosen | Assignment | None
    objective: Literal["total", "worst", "fairest", "firsts"]
    unmatched: tuple[_Counts, _Counts] | None
    row_minimum: _Counts | None
    clashes: _Sets | None
    apart: _Sets | None
    mix: Iterable[tuple[Iterable[Hashable], SupportsFloat, SupportsFloat | None]] | None
    together: _Sets | None
    optional: bool | Iterable[Hashable] | None
    priority: _Counts | None
    keep: _Chosen | Assignment | None
    time_limit: SupportsFloat | None

VERSION: str
MAX_DIGITS: int

@final
class Assignment:
    """The canonical optimal answer. `rows[k]` is paired with `columns[k]`."""

    @property
    def rows(self) -> NDArray[np.int64]: ...
    @property
    def columns(self) -> NDArray[np.int64]: ...
    @property
    def total(self) -> int | float | Decimal | Fraction: ...
    @property
    def costs(self) -> NDArray[Any] | MaybeNone: ...
    @property
    def row_prices(self) -> NDArray[Any] | MaybeNone: ...
    @property
    def column_prices(self) -> NDArray[Any] | MaybeNone: ...
    @property
    def column_loads(self) -> NDArray[np.int64]: ...
    @property
    def unmatched_rows(self) -> NDArray[np.int64]: ...
    @property
    def unmatched_columns(self) -> NDArray[np.int64]: ...
    @property
    def row_labels(self) -> list[Hashable] | None: ...
    @property
    def column_labels(self) -> list[Hashable] | None: ...
    @property
    def unmatched_row_labels(self) -> list[Hashable] | None: ...
    @property
    def unmatched_column_labels(self) -> list[Hashable] | None: ...
    def to_frame(self) -> Any:
        """A pandas DataFrame with each pair's `row`, `column` and `cost`."""

def linear_sum_assignment(
    cost_matrix: _Matrix, maximize: bool = False
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Solve the linear sum assignment problem, in place of SciPy's function of this name."""

def assign(costs: _Costs, **options: Unpack[_Options]) -> Assignment:
    """Pair every row or every column, whichever are fewer, at the least total cost."""

@overload
def assign_batch(
    costs: Iterable[_Costs], *, errors: Literal["raise"] = "raise", **options: Unpack[_Options]
) -> list[Assignment]:
    """Call `assign` on each matrix of a 3-D array, or of a list of any shapes, on all cores."""

@overload
def assign_batch(
    costs: Iterable[_Costs], *, errors: Literal["return"], **options: Unpack[_Options]
) -> list[Assignment | ValueError | TypeError | TimeLimitError]: ...
def ranked(costs: _Costs, **options: Unpack[_Options]) -> Iterator[Assignment]:
    """Iterate over all plans, from the best on."""

def why_not(costs: _Costs, row: Hashable, column: Hashable, **options: Unpack[_Options]) -> WhyNot:
    """Say what it would take to add a pair to the optimal plan."""

@overload
def lapjv(
    cost: _Matrix,
    extend_cost: bool = False,
    cost_limit: SupportsFloat = ...,
    return_cost: Literal[True] = True,
) -> tuple[float, _Partners, _Partners]:
    """Solve in place of `lap.lapjv`. Unlike it, NaN and an infeasible matrix raise ValueError."""

@overload
def lapjv(
    cost: _Matrix,
    extend_cost: bool = False,
    cost_limit: SupportsFloat = ...,
    *,
    return_cost: Literal[False],
) -> tuple[_Partners, _Partners]: ...
@overload
def lapjv(
    cost: _Matrix,
    extend_cost: bool = False,
    cost_limit: SupportsFloat = ...,
    return_cost: bool = True,
) -> tuple[Any, ...]: ...
def complete_magic(job: Puzzle) -> NDArray[np.uint64]: ...
def count_magic(job: Puzzle) -> int: ...
def all_magic(job: Puzzle) -> NDArray[np.uint64]: ...
def flip_packed(
    rows: int, columns: int, batches: Iterable[NDArray[np.uint64]]
) -> NDArray[np.uint64]: ...

@final
class ExactWeights:
    def __new__(
        cls, numbers: NDArray[np.floating] | list[int], denominator: int = 1, rounded: bool = False
    ) -> ExactWeights: ...
    def scaled_to(self, other: ExactWeights) -> ExactWeights: ...

@final
class TransportCosts:
    def __new__(cls, costs: object, maximize: bool, missing_forbids: bool) -> TransportCosts: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def labels(self) -> tuple[tuple[Hashable, ...], tuple[Hashable, ...]] | None: ...
    @property
    def scale(self) -> Any: ...
    @property
    def holds_floats(self) -> bool: ...

def solve_transports(
    items: list[tuple[TransportCosts, ExactWeights | None, ExactWeights | None] | None],
    wanted: Literal["total", "plan", "cheap prices", "prices"],
    mass: object = None,
    normalize: bool = False,
    threads: int | None = None,
    errors: Literal["raise", "return"] | None = None,
    may_strand: bool = False,
) -> list[Any]: ...
def batch_items(matrices: object) -> list[Any]: ...
def degree_axes(headings: list[str]) -> tuple[int, int] | None: ...
def run_command(arguments: list[str]) -> int: ...
