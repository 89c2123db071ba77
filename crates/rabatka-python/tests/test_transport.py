"""`transport` and `transport_batch`. The solver's own property tests are in Rust."""

import math
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist

import rabatka
from rabatka import InfeasibleError, Points, transport, transport_batch


def test_the_cases_that_others_get_wrong():
    big = 1e30
    costs = [[90, 70, big, 1], [60, 80, big, 2], [big, big, 3, big], [4, 5, big, 0]]
    assert transport(costs, [1, 1, 1, 2], [1, 1, 1, 2]).total == 15
    assert transport([[0, 1, 4, 9, 16], [16, 9, 4, 1, 0]], [5, 5], [2] * 5).total == 12
    weights = np.array([0.1, 0.2, 0.7], np.float32)
    plan = transport([[0, 1], [1, 0], [1, 1]], weights, [0.5, 0.5])
    assert plan.to_dense().sum(axis=1) == pytest.approx(weights, rel=1e-15)


@pytest.mark.parametrize("far", [1e30, math.inf])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_only_the_drop_ins_leave_what_rounding_strands(far, dtype):
    a, b = np.array([0.1, 0.2, 0.7], dtype), np.array([0.3, 0.7], dtype)
    costs = np.array([[1, far], [1, far], [far, 1]])
    plan, log = rabatka.emd(a, b, costs, log=True)
    assert [log["cost"], a @ log["u"] + b @ log["v"]] == pytest.approx([1, 1], rel=1e-5)
    assert plan.nonzero()[1].tolist() == [0, 0, 1]
    if far == math.inf:
        with pytest.raises(rabatka.InfeasibleError):
            transport(costs, a, b)
    else:
        assert transport(costs, a, b).total > 1e12


def test_a_float_mass_may_pass_whole_totals_a_little():
    assert transport([[2]], [3], mass=0.1 * 3 * 10 + 1e-15).total == 6


@pytest.mark.parametrize("seed", range(12))
def test_the_total_is_that_of_a_linear_program_and_of_the_prices(seed):
    random = np.random.default_rng(seed)
    n, m = random.integers(2, 30, 2)
    a, b, costs = random.random(n), random.random(m), random.normal(size=(n, m))
    a[0], sign = 0, (-1) ** seed
    mass = min(a.sum(), b.sum()) * random.choice([1, 0.5])
    plan = transport(costs, a, b, mass=mass, maximize=sign < 0)
    sums = np.vstack([np.kron(np.eye(n), np.ones(m)), np.kron(np.ones(n), np.eye(m))])
    best = linprog(sign * costs.ravel(), sums, np.r_[a, b], np.ones((1, n * m)), [mass])
    assert plan.total == pytest.approx(sign * best.fun)
    worth = a @ plan.row_prices + b @ plan.column_prices + mass * plan.mass_price
    assert worth == pytest.approx(plan.total)
    slack = costs - plan.row_prices[:, None] - plan.column_prices - plan.mass_price
    assert (sign * slack).min() > -1e-12


def test_amounts_are_rounded_once():
    random = np.random.default_rng(0)
    demands = random.random(3000) * 10.0 ** random.integers(-320, 3, 3000)
    total = sum(map(Fraction, demands))
    plan = transport(np.ones((1, 3000)), None, demands, normalize=True)
    assert plan.amounts.tolist() == [float(Fraction(own) / total) for own in demands if own]


def test_every_kind_of_costs_gives_the_same_plan():
    random = np.random.default_rng(1)
    x, y = random.integers(0, 9, (150, 2)), random.integers(0, 9, (40, 2))
    a, b, costs = random.random(150), random.random(40), cdist(x, y, "cityblock")
    kinds = [costs.astype(dtype) for dtype in (np.float32, np.int8, np.int64, np.uint64)]
    kinds += [np.asfortranarray(costs), csr_array(costs + 1), Points(x, y, "cityblock")]
    expected = transport(costs, a, b, normalize=True).to_dense()
    for kind in kinds:
        assert (transport(kind, a, b, normalize=True).to_dense() == expected).all()


def test_numbers_are_integers_where_the_input_is():
    plan = transport([[2**62, 1]], [2**70 + 1], [2**70, 1])
    assert (plan.total, plan.amounts.tolist()) == (2**132 + 1, [2**70, 1])
    assert transport([[3, 4]], [2]).amounts.dtype == np.int64
    assert transport([[3, 4]], [1]).total == 3.5
    assert type(transport([[3, 4]], [2.0]).total) is float
    tenths = [Decimal("0.1"), Decimal("0.2")]
    plan = transport([tenths], [Decimal("0.3")], tenths)
    assert (plan.total, plan.amounts.tolist()) == (0.05, [0.1, 0.2])


def test_weights_go_by_label_and_a_plan_pickles():
    costs = pd.DataFrame([[4, 1], [2, 6]], index=["Mill", "Farm"], columns=["Bar", "Inn"])
    plan = transport(costs, pd.Series({"Farm": 3, "Mill": 5}), {"Inn": 4, "Bar": 4})
    lines = [["Mill", "Bar", 1], ["Mill", "Inn", 4], ["Farm", "Bar", 3]]
    assert pickle.loads(pickle.dumps(plan)).to_frame().values.tolist() == lines
    with pytest.raises(InfeasibleError, match="Mill holds 5 but may send only to Bar") as raised:
        transport(costs.replace(1, math.inf), [5, 3], [4, 4])
    assert (raised.value.row_labels, raised.value.shortfall) == (["Mill"], 1)


def test_equal_weights_are_an_assignment_whose_prices_come_later():
    costs = np.random.default_rng(2).integers(0, 5, (60, 60))
    plan, changed = transport(costs, 2, 2), transport(costs, 2, 2)
    assert (plan.columns == rabatka.assign(costs).columns).all()
    assert 2 * (plan.row_prices.sum() + plan.column_prices.sum()) == plan.total
    costs += 1
    with pytest.raises(ValueError, match="the costs have changed"):
        _ = changed.row_prices


class Tensor:
    requires_grad = True


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"row_weights": np.array([1, -1.0])}, "entry 1 of row_weights is -1.0; expected a finite"),
        ({"column_weights": [math.nan, 1]}, "entry 0 of column_weights is nan"),
        ({"row_weights": np.ma.array([1, 1], mask=[0, 1])}, "entry 1 of row_weights is None"),
        ({"row_weights": [1, "2"]}, "entry 1 of row_weights: expected a real number"),
        ({"row_weights": [1, 2, 3]}, "there are 3 weights for 2 rows"),
        ({"row_weights": np.eye(2)}, "row_weights must be flat"),
        ({"row_weights": [1, 2], "column_weights": [2, 2]}, "weigh 3 in all, but the columns 4"),
        ({"column_weights": [0, 0]}, "no column has a weight above zero"),
        ({"mass": 1.5}, "a mass of 1.5 cannot move, as the rows weigh 1 in all"),
        ({"mass": -1}, "mass is -1"),
        ({"row_weights": Tensor()}, "row_weights is a tensor that needs gradients"),
        ({"costs": Points(Tensor(), [1])}, "a is a tensor that needs gradients"),
        ({"costs": [[1, 2], [math.nan, 3]], "row_weights": [1, 2]}, "row 1, column 0 is NaN"),
        ({"threads": -1}, "threads is -1"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        transport(**{"costs": np.eye(2)} | arguments)


def test_a_batch_is_its_items():
    random = np.random.default_rng(3)
    costs, a, b = random.random((40, 20, 30)), random.random((40, 20)), random.random(30)
    plans = transport_batch(costs, a, b, normalize=True, threads=2)
    alone = [transport(*item, b, normalize=True) for item in zip(costs, a, strict=True)]
    assert list(map(repr, plans)) == list(map(repr, alone))

    items = [[[1]], [[math.inf]], [[2]]], [[1], [1], [-1]]
    kinds = [type(answer) for answer in transport_batch(*items, errors="return")]
    assert kinds == [rabatka.TransportPlan, InfeasibleError, ValueError]
    with pytest.raises(InfeasibleError, match="item 1: row 0 holds 1 but may send it nowhere"):
        transport_batch(items[0])
    with pytest.raises(ValueError, match="has weights for 2 items, but there are 3"):
        transport_batch(items[0], [[1], [1]])
