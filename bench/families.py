"""The matrices that the benchmarks solve. Each is a function of a generator and a size."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Matrix = NDArray[np.floating[Any]]
Family = Callable[[Generator, int], Matrix]


def squared_distances(left: Matrix, right: Matrix) -> Matrix:
    squares = np.zeros((len(left), len(right)))
    for first in range(0, len(left), 256):
        for axis in range(left.shape[1]):
            band = left[first : first + 256, axis, None] - right[None, :, axis]
            squares[first : first + 256] += band * band
    return squares


def distances(left: Matrix, right: Matrix) -> Matrix:
    squares = squared_distances(left, right)
    return np.sqrt(squares, out=squares)


def machol(random: Generator, n: int) -> Matrix:
    return np.outer(np.arange(n, dtype=float), np.arange(n, dtype=float))


SEVEN: dict[str, Family] = {
    "int1000": lambda random, n: random.integers(0, 1001, (n, n), np.int16).astype(float),
    "float": lambda random, n: random.random((n, n)),
    "euclid": lambda random, n: distances(random.random((n, 2)), random.random((n, 2))),
    "sqeuclid": lambda random, n: squared_distances(random.random((n, 2)), random.random((n, 2))),
    "machol": machol,
    "lowrank": lambda random, n: random.random((n, 4)) @ random.random((4, n)),
    "ties10": lambda random, n: random.integers(0, 10, (n, n), np.int16).astype(float),
}


def iou(random: Generator, n: int) -> Matrix:
    """1 − IoU of boxes in a video frame and the same boxes jittered, in another order."""
    centres, sizes = random.random((n, 2)) * [1920, 1080], random.uniform(30, 150, (n, 2))
    before = np.hstack([centres - sizes / 2, centres + sizes / 2])
    after = random.permutation(before + random.normal(0, 5, (n, 4)))
    near = np.maximum(before[:, None, :2], after[None, :, :2])
    far = np.minimum(before[:, None, 2:], after[None, :, 2:])
    shared = np.clip(far - near, 0, None).prod(axis=2)
    areas = [np.abs(boxes[:, 2:] - boxes[:, :2]).prod(axis=1) for boxes in (before, after)]
    return np.asarray(1 - shared / (areas[0][:, None] + areas[1][None, :] - shared))


def clustered(random: Generator, n: int) -> Matrix:
    centres = random.random((10, 2))
    sides = [centres[random.integers(0, 10, n)] + random.normal(0, 0.02, (n, 2)) for _ in range(2)]
    return distances(*sides)


def line(random: Generator, n: int) -> Matrix:
    left, right = random.integers(0, 10**5, (2, n)).astype(float)
    return np.asarray(np.abs(left[:, None] - right[None, :]))


def embeddings(random: Generator, n: int) -> Matrix:
    left, right = random.normal(size=(2, n, 64))
    left, right = (side / np.linalg.norm(side, axis=1, keepdims=True) for side in (left, right))
    return np.asarray(-(left @ right.T))


def shuffled(random: Generator, n: int) -> Matrix:
    return np.outer(random.permutation(n).astype(float), random.permutation(n).astype(float))


def offset(random: Generator, n: int) -> Matrix:
    return random.random((n, n)) + 10 * random.random((n, 1)) + 10 * random.random((1, n))


OTHERS: dict[str, Family] = {
    "wide": lambda random, n: random.random((n, 10 * n)),
    "tall": lambda random, n: random.random((10 * n, n)),
    "iou": iou,
    "clustered": clustered,
    "line": line,
    "embeddings": embeddings,
    "shuffled machol": shuffled,
    "offset float": offset,
}


def make(name: str, n: int, seed: int) -> Matrix:
    return (SEVEN | OTHERS)[name](np.random.default_rng(seed), n)
