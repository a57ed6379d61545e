"""Figures of the optimisation notes."""

import numpy as np
from matplotlib.figure import Figure

from lousa import plot
from lousa.course.figures.marks import arrow, line, one_legend, star
from lousa.course.givens import Givens
from lousa.course.questions import notes as problems
from lousa.course.solution import Solution
from lousa.text import format_number


def polytope(notes: Solution, givens: Givens) -> Figure:
    figure, (ax,) = plot.new_figure(size=(6.6, 3.6))
    ax.fill(*notes["vertices"].T, fc="0.92", ec="black", label="conjunto viável")
    xs, ys = np.meshgrid([-0.5, 6], [-0.5, 5.6])
    ax.contour(
        xs, ys, problems.PROFIT[0] * xs + problems.PROFIT[1] * ys, colors="0.7", linewidths=0.6
    )
    ax.plot(
        *notes.traces["simplex"].T,
        label="simplex",
        **{**plot.series_style(0), "linewidth": 2.2, "markersize": 6},
    )
    ax.plot(*notes.traces["interior"].T, label="pontos interiores", **plot.series_style(1))
    arrow(
        ax,
        (4.4, 3.6),
        np.array([4.4, 3.6]) + problems.PROFIT / 3,
        3,
        "o objetivo cresce",
    )
    star(ax, notes["lp_solution"], "ótimo")
    ax.set(xlabel="w₁", ylabel="w₂", aspect="equal")
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def saddle_and_momentum(notes: Solution, givens: Givens) -> Figure:
    figure, (saddle, slope) = plot.new_figure(1, 2)
    runs = dict(zip(("de (1,5; 0)", "de (1,5; 0,01)"), notes.traces["saddle"], strict=True))
    plot.paths(problems.SADDLE, runs, saddle, window=((-1.0, 1.7), (-1.5, 1.5)))
    saddle.set_title("Uma sela entre dois mínimos")
    w = np.linspace(-3.5, 6.3, 300)
    slope.plot(w, [problems.SLOPE.value(point) for point in w[:, None]], color="0.6", label="f")
    for index, (name, result) in enumerate(notes.traces["momentum"].items()):
        lifted = result.values + 0.15 * (index + 1)  # Apart, so that neither hides the other.
        slope.plot(
            result.iterates[:, 0],
            lifted,
            label=name,
            markevery=[-1],
            **{**plot.series_style(index), "markersize": 7},
        )
    slope.set(xlabel="w", ylabel="f(w)", title="Momento sobre um mínimo raso")
    plot.legend(slope, loc="upper left")
    return figure


def searches(notes: Solution, givens: Givens) -> Figure:
    figure, axes = plot.new_figure(2, 3, size=(9.2, 6.3))
    for ax, (method, name) in zip(axes, problems.SEARCHES.items(), strict=True):
        plot.contours(problems.landscape, (problems.BOX[0], problems.BOX[1]), ax)
        result = notes.traces[method]
        ax.plot(*result.points.T, ".", color="#0072B2", markersize=4, label="pontos avaliados")
        star(ax, problems.BOTTOM, "mínimo global")
        ax.plot(
            *result.x,
            "s",
            color="black",
            markerfacecolor="none",
            markersize=13,
            label="melhor ponto achado",
        )
        ax.set_title(
            f"{name}: f = {format_number(notes[f'search_{method}'], 'pt', 2)}", fontsize="medium"
        )
    one_legend(axes[0])
    return figure


def fitting(notes: Solution, givens: Givens) -> Figure:
    figure, (lines, ranks) = plot.new_figure(1, 2)
    x, y = notes.traces["outlier"].values()
    lines.scatter(x, y, c="black", s=16, label="dados", zorder=3)
    for index, (key, label) in enumerate(
        (("absolute_line", "erro absoluto"), ("squared_line", "erro quadrático"))
    ):
        lines.plot(x, notes[key][0] + notes[key][1] * x, label=label, **line(index))
    lines.set(xlabel="x", ylabel="y", title="Um ponto aberrante")
    plot.legend(lines)
    k, errors, rivals = notes.traces["eckart_young"].values()
    ranks.scatter(
        np.repeat(k, rivals.shape[1]),
        rivals,
        c="0.55",
        marker="_",
        label="outras matrizes de posto k",
    )
    ranks.plot(k, errors, label="SVD truncada", **plot.series_style(0))
    ranks.set(
        yscale="log", xlabel="posto k", ylabel="erro na norma de Frobenius", title="Eckart–Young"
    )
    plot.legend(ranks)
    return figure
