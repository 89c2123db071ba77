import gzip
import json
import math
import os
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from exhaustive import best_columns, columns_of
from hypothesis import given, settings
from hypothesis import strategies as st

import rabatka

CASES = json.loads((Path(__file__).parents[3] / "cases/assignment.json").read_text())
ULP = 2.0**-52
VALUES = {
    "tenths": (np.float64, [k / 10 for k in range(10)]),
    "tenths in float32": (np.float32, [float(np.float32(k / 10)) for k in range(10)]),
    "one ulp apart": (np.float64, [1 - ULP / 2, 1.0, 1 + ULP, 1 + 2 * ULP, 2.0, 2 + 2 * ULP]),
    "1e17 beside 1": (np.float64, [1e17, 1e17 + 16, -1e17, 1.0, 2.0, 0.1]),
    "subnormals": (np.float64, [0.0, -0.0, 5e-324, 1e-323, -5e-324, 2.0**-1022, 1.0]),
    "the ends of float64": (np.float64, [1.7e308, -1.7e308, 1e308, 1.0, 0.0, 5e-324]),
    "the ends of int64": (np.int64, [-(2**63), 1 - 2**63, -1, 0, 2**63 - 2, 2**63 - 1]),
    "the ends of uint64": (np.uint64, [0, 1, 2**63, 2**64 - 2, 2**64 - 1]),
}


def rounded_once(total):
    try:
        return float(total)
    except OverflowError:
        return math.inf if total > 0 else -math.inf


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_cases(case):
    options = {k: case[k] for k in ("maximize", "partial", "limit", "capacity") if k in case}
    forbidden = -math.inf if case.get("maximize") else math.inf
    costs = [[forbidden if cost is None else cost for cost in row] for row in case["costs"]]
    if case["columns"] is None:
        with pytest.raises(rabatka.InfeasibleError):
            rabatka.assign(costs, **options)
    else:
        assert columns_of(rabatka.assign(costs, **options), len(costs)) == case["columns"]


@pytest.mark.parametrize("kind", VALUES)
@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(data=st.data())
def test_every_mix_of_options_matches_exhaustive_search(kind, data):
    dtype, values = VALUES[kind]
    rows, columns = data.draw(st.integers(1, 4)), data.draw(st.integers(1, 4))
    cell = st.sampled_from([*values, math.inf])
    row = st.lists(cell, min_size=columns, max_size=columns)
    costs = data.draw(st.lists(row, min_size=rows, max_size=rows))
    limits = st.sampled_from([*values, 0.5, Fraction(1, 3), Decimal("0.3"), 2**63 + 1, 10**400])
    options = data.draw(
        st.sampled_from([{}, {"partial": True}]) | st.fixed_dictionaries({"limit": limits})
    ) | {
        "maximize": data.draw(st.booleans()),
        "capacity": data.draw(
            st.none() | st.lists(st.integers(0, 3), min_size=columns, max_size=columns)
        ),
    }
    array = np.ma.array(
        np.array([[0 if cost == math.inf else cost for cost in row] for row in costs], dtype),
        mask=[[cost == math.inf for cost in row] for row in costs],
    )
    expected = best_columns(costs, columns, **options)
    if expected is None:
        with pytest.raises(rabatka.InfeasibleError):
            rabatka.assign(array, **options)
        return
    answer = rabatka.assign(array, **options)
    assert columns_of(answer, rows) == expected[0]
    assert answer.total == (rounded_once(expected[1]) if array.dtype.kind == "f" else expected[1])


def test_lists_and_frames_keep_numbers_that_numpy_would_round():
    big = 2**53
    mixed = [[big + 1, big, math.inf], [big, big, math.inf]]
    for costs in (mixed, pd.DataFrame(mixed), [[2**70 + 1, 2**70], [0, 0]]):
        assert rabatka.linear_sum_assignment(costs)[1].tolist() == [1, 0]
    assert rabatka.assign([[2**63 + 1, 2**63 + 2], [2**63, -1]]).total == 2**63


def test_decimals_and_fractions_are_exact():
    tenths = [[Decimal("0.1"), Decimal("0.3")], [Decimal("0.0"), Decimal("0.2")]]
    assert rabatka.assign(tenths).columns.tolist() == [0, 1]
    assert str(rabatka.assign(tenths).total) == "0.3"
    assert rabatka.assign([[Fraction(1, 3), 1], [1, Fraction(1, 3)]]).total == Fraction(2, 3)


def test_an_infinite_limit_takes_all_pairs_or_none():
    costs = [[1.0, math.inf], [2.0, math.inf]]
    assert rabatka.assign(costs, limit=math.inf).rows.tolist() == [0]
    assert rabatka.assign(costs, limit=-math.inf).rows.tolist() == []


@pytest.mark.skipif("RABATKA_DATA" not in os.environ, reason="needs RABATKA_DATA")
def test_the_published_lap_instance():
    with gzip.open(Path(os.environ["RABATKA_DATA"], "lap/cost_eps.csv.gz")) as text:
        costs = np.loadtxt(text, delimiter=",")
    assert rabatka.assign(costs).total == pytest.approx(224.8899507294651, rel=1e-14)


def test_a_decimal_limit_is_not_rounded_and_leaves_the_total_its_type():
    # The float 0.1 is a little above a tenth, and the float 0.3 a little below three.
    costs = np.array([[0.1, math.inf], [math.inf, 0.3]])
    assert rabatka.assign(costs, limit=Decimal("0.1")).rows.tolist() == []
    assert rabatka.assign(costs, limit=Decimal("0.3")).rows.tolist() == [0, 1]
    assert repr(rabatka.assign(costs, limit=Decimal("0.2")).total) == "0.1"
    assert repr(rabatka.assign(np.array([[1]]), limit=Fraction(4, 3)).total) == "1"


@pytest.mark.parametrize(
    ("limit", "total"),
    [(Fraction(1, 3), "0.3"), (0.3, "0"), (Decimal("0.45"), "0.7"), (math.inf, "0.7")],
)
def test_a_limit_beside_decimal_costs(limit, total):
    costs = [[Decimal("0.3"), math.inf], [math.inf, Decimal("0.4")]]
    assert repr(rabatka.assign(costs, limit=limit).total) == f"Decimal('{total}')"
