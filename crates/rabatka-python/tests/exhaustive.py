"""The definition of the answer, in exact rationals."""

import itertools
import math
from collections import Counter
from fractions import Fraction


def best_columns(costs, columns, maximize=False, partial=False, limit=None, capacity=None):
    """Each row's column or None, and the exact total; or None where there is no answer."""
    sign = -1 if maximize else 1
    capacity = [1] * columns if capacity is None else capacity
    choices = [[j for j, cost in enumerate(row) if abs(cost) != math.inf] + [None] for row in costs]
    best = None
    for chosen in itertools.product(*choices):
        pairs = [(i, j) for i, j in enumerate(chosen) if j is not None]
        if any(count > capacity[j] for j, count in Counter(j for _, j in pairs).items()):
            continue
        total = sum((Fraction(costs[i][j]) for i, j in pairs), Fraction(0))
        if limit is not None:
            score = (0, sign * (total - len(pairs) * Fraction(limit)))
        elif partial or len(pairs) == min(len(costs), sum(capacity)):
            score = (-len(pairs), sign * total)
        else:
            continue
        if best is None or score < best[0]:
            best = (score, list(chosen), total)
    return best and best[1:]


def columns_of(answer, rows):
    found = dict(zip(answer.rows.tolist(), answer.columns.tolist(), strict=True))
    return [found.get(row) for row in range(rows)]
