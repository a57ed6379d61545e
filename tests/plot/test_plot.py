import numpy as np
import pytest

from lousa import InputError, plot
from lousa.objectives import Quadratic


@pytest.fixture
def ax():
    return plot.new_figure()[1][0]


def test_paths_draws_each_run_and_keeps_it_in_view(ax):
    track = np.array([[3.0, 2.0], [-1.0, 1.0], [0.0, 0.0]])
    assert plot.paths(Quadratic(np.diag([4, 1])), {"run": track}, ax) is ax
    assert np.array_equal(ax.lines[0].get_xydata(), track)
    assert ax.get_xlim()[0] < -1 < 3 < ax.get_xlim()[1]


def test_paths_survives_a_function_undefined_in_part_of_the_window(ax):
    plot.paths(lambda w: np.log(w).sum(), {"run": [[0.01, 0.01], [2, 2]]}, ax)
    assert len(ax.collections) == 1


def test_paths_needs_two_variables(ax):
    with pytest.raises(InputError, match="3 columns"):
        plot.paths(np.sum, {"run": np.ones((4, 3))}, ax)


@pytest.mark.parametrize(
    ("values", "scale"), [([9, 1, 0], "log"), ([1, -2], "linear"), ([1, 1e300, np.inf], "log")]
)
def test_loss_curves_choose_their_scale(ax, tmp_path, values, scale):
    plot.save(plot.loss_curves({"run": values}, ax).figure, tmp_path / "loss.png")
    assert ax.get_yscale() == scale


def test_spectra_descend_with_localised_labels(ax):
    plot.spectra({"S": [0.5, 3]}, ax, lang="pt")
    assert [bar.get_height() for bar in ax.patches] == [3, 0.5]
    assert [text.get_text() for text in ax.texts] == ["3", "0,5"]


@pytest.mark.parametrize(("metric", "order"), [("l1", 1), ("l2", 2), ("linf", np.inf)])
def test_metric_balls_lie_at_their_radius(ax, metric, order):
    plot.metric_balls([1, 2], {metric: 3}, ax, units=[2, 5])
    offsets = (ax.lines[0].get_xydata() - [1, 2]) / [2, 5]
    assert np.allclose(np.linalg.norm(offsets, order, axis=1), 3)


def test_decision_regions_take_text_labels(ax):
    plot.decision_regions(
        lambda P: np.where(P[:, 0] > 1, "b", "a"), [[0, 0], [2, 1]], ["a", "b"], ax
    )
    first, second = ax.collections[0].get_paths()
    assert first.vertices[:, 0].max() == pytest.approx(1, abs=0.02)
    assert second.vertices[:, 0].min() == pytest.approx(1, abs=0.02)


def test_decimal_commas(ax):
    ax.set_xticks([0, 0.5, 1])
    plot.decimal_commas(ax.figure)
    assert [label.get_text() for label in ax.get_xticklabels()] == ["0,0", "0,5", "1,0"]
