"""Moves weights from rows to columns."""

import functools
from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsFloat, TypeAlias, overload

from numpy.typing import ArrayLike

from rabatka._native import ExactWeights, TransportCosts, batch_items, solve_transports
from rabatka._points import Points
from rabatka._transport_plan import Solved, TransportPlan
from rabatka._weights import read_weights, refuse_gradients, weight

Weights: TypeAlias = ArrayLike | SupportsFloat | Iterable[Any] | Mapping[Any, Any] | None
Item: TypeAlias = tuple[TransportCosts, ExactWeights | None, ExactWeights | None]


def transport(
    costs: Any,
    row_weights: Weights = None,
    column_weights: Weights = None,
    *,
    mass: SupportsFloat | None = None,
    normalize: bool = False,
    maximize: bool = False,
    threads: int | None = 0,
    missing: Literal["error", "forbid"] = "error",
) -> TransportPlan:
    """Move each row's weight to the columns, at the least sum of amount times cost.

    The plan is exactly optimal. Of the optimal plans, it is the one that moves most along the
    first pair, by row and then column, in which they differ.

    Args:
        costs: anything that `assign` takes. `inf` forbids a pair (`-inf` when maximising).
        row_weights, column_weights: numbers of 0 or more, in order or by label. A side without any
            shares the other's total evenly, or 1. The totals must be equal, or with floats, within
            one part in a million; the columns' weights are then scaled to the rows' total.
        mass: move just so much, and take the weights as upper bounds.
        normalize: scale the weights of each side to a total of 1.
        maximize: seek the greatest total.
        threads: the most threads to use; 0 or None is one for each core.
        missing: "forbid" makes a NaN or a blank forbid its pair.

    Raises InfeasibleError, which names the rows and the weight that cannot move, if forbidden pairs
    leave no plan, and ValueError for weights that do not fit.

    >>> transport([[0, 1, 4], [4, 1, 0]], [3, 3], [2, 2, 2]).to_dense()
    array([[2, 1, 0],
           [0, 1, 2]])
    """
    item = _item(costs, row_weights, column_weights, maximize, _forbids(missing))
    terms = (_mass(mass), bool(normalize), threads)
    return _plan(solve_transports([item], "cheap prices", *terms)[0], item, terms)


@overload
def transport_batch(
    costs: Any,
    row_weights: Weights = None,
    column_weights: Weights = None,
    *,
    mass: SupportsFloat | None = None,
    normalize: bool = False,
    maximize: bool = False,
    threads: int | None = 0,
    missing: Literal["error", "forbid"] = "error",
    errors: Literal["raise"] = "raise",
) -> list[TransportPlan]: ...
@overload
def transport_batch(
    costs: Any,
    row_weights: Weights = None,
    column_weights: Weights = None,
    *,
    mass: SupportsFloat | None = None,
    normalize: bool = False,
    maximize: bool = False,
    threads: int | None = 0,
    missing: Literal["error", "forbid"] = "error",
    errors: Literal["return"],
) -> list[TransportPlan | ValueError | TypeError]: ...
def transport_batch(
    costs: Any,
    row_weights: Weights = None,
    column_weights: Weights = None,
    *,
    mass: SupportsFloat | None = None,
    normalize: bool = False,
    maximize: bool = False,
    threads: int | None = 0,
    missing: Literal["error", "forbid"] = "error",
    errors: Literal["raise", "return"] = "raise",
) -> list[Any]:
    """Call `transport` on each matrix of a 3-D array, or of a list of any shapes, on all cores.

    Weights that are a 2-D array, or a list of sequences, have a line for each item. All else holds
    for every item. An error names its item. With `errors="return"`, an item's ValueError or
    TypeError stands in its place instead of being raised.

    >>> [plan.total for plan in transport_batch([[[1, 3]], [[4], [6]]], [[2], [1, 1]])]
    [4, 10]
    """
    refuse_gradients(costs=costs, row_weights=row_weights, column_weights=column_weights)
    matrices, forbids = batch_items(costs), _forbids(missing)
    terms = (_mass(mass), bool(normalize), threads)
    rows = _for_each_item("row_weights", row_weights, len(matrices))
    columns = _for_each_item("column_weights", column_weights, len(matrices))
    items: list[Item | None] = []
    refused: dict[int, Exception] = {}
    for index, given in enumerate(zip(matrices, rows, columns, strict=True)):
        try:
            items.append(_item(*given, maximize, forbids))
        except (ValueError, TypeError) as error:
            error.args = (f"{error} (item {index})",)
            if errors != "return":
                raise
            items.append(None)
            refused[index] = error
    answers = solve_transports(items, "cheap prices", *terms, errors)
    return [
        _plan(answer, item, terms) if item and type(answer) is tuple else refused.get(index, answer)
        for index, (item, answer) in enumerate(zip(items, answers, strict=True))
    ]


def _item(costs: Any, rows: Weights, columns: Weights, maximize: bool, forbids: bool) -> Item:
    refuse_gradients(costs=costs)
    if isinstance(costs, Points):
        refuse_gradients(a=costs.a, b=costs.b)
    read = TransportCosts(costs, bool(maximize), forbids)
    return read, read_weights(rows, 0, costs, read), read_weights(columns, 1, costs, read)


def _plan(answer: Any, item: Item, terms: tuple[object, bool, int | None]) -> TransportPlan:
    return TransportPlan(Solved(*answer), item[0], functools.partial(_with_prices, item, terms))


def _with_prices(item: Item, terms: tuple[object, bool, int | None]) -> Solved:
    return Solved(*solve_transports([item], "prices", *terms)[0])


def _mass(mass: object) -> object:
    refuse_gradients(mass=mass)
    return None if mass is None else weight("mass", mass)


def _forbids(missing: object) -> bool:
    if missing not in ("error", "forbid"):
        raise ValueError(f"missing is {missing!r}; expected 'error' or 'forbid'")
    return missing == "forbid"


def _for_each_item(option: str, given: Any, items: int) -> list[Any]:
    if isinstance(given, (list, tuple)):
        is_nested = any(isinstance(own, Iterable) and getattr(own, "ndim", 1) for own in given)
    else:
        is_nested = getattr(given, "ndim", 1) == 2
    if not is_nested:
        return [given] * items
    if hasattr(given, "columns"):
        raise TypeError(f"{option} is a frame; expected an array or a list, with a line an item")
    if len(given) != items:
        raise ValueError(f"{option} has weights for {len(given)} items, but there are {items}")
    return list(given)
