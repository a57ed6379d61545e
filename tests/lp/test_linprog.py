import numpy as np
import pytest
import scipy.optimize
import scipy.sparse

import lousa
from lousa import linprog
from lousa.errors import LimitError
from lousa.optimize.lp import rules

METHODS = ["simplex", "interior"]
HIGHS_STATUS = {0: "optimal", 2: "infeasible", 3: "unbounded"}
FACTORY = {"c": [3, 5], "A_ub": [[1, 0], [0, 2], [3, 2]], "b_ub": [4, 12, 18], "maximize": True}
CYCLING = {
    "Beale": (
        [-0.75, 150, -0.02, 6],
        [[0.25, -60, -0.04, 9], [0.5, -90, -0.02, 3], [0, 0, 1, 0]],
        [0, 0, 1],
        -0.05,
    ),
    "Kuhn": (
        [-2, -3, 1, 12],
        [[-2, -9, 1, 9], [1 / 3, 1, -1 / 3, -2], [2, 3, -1, -12]],
        [0, 0, 2],
        -2,
    ),
    "Hall and McKinnon": (
        [-2.3, -2.15, 13.55, 0.4],
        [[0.4, 0.2, -1.4, -0.2], [-7.8, -1.4, 7.8, 0.4]],
        [0, 0],
        -np.inf,
    ),
}


def random_programme(seed, size=12):
    """Small whole numbers make ties. Rows may be empty or redundant, variables free or fixed."""
    rng = np.random.default_rng(seed)
    n, ub, eq = rng.integers([1, 0, 0], [size, size, size // 2])

    def draw(*shape, density=1.0):
        return rng.integers(-3, 4, shape) * (rng.random(shape) < density).astype(float)

    density = rng.choice([0.2, 0.5, 1])
    A_ub, A_eq, x = draw(ub, n, density=density), draw(eq, n, density=density), draw(n)
    if eq > 1:
        A_eq[-1] = draw(eq - 1) @ A_eq[:-1]
    low = np.where(rng.random(n) < 0.7, x - abs(draw(n, density=0.5)), -np.inf)
    high = np.where(rng.random(n) < 0.3, x + abs(draw(n)), np.inf)
    b_ub = A_ub @ x + (draw(ub) if rng.random() < 0.3 else abs(draw(ub, density=0.5)))
    c = draw(n) if rng.random() < 0.4 else draw(eq) @ A_eq - abs(draw(ub, density=0.5)) @ A_ub
    return c, A_ub, b_ub, A_eq, A_eq @ x, np.column_stack([low, high])


def assert_proved(result, c, A_ub, b_ub, A_eq, b_eq, bounds):
    """The textbook conditions with an absolute tolerance, apart from lousa's own check."""
    proof, x, (low, high), tiny = result.certificate, result.x, bounds.T, 1e-9

    def least(row):
        return sum(g * (low[j] if g > 0 else high[j]) for j, g in enumerate(row) if abs(g) > tiny)

    if result.status == "infeasible":
        y_ub, y_eq = proof.y_ub, proof.y_eq
        assert (y_ub >= 0).all()
        assert least(y_ub @ A_ub + y_eq @ A_eq) > y_ub @ b_ub + y_eq @ b_eq + tiny
        return
    assert ((low <= x) & (x <= high)).all()
    assert (A_ub @ x <= b_ub + tiny).all() and (abs(A_eq @ x - b_eq) <= tiny).all()
    if result.status == "unbounded":
        d = proof.direction
        assert (A_ub @ d <= tiny).all() and (abs(A_eq @ d) <= tiny).all() and c @ d < -tiny
        assert (d[np.isfinite(low)] >= 0).all() and (d[np.isfinite(high)] <= 0).all()
        return
    y_ub, y_eq = proof.y_ub, proof.y_eq
    assert (y_ub <= 0).all()
    bound = y_ub @ b_ub + y_eq @ b_eq + least(c - y_ub @ A_ub - y_eq @ A_eq)
    assert c @ x == pytest.approx(bound, abs=1e-8)


def assert_vertex(x, c, A_ub, b_ub, A_eq, b_eq, bounds):
    """The tight constraints pin x down as far as all of the constraints together could."""
    unit = np.eye(len(c))
    tight = [A_ub[abs(A_ub @ x - b_ub) < 1e-9], A_eq, unit[(x == bounds.T).any(axis=0)], 0 * unit]
    every = [A_ub, A_eq, unit[np.isfinite(bounds).any(axis=1)], 0 * unit]
    assert np.linalg.matrix_rank(np.vstack(tight)) == np.linalg.matrix_rank(np.vstack(every))


@pytest.mark.parametrize("method", METHODS)
def test_random_programmes_agree_with_highs_and_carry_their_proofs(method):
    seen = set()
    for seed in range(100):
        programme = random_programme(seed, size=12 if seed % 10 else 50)
        result = linprog(*programme, method=method)
        peer = scipy.optimize.linprog(*programme, options={"presolve": False})
        assert result.status == HIGHS_STATUS[peer.status], seed
        assert_proved(result, *programme)
        if result.converged:
            assert result.value == pytest.approx(peer.fun, abs=1e-8), seed
            assert_vertex(result.x, *programme)
        seen.add(result.status)
    assert seen == set(HIGHS_STATUS.values())


@pytest.mark.parametrize("method", METHODS)
def test_the_units_of_rows_and_variables_do_not_matter(method, rng):
    for seed in range(40):
        c, A_ub, b_ub, A_eq, b_eq, bounds = programme = random_programme(seed)
        u, r, e = (10 ** rng.uniform(-8, 8, (len(v), 1)) for v in (c, b_ub, b_eq))
        rows = r * A_ub * u.T, r[:, 0] * b_ub, e * A_eq * u.T, e[:, 0] * b_eq
        plain, scaled = linprog(*programme), linprog(c * u[:, 0], *rows, bounds / u, method=method)
        assert scaled.status == plain.status, seed
        assert scaled.value == pytest.approx(plain.value, abs=1e-8), seed


@pytest.mark.parametrize("method", METHODS)
def test_rounding_in_place_of_zeros_changes_no_answer(method, rng):
    def with_residue(values):
        residues = rng.choice([0.1 + 0.2 - 0.3, np.cos(np.pi / 2), -np.sin(np.pi)], values.shape)
        return np.where(values == 0, residues, values)

    for seed in range(40):
        *data, bounds = random_programme(seed)
        A = np.vstack(data[1::2])
        if A.any(axis=0).all() and A.any(axis=1).all():
            plain = linprog(*data, bounds)
            rounded = linprog(*map(with_residue, data), bounds, method=method)
            assert rounded.status == plain.status, seed
            assert rounded.value == pytest.approx(plain.value, abs=1e-8), seed


def test_blands_rule_alone_reaches_the_same_answers(monkeypatch):
    expected = [linprog(*random_programme(seed)) for seed in range(30)]
    monkeypatch.setattr(
        rules.CycleGuard, "record", lambda self, *_, **__: vars(self).update(bland=True)
    )
    for seed, plain in enumerate(expected):
        result = linprog(*random_programme(seed))
        assert (result.status, result.value) == (plain.status, pytest.approx(plain.value, abs=1e-9))


def test_the_guard_keeps_to_blands_rule_from_a_repeat_until_progress():
    guard, states = rules.CycleGuard(), []
    for basis, improved in [([0, 1], 1), ([0, 2], 0), ([1, 0], 0), ([1, 3], 0), ([2, 3], 1)]:
        guard.record(np.array(basis), improved=improved)
        states.append(guard.bland)
    assert states == [False, False, True, True, False]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", CYCLING)
def test_the_classic_cycling_examples_end(name, method):
    *programme, value = CYCLING[name]
    result = linprog(*programme, method=method)
    assert result.value == pytest.approx(value) and result.steps < 30


@pytest.mark.parametrize("method", METHODS)
def test_an_unbounded_programme_is_not_called_infeasible(method):
    c, A, b = np.array([0, 1, 0]), np.array([[1, -1, 1], [-1, 1, -1]]), np.array([2, 3])
    result = linprog(c, A, b, maximize=True, method=method)
    d = result.certificate.direction
    assert (result.status, result.value, result.converged) == ("unbounded", np.inf, False)
    assert (result.x >= 0).all() and (A @ result.x <= b).all()
    assert (d >= 0).all() and (A @ d <= 0).all() and c @ d == result.certificate.slope > 0


@pytest.mark.parametrize("method", METHODS)
def test_a_ray_does_not_hide_that_nothing_is_feasible(method):
    result = linprog([-1, -1], [[1, -1], [-1, 1]], [1, -1 - 1e-6], method=method)
    assert (result.status, result.value) == ("infeasible", np.inf)
    assert np.isnan(result.x).all() and result.certificate.shortfall == pytest.approx(1e-6)


def test_duals_are_the_rates_of_change_of_the_maximum():
    result = linprog(**FACTORY)
    assert (result.x.tolist(), result.value) == ([2, 6], 36)
    assert result.certificate.y_ub == pytest.approx([0, 1.5, 1])
    assert linprog(**FACTORY | {"b_ub": [4, 13, 18]}).value == pytest.approx(37.5)
    capped = linprog(**FACTORY, bounds=[(0, 1), (0, None)])
    assert capped.certificate.reduced_costs == pytest.approx([3, 0])


def test_the_trace_is_a_path_of_vertices():
    path = linprog(**FACTORY, trace=True).trace.iterates.tolist()
    assert path in ([[0, 0], [0, 6], [2, 6]], [[0, 0], [4, 0], [4, 3], [2, 6]])


def test_no_status_is_claimed_without_a_proof():
    result = linprog(**FACTORY, max_steps=1)
    assert (result.status, result.certificate) == ("out_of_steps", None)


def test_a_solver_that_stops_early_is_caught(monkeypatch):
    monkeypatch.setattr(rules, "entering", lambda *_, **__: None)
    result = linprog(**FACTORY)
    assert (result.status, result.certificate) == ("stalled", None)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("arguments", "value"),
    [
        ({"c": [1, 2]}, 0),
        ({"c": [1, -2]}, -np.inf),
        ({"c": [1, -2], "bounds": (-1, 3), "A_ub": [], "b_ub": []}, -7),
        ({"c": [0, 0], "bounds": (None, None)}, 0),
        ({"c": [1], "bounds": [(2, 1)]}, np.inf),
        ({"c": [1], "A_ub": [[0]], "b_ub": [-1]}, np.inf),
        ({"c": [1], "A_eq": [[0]], "b_eq": [0], "bounds": None}, 0),
        ({"c": [[-1], [-1]], "A_ub": [1, 2], "b_ub": 4}, -4),
        ({"c": [-1, -1], "A_ub": scipy.sparse.eye_array(2), "b_ub": [[1], [2]]}, -3),
        ({"c": [-1], "A_ub": [[1e-12]], "b_ub": [1]}, -1e12),
        ({"c": [-1e-150], "A_ub": [[1e150]], "b_ub": [1e300]}, -1),
        ({"c": [1, -1e-12], "A_ub": [[1, -1]], "b_ub": [1]}, -np.inf),
        ({"c": [1, 1], "A_ub": [[1, 0], [-1, 0]], "b_ub": [1e9, -1e9 - 1]}, np.inf),
        ({"c": [1, -1], "A_ub": [[-1, 1]], "b_ub": [-1], "bounds": (-1e30, 1e30)}, 1),
        ({"c": [-1, -1e12], "A_ub": [[1, 1], [0, 1]], "b_ub": [2, 1e-12]}, -3),
        ({"c": [-1, -1], "A_ub": np.eye(2), "b_ub": [0.3 - 0.1 - 0.2, 2]}, -2),
        ({"c": [-1], "A_ub": [[1], [0]], "b_ub": [2, 0.3 - 0.1 - 0.2]}, -2),
        ({"c": [0, -1], "A_ub": [[1, np.cos(np.pi / 2)], [0, -1]], "b_ub": [1, 0]}, -np.inf),
        ({"c": [1, 1], "A_ub": [[-1, -1], [-2e-19, -1e-19]], "b_ub": [-1, -8e-19]}, 4),
        ({"c": [1e18, 1], "A_eq": [[1e18, 1], [1, 0], [0, 1e18]], "b_eq": [3, 0, 3e18]}, 3),
        ({"c": [1, -1], "bounds": (0, 1e20)}, -np.inf),
        ({"c": [1, -1], "A_ub": [[1, 1]], "b_ub": [1e30]}, -np.inf),
        ({"c": [1, -1], "A_ub": [[1, 1]], "b_ub": [6e23]}, -6e23),
    ],
)
def test_small_and_extreme_programmes(arguments, value, method):
    result = linprog(**arguments, method=method)
    assert result.certificate is not None and result.value == pytest.approx(value, rel=1e-11)


def test_the_klee_minty_cube_over_forty_decades():
    k = np.arange(20)
    A = np.tril(2 * 10.0 ** (k[:, None] - k), -1) + np.eye(20)
    assert linprog(10.0 ** k[::-1], A, 100.0**k, maximize=True).value == pytest.approx(1e38)


@pytest.mark.parametrize("method", METHODS)
def test_a_minimax_fit_in_an_ill_conditioned_basis(method):
    t, ones = np.linspace(0, 1, 60), np.ones((60, 1))

    def fit(V):
        A, y = np.block([[V, -ones], [-V, -ones]]), abs(t - 0.4)
        return linprog([0] * 11 + [1], A, np.r_[y, -y], bounds=(None, None), method=method)

    well_posed = fit(np.polynomial.chebyshev.chebvander(2 * t - 1, 10))
    assert well_posed.converged
    assert fit(np.vander(t, 11)).value == pytest.approx(well_posed.value, rel=1e-7)


@pytest.mark.parametrize("shape", [(60, 120), (300, 10)])
def test_a_dense_programme_takes_interior_points_to_a_planted_vertex(shape, rng):
    (m, n), k = shape, min(shape) - 3
    A, x, y = rng.normal(size=shape), rng.random(n) + 0.1, rng.random(m) + 0.1
    x[k:] = y[k:] = 0
    result = linprog((x == 0) - y @ A, A, A @ x + (y == 0))
    assert result.steps < 25
    assert result.x == pytest.approx(x, abs=1e-11) and np.count_nonzero(result.x) == k
    assert result.certificate.y_ub == pytest.approx(-y, abs=1e-11)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"c": []}, "c is empty"),
        ({"c": [1, np.nan]}, "c contains NaN"),
        ({"A_ub": [[1, 2]]}, "A_ub is given without b_ub"),
        ({"b_eq": [1]}, "b_eq is given without A_eq"),
        ({"A_ub": [[1, 2, 3]], "b_ub": [1]}, "A_ub has 3 columns"),
        ({"A_eq": [[1, 2]], "b_eq": [1, 2]}, "b_eq has 2 entries"),
        ({"A_ub": [[1, 2]], "b_ub": [np.inf]}, "b_ub contains infinity"),
        ({"bounds": [(0, 1)] * 3}, "bounds must be one"),
        ({"bounds": (np.nan, 1)}, "bounds contains NaN"),
        ({"bounds": (np.inf, None)}, "lower bound of"),
        ({"method": "highs"}, "auto, simplex, interior"),
        ({"max_steps": -1}, "max_steps"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(lousa.InputError, match=cause):
        linprog(**{"c": [1, 2]} | arguments)


def test_a_huge_sparse_programme_is_refused_before_it_is_made_dense():
    ones = np.ones(100_000)
    with pytest.raises(LimitError, match="dense"):
        linprog(ones, scipy.sparse.eye_array(len(ones)), ones)
