"""Each solver behind one interface: calls to time, and a way to score their results."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any

import lap
import lapcpp
import laprust
import numpy as np
import ot
from families import Matrix
from graphs import Graph
from ortools.graph.python import linear_sum_assignment, min_cost_flow
from scipy import optimize
from scipy.sparse import csgraph
from scoring import Pairs, Score, score
from timing import OURS, Solver

import rabatka

Solvers = dict[str, Solver]


def _scorer(
    matrices: Sequence[Matrix],
    pairs_of: Callable[[Any], Pairs] = lambda result: (result[-2], result[-1]),
    limit: float | None = None,
    capacity: int = 1,
) -> Callable[[list[Any]], list[Score]]:
    return lambda results: [
        score(costs, pairs_of(result), limit, capacity)
        for costs, result in zip(matrices, results, strict=True)
    ]


def _lap_pairs(result: Any) -> Pairs:
    _, column_of_row, _ = result
    rows = np.flatnonzero(column_of_row >= 0)
    return rows, column_of_row[rows]


def _integers(costs: Matrix, greatest: float = 1e9) -> Any:
    """OR-Tools takes integers. The conversion is not timed, which favours it."""
    scale = 1 if np.array_equal(costs, np.rint(costs)) else greatest / np.abs(costs).max()
    return np.rint(costs.astype(float) * scale).astype(np.int64).ravel()


def _or_tools(n: int, rows: Any, columns: Any, unit_costs: Any) -> Pairs:
    solver = linear_sum_assignment.SimpleLinearSumAssignment()
    solver.add_arcs_with_cost(rows, columns, unit_costs)
    solver.solve()
    return range(n), [solver.right_mate(row) for row in range(n)]


def plain(matrices: Sequence[Matrix]) -> Solvers:
    """The matrices have one shape."""
    extend, scores = matrices[0].shape[0] != matrices[0].shape[1], _scorer(matrices)
    return {
        OURS: Solver(lambda: (rabatka.linear_sum_assignment(c) for c in matrices), scores),
        "laprust": Solver(lambda: (laprust.lapjv(c, extend) for c in matrices), scores),
        "lapcpp": Solver(lambda: (lapcpp.lapjv(c, extend) for c in matrices), scores),
        "SciPy": Solver(lambda: (optimize.linear_sum_assignment(c) for c in matrices), scores),
        "lap": Solver(
            lambda: (lap.lapjv(c, extend) for c in matrices), _scorer(matrices, _lap_pairs)
        ),
    }


def square_only(matrices: Sequence[Matrix]) -> Solvers:
    """The peers that need square matrices without stand-ins or infinities."""
    n, columns = matrices[0].shape
    if columns != n:
        return {}
    # POT calls a matrix with negative costs infeasible.
    lifted = [costs if costs.min() >= 0 else costs - costs.min() for costs in matrices]
    ones, integers = np.ones(n), [_integers(costs) for costs in matrices]
    tails, heads = (index.ravel() for index in np.indices((n, n), np.int32))

    return {
        "POT": Solver(
            lambda: (ot.emd(ones, ones, costs, numItermax=10**9) for costs in lifted),
            _scorer(matrices, lambda plan: (range(n), plan.argmax(axis=1))),
        ),
        "OR-Tools": Solver(
            lambda: (_or_tools(n, tails, heads, costs) for costs in integers), _scorer(matrices)
        ),
    }


def sparse(graph: Graph) -> Solvers:
    (n, m), (rows, columns), scores = graph.shape, graph.tocoo().coords, _scorer([graph])
    solvers = {
        OURS: Solver(lambda: [rabatka.min_weight_full_bipartite_matching(graph)], scores),
        "OR-Tools": Solver(_min_cost_flow(graph, (rows, columns), 1, None, False), scores),
        "SciPy": Solver(lambda: [csgraph.min_weight_full_bipartite_matching(graph)], scores),
    }
    if n == m:
        # With finer integers, OR-Tools gives up for fear of an overflow at this size.
        integers, floats = _integers(graph.data, 1e6), graph.data.astype(float)
        solvers["OR-Tools"] = Solver(lambda: [_or_tools(n, rows, columns, integers)], scores)
        solvers["lap"] = Solver(
            lambda: [lap.lapmod(n, floats, graph.indptr, graph.indices)],
            _scorer([graph], _lap_pairs),
        )
    return solvers


def gated(matrices: Sequence[Matrix], limit: float, *, through_assign: bool = False) -> Solvers:
    """Every solver is timed up to its arrays of pairs."""

    def each(lapjv: Callable[..., Any]) -> Callable[[], Iterator[Any]]:
        return lambda: (lapjv(costs, extend_cost=True, cost_limit=limit) for costs in matrices)

    def assign() -> Iterator[Pairs]:
        for costs in matrices:
            answer = rabatka.assign(costs, limit=limit)
            yield answer.rows, answer.columns

    of_pairs, of_lap = _scorer(matrices, limit=limit), _scorer(matrices, _lap_pairs, limit)
    return {
        OURS: Solver(assign, of_pairs) if through_assign else Solver(each(rabatka.lapjv), of_lap),
        "laprust": Solver(each(laprust.lapjv), of_pairs),
        "lapcpp": Solver(each(lapcpp.lapjv), of_pairs),
        "lap": Solver(each(lap.lapjv), of_lap),
    }


def batch(items: Any) -> Solvers:
    """A list of matrices or, for the batch calls of laprust and lapcpp too, a 3-D array."""

    def stacked(peer: Any) -> Iterator[Pairs]:
        return zip(*peer.lapjv_batch(items, extend_cost=True, n_threads=1)[1:], strict=True)

    scores = _scorer(items)
    solvers = {
        OURS: Solver(lambda: ((x.rows, x.columns) for x in rabatka.assign_batch(items)), scores),
        "SciPy": Solver(lambda: (optimize.linear_sum_assignment(item) for item in items), scores),
    }
    if isinstance(items, np.ndarray):
        solvers["laprust"] = Solver(lambda: stacked(laprust), scores)
        solvers["lapcpp"] = Solver(lambda: stacked(lapcpp), scores)
    return solvers


def on_frame(frame: Any, costs: Matrix, limit: Decimal | None = None) -> Solvers:
    """`frame` holds `costs`. SciPy has no limit, so every pair of the optimum must be below it."""
    return {
        OURS: Solver(
            lambda: [rabatka.assign(frame, limit=limit)],
            _scorer([costs], lambda answer: (answer.rows, answer.columns)),
        ),
        "SciPy": Solver(lambda: [optimize.linear_sum_assignment(frame)], _scorer([costs])),
    }


def with_options(
    costs: Matrix, capacity: int | None = None, limit: float | None = None, partial: bool = False
) -> Solvers:
    def ours() -> Iterator[Pairs]:
        answer = rabatka.assign(costs, capacity=capacity, limit=limit, partial=partial)
        yield answer.rows, answer.columns

    scores = _scorer([costs], limit=limit, capacity=capacity or 1)
    arcs = np.nonzero(costs < (np.inf if limit is None else limit))
    flow = _min_cost_flow(costs, (arcs[0], arcs[1]), capacity or 1, limit, partial)
    return {OURS: Solver(ours, scores), "OR-Tools": Solver(flow, scores)}


def _min_cost_flow(
    costs: Matrix, pairs: Pairs, capacity: int, limit: float | None, partial: bool
) -> Callable[[], Iterator[Pairs]]:
    """OR-Tools gets only the `pairs` that are allowed and that pay. Listing them is not timed."""
    (n, m), (rows, columns) = costs.shape, pairs
    # The nodes are the rows, the columns, one more column for the unmatched rows, and the sink.
    spare, sink = n + m, n + m + 1
    unmatched = n if limit is not None else 0 if partial else max(0, n - m * capacity)
    leavers = np.arange(n if unmatched else 0)
    tails = np.r_[rows, leavers, n:sink].astype(np.int32)
    heads = np.r_[n + columns, np.full_like(leavers, spare), np.full(m + 1, sink)].astype(np.int32)
    places = np.r_[np.ones(len(rows) + len(leavers), np.int64), np.full(m, capacity), unmatched]
    unit_costs = np.zeros(len(tails), np.int64)
    unit_costs[: len(rows)] = _integers(costs[rows, columns] - (limit or 0))
    supplies = np.r_[np.ones(n, np.int64), np.zeros(m + 1, np.int64), -n]

    def solve() -> Iterator[Pairs]:
        solver = min_cost_flow.SimpleMinCostFlow()
        arcs = solver.add_arcs_with_capacity_and_unit_cost(tails, heads, places, unit_costs)
        solver.set_nodes_supplies(np.arange(sink + 1, dtype=np.int32), supplies)
        status = solver.solve_max_flow_with_min_cost() if partial else solver.solve()
        if status != solver.OPTIMAL:
            raise RuntimeError(f"OR-Tools ended with {status}")
        used = np.flatnonzero(solver.flows(arcs[: len(rows)]))
        yield rows[used], columns[used]

    return solve
