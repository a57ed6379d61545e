"""Diagnostics of a fitted model. The caller names the axes, in its user's language."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lousa.arrays import Array, Matrix, Vector
from lousa.plot.style import COLOURS, plain, series_style, styled

# More points than this only blacken the page.
_MOST_POINTS = 5000
_GUIDE: dict[str, Any] = {"color": "0.45", "linewidth": 0.9, "linestyle": (0, (4, 3)), "zorder": 1}


def agreement(predicted: Vector, observed: Vector, ax: Axes | None = None) -> Axes:
    """Observed against predicted values, which a perfect model puts on the diagonal."""
    ax = _scatter(predicted, observed, styled(ax))
    ax.axline((float(np.median(observed)),) * 2, slope=1, **_GUIDE)
    return ax


def residuals(predicted: Vector, observed: Vector, ax: Axes | None = None) -> Axes:
    """Errors against predictions, with their mean in bins: a bend or a funnel is a bad sign."""
    errors = observed - predicted
    ax = _scatter(predicted, errors, styled(ax))
    ax.axhline(0, **_GUIDE)
    if len(errors) >= 30:
        ax.plot(*_binned(predicted, errors), color=COLOURS[1], linewidth=1.6)
    return ax


def normal_quantiles(errors: Vector, ax: Axes | None = None) -> Axes:
    """Sorted standardised errors against the quantiles that normal errors would have."""
    n = len(errors)
    tails = np.arange(min(n, 200))
    ranks = np.unique(np.r_[tails, np.linspace(0, n - 1, 1000).astype(int), n - 1 - tails])
    expected = np.array([NormalDist().inv_cdf(p) for p in (ranks + 0.5) / n])
    ax = _scatter(expected, np.sort(_standardised(errors))[ranks], styled(ax))
    ax.axline((0, 0), slope=1, **_GUIDE)
    return ax


def influence(leverage: Vector, errors: Vector, labels: Array, ax: Axes | None = None) -> Axes:
    """Studentised errors against leverage. The three rows of largest Cook's distance are named."""
    studentised = _standardised(errors) / np.sqrt(1 - leverage)
    ax = _scatter(leverage, studentised, styled(ax))
    ax.axhline(0, **_GUIDE)
    worst = np.argsort(studentised**2 * leverage / (1 - leverage))[-3:]
    ax.scatter(leverage[worst], studentised[worst], s=18, color=COLOURS[1], linewidths=0)
    for i in worst:
        point = (leverage[i], studentised[i])
        ax.annotate(plain(str(labels[i])), point, (4, 2), textcoords="offset points", size="small")
    ax.margins(x=0.1)
    return ax


def tuning(values: Vector, losses: Vector, chosen: float, ax: Axes | None = None) -> Axes:
    """The held-out loss for each value of a penalty or of k, and the one that was chosen."""
    ax = styled(ax)
    ax.plot(values, losses, **series_style(0))
    ax.axvline(chosen, **_GUIDE)
    ax.set_xscale("log")
    if values.dtype.kind == "i":
        ticks = values[:: 1 + len(values) // 9]
        ax.set_xticks(ticks, [str(tick) for tick in ticks])
        ax.minorticks_off()
    return ax


def roc(probability: Vector, happened: Array, ax: Axes | None = None) -> Axes:
    """The share of events against the share of non-events above each threshold."""
    order = np.argsort(-probability)
    ends = np.r_[np.flatnonzero(np.diff(probability[order])), len(order) - 1]
    hits = np.r_[0, np.cumsum(happened[order])[ends]]
    alarms = np.r_[0, ends + 1] - hits
    ax = styled(ax)
    ax.plot(alarms / max(alarms[-1], 1), hits / max(hits[-1], 1), color=COLOURS[0], linewidth=1.6)
    ax.plot([0, 1], [0, 1], **_GUIDE)
    return ax


def calibration(probability: Vector, happened: Array, ax: Axes | None = None) -> Axes:
    """How often things of a given predicted probability happened. A dot's area is its count."""
    bins = 10 if len(probability) >= 200 else 5
    which = np.minimum((probability * bins).astype(int), bins - 1)
    counts = np.bincount(which)
    used = counts > 0
    x, y = (np.bincount(which, weights)[used] / counts[used] for weights in (probability, happened))
    ax = styled(ax)
    ax.plot([0, 1], [0, 1], **_GUIDE)
    ax.plot(x, y, color=COLOURS[0], linewidth=1)
    ax.scatter(x, y, s=8 + 150 * counts[used] / counts.max(), color=COLOURS[0], linewidths=0)
    return ax


def confusion(counts: Matrix, classes: Sequence[str], ax: Axes | None = None) -> Axes:
    """`counts[i, j]` rows of class i were predicted as class j. Shades are shares of a row."""
    ax = styled(ax)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    if len(classes) <= 20:
        labels = [plain(name if len(name) <= 16 else name[:15] + "…") for name in classes]
        is_crowded = sum(map(len, labels)) > 30
        ax.set_xticks(range(len(labels)), labels, rotation=90 if is_crowded else 0)
        ax.set_yticks(range(len(labels)), labels)
        size = "medium" if len(classes) <= 6 else "x-small"
        for i, j in np.argwhere(counts):
            colour = "white" if shares[i, j] > 0.6 else "black"
            ax.text(j, i, str(counts[i, j]), ha="center", va="center", color=colour, size=size)
    return ax


def _scatter(x: Vector, y: Vector, ax: Axes) -> Axes:
    """An even sample of the points, and always the extreme ones."""
    shown = np.arange(len(x))
    if len(x) > _MOST_POINTS:
        extremes = [np.argpartition(v, (50, -50))[np.r_[:50, -50:0]] for v in (x, y)]
        shown = np.unique(np.concatenate([shown[:: len(x) // _MOST_POINTS + 1], *extremes]))
    is_many = len(shown) > 500
    size, alpha = (7, 0.4) if is_many else (16, 0.75)
    ax.scatter(x[shown], y[shown], s=size, alpha=alpha, color=COLOURS[0], linewidths=0)
    ax.locator_params(axis="x", nbins=5)
    return ax


def _standardised(errors: Vector) -> Vector:
    return np.asarray(errors / (np.hypot.reduce(errors) / len(errors) ** 0.5 or 1))


def _binned(x: Vector, y: Vector) -> tuple[list[float], list[float]]:
    bins = np.array_split(np.argsort(x), min(len(x) // 10, 15))
    return [x[rows].mean() for rows in bins], [y[rows].mean() for rows in bins]
