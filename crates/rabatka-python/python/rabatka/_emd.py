"""The drop-ins for POT's and SciPy's exact transport."""

import math
import warnings
from fractions import Fraction
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rabatka._errors import InfeasibleError
from rabatka._listed import entries_of, is_scipy_sparse
from rabatka._native import ExactWeights, TransportCosts, solve_transports
from rabatka._pairs import Pairs
from rabatka._points import Points
from rabatka._transport_plan import Solved, total_of
from rabatka._weights import read_weights, refuse_gradients, weight

# A weight within so many roundings of the total is taken for an error of its sums.
_ROUNDINGS = 64
# POT lets the two totals differ by this much.
_LEEWAY = 1.5e-6
# POT's `result_code` for an optimum.
_OPTIMAL = 1


class MismatchError(ValueError, AssertionError):
    """Weights that do not fit. POT asserts that they do, so its callers catch AssertionError."""


def emd(
    a: ArrayLike | None,
    b: ArrayLike | None,
    M: Any,
    numItermax: object = 100000,
    log: bool = False,
    center_dual: bool = True,
    numThreads: object = 1,
    check_marginals: bool = True,
    potentials_init: object = None,
) -> Any:
    """The optimal plan as a matrix, in place of POT's `ot.emd`. It is exact and canonical.

    Args:
        a, b: the weights of the rows and of the columns. None or [] shares 1 evenly.
        M: the costs. A sparse array allows only its stored pairs, and gives a sparse plan.
        log: also return a dictionary with the total as "cost", and the prices as "u" and "v".
        center_dual: shift the prices so that those of both sides have the same weighted sum.
        check_marginals: refuse totals that differ. Either way, `b` is scaled to the total of `a`.
        numItermax, numThreads, potentials_init: these steer POT's method, and have no effect here.

    Where POT would warn and return a plan that is none, this raises ValueError.

    >>> emd([0.5, 0.5], [0.5, 0.5], [[0.0, 1.0], [1.0, 0.0]])
    array([[0.5, 0. ],
           [0. , 0.5]])
    """
    refuse_gradients(M=M)
    call = _Call(a, b, _costs(M), check_marginals, M)
    solved = call.solve(call.b, "prices" if log else "plan")
    plan = call.plan(solved, is_scipy_sparse(M))
    return (plan, call.log(solved, call.b, center_dual)) if log else plan


def emd2(
    a: ArrayLike | None,
    b: ArrayLike | None,
    M: Any,
    processes: object = 1,
    numItermax: object = 100000,
    log: bool = False,
    return_matrix: bool = False,
    center_dual: bool = True,
    numThreads: object = 1,
    check_marginals: bool = True,
    potentials_init: object = None,
) -> Any:
    """The optimal total, in place of POT's `ot.emd2`. The arguments are as for `emd`.

    A matrix `b` has weights in each column, and gives a list. With `log` or `return_matrix`, an
    answer is `[total, log]`, and the latter puts the plan in the log as "G".

    >>> float(emd2([0.25, 0.75], [0.5, 0.5], [[0.0, 1.0], [1.0, 0.0]]))
    0.25
    """
    refuse_gradients(M=M)
    call = _Call(a, b, _costs(M), check_marginals, M)
    options = (log, return_matrix, center_dual, is_scipy_sparse(M))
    if call.b.ndim == 2:
        return [call.total(weights, *options) for weights in call.b.T]
    return call.total(call.b, *options)


def emd2_lazy(
    X_a: ArrayLike,
    X_b: ArrayLike,
    a: ArrayLike | None = None,
    b: ArrayLike | None = None,
    metric: Any = "sqeuclidean",
    numItermax: object = 100000,
    log: bool = False,
    return_matrix: bool = True,
    center_dual: bool = True,
    check_marginals: bool = True,
    potentials_init: object = None,
) -> Any:
    """The optimal total between two sets of points, in place of POT's `ot.lp.emd2_lazy`.

    It takes the metrics of `Points`. As in POT, the answer is `(total, log)`, with a sparse plan as
    "G", unless `return_matrix` and `log` are both off.

    >>> float(emd2_lazy([[0.0], [1.0]], [[3.0]], return_matrix=False))
    6.5
    """
    refuse_gradients(X_a=X_a, X_b=X_b)
    ours, theirs = np.asarray(X_a), np.asarray(X_b)
    if ours.shape[1:] != theirs.shape[1:]:
        raise ValueError(
            "X_a and X_b must have the same number of dimensions, got the shapes "
            f"{ours.shape} and {theirs.shape}"
        )
    call = _Call(a, b, Points(ours, theirs, metric), check_marginals, ours)
    answer = call.total(call.b, log, return_matrix, center_dual, is_sparse=True)
    return tuple(answer) if isinstance(answer, list) else answer


def wasserstein_distance_nd(
    u_values: ArrayLike,
    v_values: ArrayLike,
    u_weights: ArrayLike | None = None,
    v_weights: ArrayLike | None = None,
) -> float:
    """The earth mover's distance between two sets of points, in place of SciPy's function.

    Distances are Euclidean, and the weights of each set are scaled to a total of 1. As in SciPy, an
    infinite coordinate gives inf, and one in each set nan.

    >>> wasserstein_distance_nd([[0, 0], [0, 2]], [[3, 4], [3, 6]])
    5.0
    """
    refuse_gradients(u_values=u_values, v_values=v_values, u_weights=u_weights, v_weights=v_weights)
    u, v = np.asarray(u_values, np.float64), np.asarray(v_values, np.float64)
    if not (1 <= u.ndim <= 2 and 1 <= v.ndim <= 2):
        raise ValueError("Invalid input values. The inputs must have either one or two dimensions.")
    if u.ndim != v.ndim:
        raise ValueError("Invalid input values. Dimensions of inputs must be equal.")
    given = [_distribution(u, u_weights), _distribution(v, v_weights)]
    if u.shape[1:] != v.shape[1:]:
        raise ValueError(
            "Invalid input values. If two-dimensional, `u_values` and `v_values` must have the "
            "same number of columns."
        )
    if u.ndim == 1:
        return _along_a_line(u, v, *given)
    if infinite := [points for points in (u, v) if np.isinf(points).any()]:
        return math.inf if len(infinite) == 1 else math.nan
    costs = TransportCosts(Points(u, v, "euclidean"), False, False)
    rows, columns = (read_weights(given[side], side, None, costs) for side in (0, 1))
    answer = solve_transports([(costs, rows, columns)], "total", normalize=True)[0]
    return float(total_of(Solved(*answer), costs))


def _distribution(values: NDArray[Any], weights: ArrayLike | None) -> NDArray[np.float64]:
    if len(values) == 0:
        raise ValueError("Distribution can't be empty.")
    weights = np.ones(len(values)) if weights is None else np.asarray(weights, np.float64)
    if weights.shape != values.shape[:1]:
        raise ValueError(
            "Value and weight array-likes for the same empirical distribution must be of the same "
            "size."
        )
    if (weights < 0).any():
        raise ValueError("All weights must be non-negative.")
    if not 0 < weights.sum() < math.inf:
        raise ValueError("Weight array-like sum must be positive and finite.")
    return weights


def _along_a_line(
    u: NDArray[Any], v: NDArray[Any], u_weights: NDArray[Any], v_weights: NDArray[Any]
) -> float:
    """On a line, sorting solves it: the total is the area between the two distributions."""
    places = np.concatenate([u, v])
    order = np.argsort(places)
    shares = [
        np.cumsum(np.concatenate(weights)[order])
        for weights in ([u_weights, np.zeros(len(v))], [np.zeros(len(u)), v_weights])
    ]
    gaps = np.abs(shares[0] / shares[0][-1] - shares[1] / shares[1][-1])[:-1]
    return float((gaps * np.diff(places[order])).sum())


def _costs(given: Any) -> object:
    if type(given) is np.ndarray:
        return given
    if not is_scipy_sparse(given):
        return np.asarray(given) if hasattr(given, "iloc") else given
    # For POT, two entries of one pair are two ways, of which the cheaper is taken.
    return Pairs(*entries_of(given).merged(lambda own, at: np.minimum.reduceat(own.costs, at)))


def _floats_of(array: object) -> np.dtype[Any]:
    dtype = getattr(array, "dtype", None)
    return dtype if isinstance(dtype, np.dtype) and dtype.kind == "f" else np.dtype(np.float64)


class _Call:
    """The arguments of one of POT's functions, and its forms of an answer."""

    def __init__(self, a: Any, b: Any, costs: object, check_marginals: bool, model: object) -> None:
        """Without any weights, the answer has the type of the floats in `model`."""
        refuse_gradients(a=a, b=b)
        self.costs, self.check_marginals = TransportCosts(costs, False, False), check_marginals
        shape = self.costs.shape
        a, b = np.asarray([] if a is None else a), np.asarray([] if b is None else b)
        self.dtype = a.dtype if a.size else b.dtype if b.size else _floats_of(model)
        self.a = a if a.size else np.ones(shape[0]) / shape[0]
        self.b = b if b.size else np.ones(shape[1]) / shape[1]
        if self.a.shape + self.b.shape[:1] != shape:
            raise MismatchError(
                f"Dimension mismatch: M has the shape {shape}, but a has "
                f"{self.a.shape} and b has {self.b.shape}"
            )
        self.rows = read_weights(self.a, 0, None, self.costs, "a")
        if self.dtype.kind in "biu":
            warnings.warn(
                "Input histogram consists of integer. The transport plan will be casted "
                "accordingly, possibly resulting in a loss of precision.",
                stacklevel=3,
            )

    def solve(self, b: NDArray[Any], wanted: Literal["total", "plan", "prices"]) -> Solved:
        rows, columns = self.rows, read_weights(b, 1, None, self.costs, "b")

        def solved(columns: ExactWeights | None, mass: object = None) -> Solved:
            item = (self.costs, rows, columns)
            return Solved(*solve_transports([item], wanted, mass, may_strand=True)[0])

        try:
            return solved(columns)
        except InfeasibleError as error:
            return solved(columns, self.mass_that_can_move(b, error))
        except ValueError:
            # The solver takes only totals that are all but equal, and POT takes more.
            ours, theirs = (float(side.sum(dtype=np.float64)) for side in (self.a, b))
            if ours == theirs:
                raise
        if self.check_marginals and abs(ours - theirs) >= max(_LEEWAY, 1e-6 * ours):
            raise MismatchError(f"a and b vector must have the same sum, not {ours} and {theirs}")
        return solved(columns.scaled_to(rows) if rows and columns else columns)

    def mass_that_can_move(self, b: NDArray[Any], error: InfeasibleError) -> object:
        """Like POT, leaves a tiny weight behind even where it is cut off by itself."""
        if self.dtype.kind != "f" or not error.shortfall:
            raise error
        ours, theirs = (sum(map(Fraction, side.tolist()), Fraction()) for side in (self.a, b))
        stranded = 2 * Fraction(error.shortfall) + abs(ours - theirs)
        if stranded > _ROUNDINGS * Fraction(float(np.finfo(self.dtype).eps)) * ours:
            raise error
        return weight("mass", min(ours, theirs) - stranded)

    def plan(self, solved: Solved, is_sparse: bool) -> Any:
        if is_sparse:
            from scipy.sparse import coo_array

            amounts = np.asarray(solved.amounts, self.dtype)
            return coo_array((amounts, (solved.rows, solved.columns)), self.costs.shape)
        matrix = np.zeros(self.costs.shape, self.dtype)
        matrix[solved.rows, solved.columns] = solved.amounts
        return matrix

    def log(self, solved: Solved, b: NDArray[Any], center_dual: bool) -> dict[str, Any]:
        factor = 1 if self.costs.scale is None else self.costs.scale.factor
        prices = np.array(solved.prices, np.float64) / factor
        u, v = prices[: len(self.a)] + prices[-1], prices[len(self.a) : -1]
        if center_dual:
            shift = (np.average(v, weights=b) - np.average(u, weights=self.a)) / 2
            u, v = u + shift, v - shift
        dtype = self.dtype if self.dtype.kind == "f" else np.float64
        return {
            "cost": float(total_of(solved, self.costs)),
            "u": u.astype(dtype),
            "v": v.astype(dtype),
            "warning": None,
            "result_code": _OPTIMAL,
        }

    def total(
        self, b: NDArray[Any], log: bool, return_matrix: bool, center_dual: bool, is_sparse: bool
    ) -> Any:
        solved = self.solve(b, "prices" if log or return_matrix else "total")
        number = self.dtype.type if self.dtype.kind == "f" else np.float64
        total = number(total_of(solved, self.costs))
        if not (log or return_matrix):
            return total
        entries = self.log(solved, b, center_dual) | {"cost": total}
        return [total, entries | ({"G": self.plan(solved, is_sparse)} if return_matrix else {})]
