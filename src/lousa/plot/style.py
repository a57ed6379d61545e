"""One look for every figure. Series differ in dashes and markers, so greyscale loses nothing."""

from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from lousa.text import localize

# Okabe and Ito's colours, which people with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#000000", "#CC79A7", "#E69F00", "#56B4E9")
DASHES = ("-", (0, (5, 2)), (0, (1, 1.2)), (0, (6, 1.5, 1, 1.5)), (0, (2.5, 2.5)), (0, (9, 2)))
MARKERS = ("o", "s", "^", "D", "v", "P", "X")


def series_style(index: int) -> dict[str, Any]:
    """Keywords for `ax.plot` that set series `index` apart."""
    return {
        "color": COLOURS[index % len(COLOURS)],
        "linestyle": DASHES[index % len(DASHES)],
        "marker": MARKERS[index % len(MARKERS)],
        "markersize": 3.5,
        "linewidth": 1.3,
    }


def new_figure(
    rows: int = 1, columns: int = 1, size: tuple[float, float] | None = None
) -> tuple[Figure, list[Axes]]:
    """A figure that belongs to no window, and its axes in reading order. `size` is in inches."""
    figure = Figure(size or (1.6 + 3.8 * columns, 3.7 * rows), layout="constrained")
    return figure, [styled(ax) for ax in figure.subplots(rows, columns, squeeze=False).flat]


def styled(ax: Axes | None) -> Axes:
    """`ax` in the house style; without one, new axes that pyplot and notebooks will show."""
    if ax is None:
        from matplotlib import pyplot  # It picks a window system, which saving never needs.

        ax = pyplot.figure(layout="constrained").add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def legend(ax: Axes, **options: Any) -> None:
    ax.legend(**{"fontsize": "small", "framealpha": 0.9, "edgecolor": "0.85", **options})


def plain(text: str) -> str:
    """A user's text as a label: dollar signs would otherwise start a formula."""
    return text.replace("$", r"\$")


class _CommaFormatter(ScalarFormatter):
    def __call__(self, x: float, pos: int | None = None) -> str:
        return localize(super().__call__(x, pos), "pt")

    def get_offset(self) -> str:
        return localize(super().get_offset(), "pt")


def decimal_commas(figure: Figure) -> Figure:
    """Write the ticks of every linear axis as Portuguese does."""
    for ax in figure.axes:
        for axis in (ax.xaxis, ax.yaxis):
            if type(axis.get_major_formatter()) is ScalarFormatter:
                axis.set_major_formatter(_CommaFormatter())
    return figure


def save(figure: Figure, path: str | Path) -> None:
    """Write the figure in the format that the file's ending names."""
    figure.savefig(path, dpi=130)
