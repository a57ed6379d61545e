"""What holds for every method: bounds, budget, seeds, failed values, executors and Ctrl-C."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from lousa import InputError, Status, search
from lousa.optimize.search import CMAES, METHODS, Bayesian, ParticleSwarm, Search

BOX = [(-4, 3), (-1, 6)]
every_method = pytest.mark.parametrize("method", METHODS)


def bowl(x):
    """For one point, or a matrix of them."""
    a, b = x[..., 0] - 1, x[..., 1] - 2
    return a * a + 3 * b * b + a * b


AWKWARD = [
    lambda u: (u - 0.3) @ (u - 0.3),
    lambda u: 1.0,
    lambda u: np.nan,
    lambda u: -u.sum(),
    lambda u: np.nan if u[0] < 0.6 else u[-1],
    lambda u: -np.inf if u[0] > 0.55 else -u[0],
    lambda u: 1.7e308 * np.sin(9 * u.sum()),
    lambda u: 1e-320 * (u @ u),
    lambda u: np.exp(1400 * (u[0] - 0.5)),
    lambda u: np.floor(4 * u).sum(),
]


@every_method
@settings(max_examples=25)
@given(
    sides=st.lists(
        st.tuples(st.floats(-1e12, 1e12), st.sampled_from([0, 1e-9, 0.3, 7, 1e200])),
        min_size=1,
        max_size=4,
    ),
    budget=st.integers(1, 400),
    shape=st.sampled_from(AWKWARD),
    seed=st.integers(0, 99),
)
def test_bounds_and_budget_hold_and_the_record_is_true(method, sides, budget, shape, seed):
    low, width = np.transpose(sides)
    high, calls = low + width, []
    if method == "bayes" or (method == "auto" and budget <= 200):
        budget = 1 + budget % 14  # The Gaussian process is slow beside the rest.

    def f(x):
        calls.append((x.copy(), shape((x - low) / np.where(width, width, 1))))
        x[:] = np.nan  # A careless f must not spoil the search.
        return calls[-1][1]

    result = search(f, np.transpose([low, high]), budget, method=method, seed=seed)

    points, values = (np.array(column) for column in zip(*calls, strict=True))
    assert result.evaluations == len(calls) <= budget
    assert ((low <= points) & (points <= high)).all()
    assert_array_equal(result.points, points)
    assert_array_equal(result.values, values)
    finite = np.where(np.isfinite(values), values, np.nan)
    assert_array_equal(result.best_values, np.fmin.accumulate(finite))
    assert not result.converged
    if np.isnan(finite).all():
        assert result.status == "undefined_start"
        assert np.isnan(result.value)
    else:
        assert result.value == np.nanmin(finite)
        assert_array_equal(result.x, points[np.nanargmin(finite)])


@every_method
def test_every_way_of_evaluating_gives_the_same_search(method):
    plain = search(bowl, BOX, 24, method=method)
    by_hand = Search(BOX, 24, method=method)
    while not by_hand.done:
        by_hand.tell([bowl(x) for x in by_hand.ask()])
    with ThreadPoolExecutor(3) as threads:
        others = [
            by_hand.result(),
            search(bowl, BOX, 24, method=method, executor=threads),
            search(bowl, BOX, 24, method=method, vectorized=True),
            search(lambda x: -bowl(x), BOX, 24, method=method, maximize=True),
        ]
    for other in others:
        assert_array_equal(other.points, plain.points)
        assert other.status == plain.status == "out_of_steps"
    assert others[-1].value == -plain.value == others[-1].best_values[-1]
    reseeded = search(bowl, BOX, 24, method=method, seed=1)
    assert np.array_equal(reseeded.points, plain.points) == (method == "grid")


def test_on_worker_processes():
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        result = search(np.linalg.norm, BOX, 30, method="pso", executor=pool)
    assert_array_equal(result.values, search(np.linalg.norm, BOX, 30, method="pso").values)


def test_on_a_dask_cluster():
    from distributed import Client, LocalCluster

    cluster = LocalCluster(
        n_workers=2,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # Its health page: any free port.
    )
    with cluster, Client(cluster) as client:
        result = search(np.linalg.norm, BOX, 18, method="cmaes", executor=client.get_executor())
    assert_array_equal(result.values, search(np.linalg.norm, BOX, 18, method="cmaes").values)


@every_method
def test_ctrl_c_keeps_every_value_even_of_half_a_batch(method):
    values = []

    def f(x):
        if len(values) == 7:
            raise KeyboardInterrupt
        values.append(bowl(x))
        return values[-1]

    result = search(f, BOX, 100, method=method)
    assert result.status is Status.INTERRUPTED
    assert_array_equal(result.values, values)
    assert result.value == min(values) == bowl(result.x)
    with pytest.raises(KeyboardInterrupt):
        search(f, BOX, 100, method=method, interruptible=False)
    assert search(f, BOX, 100, method=method).evaluations == 0


def test_an_error_in_f_passes_through_with_the_best_point():
    with pytest.raises(ZeroDivisionError, match=r"best point .* f\(\[0.5\]\) = 2.0"):
        search(lambda x: 1 / (1.0 - x.item() if x < 1 else 0), [(0, 2)], 2, method="grid")


def test_only_a_target_makes_a_search_converged():
    result = search(bowl, BOX, 5000, target=1e-6)
    assert result.converged
    assert result.value <= 1e-6
    assert result.evaluations < 40
    assert search(lambda x: 5 - bowl(x), BOX, 300, target=4.9, maximize=True).converged
    assert not search(bowl, BOX, 300, target=-1).converged


@every_method
def test_a_guess_is_tried_first_and_once(method):
    result = search(bowl, BOX, 12, method=method, x0=[1, 2])
    assert np.flatnonzero(result.values < 1e-28).tolist() == [0]


def test_a_fixed_variable_costs_nothing():
    free = search(bowl, BOX, 60, method="cmaes")
    fixed = search(lambda x: bowl(x[::2]) * x[1], [BOX[0], (1, 1), BOX[1]], 60, method="cmaes")
    assert_array_equal(fixed.values, free.values)
    assert search(bowl, [(1, 1), (3, 3)], 60).values.tolist() == [3]


def test_ask_and_tell_out_of_turn():
    state = Search(BOX, 6, method="cmaes")
    assert_array_equal(state.ask(), state.ask())
    with pytest.raises(InputError, match=r"6 points got values of shape \(2, 3\)"):
        state.tell(np.zeros((2, 3)))
    assert state.result().status == "interrupted"
    state.tell(np.arange(6)[:, None])
    with pytest.raises(InputError, match="done"):
        state.ask()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bounds": (0, 1)}, "pair for each variable"),
        ({"bounds": None}, "pair for each variable"),
        ({"bounds": [(0, 1), (2, 1)]}, r"bounds\[1\]"),
        ({"bounds": [(0, 1), (0, None)]}, r"bounds\[1\].*finite"),
        ({"bounds": [(-1e308, 1e308)]}, "too wide"),
        ({"bounds": [(0, 1)] * 2001}, "at most 2000 variables"),
        ({"budget": 0}, "budget must be at least 1"),
        ({"budget": 1001, "method": "bayes"}, "at most 1000"),
        ({"method": "cma"}, "one of auto, restarts"),
        ({"method": CMAES}, "one of auto, restarts"),
        ({"seed": 0.5}, "seed"),
        ({"x0": [0, 7]}, r"x0\[1\] = 7 is outside"),
        ({"f": 3}, "f must be a function"),
        ({"f": lambda x: None}, "returned None"),
        ({"f": lambda x: x}, r"one number.*\(2,\)"),
        ({"f": lambda x: 1j}, "complex"),
        ({"f": np.sum, "vectorized": True, "method": "pso"}, "one number for each point"),
        ({"executor": map}, "get_executor"),
        ({"executor": ThreadPoolExecutor(), "vectorized": True}, "either"),
    ],
)
def test_bad_input_names_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        search(**{"f": bowl, "bounds": BOX, "budget": 20, **change})


@pytest.mark.parametrize(
    ("strategy", "option"),
    [(CMAES, "population"), (CMAES, "sigma"), (ParticleSwarm, "particles"), (Bayesian, "batch")],
)
def test_options_are_checked(strategy, option):
    with pytest.raises(InputError, match=option):
        strategy(**{option: 0})
