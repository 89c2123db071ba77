"""A long table of costs. This module needs no NumPy, so the package can name it at once."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from typing import Any, SupportsIndex


@dataclass(frozen=True, eq=False)
class Pairs:
    """The allowed pairs with their costs, for `assign`: `rows[k]` may take `columns[k]`.

    The three are equally long sequences, such as the columns of a long table. With `shape` they
    hold positions from 0. Without, they hold labels, which count in order of first appearance.
    A pair that is not listed is forbidden, and one that is listed twice is an error.

    >>> offers = Pairs(["Ola", "Ola", "Jan"], ["Bar", "Door", "Bar"], [1, 3, 0])
    >>> assign(offers).column_labels
    ['Door', 'Bar']
    """

    __module__ = "rabatka"

    rows: Collection[Hashable]
    columns: Collection[Hashable]
    costs: Collection[Any]
    shape: tuple[SupportsIndex, SupportsIndex] | None = None
