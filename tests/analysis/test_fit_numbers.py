import numpy as np
import pytest
from pytest import approx

from lousa.analysis.folds import cross_validate
from lousa.analysis.model import Problem


@pytest.fixture
def flats(rng):
    x, kind = rng.normal(70, 20, 40).round(2), np.array(["b", "a", "b", "c"] * 10)
    y = 3 * x + 20 * (kind == "a") + rng.normal(0, 9, 40)
    return {"x": x, "z": rng.normal(size=40).round(4), "kind": kind, "y": y.round(4)}


def matrix(columns):
    kind = np.asarray(columns["kind"])
    return np.column_stack(
        [np.ones(len(kind)), columns["x"], columns["z"], kind == "a", kind == "c"]
    )


def test_least_squares_matches_its_formulas(fit, flats):
    new = {"kind": ["A ", "b"], "Z": [0.5, 0], "x": [60, 75.5]}
    answer = fit(flats, new=new)
    X, y, rows = matrix(flats), flats["y"], matrix({**new, "z": new["Z"], "kind": ["a", "b"]})
    beta, (rss,), *_ = np.linalg.lstsq(X, y)
    covariance = rss / 35 * np.linalg.inv(X.T @ X)
    table = answer["coefficients"]
    assert list(table) == ["intercept", "x", "z", "kind[a]", "kind[c]"]
    assert (answer["model"], answer["references"]) == ("linear", {"kind": "b"})
    assert [row["estimate"] for row in table.values()] == approx(beta, rel=1e-9)
    assert [row["stderr"] for row in table.values()] == approx(np.diag(covariance) ** 0.5, rel=1e-9)
    margin = 2.0301079282503425 * np.sqrt(np.diag(rows @ covariance @ rows.T) + rss / 35)
    assert [row["high"] for row in answer["predictions"]] == approx(rows @ beta + margin)

    refits = [np.linalg.lstsq(np.delete(X, i, 0), np.delete(y, i))[0] for i in range(40)]
    errors = y - (X * refits).sum(axis=1)
    assert answer["scores"]["cross_validated"]["rmse"] == approx(np.mean(errors**2) ** 0.5)
    assert answer["scores"]["training"]["r_squared"] == approx(1 - rss / 40 / y.var())


def test_collinear_columns_and_an_undetermined_row(fit):
    x1, x2 = np.array([1, 2, 3, 4, 5, 6]), np.array([2, 1, 4, 3, 7, 5])
    table = {"x1": x1, "x2": x2, "x3": x1 + x2, "y": [4, 6, 9, 12, 15, 17]}
    answer = fit(table, new={"x1": [2, 2], "x2": [2, 2], "x3": [4, 10]})
    assert answer["dependencies"] == ["x3 = x1 + x2"]
    assert answer["coefficients"]["intercept"]["estimate"] == approx(837 / 914)
    assert answer["coefficients"]["intercept"]["stderr"] == approx(0.29244880798038536)
    assert all(answer["coefficients"][name]["p_value"] is None for name in ("x1", "x2", "x3"))
    first, second = answer["predictions"]
    assert (first["prediction"], first["stderr"]) == approx((5827 / 914, 0.17110911804137913))
    assert (second["prediction"], second["low"]) == (None, None)
    assert "not determined" in second["reason"]


def test_a_large_offset_is_neither_an_identifier_nor_a_loss_of_rank(fit):
    answer = fit({"x": range(1700000000, 1700000301, 60), "y": [10, 13, 15, 19, 22, 24]})
    slope = answer["coefficients"]["x"]
    assert (slope["estimate"], slope["stderr"]) == approx((101 / 2100, 0.002093794596551257))
    assert (answer["rank"], answer["r_squared"]) == (2, approx(0.9924760823739257))


def test_rows_and_columns_left_out_are_named(fit, flats):
    table = {
        "ID": range(500, 540),
        "nome": [f"n{i}" for i in range(40)],
        "dia": ["03/01/2020", "04/01/2020"] * 20,
        "ano": [2020] * 40,
        "vazia": [""] * 40,
        "rara": [1, 2, 3] + [""] * 37,
        "cod_zona": [10, 20, 30, 10, 10] * 8,
        "semana": range(1, 41),
        **flats,
        "x": ["...", -9999, *flats["x"][2:]],
        "y": [*flats["y"][:-1], ""],
    }
    answer = fit(table)
    reasons = ["identifier", "identifier", "date", "constant", "empty", "gappy"]
    assert answer["columns_left_out"] == dict(zip(table, reasons, strict=False))
    assert [each["lines"] for each in answer["rows_left_out"]] == [[41], [2, 3]]
    assert {"cod_zona[20]", "semana"} <= set(answer["coefficients"])
    assert list(fit(table, "--features", "id,X")["coefficients"]) == ["intercept", "ID", "x"]
    assert "x" not in fit(table, "--exclude", "x")["coefficients"]


def test_a_stray_cell_matters_only_in_a_column_that_is_used(fit, flats):
    table = {**flats, "z": [*flats["z"][:5], "1..5", *flats["z"][6:]]}
    assert "line 7, column “z”: “1..5”" in fit(table, status=2)
    assert fit(table, "--exclude", "z")["rows"] == 40


def test_each_new_row_gets_a_number_or_a_reason(fit, flats):
    new = {
        "x": [70, 70, "", 900],
        "z": [0, 0, 0, 0],
        "kind": ["a", "d", "a", "a"],
        "uf": ["RJ"] * 4,
    }
    rows = fit({**flats, "uf": ["SP"] * 40}, new=new)["predictions"]
    assert [row["prediction"] is None for row in rows] == [False, True, True, False]
    assert "never saw “d”" in rows[1]["reason"]
    assert "no value for “x”" in rows[2]["reason"]
    assert "“uf” was always SP" in rows[0]["remark"]
    assert "“x” is outside" in rows[3]["remark"]
    assert fit(flats, new={"x": [1], "z": [0], "kind": ["d"]}, status=1)["predictions"][0]["reason"]


@pytest.mark.parametrize(
    ("options", "new", "message"),
    [
        (["--features", "xx"], None, "no column “xx”; try: x"),
        (["--features", "y"], None, "is the target"),
        (["--alpha", "1"], None, "goes only with"),
        (["--model", "knn", "--k", "40"], None, "more than the 32 rows"),
        (["--model", "logistic"], None, "too many for classes"),
        (["--out", "o.csv"], None, "needs --predict"),
        (["--plot", "o.doc"], None, "must end in"),
        ([], {"x": [1], "kind": ["a"]}, "new.csv: the fit uses z"),
        ([], {"x": ["big"], "z": [1], "kind": ["a"]}, "line 2, column “x”: “big”"),
        ([], {"x": ["5%"], "z": [1], "kind": ["a"]}, "the unit of “x”"),
    ],
)
def test_bad_requests(fit, flats, options, new, message):
    assert message in fit(flats, *options, new=new, status=2)


def test_ridge_is_in_the_users_units(fit, flats):
    answer = fit(flats, "--model", "ridge", "--alpha", "7")
    X, y = matrix(flats), flats["y"]
    penalty = 7 * np.diag([0, X[:, 1].var(), X[:, 2].var(), 1, 1])
    beta = np.linalg.solve(X.T @ X + penalty, X.T @ y)
    assert [row["estimate"] for row in answer["coefficients"].values()] == approx(beta)
    assert answer["coefficients"]["x"]["stderr"] is None


@pytest.mark.parametrize("model", ["ridge", "lasso", "knn"])
def test_a_tuned_model_does_not_depend_on_units(fit, flats, model):
    new = {"x": np.array([55.0]), "z": [0.1], "kind": ["c"]}
    metres, millimetres = (
        fit({**flats, "x": flats["x"] * unit}, "--model", model, new={**new, "x": new["x"] * unit})
        for unit in (1, 1e6)
    )
    assert metres["scores"]["cross_validated"] == approx(millimetres["scores"]["cross_validated"])
    assert metres["scores"]["cross_validated"]["r_squared"] > 0.7
    row, other = metres["predictions"][0], millimetres["predictions"][0]
    assert row["low"] < 165 < row["high"]
    assert row["prediction"] == approx(other["prediction"])


def test_a_huge_target_chooses_the_same_penalty(fit, flats):
    plain, huge = (fit({**flats, "y": flats["y"] * u}, "--model", "ridge") for u in (1, 1e200))
    assert huge["alpha"] == plain["alpha"]


def test_noise_in_many_columns_earns_no_score(fit, rng):
    answer = fit(
        {name: rng.normal(size=20).round(4) for name in ["y", *(f"x{j}" for j in range(30))]}
    )
    assert answer["model"] == "ridge"
    assert answer["scores"]["cross_validated"]["r_squared"] < 0.1


def test_scaling_is_fitted_without_the_held_out_rows(rng):
    X, y = rng.exponential(size=(20, 1)), np.arange(20.0)
    seen = []

    def candidates(Z, y_train, new):
        seen.append((Z.mean(), Z.std(), len(Z)))
        return np.full((1, len(new)), y_train.sum())

    problem = Problem(X, y, ["x"], np.array([False]), [], progress=False)
    held_out, *_ = cross_validate(problem, candidates, "k", np.array([1]))
    assert seen == [approx((0, 1, 16))] * 5
    assert all(y[held_out == total].sum() + total == y.sum() for total in held_out)


@pytest.mark.parametrize("name", ["Store #", "Invoice No.", "Loja nº", "Order number"])
def test_a_row_number_is_not_a_feature(fit, rng, name):
    answer = fit({name: range(101, 121), "x": rng.normal(size=20), "y": rng.normal(size=20)})
    assert list(answer["coefficients"]) == ["intercept", "x"]


def test_a_week_number_is_a_feature(fit, rng):
    assert "Week no." in fit({"Week no.": range(1, 21), "y": rng.normal(size=20)})["coefficients"]


def test_north_america_is_a_region_and_not_a_gap(fit, rng):
    y = rng.normal(size=30)
    assert fit({"region": ["NA", "EMEA", "APAC"] * 10, "y": y})["rows"] == 30
    assert fit({"uf": ["NA", "SP", "RJ"] * 10, "y": y})["rows"] == 20


def test_alpha_takes_a_decimal_comma(fit, rng):
    columns = {"x": rng.normal(size=20), "y": rng.normal(size=20)}
    assert fit(columns, "--model", "ridge", "--alpha", "0,5")["alpha"] == 0.5
