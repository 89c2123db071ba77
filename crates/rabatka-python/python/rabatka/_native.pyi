from collections.abc import Callable, Hashable, Iterable
from typing import Any, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rabatka._grids import Puzzle
from rabatka._options import NativeOptions
from rabatka._prepare import Job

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
    def total(self) -> int | float: ...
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
    def _partners(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]: ...

def linear_sum_assignment(
    cost_matrix: ArrayLike, maximize: bool = False
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Solve the linear sum assignment problem, in place of SciPy's function of this name."""

def solve(
    costs: ArrayLike, options: NativeOptions | None, prepare: Callable[[Any], Job]
) -> Assignment: ...
def solve_batch(
    items: list[ArrayLike],
    options: NativeOptions | None,
    prepare: Callable[[Any, int], Job],
    threads: int,
) -> list[Assignment]: ...
def complete_magic(job: Puzzle) -> NDArray[np.uint64]: ...
def count_magic(job: Puzzle) -> int: ...
def all_magic(job: Puzzle) -> NDArray[np.uint64]: ...
def flip_packed(
    rows: int, columns: int, batches: Iterable[NDArray[np.uint64]]
) -> NDArray[np.uint64]: ...
def run_command(arguments: list[str]) -> int: ...
