"""Solves a task without Rabatka, making one mistake on request: student.py TASK [MISTAKE]."""

import sys
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]


def garden(costs: Numbers, mistake: str) -> Numbers:
    """Gives each column in turn the row that leads to the least total."""
    from scipy.optimize import linear_sum_assignment

    if mistake == "transposed-output":
        costs = costs.T
    chosen: list[int] = []
    spent = 0
    for column in range(len(costs)):
        free = [row for row in range(len(costs)) if row not in chosen]
        totals = {}
        for row in reversed(free) if mistake == "last-tie-wins" else free:
            rest = costs[[other for other in free if other != row], column + 1 :]
            total = spent + costs[row, column] + rest[linear_sum_assignment(rest)].sum()
            totals[row] = total.astype(np.int16) if mistake == "16-bit-total" else total
        best = min(totals, key=lambda row: totals[row])
        if mistake == "1000-is-infinity" and totals[best] >= 1000:
            best = free[0]
        chosen.append(best)
        spent += costs[best, column]
    return np.array([chosen])


def fixed_sums(square: Numbers, rests: Numbers, mistake: str) -> Iterator[int]:
    for diagonal in square.diagonal(), np.fliplr(square).diagonal():
        blank = diagonal == 0
        if blank.sum() == 0 or (blank.sum() > 1 and mistake != "needs-a-full-line"):
            yield (rests[blank].sum() - diagonal.sum()) // (blank.sum() - 1)


def magic(square: Numbers, mistake: str) -> Numbers:
    """Puts a free sum far above the givens: right, and not the square that Rabatka prints."""
    order, rests = len(square), square.sum(axis=1)
    if mistake == "32-bit-sum":
        rests = rests.astype(np.uint32).astype(np.int64)
    if_free = {
        "free-sum-ignored": order * (order * order + 1) // 2,
        "colliding-blanks": rests.max() + 1,
    }.get(mistake, 10**15)
    magic_sum = next(fixed_sums(square, rests, mistake), if_free)
    return np.where(square == 0, (magic_sum - rests)[:, None], square)


def flip(grid: Numbers, rectangles: Numbers, mistake: str) -> Numbers:
    x1, y1, x2, y2 = rectangles.T
    if mistake == "x-and-y-swapped":
        x1, y1, x2, y2 = y1, x1, y2, x2
    if mistake == "far-edge-left-out":
        x2, y2 = x2 - 1, y2 - 1
    corners = np.zeros((len(grid) + 1, len(grid) + 1), dtype=np.int64)
    for corner in (y1 - 1, x1 - 1), (y1 - 1, x2), (y2, x1 - 1), (y2, x2):
        np.add.at(corners, corner, 1)
    flips = corners.cumsum(axis=0).cumsum(axis=1)[:-1, :-1]
    result: Numbers = (grid + flips + (mistake == "legend-inverted")) % 2
    return result


def main(task: str, mistake: str = "") -> None:
    numbers = np.fromstring(sys.stdin.read(), dtype=np.int64, sep=" ")
    size = numbers[0]
    square, rest = numbers[1 : 1 + size * size].reshape(size, size), numbers[2 + size * size :]
    if task == "flip":
        answer = flip(square, rest.reshape(-1, 4), mistake)
    else:
        answer = (garden if task == "garden" else magic)(square, mistake)
    for line in answer.tolist():
        print(" ".join(map(str, line)))


if __name__ == "__main__":
    main(*sys.argv[1:])
