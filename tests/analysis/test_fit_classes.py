import numpy as np
import pytest
from pytest import approx

DIRECTION = {"x": [0, 0, 0, 0, 1, 1, 1, 1], "y": ["não"] * 3 + ["sim", "não"] + ["sim"] * 3}


@pytest.mark.parametrize(
    ("no", "yes"),
    [("não", "sim"), ("no", "Yes"), ("FALSE", "TRUE"), (0, 1), ("não pago", "em dia")],
)
def test_the_event_is_the_affirmative_label(fit, no, yes):
    y = [yes if label == "sim" else no for label in DIRECTION["y"]]
    answer = fit({**DIRECTION, "y": y}, new={"x": [0, 1]})
    assert (answer["model"], answer["event"]) == ("logistic", str(yes))
    rows = answer["coefficients"].values()
    assert [row["estimate"] for row in rows] == approx([-1.0986122886681098, 2.1972245773362196])
    assert [row["stderr"] for row in rows] == approx([1.1547005383792515, 1.632993161855452])
    assert [row["probabilities"][str(yes)] for row in answer["predictions"]] == approx([0.25, 0.75])


def test_another_event_reverses_the_signs(fit):
    answer = fit(DIRECTION, "--event", "NAO")
    assert answer["coefficients"]["x"]["estimate"] == approx(-2.1972245773362196)
    assert "no label “talvez”" in fit(DIRECTION, "--event", "talvez", status=2)
    assert "holds labels" in fit(DIRECTION, "--model", "linear", status=2)


def test_quasi_separation_gives_no_slope(fit):
    answer = fit({"x": [0, 0, 0, 0, 0, 1, 1, 1], "y": [0, 1, 0, 1, 0, 1, 1, 1]}, new={"x": [0, 1]})
    assert answer["separation"] == {"complete": False, "direction": {"intercept": 0, "x": 1}}
    assert "The target is “1” in every row where x = 1 (3×)." in answer["notes"]
    assert set(answer["coefficients"]["x"].values()) == {None}
    assert answer["coefficients"]["intercept"]["estimate"] == approx(-0.40546510810816444)
    assert [row["probabilities"]["1"] for row in answer["predictions"]] == approx(
        [0.4, 1], abs=1e-6
    )


def test_complete_separation_gives_a_penalised_fit_that_says_so(fit):
    answer = fit({"x": range(20), "y": ["a"] * 12 + ["b"] * 8}, new={"x": [0, 19]})
    assert (answer["penalised"], answer["separation"]["complete"]) == (True, True)
    assert answer["coefficients"]["x"]["estimate"] > 0
    assert answer["coefficients"]["x"]["stderr"] is None
    assert any("not those of maximum likelihood" in note for note in answer["notes"])
    assert [row["prediction"] for row in answer["predictions"]] == ["a", "b"]


@pytest.mark.parametrize("options", [[], ["--model", "ridge", "--alpha", "1e-7"]])
def test_three_classes_get_their_observed_shares(fit, options):
    y = np.repeat([0, 1, 2, 0, 1, 2], [6, 3, 3, 2, 4, 6])
    answer = fit({"g": ["u"] * 12 + ["v"] * 12, "y": y}, *options, new={"g": ["u", "v"]})
    shares = [list(row["probabilities"].values()) for row in answer["predictions"]]
    assert np.ravel(shares) == approx(np.array([6, 3, 3, 2, 4, 6]) / 12, abs=1e-5)


def test_uneven_counts_are_a_number(fit, rng):
    assert fit({"x": rng.normal(size=60), "y": rng.poisson(2, 60)})["model"] == "linear"


@pytest.mark.parametrize("name", ["a", "z"])
def test_a_tied_vote_does_not_depend_on_names(fit, name):
    table = {"x": [1, 4, 9, 12], "y": [name, "b", "b", name]}
    (row,) = fit(table, "--model", "knn", "--k", "2", new={"x": [2]})["predictions"]
    assert row["prediction"] == name
    assert "tied vote" in row["remark"]


def test_spellings_of_yes_and_no_are_two_labels(fit, rng):
    spelt = ["Sim", "Não", "S", "N", "sim", "nao"]
    columns = {"x": rng.normal(size=60), "pool": rng.choice(spelt, 60), "y": spelt * 10}
    answer = fit(columns, new={"x": [0, 0, 0], "pool": ["TRUE", "sim", "talvez"]})
    assert len(answer["classes"]) == 2
    assert len(answer["coefficients"]) == 3
    true, yes, maybe = answer["predictions"]
    assert true["probabilities"] == yes["probabilities"]
    assert "talvez" in maybe["reason"]


def test_compass_points_are_not_answers(fit, rng):
    assert len(fit({"x": rng.normal(size=30), "y": ["N", "NO", "S"] * 10})["classes"]) == 3
