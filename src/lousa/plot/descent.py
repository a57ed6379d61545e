"""What an optimiser did: its path over the level curves, and its loss at each step."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lousa.arrays import Matrix, Vector
from lousa.errors import InputError
from lousa.objectives import Smooth
from lousa.plot.style import legend, series_style, styled
from lousa.validation import as_matrix, as_real

type Window = tuple[tuple[float, float], tuple[float, float]]
_GRID = 70
_MARKED_STEPS = 60  # Past this many, a marker at each step would hide the line.


def window_around(points: Matrix, margin: float = 0.15) -> Window:
    low, high = points.min(axis=0), points.max(axis=0)
    spans = high - low
    room = margin * np.where(spans > 0, spans, spans.max() or 1)
    (left, bottom), (right, top) = low - room, high + room
    return (left, right), (bottom, top)


def grid_over(window: Window, size: int) -> tuple[Vector, Vector, Matrix]:
    """The two axes of a `size`×`size` grid, and its points, row by row."""
    xs, ys = (np.linspace(low, high, size) for low, high in window)
    return xs, ys, np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def contours(f: Smooth | Callable[[Vector], float], window: Window, ax: Axes | None = None) -> Axes:
    """Level curves of a function of two variables, spaced so that valleys show."""
    ax = styled(ax)
    xs, ys, points = grid_over(window, _GRID)
    value = f.value if isinstance(f, Smooth) else f
    with np.errstate(all="ignore"):
        heights = np.ma.masked_invalid(np.array([value(point) for point in points], float))
    if heights.count():
        levels = np.unique(np.quantile(heights.compressed(), np.linspace(0.08, 0.97, 12) ** 2))
        surface = heights.reshape(_GRID, _GRID)
        ax.contour(xs, ys, surface, levels, colors="0.75", linewidths=0.6, linestyles="-")
    ax.set(xlim=window[0], ylim=window[1], xlabel="w₁", ylabel="w₂")
    return ax


def paths(
    f: Smooth | Callable[[Vector], float],
    runs: Mapping[str, ArrayLike],
    ax: Axes | None = None,
    *,
    window: Window | None = None,
    first_style: int = 0,
) -> Axes:
    """Each run's iterates, one row a step, over the level curves of `f`. A ring marks the start."""
    if not runs:
        raise InputError("there is no run to draw")
    tracks = {label: as_matrix(run, label, columns=2) for label, run in runs.items()}
    ax = contours(f, window or window_around(np.vstack(list(tracks.values()))), ax)
    for index, (label, track) in enumerate(tracks.items(), first_style):
        marked = slice(None) if len(track) <= _MARKED_STEPS else [len(track) - 1]
        ax.plot(*track.T, label=label, markevery=marked, **series_style(index))
        ax.plot(*track[0], "o", color="black", markerfacecolor="white", zorder=3)
    legend(ax)
    return ax


def loss_curves(curves: Mapping[str, ArrayLike], ax: Axes | None = None) -> Axes:
    """Each curve against its step, on a logarithmic scale unless some value is negative."""
    if not curves:
        raise InputError("there is no curve to draw")
    ax = styled(ax)
    # Larger values, from a run that diverged, overflow the arithmetic of the axis itself.
    series = {label: as_real(curve, label) for label, curve in curves.items()}
    series = {label: np.where(np.abs(v) < 1e100, v, np.nan) for label, v in series.items()}
    for index, (label, values) in enumerate(series.items()):
        marked = max(1, len(values) // 6)
        ax.plot(values, label=label, markevery=marked, **series_style(index))
    drawn = np.concatenate(list(series.values()))
    if (drawn > 0).any() and not (drawn < 0).any():
        ax.set_yscale("log")
    ax.set(xlabel="step", ylabel="loss")
    ax.grid(color="0.92")
    legend(ax)
    return ax
