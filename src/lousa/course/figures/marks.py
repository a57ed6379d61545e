"""Labels and small marks that several of the course's figures use."""

import math
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator
from numpy.typing import ArrayLike

from lousa import plot
from lousa.course.givens import Givens
from lousa.course.solution import floats

AREA, AGE = "área (dezenas de m²)", "idade (anos)"
PRICE = "preço (centenas de milhares de reais)"
CLASSES = ("classe 0", "classe 1")
_MOST_NUMBERED = 20
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def line(index: int) -> dict[str, Any]:
    """The style of series `index`, without markers."""
    return {**plot.series_style(index), "marker": ""}


def dots(index: int) -> dict[str, Any]:
    """The style of series `index`, without its line."""
    return {**plot.series_style(index), "linestyle": "", "markersize": 4.5}


def ring(ax: Axes, start: ArrayLike) -> None:
    ax.plot(*floats(start), "o", color="black", markerfacecolor="white", label="início")


def star(ax: Axes, point: ArrayLike, label: str) -> None:
    x, y = floats(point)
    ax.scatter(x, y, marker="*", s=130, c="gold", ec="black", label=label, zorder=4)


def arrow(ax: Axes, tail: ArrayLike, head: ArrayLike, index: int, label: str = "") -> None:
    style = line(index)
    ax.plot(*zip(floats(tail), floats(head), strict=True), label=label, **style)
    tip = {"arrowstyle": "-|>", "color": style["color"], "shrinkA": 0, "shrinkB": 0}
    near = 0.02 * floats(tail) + 0.98 * floats(head)
    ax.annotate("", tuple(floats(head)), tuple(near), arrowprops=tip)


def number_points(ax: Axes, points: ArrayLike) -> None:
    if len(rows := floats(points)) <= _MOST_NUMBERED:
        for number, point in enumerate(rows, 1):
            ax.annotate(
                str(number), tuple(point), (5, 4), textcoords="offset points", fontsize="small"
            )


def flats_plane(ax: Axes, givens: Givens, title: str) -> None:
    number_points(ax, givens.features)
    star(ax, givens.query, "consulta")
    ax.set(xlabel=AREA, ylabel=AGE, title=title)


def one_legend(ax: Axes) -> None:
    """Replace the panels' legends by that of `ax`, in a row under the figure."""
    handles, labels = ax.get_legend_handles_labels()
    for panel in ax.figure.axes:
        if own := panel.get_legend():
            own.remove()
    ax.figure.legend(
        handles, labels, loc="outside lower center", ncols=min(6, len(labels)), frameon=False
    )


def plain_decades(ax: Axes) -> None:
    """Label logarithmic axes in plain text, with no minor ticks: both are slow to draw."""

    def decade(value: float, position: float) -> str:
        return f"10{str(round(math.log10(value))).translate(_RAISED)}" if value > 0 else "0"

    for axis in (ax.xaxis, ax.yaxis):
        if axis.get_scale() != "linear":
            axis.set_major_formatter(decade)
            axis.set_minor_locator(NullLocator())
