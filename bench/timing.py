"""Times solvers against each other, interleaved, because the machine's speed drifts."""

import math
import multiprocessing
import statistics
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from solvers import Solver

OURS = "rabatka"
# A peer this much slower than the fastest peer is timed once only.
OUT_OF_THE_RACE = 1.5


def _timed(run: Callable[[], Any], calls: int) -> float:
    start = time.perf_counter()
    for _ in range(calls):
        run()
    return (time.perf_counter() - start) / calls


def _probe_here(solver: Solver, pipe: Connection) -> None:
    start = time.perf_counter()
    result = solver.run()
    seconds = time.perf_counter() - start
    if seconds < 0.2:
        seconds = min(_timed(solver.run, math.ceil(0.002 / seconds)) for _ in range(3))
    pipe.send((seconds, solver.total(result)))


def _probe(solver: Solver, cap: float) -> tuple[float, float] | None:
    """The time and total of a solve, in a child that can be killed at the cap."""
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(target=_probe_here, args=(solver, theirs))
    child.start()
    theirs.close()
    outcome = ours.recv() if ours.poll(cap) else None
    child.kill()
    child.join()
    return outcome


def race(solvers: dict[str, Solver], floor: Callable[[], Any], cap: float) -> dict[str, float]:
    """Median seconds for each solver and for `floor`; infinity for a solver past the cap."""
    seconds = {"floor": _timed(floor, 1)}
    totals = {}
    for name, solver in solvers.items():
        outcome = _probe(solver, cap)
        seconds[name] = outcome[0] if outcome else math.inf
        if outcome:
            totals[name] = outcome[1]
    for name, total in totals.items():
        if not math.isclose(total, totals[OURS], rel_tol=1e-6, abs_tol=1e-9):
            raise SystemExit(f"{name} found the total {total}, but {OURS} {totals[OURS]}")

    fastest = min(seconds[name] for name in solvers if name != OURS)
    in_race = [name for name in totals if seconds[name] <= OUT_OF_THE_RACE * fastest]
    runs = {name: solvers[name].run for name in [OURS, *in_race]} | {"floor": floor}
    samples: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(3 if fastest > 0.3 else 9):
        for name, run in runs.items():
            samples[name].append(_timed(run, math.ceil(0.005 / seconds[name])))
    return seconds | {name: statistics.median(times) for name, times in samples.items()}
