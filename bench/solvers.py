"""Each solver behind one interface: a call to time, and a way to get pairs from its result."""

from collections.abc import Callable
from typing import Any, NamedTuple

import lap
import lapcpp
import laprust
import numpy as np
import ot
from families import Matrix
from ortools.graph.python import linear_sum_assignment, min_cost_flow
from scipy import optimize

import rabatka


class Solver(NamedTuple):
    run: Callable[[], Any]
    total: Callable[[Any], float]


def _of_pairs(costs: Matrix) -> Callable[[Any], float]:
    return lambda pairs: float(costs[pairs[0], pairs[1]].sum(dtype=float))


def _first(result: Any) -> float:
    return float(result[0])


def _integers(costs: Matrix) -> Any:
    """OR-Tools takes integers. The conversion is not timed, which favours it."""
    scale = 1 if np.array_equal(costs, np.rint(costs)) else 1e9 / np.abs(costs).max()
    return np.rint(costs * scale).astype(np.int64).ravel()


def _or_tools(costs: Matrix) -> Solver:
    n, integers = len(costs), _integers(costs)
    rows, columns = (index.ravel() for index in np.indices(costs.shape, np.int32))

    def run() -> Any:
        solver = linear_sum_assignment.SimpleLinearSumAssignment()
        solver.add_arcs_with_cost(rows, columns, integers)
        solver.solve()
        return range(n), [solver.right_mate(row) for row in range(n)]

    return Solver(run, _of_pairs(costs))


def plain(costs: Matrix) -> dict[str, Solver]:
    square = costs.shape[0] == costs.shape[1]
    solvers = {
        "rabatka": Solver(lambda: rabatka.linear_sum_assignment(costs), _of_pairs(costs)),
        "SciPy": Solver(lambda: optimize.linear_sum_assignment(costs), _of_pairs(costs)),
        "lap": Solver(lambda: lap.lapjv(costs, not square), _first),
        "laprust": Solver(lambda: laprust.lapjv(costs, not square), _first),
        "lapcpp": Solver(lambda: lapcpp.lapjv(costs, not square), _first),
    }
    if square:
        ones = np.ones(len(costs))
        # POT calls a matrix with negative costs infeasible.
        lifted = costs if costs.min() >= 0 else costs - costs.min()
        solvers["POT"] = Solver(
            lambda: ot.emd(ones, ones, lifted, numItermax=10**9),
            lambda plan: float(np.vdot(plan, costs)),
        )
        solvers["OR-Tools"] = _or_tools(costs)
    return solvers


def gated(costs: Matrix, limit: float) -> dict[str, Solver]:
    return {
        "rabatka": Solver(lambda: rabatka.lapjv(costs, True, limit), _first),
        "lap": Solver(lambda: lap.lapjv(costs, True, limit), _first),
    }


def batch(items: list[Any]) -> dict[str, Solver]:
    def total(results: Any) -> float:
        return sum(_of_pairs(costs)(pairs) for costs, pairs in zip(items, results, strict=True))

    def ours() -> Any:
        return [(answer.rows, answer.columns) for answer in rabatka.assign_batch(items)]

    return {
        "rabatka": Solver(ours, total),
        "SciPy": Solver(lambda: [optimize.linear_sum_assignment(item) for item in items], total),
    }


def with_capacity(costs: Matrix, capacity: list[int]) -> dict[str, Solver]:
    (n, m), integers = costs.shape, _integers(costs)
    rows, columns = (index.ravel() for index in np.indices(costs.shape, np.int32))
    tails = np.concatenate([rows, n + np.arange(m, dtype=np.int32)])
    heads = np.concatenate([n + columns, np.full(m, n + m, np.int32)])
    limits = np.concatenate([np.ones(n * m, np.int64), capacity])
    unit_costs = np.concatenate([integers, np.zeros(m, np.int64)])
    supplies = np.concatenate([np.ones(n, np.int64), np.zeros(m, np.int64), [-n]])

    def flow() -> Any:
        solver = min_cost_flow.SimpleMinCostFlow()
        arcs = solver.add_arcs_with_capacity_and_unit_cost(tails, heads, limits, unit_costs)
        solver.set_nodes_supplies(np.arange(n + m + 1, dtype=np.int32), supplies)
        solver.solve()
        return solver.flows(arcs[: n * m])

    return {
        "rabatka": Solver(lambda: rabatka.assign(costs, capacity=capacity), lambda x: x.total),
        "OR-Tools": Solver(flow, lambda flows: float(costs.ravel() @ flows)),
    }
