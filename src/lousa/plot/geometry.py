"""The shape of a problem: spectra, the balls of a metric, and a classifier's regions."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lousa.arrays import Matrix
from lousa.linalg import norm
from lousa.plot.descent import Window, grid_over, window_around
from lousa.plot.style import COLOURS, MARKERS, legend, series_style, styled
from lousa.text import Language, format_number
from lousa.validation import as_matrix, as_number, as_vector

_HATCHES = ("", "////", "....", "xxxx")
_BALL_NAMES = {"l1": "L₁", "l2": "L₂", "linf": "L∞"}


def spectra(
    values: Mapping[str, ArrayLike], ax: Axes | None = None, *, lang: Language = "en"
) -> Axes:
    """Eigenvalues or singular values as labelled bars, largest first, one series a matrix."""
    ax = styled(ax)
    series = {label: np.sort(as_vector(v, label))[::-1] for label, v in values.items()}
    width = 0.8 / len(series)
    for index, (label, heights) in enumerate(series.items()):
        places = np.arange(1, len(heights) + 1) + width * (index - (len(series) - 1) / 2)
        colour, hatch = COLOURS[index % len(COLOURS)], _HATCHES[index % len(_HATCHES)]
        fill = "white" if hatch else colour
        bars = ax.bar(places, heights, width, label=label, fc=fill, ec=colour, hatch=hatch)
        if len(heights) * len(series) <= 12:
            ax.bar_label(bars, [format_number(h, lang, 4) for h in heights], fontsize="small")
    ax.locator_params(axis="x", integer=True)
    ax.set(xlabel="i", ylabel="λᵢ")
    legend(ax)
    return ax


def metric_balls(
    centre: ArrayLike,
    radii: Mapping[str, float],
    ax: Axes | None = None,
    *,
    units: ArrayLike = (1, 1),
) -> Axes:
    """The curve ‖(x − centre)/units‖ = radius for each of `l1`, `l2` and `linf` in `radii`."""
    ax = styled(ax)
    centre, units = as_vector(centre, "centre", size=2), as_vector(units, "units", size=2)
    angles = np.linspace(0, 2 * np.pi, 8 * 30 + 1)  # Every corner of a ball is among them.
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    for index, (metric, radius) in enumerate(radii.items()):
        reach = as_number(radius, "radius", at_least=0) / np.array([norm(r, metric) for r in rays])
        outline = centre + units * rays * reach[:, None]
        ax.plot(*outline.T, label=_BALL_NAMES[metric], markevery=[], **series_style(index))
    ax.set_aspect("equal")
    legend(ax)
    return ax


def labelled_points(X: Matrix, y: ArrayLike, ax: Axes, names: Sequence[str] | None = None) -> Axes:
    """The rows of `X`, with a marker for each class in `y`."""
    for index, label in enumerate(np.unique(y)):
        ax.scatter(
            *X[np.asarray(y) == label].T,
            marker=MARKERS[index % len(MARKERS)],
            facecolor="black" if index % 2 else "white",
            edgecolor="black",
            label=names[index] if names else str(label),
            zorder=3,
        )
    return ax


def decision_regions(
    predict: Callable[[Matrix], ArrayLike],
    X: ArrayLike,
    y: ArrayLike,
    ax: Axes | None = None,
    *,
    window: Window | None = None,
    names: Sequence[str] | None = None,
) -> Axes:
    """Shade the plane by the class that `predict` gives, and draw the samples on it."""
    ax = styled(ax)
    X, classes = as_matrix(X, "X", columns=2), np.unique(y)
    xs, ys, points = grid_over(window or window_around(X), 200)
    codes = np.searchsorted(classes, predict(points)).reshape(len(ys), len(xs))
    shades = [str(grey) for grey in np.linspace(1, 0.78, len(classes))]
    ax.contourf(xs, ys, codes, np.arange(len(classes) + 1) - 0.5, colors=shades)
    legend(labelled_points(X, y, ax, names))
    return ax
