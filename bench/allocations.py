"""Allocations with quotas, and OR-Tools' min-cost flow on each."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from families import Matrix
from numpy.random import Generator
from ortools.graph.python import min_cost_flow
from scoring import Pairs, Score
from timing import OURS, Solver

import rabatka


class Allocation(NamedTuple):
    """The costs are whole, as OR-Tools needs."""

    costs: Matrix
    demand: int
    minimum: int
    capacity: int


def reviewers(random: Generator) -> Allocation:
    """A cost falls with the topics that a paper and a reviewer share."""
    papers, people = (random.dirichlet(np.full(25, 0.2), count) for count in (5000, 2000))
    return Allocation(np.rint(10**6 * (1 - papers @ people.T)), 3, 4, 9)


def electives(random: Generator) -> Allocation:
    """Six choices each, among electives of unequal fame, and one cost for the rest."""
    liking = random.gumbel(size=(40_000, 120)) + random.normal(0, 0.7, 120)
    costs = np.full(liking.shape, 20.0)
    np.put_along_axis(costs, np.argsort(-liking)[:, :6], np.arange(1.0, 7), axis=1)
    return Allocation(costs, 1, 200, 400)


def shifts(random: Generator) -> Allocation:
    """Ratings from 1 to 5, which agree a little on which shifts are bad."""
    ratings = random.normal(3, 1.2, (3000, 400)) + random.normal(0, 0.6, 400)
    return Allocation(np.rint(ratings).clip(1, 5), 5, 30, 40)


JOBS: dict[str, Callable[[Generator], Allocation]] = {
    "papers and reviewers": reviewers,
    "pupils and electives": electives,
    "volunteers and shifts": shifts,
}


def contenders(job: Allocation) -> dict[str, Solver]:
    """Listing the arcs for OR-Tools is not timed."""
    (costs, demand, minimum, capacity), (n, m) = job, job.costs.shape
    rows, columns = (index.ravel() for index in np.indices((n, m), np.int32))
    # Each column keeps its minimum, and passes the rest on to a sink.
    tails = np.r_[rows, n : n + m].astype(np.int32)
    heads = np.r_[n + columns, np.full(m, n + m)].astype(np.int32)
    places = np.r_[np.ones(n * m, np.int64), np.full(m, capacity - minimum)]
    unit_costs = np.r_[costs.ravel(), np.zeros(m)].astype(np.int64)
    supplies = np.r_[np.full(n, demand), np.full(m, -minimum), m * minimum - n * demand]

    def ours() -> Iterator[Pairs]:
        plan = rabatka.assign(costs, demand=demand, minimum=minimum, capacity=capacity)
        yield plan.rows, plan.columns

    def theirs() -> Iterator[Pairs]:
        solver = min_cost_flow.SimpleMinCostFlow()
        arcs = solver.add_arcs_with_capacity_and_unit_cost(tails, heads, places, unit_costs)
        solver.set_nodes_supplies(np.arange(n + m + 1, dtype=np.int32), supplies)
        if (status := solver.solve()) != solver.OPTIMAL:
            raise RuntimeError(f"OR-Tools ended with {status}")
        used = np.flatnonzero(solver.flows(arcs[: n * m]))
        yield rows[used], columns[used]

    def score(pairs: Pairs) -> Score:
        loads = np.bincount(pairs[1], minlength=m)
        keeps_rules = (
            len(np.unique(pairs[0] * np.int64(m) + pairs[1])) == len(pairs[0])
            and (np.bincount(pairs[0], minlength=n) == demand).all()
            and minimum <= loads.min() <= loads.max() <= capacity
        )
        return Score(0 if keeps_rules else np.inf, int(costs[pairs].sum()))

    def scores(results: list[Pairs]) -> list[Score]:
        return [score(pairs) for pairs in results]

    return {OURS: Solver(ours, scores), "OR-Tools": Solver(theirs, scores)}
