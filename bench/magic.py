#!/usr/bin/env python3
"""Magic squares: rabatka against OR-Tools CP-SAT, and alone on large and on hard squares.

Run `python3 bench/magic.py --help` for the parts.
"""

import argparse
import math
import os
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import environment

environment.enter(["numpy", "ortools"])

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402
from ortools.sat.python import cp_model  # noqa: E402

import rabatka  # noqa: E402

Square = NDArray[np.int64]
Solver = Callable[[Square], Square | None]

TIME_LIMIT = 10.0


def ours(clues: Square) -> Square | None:
    try:
        return rabatka.complete_magic(clues, normal=True, time_limit=TIME_LIMIT)
    except rabatka.TimeLimitError:
        return None


def cp_sat(clues: Square) -> Square | None:
    order, model = len(clues), cp_model.CpModel()
    cells = np.array(
        [model.new_int_var(clue or 1, clue or order**2, "") for clue in clues.ravel().tolist()]
    ).reshape(order, order)
    model.add_all_different(cells.ravel())
    for line in [*cells, *cells.T, cells.diagonal(), cells[::-1].diagonal()]:
        model.add(sum(line) == order * (order**2 + 1) // 2)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = TIME_LIMIT
    solver.parameters.num_workers = os.cpu_count() or 1
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None
    return np.array([[solver.value(cell) for cell in row] for row in cells])


def seconds(solver: Solver, clues: Square) -> float:
    """The time to a checked answer; infinity past the limit."""
    start = time.perf_counter()
    square = solver(clues)
    elapsed = time.perf_counter() - start
    if square is None:
        return math.inf
    sums = {*square.sum(0), *square.sum(1), square.trace(), square[::-1].trace()}
    is_normal = (np.bincount(square.ravel(), minlength=square.size + 1)[1:] == 1).all()
    if len(sums) > 1 or not is_normal or ((clues > 0) & (clues != square)).any():
        raise SystemExit(f"{solver.__name__} gave a wrong square for\n{clues}")
    return elapsed


def read_csplib(path: Path) -> Square:
    order, _, *triples = map(int, path.read_text().split())
    clues = np.zeros((order, order), np.int64)
    rows, columns, values = np.reshape(triples, (-1, 3)).T
    clues[rows - 1, columns - 1] = values
    return clues


def scattered(order: int, count: int, random: np.random.Generator) -> Square:
    """Random values in random cells, cut from no square."""
    clues = np.zeros((order, order), np.int64)
    cells, values = (random.choice(order**2, count, replace=False) for _ in range(2))
    clues.flat[cells] = values + 1
    return clues


def cut(order: int, count: int, random: np.random.Generator, *, repeats: bool) -> Square:
    """Clues from a square of its own. CSPLib draws its cells with repeats."""
    start, seed = scattered(order, 1, random), int(random.integers(2**32))
    square = rabatka.complete_magic(start, normal=True, seed=seed)
    clues = np.zeros_like(square)
    cells = random.choice(order**2, count, replace=repeats)
    clues.flat[cells] = square.flat[cells]
    return clues


def summary(times: list[float]) -> str:
    figures = [statistics.median(times), max(times)]
    shown = [f"{1000 * figure:.1f} ms" if figure < math.inf else "over 10 s" for figure in figures]
    return " | ".join([f"{sum(map(math.isfinite, times))} of {len(times)}", *shown])


def race(name: str, groups: dict[str, list[Square]]) -> Iterator[str]:
    times = {
        group: [(seconds(ours, clues), seconds(cp_sat, clues)) for clues in puzzles]
        for group, puzzles in groups.items()
    }
    times["all"] = [pair for pairs in times.values() for pair in pairs]
    for group, pairs in times.items():
        own, peer = map(list, zip(*pairs, strict=True))
        # A run that was cut off counts as the limit, which favours the peer.
        ratio = min(statistics.median(peer), TIME_LIMIT) / statistics.median(own)
        yield f"{name}, {group} | {summary(own)} | {summary(peer)} | {ratio:.0f}×"


def races(data: Path | None, random: np.random.Generator) -> Iterator[str]:
    yield "Clues | Solved | Median | Slowest | CP-SAT solved | Median | Slowest | Ratio of medians"
    if data:
        files = {
            kind: sorted(data.glob(f"csplib-019/*-{kind}-*")) for kind in ("filled10", "filled50")
        }
        yield from race("CSPLib", {kind: list(map(read_csplib, files[kind])) for kind in files})
    fresh = {
        f"{count} draws": [cut(9, count, random, repeats=True) for _ in range(10)]
        for count in (10, 50)
    }
    yield from race("Fresh", fresh)


def sweep(random: np.random.Generator) -> Iterator[str]:
    yield "Order | Distinct clues | Solved | Median | Slowest"
    sizes = [(9, count) for count in (20, 35, 40, 45, 50, 55)] + [(12, 60), (20, 200), (100, 5000)]
    for order, count in sizes:
        times = [seconds(ours, cut(order, count, random, repeats=False)) for _ in range(20)]
        yield f"{order} | {count} | {summary(times)}"


def large(random: np.random.Generator) -> Iterator[str]:
    yield "Square | Solved | Median | Slowest"
    times = [seconds(ours, np.zeros((order, order), np.int64)) for order in range(3, 1001)]
    yield f"Empty, each order from 3 to 1000 | {summary(times)}"
    times = [seconds(ours, cut(100, 100, random, repeats=False)) for _ in range(20)]
    yield f"Order 100, 100 clues cut from a square | {summary(times)}"
    for order, runs in [(100, 20), (1000, 3)]:
        times = [seconds(ours, scattered(order, order, random)) for _ in range(runs)]
        yield f"Order {order}, {order} random clues | {summary(times)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["races", "sweep", "large"], help="run just this part")
    parser.add_argument("--seed", type=int, default=0, help="for the fresh clue sets")
    parser.add_argument(
        "--data", type=Path, default=os.environ.get("RABATKA_DATA"), help="the folder of csplib-019"
    )
    arguments = parser.parse_args()
    first, second, third = np.random.default_rng(arguments.seed).spawn(3)
    parts = {"races": races(arguments.data, first), "sweep": sweep(second), "large": large(third)}
    for name, rows in parts.items():
        if arguments.only in (None, name):
            header = next(rows)
            print(f"\n| {header} |\n|{'---|' * (header.count('|') + 1)}")
            for row in rows:
                print(f"| {row} |", flush=True)


if __name__ == "__main__":
    main()
