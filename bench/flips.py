#!/usr/bin/env python3
"""Rectangle flips: the command's peak memory, and the library's time against NumPy. Linux only."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import environment

environment.enter(["numpy"])

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

import rabatka  # noqa: E402

Grid = NDArray[np.uint8]
Rectangles = NDArray[np.int64]


def random_rectangles(side: int, count: int, seed: int) -> Rectangles:
    """Rows of `top, left, bottom, right`, none of them empty."""
    corners = np.sort(np.random.default_rng(seed).integers(0, side, (count, 2, 2)), axis=1)
    corners[:, 1] += 1
    return corners.reshape(count, 4)


def numpy_plain(side: int, rectangles: Rectangles) -> Grid:
    """A difference array and cumulative XOR, as one would first write them."""
    difference = np.zeros((side + 1, side + 1), np.uint8)
    top, left, bottom, right = rectangles.T
    for corner in [(top, left), (top, right), (bottom, left), (bottom, right)]:
        np.bitwise_xor.at(difference, corner, np.uint8(1))
    for axis in (0, 1):
        np.bitwise_xor.accumulate(difference, axis, out=difference)
    return difference[:side, :side]


def numpy_tuned(side: int, rectangles: Rectangles) -> Grid:
    """The same on NumPy's fast paths: flat `add.at`, whose low bit is the XOR, and whole rows."""
    difference = np.zeros((side + 1, side + 1), np.uint8)
    top, left, bottom, right = rectangles.T
    for row, column in [(top, left), (top, right), (bottom, left), (bottom, right)]:
        np.add.at(difference.reshape(-1), row * (side + 1) + column, np.uint8(1))
    difference &= 1
    for index in range(1, side):
        difference[index] ^= difference[index - 1]
    np.bitwise_xor.accumulate(difference, 1, out=difference)
    return difference[:side, :side]


def packed(side: int, rectangles: Rectangles) -> Grid:
    return rabatka.flip_packed((side, side), [rectangles])


def unpacked(side: int, rectangles: Rectangles) -> Grid:
    return rabatka.flip(np.zeros((side, side), np.uint8), rectangles)


def race(side: int, count: int, runs: int) -> None:
    solvers: dict[str, Callable[[int, Rectangles], Grid]] = {
        "rabatka.flip_packed": packed,
        "rabatka.flip": unpacked,
        "NumPy": numpy_plain,
        "NumPy, tuned": numpy_tuned,
    }
    rectangles = random_rectangles(side, count, 0)
    expected = packed(side, rectangles)
    times: dict[str, list[float]] = {name: [] for name in solvers}
    for _ in range(runs):
        for name, solver in solvers.items():
            start = time.perf_counter()
            grid = solver(side, rectangles)
            times[name].append(time.perf_counter() - start)
            bits = grid if solver is packed else np.packbits(grid, axis=1, bitorder="little")
            if not np.array_equal(bits, expected):
                raise SystemExit(f"{name} gave another grid")
            del grid
    medians = {name: statistics.median(samples) for name, samples in times.items()}
    print(f"\n{side} × {side}, {count} flips, median of {runs}")
    for name, median in medians.items():
        print(f"  {name:20} {median:8.3f} s  {median / medians['rabatka.flip_packed']:6.1f}×")


def peak_memory(side: int, count: int) -> None:
    """Pipes the text of a grid and its flips through the command, as installed with the package."""
    command = [str(Path(sys.executable).with_name("rabatka")), "flip"]
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    assert child.stdin
    batch = random_rectangles(side, 10_000, 0)
    lines = [f"{left + 1} {top + 1} {right} {bottom}\n" for top, left, bottom, right in batch]
    row = b"0 1 " * (side // 2) + b"1" * (side % 2) + b"\n"
    start = time.perf_counter()
    with child.stdin as pipe:
        pipe.write(b"%d\n" % side)
        pipe.writelines(row for _ in range(side))
        pipe.write(b"%d\n" % count)
        pipe.writelines(["".join(lines).encode()] * (count // len(lines)))
        pipe.write("".join(lines[: count % len(lines)]).encode())
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit("rabatka flip failed")
    peak, grid = usage.ru_maxrss / 2**10, side * side / 2**23
    print(
        f"rabatka flip, {side} × {side}, {count} flips: {time.perf_counter() - start:.1f} s, "
        f"peak {peak:.0f} MiB, {peak / grid:.2f}× the packed grid's {grid:.0f} MiB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=32_768, help="NumPy needs side² bytes")
    parser.add_argument("--flips", type=int, default=10**7)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    # First, while this process is small: a child's peak starts from its parent's.
    peak_memory(arguments.side, arguments.flips)
    race(arguments.side, arguments.flips, arguments.runs)


if __name__ == "__main__":
    main()
