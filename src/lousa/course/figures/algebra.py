"""Figures of Questions 1 to 4."""

import numpy as np
from matplotlib.figure import Figure

from lousa import linalg, plot
from lousa.arrays import EPSILON
from lousa.course.figures.marks import (
    CLASSES,
    PRICE,
    arrow,
    flats_plane,
    line,
    number_points,
    one_legend,
    star,
)
from lousa.course.givens import Givens
from lousa.course.solution import Solution, floats
from lousa.models import KNeighborsClassifier
from lousa.text import format_number


def balls(q1: Solution, givens: Givens) -> Figure:
    figure, (raw, scaled) = plot.new_figure(1, 2)
    X, query, classes = floats(givens.features), floats(givens.query), floats(givens.classes)
    third = {metric: np.sort(floats(q1[f"dist_{metric}"]))[2] for metric in ("l1", "l2", "linf")}
    plot.labelled_points(X, classes, plot.metric_balls(query, third, raw), CLASSES)
    flats_plane(raw, givens, "Bolas até o 3.º vizinho, dados brutos")
    raw.set_adjustable("datalim")

    scores = linalg.zscores(X)
    centre, units = scores([query])[0], 1 / scores.deviation
    for index, (radius, unit, label) in enumerate(
        [
            (q1["dist_l2"], units, "bola L₂ bruta"),
            (q1["dist_l2_zscore"], np.ones(2), "bola L₂ dos z-scores"),
        ]
    ):
        plot.metric_balls(centre, {"l2": floats(radius).min()}, scaled, units=unit)
        scaled.lines[-1].set(label=label, **line(1 + 2 * index))
    plot.labelled_points(scores(X), classes, scaled, ["_", "_"])
    number_points(scaled, scores(X))
    star(scaled, centre, "_")
    scaled.set(
        xlabel="área (z-score)",
        ylabel="idade (z-score)",
        title="Bolas até o 1.º vizinho, em z-scores",
    )
    scaled.set_adjustable("datalim")
    plot.legend(scaled, loc="best")
    plot.legend(raw, loc="upper left")
    return figure


def regions(q1: Solution, givens: Givens) -> Figure:
    figure, axes = plot.new_figure(1, 3, size=(9.2, 3.5))
    X, classes = floats(givens.features), givens.classes.astype(int)
    window = plot.window_around(np.vstack([X, floats(givens.query)]))
    for ax, k in zip(axes, (1, 3, givens.samples), strict=True):
        predict = KNeighborsClassifier(k).fit(X, classes).predict
        plot.decision_regions(predict, X, classes, ax, window=window, names=CLASSES)
        flats_plane(ax, givens, f"k = {k}")
    axes[0].fill([], [], "0.78", label="região prevista como classe 1")
    one_legend(axes[0])
    return figure


def fit(q2: Solution, givens: Givens) -> Figure:
    figure, (plane, agreement) = plot.new_figure(1, 2)
    X, w, y = floats(givens.features), floats(q2["w_hat"]), floats(givens.prices)
    window = plot.window_around(np.vstack([X, floats(givens.query)]))
    areas, ages = np.meshgrid(*(np.linspace(*span, 30) for span in window))
    levels = plane.contour(
        areas, ages, w[0] + w[1] * areas + w[2] * ages, colors="0.55", linewidths=0.8
    )
    plane.clabel(levels, fmt=lambda level: format_number(level, "pt"), fontsize="small")
    plane.scatter(X[:, 0], X[:, 1], c="black", s=18, label="amostras", zorder=3)
    flats_plane(plane, givens, "Curvas de mesmo preço previsto")
    plot.legend(plane, loc="lower left")

    fitted = y - floats(q2["residual"])
    agreement.axline((y.mean(), y.mean()), slope=1, label="ajuste perfeito", **line(0))
    agreement.vlines(fitted, fitted, y, color="0.4", linewidth=2, label="resíduo")
    agreement.scatter(fitted, y, c="black", s=18, label="amostras", zorder=3)
    number_points(agreement, np.column_stack([fitted, y]))
    agreement.set(
        xlabel=f"previsão do {PRICE}", ylabel="preço observado", title="Previsão e resíduo"
    )
    plot.legend(agreement)
    return figure


def projection(q3: Solution, givens: Givens) -> Figure:
    """The plane through y, ŷ and the origin, which meets Col(A) along ŷ."""
    figure, (ax,) = plot.new_figure(size=(5.6, 2.6))
    along, across = (linalg.norm(floats(q3[key])) for key in ("y_hat", "residual"))
    reach = np.hypot(along, across) or 1
    ax.axhline(0, color="0.75", linewidth=5, zorder=0, label="Col(A), vista de perfil")
    arrow(ax, (0, 0), (along, across), 3, "y")
    arrow(ax, (0, 0), (along, 0), 0, "ŷ = Aŵ")
    arrow(ax, (along, 0), (along, across), 1, "ê = y − ŷ")
    ax.plot([0.6 * along, along], [0, across], label="y − Aw, para outro w", **line(2))
    corner = 0.04 * reach
    ax.plot([along - corner, along - corner, along], [0, corner, corner], "k", linewidth=0.7)
    ax.set(
        xlabel="componente ao longo de ŷ",
        ylabel="ao longo de ê",
        ylim=(-0.08 * reach, across + 0.2 * reach),
    )
    ax.set_aspect("equal")
    plot.legend(ax, loc="upper left", ncols=2)
    return figure


def stability(q3: Solution, givens: Givens) -> Figure:
    figure, (ax,) = plot.new_figure(size=(5.4, 2.8))
    kappas, errors = q3.traces["stability"].values()
    for index, (route, error) in enumerate(errors.items()):
        ax.loglog(kappas, error, label=route, **plot.series_style(index))
    for power, label in ((1, "κε"), (2, "κ²ε")):
        ax.plot(kappas, kappas**power * EPSILON, color="0.6", linewidth=0.8)
        ax.annotate(
            label, (kappas[-1], kappas[-1] ** power * EPSILON), (3, 0), textcoords="offset points"
        )
    ax.set(xlabel="número de condição κ(X)", ylabel="erro relativo dos pesos")
    plot.legend(ax)
    return figure


def polar(q3: Solution, givens: Givens) -> Figure:
    figure, (ax,) = plot.new_figure(size=(5.4, 2.6))
    angles = np.linspace(0, 2 * np.pi, 200)
    circle, stretch = np.array([np.cos(angles), np.sin(angles)]), floats(q3["polar_P"])
    ax.plot(*circle, label="círculo unitário", **line(2))
    ax.plot(*stretch @ circle, label="sua imagem por P", **line(0))
    axes = linalg.eigh(stretch)
    for index, label, sigma, v in zip(
        (1, 3), ("σ₁v₁", "σ₂v₂"), axes.values, axes.vectors.T, strict=True
    ):
        arrow(ax, (0, 0), sigma * v, index, label)
    ax.set(xlabel="w₁", ylabel="w₂")
    ax.set_aspect("equal", "datalim")
    plot.legend(ax, loc="upper left")
    return figure


def valley(q4: Solution, givens: Givens) -> Figure:
    figure, (spectra, profiles) = plot.new_figure(1, 2)
    values = {"2BᵀB": q4["hessian_eigenvalues"], "2(BᵀB + I)": q4["ridge_hessian_eigenvalues"]}
    plot.spectra({label: floats(v) for label, v in values.items()}, spectra, lang="pt")
    spectra.set(xlabel="posição i", ylabel="autovalor", title="Espectro da Hessiana")
    t, n = np.linspace(-2, 2, 41), floats(q4["null_vector"])
    curves = (
        ("loss", "beta_min_norm", "sem penalidade, a partir de β*"),
        ("ridge", "beta_ridge", "ridge, a partir do seu mínimo"),
    )
    for index, (objective, centre, label) in enumerate(curves):
        heights = [q4.traces[objective].value(floats(q4[centre]) + step * n) for step in t]
        profiles.plot(t, heights, label=label, markevery=10, **plot.series_style(index))
    profiles.set(
        xlabel="deslocamento t ao longo de n",
        ylabel="perda",
        title="Perfil ao longo do núcleo",
        ylim=(0, None),
    )
    plot.legend(profiles, loc="upper center")
    return figure


def differences(q4: Solution, givens: Givens) -> Figure:
    figure, (ax,) = plot.new_figure(size=(5.4, 2.8))
    errors = q4.traces["differences"]
    for index, (key, label) in enumerate(
        (("quadratic", "perda quadrática L"), ("exponential", "eˣ em x = 1"))
    ):
        shown = np.ma.masked_equal(errors[key], 0)
        ax.loglog(errors["hs"], shown, label=label, **plot.series_style(index))
    ax.set(xlabel="passo h", ylabel="erro da diferença central")
    plot.legend(ax, loc="upper center")
    return figure
