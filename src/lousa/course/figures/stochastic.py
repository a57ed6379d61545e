"""Figures of Question 6."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure

from lousa import plot
from lousa.course.figures.descent import with_bias_at
from lousa.course.figures.marks import arrow, line, one_legend, ring, star
from lousa.course.givens import Givens
from lousa.course.questions.q6 import BETA, CURVATURES, NAMES, TOLERANCE
from lousa.course.solution import Solution
from lousa.objectives import Quadratic


def sgd_errors(q6: Solution, givens: Givens) -> Figure:
    figure, axes = plot.new_figure(1, 2)
    for ax, key, title in zip(
        axes, ("with", "without"), ("Com reposição", "Sem reposição"), strict=True
    ):
        errors = np.linalg.norm(q6.traces[f"sgd_{key}"] - q6["w_hat_std"], axis=2)
        plot.loss_curves(
            {f"B = {B}": e for B, e in zip(q6["batch_sizes"], errors, strict=True)}, ax
        )
        ax.set(xlabel="época", ylabel="distância ‖w − ŵ‖", title=title)
    for index, expected in enumerate(q6.traces["sgd_expected"]):
        axes[0].plot(
            np.sqrt(expected),
            color="0.35",
            linewidth=0.7,
            label="_" if index else "teoria: √E‖w − ŵ‖²",
        )
    one_legend(axes[0])
    return figure


def sgd_paths(q6: Solution, givens: Givens) -> Figure:
    figure, axes = plot.new_figure(1, 3, size=(9.2, 3.3))
    runs, best = q6.traces["sgd_with"][:, :, 1:], q6["w_hat_std"][1:]
    window = plot.window_around(np.vstack([*runs, best]))
    for ax, B, path in zip(axes, q6["batch_sizes"], runs, strict=True):
        plot.contours(partial(with_bias_at, q6.traces["sgd_loss"], q6["w_hat_std"][0]), window, ax)
        ax.plot(
            *path.T,
            label="w ao fim de cada época",
            **{**plot.series_style(0), "linewidth": 0.7, "markersize": 2},
        )
        ring(ax, path[0])
        star(ax, best, "equações normais")
        ax.set(xlabel="peso da área", ylabel="peso da idade", title=f"B = {B}")
    one_legend(axes[0])
    return figure


def look_ahead(q6: Solution, givens: Givens) -> Figure:
    figure, (sketch, overshoot) = plot.new_figure(1, 2)
    # One step on w²/2, from just before the bottom, at speed.
    w, v, alpha = 0.4, 1.2, 0.4
    ahead, x = w - BETA * v, np.linspace(-1.15, 0.75, 100)
    sketch.plot(x, x**2 / 2, color="0.5", label="f(w) = w²/2")
    for point, label in ((w, "wₜ"), (ahead, "wₜ − βvₜ")):
        sketch.plot([point, point], [-0.5, point**2 / 2], ":", color="0.5", linewidth=0.8)
        sketch.plot(point, point**2 / 2, "ko", markersize=4)
        sketch.annotate(label, (point, point**2 / 2), (-2, 9), textcoords="offset points")
    arrow(sketch, (w, -0.12), (ahead, -0.12), 3, "inércia −βvₜ")
    arrow(sketch, (ahead, -0.26), (ahead - alpha * w, -0.26), 1, "Polyak: −α∇f(wₜ)")
    arrow(sketch, (ahead, -0.4), (ahead - alpha * ahead, -0.4), 2, "Nesterov: −α∇f(wₜ − βvₜ)")
    sketch.set(
        xticks=[-1, -0.5, 0, 0.5],
        xlabel="w",
        ylabel="f(w)",
        ylim=(-0.5, 0.95),
        title="Um passo perto do fundo",
    )
    plot.legend(sketch, loc="upper right")
    overshoot.axhline(0, color="0.8", linewidth=0.8)
    for index, key in enumerate(("polyak", "nesterov"), 1):
        overshoot.plot(q6.traces[key][:140, 1], label=NAMES[key], **line(index))
    overshoot.set(
        xlabel="iteração t", ylabel="w₂, a direção plana", title="Ultrapassagem na ravina"
    )
    plot.legend(overshoot)
    return figure


def race_paths(q6: Solution, givens: Givens) -> Figure:
    figure, axes = plot.new_figure(2, 2, size=(9.2, 6.2))
    f, window = Quadratic(np.diag(CURVATURES)), ((-11.5, 11.5), (-4.0, 11.5))
    for ax, (key, name) in zip(axes, NAMES.items(), strict=True):
        plot.contours(f, window, ax)
        path = q6.traces[key][: q6[f"first_hit_{key}"] + 1]
        ax.plot(
            *path.T, label="iterados", **{**plot.series_style(0), "linewidth": 0.6, "markersize": 2}
        )
        ring(ax, path[0])
        star(ax, (0, 0), "mínimo")
        ax.set_title(f"{name[0].upper()}{name[1:]}: {len(path) - 1} iterações")
    one_legend(axes[0])
    return figure


def race_norms(q6: Solution, givens: Givens) -> Figure:
    figure, (ax,) = plot.new_figure(size=(8.4, 3.6))
    norms = {name: np.linalg.norm(q6.traces[key][:901], axis=1) for key, name in NAMES.items()}
    plot.loss_curves(norms, ax)
    newton = np.maximum(np.linalg.norm(q6.traces["newton"][:2], axis=1), 1e-30)
    ax.plot(newton, label="Newton", **plot.series_style(4))
    ax.axhline(TOLERANCE, color="0.4", linewidth=0.8, label="tolerância")
    ax.set(xlabel="iteração t", ylabel="‖wₜ‖₂", ylim=(1e-9, 50))
    plot.legend(ax, loc="upper right", ncols=2)
    return figure
