"""What callers of POT's and SciPy's transport rely on."""

import math

import numpy as np
import pytest
from scipy import stats
from scipy.sparse import coo_array
from scipy.spatial.distance import cdist

from rabatka import InfeasibleError, emd, emd2, emd2_lazy, wasserstein_distance_nd

RANDOM = np.random.default_rng(0)
X, Y = RANDOM.random((12, 2)), RANDOM.random((9, 2))
A, B = RANDOM.dirichlet(np.ones(12)), np.r_[0, RANDOM.dirichlet(np.ones(8))]
M = cdist(X, Y, "sqeuclidean")


def test_the_log_proves_the_plan():
    plan, log = emd(A, B, M, numItermax=1, log=True)
    assert np.r_[plan.sum(axis=1), plan.sum(axis=0)] == pytest.approx(np.r_[A, B])
    assert (M - log["u"][:, None] - log["v"]).min() > -1e-15
    assert [log["cost"], 2 * A @ log["u"], 2 * B @ log["v"]] == pytest.approx(
        [(plan * M).sum()] * 3
    )
    assert (log["warning"], log["result_code"]) == (None, 1)


def test_totals_come_in_the_forms_of_pot():
    total = emd2(A, B, M)
    assert emd2(A, np.c_[B, B], M) == [total, total]
    again, log = emd2(A, B, M, return_matrix=True)
    assert again == total
    assert (log["G"] == emd(A, B, M)).all()
    lazy, log = emd2_lazy(X, Y, A, B)
    assert lazy == total
    assert (log["G"].toarray() == emd(A, B, M)).all()
    assert emd2([], None, M) == emd2_lazy(X, Y, return_matrix=False)


def test_the_plan_has_the_type_of_the_weights():
    assert emd(A.astype(np.float32), B, M).dtype == emd2(A.astype(np.float32), B, M).dtype == "f4"
    assert emd([], [], M.astype(np.float32)).dtype == "f4"
    with pytest.warns(UserWarning, match="integer"):
        assert emd([1, 2], [3], [[0.5], [1]]).tolist() == [[1], [2]]


def test_the_scale_of_the_costs_does_not_matter():
    plan = emd(A, B, np.round(M * 2**20))
    for changed in (np.round(M * 2**20) * 2.0**-70, np.round(M * 2**20) / 2**22 - 6):
        assert (emd(A, B, changed) == plan).all()


def test_sparse_costs_keep_zeros_and_the_cheaper_of_two_entries():
    costs = coo_array(([0.0, 5, 2, 3], ([0, 1, 1, 0], [0, 1, 1, 1])))
    plan, log = emd([], [], costs, log=True)
    assert (plan.toarray().tolist(), log["cost"]) == ([[0.5, 0], [0, 0.5]], 1)
    with pytest.raises(InfeasibleError):
        emd([0.25, 0.75], [], costs)


def test_totals_that_differ_are_refused_or_scaled():
    for error in (AssertionError, ValueError):
        with pytest.raises(error, match="must have the same sum"):
            emd(A, 2 * B, M)
    with pytest.raises(AssertionError, match="Dimension mismatch"):
        emd(B, A, M)
    assert (emd(A, 2 * B, M, check_marginals=False) == emd(A, B, M)).all()


@pytest.mark.parametrize("points", [(X, Y), (X[:, 0], Y[:, 0]), (X[:, :1], Y[:, :1])])
@pytest.mark.parametrize("weights", [(None, None), (3 * A, B)])
def test_the_distance_is_that_of_scipy(points, weights):
    expected = stats.wasserstein_distance_nd(*points, *weights)
    assert wasserstein_distance_nd(*points, *weights) == pytest.approx(expected)


def test_infinite_points_are_as_in_scipy():
    assert wasserstein_distance_nd([[1, math.inf]], [[1, 1]]) == math.inf
    assert math.isnan(wasserstein_distance_nd([[1, math.inf]], [[math.inf, 1]]))


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_weight_that_only_rounding_strands_is_left_behind(dtype):
    random = np.random.default_rng(1)
    for _ in range(50):
        plan = (random.random((6, 6)) < 0.2) * random.random((6, 6)) + np.eye(6) / 7
        plan = (plan / plan.sum()).astype(dtype)
        a, b, costs = plan.sum(1), plan.sum(0), coo_array((plan > 0) * random.uniform(1, 2, (6, 6)))
        found, log = emd(a, b, costs, log=True)
        assert np.allclose(found.sum(1), a, atol=1e-5)
        assert np.allclose(found.sum(0), b, atol=1e-5)
        assert np.isclose(log["u"] @ a + log["v"] @ b, log["cost"], atol=1e-4)
    with pytest.raises(InfeasibleError):
        emd2([0.5, 0.5], [0.499, 0.501], coo_array(np.eye(2)))
