"""The functions that stand in for SciPy's and lap's."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import optimize

import rabatka

COSTS = np.random.default_rng(0).permutation(35).reshape(5, 7) ** 2 // 10
UNALIGNED = np.frombuffer(b"\0" + COSTS.astype(float).tobytes(), offset=1).reshape(COSTS.shape)
FORMS = {
    "list": COSTS.tolist(),
    "frame": pd.DataFrame(COSTS),
    "nullable frame": pd.DataFrame(COSTS).convert_dtypes(),
    "Fortran order": np.asfortranarray(COSTS),
    "strided": np.repeat(COSTS, 2, axis=1)[:, ::2],
    "reversed": COSTS[::-1].copy()[::-1],
    "unaligned": UNALIGNED,
    "unmasked": np.ma.array(COSTS),
} | {code: COSTS.astype(code) for code in [*"bBhHiIlLqQefd", ">f8", ">i4", ">u8"]}


def test_scipys_own_tests_pass_with_our_function(tmp_path):
    swap = (
        "import sys, pytest, rabatka, scipy.optimize as optimize\n"
        "optimize.linear_sum_assignment = rabatka.linear_sum_assignment\n"
        "import scipy.optimize.tests.test_linear_assignment as tests\n"
        "assert tests.linear_sum_assignment is rabatka.linear_sum_assignment\n"
        "sys.exit(pytest.main([tests.__file__, '-q', '-p', 'no:cacheprovider']))"
    )
    ran = subprocess.run([sys.executable, "-c", swap], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("maximize", [False, 1])
def test_every_form_of_a_matrix_gives_one_answer(form, maximize):
    expected = rabatka.assign(COSTS, maximize=bool(maximize))
    rows, columns = rabatka.linear_sum_assignment(cost_matrix=FORMS[form], maximize=maximize)
    assert rows.dtype == columns.dtype == np.int64
    assert (rows.tolist(), columns.tolist()) == ([0, 1, 2, 3, 4], expected.columns.tolist())
    assert expected.total == COSTS[optimize.linear_sum_assignment(COSTS, bool(maximize))].sum()


@pytest.mark.parametrize("shape", [(300, 300), (150, 900), (900, 150), (1500, 1500)])
def test_large_matrices_match_scipy(shape):
    random = np.random.default_rng(1)
    left, right = random.random((shape[0], 3)), random.random((3, shape[1]))
    for costs in (random.random(shape), (left @ right)[:600, :700]):
        expected = optimize.linear_sum_assignment(costs)
        for form in (costs, np.asfortranarray(costs)):
            np.testing.assert_array_equal(rabatka.linear_sum_assignment(form), expected)


@pytest.mark.parametrize(
    ("costs", "error", "start"),
    [
        ([[1, np.nan]], ValueError, "matrix contains invalid numeric entries: row 0, column 1 "),
        ([[1, None]], ValueError, "matrix contains invalid numeric entries: row 0, column 1 "),
        ([[1], [-np.inf]], ValueError, "matrix contains invalid numeric entries: row 1, column 0"),
        ([[np.inf, np.inf]], ValueError, "cost matrix is infeasible: row 0 has no allowed"),
        (np.zeros((2, 2, 2)), ValueError, "expected a matrix"),
        (3.0, ValueError, "expected a matrix"),
        (np.eye(2, dtype=complex), TypeError, "Cannot cast array data"),
        (np.eye(2, dtype=object), TypeError, "Cannot cast array data"),
        (pd.DataFrame([["a", 1]]), TypeError, "Cannot cast array data"),
    ],
)
def test_errors_begin_with_scipys_words(costs, error, start):
    with pytest.raises(error, match="^" + start):
        rabatka.linear_sum_assignment(costs)


def test_a_mask_forbids_whatever_lies_under_it():
    costs = np.ma.array([[np.nan, 5.0], [1.0, 0.0]], mask=[[True, False], [False, False]])
    assert rabatka.linear_sum_assignment(costs)[1].tolist() == [1, 0]
    assert rabatka.linear_sum_assignment(costs.T)[1].tolist() == [1, 0]


def test_lapjv_returns_what_lap_does():
    total, x, y = rabatka.lapjv(np.array([[4, 1, 9], [9, 9, 7]]), True, 5)
    assert (type(total), x.dtype, y.dtype) == (float, np.int32, np.int32)
    assert (total, x.tolist(), y.tolist()) == (1.0, [1, -1], [-1, 0, -1])
    x, y = rabatka.lapjv([[2, 1], [1, 2]], return_cost=False)
    assert (x.tolist(), y.tolist()) == ([1, 0], [1, 0])
    total, x, y = rabatka.lapjv(np.empty((0, 2)), extend_cost=True, cost_limit=0.5)
    assert (total, x.tolist(), y.tolist()) == (0.0, [], [-1, -1])


@pytest.mark.parametrize(
    ("costs", "message"),
    [([[1, 2]], "extend_cost=True"), ([[np.nan]], "invalid numeric"), ([[np.inf]], "infeasible")],
)
def test_lapjv_refuses(costs, message):
    with pytest.raises(ValueError, match=message):
        rabatka.lapjv(costs)


def test_a_list_of_masked_rows_keeps_its_masks():
    rows = [np.ma.array([1, 5], mask=[1, 0]), np.ma.array([5, 1], mask=[0, 0])]
    assert rabatka.linear_sum_assignment(rows)[1].tolist() == [1, 0]
