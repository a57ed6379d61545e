"""Each search against the full table of distances, on data made to upset its shortcuts."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lousa.linalg import pairwise_distances
from lousa.linalg.distances import lengths
from lousa.models import NearestNeighbors
from lousa.models.neighbors import pairs, scan, tree
from lousa.models.neighbors.copies import Copies
from lousa.models.neighbors.pairs import Pairs, Points
from lousa.models.neighbors.scan import Scan
from lousa.models.neighbors.screen import Screen
from lousa.models.neighbors.tree import Tree

NORMS = ["l1", "l2", "linf"]
SEARCHES = {"plain": lambda points: points, "scan": Scan, "tree": Tree}
SEARCHES["copies"] = lambda points: Copies(points, Scan)


def on_a_sphere(rng, Z):
    radii = 1 + 1e-9 * rng.permutation(len(Z))
    radii[:40] = 1e-9
    return 3 + Z * (radii / np.linalg.norm(Z, axis=1))[:, None]


def with_rows(Z, rows, value):
    Z[rows] *= value
    return Z


# The first 40 rows of each become the queries.
KINDS = {
    "gaussian": lambda rng, Z: Z,
    "lattice": lambda rng, Z: Z.round(),
    "repeated": lambda rng, Z: Z[rng.integers(9, size=len(Z))],
    "constant": lambda rng, Z: 0 * Z,
    "sorted": lambda rng, Z: np.sort(Z, axis=0),
    "offset": lambda rng, Z: 1e9 + Z,
    "clusters": lambda rng, Z: Z + 1e7 * Z[rng.integers(3, size=len(Z))],
    "nested": lambda rng, Z: Z + 1e6 * Z[:2][rng.integers(2, size=len(Z))] + 1e12 * (Z[:, :1] > 0),
    "timestamp": lambda rng, Z: Z * np.r_[1e8, np.ones(Z.shape[1] - 1)],
    "near ties": on_a_sphere,
    "outlier": lambda rng, Z: with_rows(Z, -1, 1e250),
    "far queries": lambda rng, Z: with_rows(with_rows(Z, slice(20), 40), slice(3), 1e200),
    "huge": lambda rng, Z: 1e160 * Z,
    "subnormal": lambda rng, Z: 1e-315 * Z,
}


def assert_exact(search, X, queries, k, norm):
    distances, rows = search(Points(X, norm, float(np.abs(X).max()))).nearest(queries, k)
    table = lengths(queries[:, None] - X, norm)
    np.testing.assert_array_equal(rows, table.argsort(axis=1, kind="stable")[:, :k])
    np.testing.assert_array_equal(distances, np.take_along_axis(table, rows, axis=1))


@pytest.fixture
def small_pieces(monkeypatch):
    """So that small data cross every boundary between tiles, stages and parts."""
    monkeypatch.setattr(scan, "_TILE", 4000)
    monkeypatch.setattr(pairs, "_QUICK", 2000)
    for name, size in {"_TILE": 4000, "_FRONTIER": 300, "_LEAF_PER_COLUMN": 6, "_FEW": 40}.items():
        monkeypatch.setattr(tree, name, size)


@pytest.mark.usefixtures("small_pieces")
@pytest.mark.parametrize("norm", NORMS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_search_gives_the_true_neighbours_with_ties_to_the_lower_row(rng, kind, norm):
    points = KINDS[kind](rng, rng.normal(size=(741, 3)))
    for search in SEARCHES.values():
        assert_exact(search, points[40:], points[:40], 4, norm)


@given(
    st.sampled_from(list(SEARCHES)),
    st.sampled_from(list(KINDS)),
    st.sampled_from(NORMS),
    st.integers(1, 900),
    st.integers(1, 12),
    st.floats(0, 1),
)
def test_any_shape_and_any_k(search, kind, norm, n, d, share):
    rng = np.random.default_rng(n)
    points = KINDS[kind](rng, rng.normal(size=(n + 40, d)))
    assert_exact(SEARCHES[search], points[40:], points[: 1 + n % 40], round(n**share), norm)


@pytest.mark.parametrize("norm", NORMS)
@pytest.mark.parametrize("d", [1, 7, 300])
def test_the_screen_keeps_within_its_bound(rng, norm, d):
    X = (1 + rng.normal(size=(200, d)) * 1e-4) * 10.0 ** rng.integers(-6, 2, (200, 1))
    screen = Screen.of(Points(X, norm, X.max()))
    codes, blur = screen.encode_queries(X.T[:, :30])
    values = screen.values(codes[:, None], screen.encode_rows(X.T)[:, None])[0]
    true = pairwise_distances(X[:30], X, norm)
    assert (values <= screen.ceiling(true, blur[:, None])).all()
    assert (true <= screen.radius(values, blur[:, None])).all()


def test_equal_rows_tie_exactly_however_many_columns(rng):
    X = np.tile(rng.normal(size=30_000), (3, 1))
    for query in rng.normal(size=(5, 1, 30_000)):
        distances, rows = NearestNeighbors(3).fit(X).kneighbors(query)
        assert rows.tolist() == [[0, 1, 2]]
        assert np.ptp(distances) == 0


def test_pairs_sort_as_lexsort_does(rng):
    value = rng.choice([0, 5e-324, 1, 1 + 2**-52, 2, 1e300, np.inf], 500)
    unsorted = Pairs(rng.integers(9, size=500), rng.permutation(500), value)
    expected = np.lexsort((unsorted.row, unsorted.value, unsorted.query))
    np.testing.assert_array_equal(unsorted.order(), expected)


@pytest.mark.parametrize("d", [3, 20])
@pytest.mark.parametrize("kind", ["gaussian", "sorted", "clusters", "repeated", "outlier"])
def test_few_distances_are_measured(rng, monkeypatch, kind, d):
    measure, counts = Points.measure, []

    def counted(self, queries, query, row):
        counts.append(len(row))
        return measure(self, queries, query, row)

    monkeypatch.setattr(Points, "measure", counted)
    points = KINDS[kind](rng, rng.normal(size=(8000, d)))
    queries = points[:-1:80]
    NearestNeighbors().fit(points).kneighbors(queries)
    assert 0 < sum(counts) < len(queries) * len(points) / 10


def test_the_table_of_distances_is_never_held(rng):
    X = rng.normal(size=(6000, 12))
    model = NearestNeighbors().fit(X)
    tracemalloc.start()
    model.kneighbors(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(X) ** 2 / 2  # Half a byte for each pair.
